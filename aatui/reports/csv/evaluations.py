"""Evaluations as CSV: a row for each text and method, from which any figure can be recomputed."""

from collections.abc import Iterator

from aatui.reports.csv.rows import VERDICT, Cell, table, verdict_cells
from aatui.reports.report import EvaluationReport

_HEADINGS = ("method", "document", "truth", *VERDICT, "right", "words", "looks_mislabelled")


def write(report: EvaluationReport) -> Iterator[bytes]:
    return table(_HEADINGS, _rows(report))


def _rows(report: EvaluationReport) -> Iterator[tuple[Cell, ...]]:
    for evaluation in report.evaluations:
        suspects = {suspect.result for suspect in evaluation.suspects}
        for case in evaluation.cases:
            result = case.result
            text = evaluation.method, result.document.name, case.truth
            yield *text, *verdict_cells(result), case.right, result.words, result in suspects
