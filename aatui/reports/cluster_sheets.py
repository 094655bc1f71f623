"""A clustering as tables of plain strings."""

from dataclasses import replace

from aatui.engine.clustering.result import Clustering
from aatui.reports.wording import (
    Sheet,
    chance,
    cluster_name,
    opening,
    shared_folder,
    sheet_of,
    spans,
)


def cluster_sheet(clustering: Clustering) -> Sheet:
    members: list[list[int]] = [[] for _ in clustering.clusters]
    for number, item in enumerate(clustering.items, 1):
        members[item.cluster - 1].append(number)
    columns = {
        "Cluster": [cluster_name(clustering, cluster.number) for cluster in clustering.clusters],
        "Size": [f"{cluster.size:,}" for cluster in clustering.clusters],
        "Words": [f"{cluster.words:,}" for cluster in clustering.clusters],
    }
    if not clustering.whole_files:
        columns["Paragraphs"] = [spans(own) for own in members]
    if readings := [c.attribution.reading for c in clustering.clusters if c.attribution]:
        columns["Author"] = readings
    return Sheet("", tuple(columns), "<>><<", list(zip(*columns.values(), strict=True)))


def item_sheet(clustering: Clustering, characters: int) -> Sheet:
    """`characters` is how much of each text's opening to show."""
    items, whole = clustering.items, clustering.whole_files
    folder = shared_folder(item.name for item in items)
    columns = [
        (
            "File" if whole else "No.",
            "<" if whole else ">",
            [i.name.removeprefix(folder) for i in items],
        ),
        (
            "Cluster",
            "<",
            [cluster_name(clustering, item.cluster) + " (weak)" * item.weak for item in items],
        ),
        ("Sure", ">", [chance(item.confidence) for item in items]),
        ("Change", ">", [chance(item.change) for item in items]),
        ("Words", ">", [f"{item.words:,}" for item in items]),
        ("Opening", "<", [opening(item.text, characters) or "-" for item in items]),
    ]
    sheet = sheet_of("", columns)
    notes = {
        "Sure: that it belongs in its cluster.": "Sure" in sheet.headings,
        "Change: that a new author starts here.": "Change" in sheet.headings,
        "Weak: too short to judge alone.": any(item.weak for item in items),
    }
    note = " ".join(note for note, needed in notes.items() if needed)
    return replace(sheet, note=note)


def distinctive_sheet(clustering: Clustering, features: int) -> Sheet:
    rows = [
        (cluster_name(clustering, number), f.name, f.family, f"{f.rate:.1f}", f"{f.elsewhere:.1f}")
        for number, own in enumerate(clustering.features, 1)
        for f in own[:features]
    ]
    headings = ("Cluster", "Feature", "Family", "Here", "Elsewhere")
    return Sheet("What sets each apart (rates per 1,000 words)", headings, "<<<>>", rows)
