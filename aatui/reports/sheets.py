"""Verdicts, evidence and clusters as tables of plain strings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from aatui.engine.attribution.result import Attribution, Ranking
from aatui.reports.wording import Sheet, chance, letter, opening, shared_folder, spans

if TYPE_CHECKING:
    from aatui.engine.attribution.evidence import Evidence
    from aatui.engine.clustering.result import Clustering


def verdict_sheet(results: Sequence[Attribution], top: int) -> Sheet:
    folder = shared_folder(result.document.name for result in results)
    rows = [
        (
            result.document.name.removeprefix(folder),
            result.verdict,
            result.author or "-",
            chance(result.probability),
            _nearest(result.ranking, top) if result.ranking else "-",
        )
        for result in results
    ]
    note = "This method gives no probability."
    if any(result.probability is not None for result in results):
        note = "Chance: that the author wrote it or, if none is named, that no candidate did."
    headings = ("Document", "Verdict", "Author", "Chance", "Nearest, with scores")
    return Sheet(f"In {folder}" if folder else "", headings, "<<<><", rows, note)


def caution_sheet(results: Sequence[Attribution]) -> Sheet:
    """Why texts were skipped, or why little can be said of them."""
    folder = shared_folder(result.document.name for result in results)
    rows = [(r.document.name.removeprefix(folder), r.reason) for r in results if r.reason]
    return Sheet("", ("Document", "Caution"), "<<", rows)


def _nearest(ranking: Ranking, top: int) -> str:
    order = ranking.order[:top].tolist()
    return ", ".join(f"{ranking.authors[author]} {ranking.scores[author]:.2f}" for author in order)


def ranking_sheet(ranking: Ranking, top: int | None) -> Sheet:
    rows = [
        (
            c.author,
            f"{c.score:.3f}",
            "-" if c.votes is None else str(c.votes),
            chance(c.probability),
        )
        for c in ranking.top(top)
    ]
    return Sheet("Ranking", ("Author", "Score", "Votes", "Chance"), "<>>>", rows)


def cosine_sheet(ranking: Ranking, top: int) -> Sheet:
    candidates = ranking.top(top)
    rows = [
        (
            modality,
            *(f"{candidate.cosines[modality]:.3f}" for candidate in candidates),
            "-" if ranking.votes is None else ranking.votes[modality] or "(unknown)",
        )
        for modality in ranking.modalities
    ]
    headings = ("Modality", *(candidate.author for candidate in candidates), "Vote")
    return Sheet("Cosines", headings, f"<{'>' * len(candidates)}<", rows)


def evidence_sheets(evidence: Evidence, features: int) -> list[Sheet]:
    """The modalities' shares, and then the heaviest `features` for each side."""
    author, rival = evidence.author, evidence.rival
    shares = [
        (modality, f"{weight:+.4f}", author if weight > 0 else rival if weight < 0 else "-")
        for modality, weight in (*evidence.modalities.items(), ("all", evidence.difference))
    ]
    title = f"Why {author} and not {rival}"
    sheets = [Sheet(title, ("Modality", "Share of the gap", "Favours"), "<><", shares)]
    for side, sign in ((author, 1), (rival, -1)):
        own = [feature for feature in evidence.features if feature.weight * sign > 0][:features]
        rows = [
            (
                f.name,
                f.modality,
                f"{abs(f.weight):.4f}",
                *(f"{rate:.1f}" for rate in (f.rate, f.author_rate, f.rival_rate)),
            )
            for f in own
        ]
        headings = ("Feature", "Modality", "Weight", "Text", author, rival)
        sheets.append(Sheet(f"For {side} (rates per 1,000 words)", headings, "<<>>>>", rows))
    return sheets


def window_sheet(evidence: Evidence) -> Sheet:
    rows = [
        (
            f"{w.start:,}-{w.stop:,}",
            w.verdict,
            w.author or "-",
            chance(w.probability),
            f"{w.difference:+.3f}",
        )
        for w in evidence.windows
    ]
    note = f"A gap above zero favours {evidence.author}, and one below it {evidence.rival}."
    headings = ("Characters", "Verdict", "Author", "Chance", "Gap")
    return Sheet("Along the text", headings, "<<<>>", rows, note)


def cluster_sheet(clustering: Clustering) -> Sheet:
    members: list[list[int]] = [[] for _ in clustering.clusters]
    for number, item in enumerate(clustering.items, 1):
        members[item.cluster - 1].append(number)
    columns = {
        "Cluster": [letter(cluster.number) for cluster in clustering.clusters],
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
        ("Cluster", "<", [letter(item.cluster) + " (weak)" * item.weak for item in items]),
        ("Sure", ">", [chance(item.confidence) for item in items]),
        ("Change", ">", [chance(item.change) for item in items]),
        ("Words", ">", [f"{item.words:,}" for item in items]),
        ("Opening", "<", [opening(item.text, characters) or "-" for item in items]),
    ]
    headings, align, cells = zip(*(c for c in columns if set(c[2]) != {"-"}), strict=True)
    notes = {
        "Sure: that it belongs in its cluster.": "Sure" in headings,
        "Change: that a new author starts here.": "Change" in headings,
        "Weak: too short to judge alone.": any(item.weak for item in items),
    }
    note = " ".join(note for note, needed in notes.items() if needed)
    return Sheet("", headings, "".join(align), list(zip(*cells, strict=True)), note)


def distinctive_sheet(clustering: Clustering, features: int) -> Sheet:
    rows = [
        (letter(number), f.name, f.family, f"{f.rate:.1f}", f"{f.elsewhere:.1f}")
        for number, own in enumerate(clustering.features, 1)
        for f in own[:features]
    ]
    headings = ("Cluster", "Feature", "Family", "Here", "Elsewhere")
    return Sheet("What sets each apart (rates per 1,000 words)", headings, "<<<>>", rows)
