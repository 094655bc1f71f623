"""Clusterings as a page: the strip, the maps, the tree, and the text marked by cluster."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from aatui.engine.clustering.result import Clustering, Item
from aatui.engine.job import Job
from aatui.reports import cluster_sheets as sheets
from aatui.reports.html import page
from aatui.reports.report import ClusterReport
from aatui.reports.terminal.tree import TREE_KEY, tree_lines
from aatui.reports.wording import chance, cluster_finding, cluster_name, letter

_HUES = 6
_FEATURES = 8
_MAP_SIDE = 60
_TREE_WIDTH = 110


def write(report: ClusterReport, job: Job) -> Iterator[bytes]:
    model = report.model
    inputs = [page.notice_list(report.notices, (reason for _, reason in report.skipped))]
    inputs += [page.settings_table(model.settings)] if model else []
    inputs += page.hash_tables({"grouped": report.documents, "known": model.known if model else ()})
    views = (piece for clustering in report.clusterings for piece in _views(clustering))
    sections: dict[str, Iterable[str]] = {"Clusters": views, "Settings and inputs": inputs}
    return page.page("Author clustering", sections)


def _views(clustering: Clustering) -> Iterator[str]:
    yield f"<h3>{page.safe(clustering.name)}</h3>"
    yield page.paragraph(cluster_finding(clustering), "lead")
    if not clustering.whole_files:
        yield _strip(clustering)
    yield page.table(sheets.cluster_sheet(clustering))
    if len(clustering.items) > 1:
        yield page.side_by_side([_similarity(clustering), _map(clustering)])
    yield page.table(sheets.distinctive_sheet(clustering, _FEATURES))
    if clustering.whole_files:
        lines, axis = tree_lines(clustering, _TREE_WIDTH)
        drawing = "\n".join([*(text.plain for _, text in lines), axis.plain, TREE_KEY])
        yield f"<pre>{page.safe(drawing)}</pre>"
        yield page.table(sheets.item_sheet(clustering, 0))
    else:
        yield page.folded("The text", "\n".join(map(_paragraph, clustering.items)), opened=True)


def _hue(cluster: int) -> str:
    return f"c{(cluster - 1) % _HUES}"


def _strip(clustering: Clustering) -> str:
    runs = "".join(
        f'<span class="{_hue(k)}" style="flex-grow:{len(list(run))}">{letter(k)}</span>'
        for k, run in groupby(item.cluster for item in clustering.items)
    )
    return f'<div class="strip">{runs}</div>'


def _similarity(clustering: Clustering) -> str:
    matrix = clustering.similarity(_MAP_SIDE)
    # An item's likeness to itself would pale all the rest.
    low, high = np.quantile(matrix[~np.eye(len(matrix), dtype=bool)], (0.05, 0.98))
    depths = np.clip((matrix - low) / ((high - low) or 1), 0, 1)
    cells = (
        f'<rect x="{x}" y="{y}" width="1" height="1" opacity="{depth:.2f}"/>'
        for (y, x), depth in np.ndenumerate(depths)
        if depth
    )
    caption = "Each against each, in order from the top left. More colour is more alike."
    return page.figure(cells, f"0 0 {len(matrix)} {len(matrix)}", caption)


def _map(clustering: Clustering) -> str:
    marks = (
        f'<text class="{_hue(item.cluster)}" x="{45 * x:.1f}" y="{2 - 45 * y:.1f}">'
        f"<title>{page.safe(item.name)}</title>{cluster_name(clustering, item.cluster)}</text>"
        for item, (x, y) in zip(clustering.items, clustering.positions.tolist(), strict=True)
    )
    return page.figure(marks, "-50 -50 100 100", "A map on which alike texts lie close together.")


def _paragraph(item: Item) -> str:
    facts = [f"{item.name}. Cluster {letter(item.cluster)}"]
    if item.confidence is not None:
        facts.append(f"{chance(item.confidence)} sure")
    if item.change is not None:
        facts.append(f"chance of a new author here {chance(item.change)}")
    if item.weak:
        facts.append("too short to judge alone")
    return (
        f'<div class="paragraph {_hue(item.cluster)}"><div class="note">'
        f'{page.safe(", ".join(facts))}</div><div class="text" dir="auto">'
        f"{page.safe(' '.join(item.text.split()))}</div></div>"
    )
