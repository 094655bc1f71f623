"""Evaluations as CSV: a row for each text and method, from which any figure can be recomputed."""

from collections.abc import Iterator

from aatui.reports.csv.rows import Cell, table
from aatui.reports.report import EvaluationReport

_HEADINGS = (
    *("method", "document", "truth", "verdict", "author", "probability"),
    *("nearest", "right", "words", "looks_mislabelled"),
)


def write(report: EvaluationReport) -> Iterator[bytes]:
    return table(_HEADINGS, _rows(report))


def _rows(report: EvaluationReport) -> Iterator[tuple[Cell, ...]]:
    for evaluation in report.evaluations:
        suspects = {suspect.result for suspect in evaluation.suspects}
        for case in evaluation.cases:
            result = case.result
            nearest = result.ranking.best if result.ranking else None
            yield (
                *(evaluation.method, result.document.name, case.truth, result.verdict),
                *(result.author, result.probability, nearest, case.right, result.words),
                result in suspects,
            )
