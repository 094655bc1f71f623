"""Clusterings as CSV: a row for each paragraph or file."""

from collections.abc import Iterator

from aatui.reports.csv.rows import VERDICT, Cell, table, verdict_cells
from aatui.reports.report import ClusterReport
from aatui.reports.wording import opening

_HEADINGS = (
    *("document", "item", "cluster", "confidence", "change", "words", "weak"),
    *(*VERDICT, "opening", "reason"),
)


def write(report: ClusterReport) -> Iterator[bytes]:
    return table(_HEADINGS, _rows(report))


def _rows(report: ClusterReport) -> Iterator[list[Cell]]:
    for clustering in report.clusterings:
        for item in clustering.items:
            named = clustering.clusters[item.cluster - 1].attribution
            row: list[Cell] = [clustering.name, item.name, item.cluster, item.confidence]
            row += [item.change, item.words, item.weak]
            row += verdict_cells(named)
            yield [*row, opening(item.text, 80), None]
    for name, reason in report.skipped:
        yield [name, *[None] * (len(_HEADINGS) - 2), reason]
