"""Each kind of report as a series of Rich renderables."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType

from aatui.engine.attribution.result import Attribution
from aatui.reports import sheets
from aatui.reports.report import AttributionReport, ClusterReport, EvaluationReport, Report
from aatui.reports.terminal.table import Table, line
from aatui.reports.wording import (
    Sheet,
    cluster_finding,
    counted,
    reading_with_chances,
    shown_ranking,
)

if TYPE_CHECKING:
    from aatui.engine.evaluation.result import Confusion

_VERDICT_STYLES = {"attributed": "", "none": "magenta", "undecided": "cyan", "skipped": "dim"}
_NEAREST, _RANKED, _COMPARED, _FEATURES = 2, 10, 4, 8
_OPENING = 36
_MATRIX_SIDE = 14


def render(report: Report) -> Iterator[RenderableType]:
    if isinstance(report, AttributionReport):
        return _attributions(report)
    if isinstance(report, ClusterReport):
        return _clusterings(report)
    return _evaluations(report)


def _attributions(report: AttributionReport) -> Iterator[RenderableType]:
    results, model = report.results, report.model
    if len(results) > 1:
        styles = [_VERDICT_STYLES[result.verdict] for result in results]
        sheet = sheets.verdict_sheet(results, report.top or _NEAREST, closed=model.settings.closed)
        yield Table(sheet, styles)
    if len(results) == 1 or report.explain:
        for result in results:
            yield from _one_text(result, report)
    elif (cautions := sheets.caution_sheet(results, report.notices)).rows:
        yield Table(cautions)
    kind = "closed" if model.settings.closed else "open"
    setting = f"{counted(len(model.authors), 'candidate')}, {kind} set."
    yield Group(
        *([line(sheets.tally(results))] if len(results) > 1 else []),
        line(f"Method: {model.settings.method}, {setting}", "dim"),
    )


def _one_text(result: Attribution, report: AttributionReport) -> Iterator[RenderableType]:
    heading = f"{result.document.name} ({counted(result.words, 'word')})"
    yield Group(line(heading, "bold underline"), line(reading_with_chances(result)))
    if ranking := shown_ranking(result):
        yield Table(sheets.ranking_sheet(ranking, report.top or _RANKED))
        if report.explain:
            compared = min(report.top or _COMPARED, _COMPARED)
            yield Table(sheets.cosine_sheet(ranking, compared))
    if evidence := report.evidence.get(result.document):
        parts = (*sheets.evidence_sheets(evidence, _FEATURES), sheets.window_sheet(evidence))
        yield from (Table(sheet) for sheet in parts if sheet.rows)


def _clusterings(report: ClusterReport) -> Iterator[RenderableType]:
    from aatui.reports import cluster_sheets as tables
    from aatui.reports.terminal.tree import Tree, colour

    for clustering in report.clusterings:
        yield Group(line(clustering.name, "bold underline"), line(cluster_finding(clustering)))
        yield Table(
            tables.cluster_sheet(clustering), [colour(c.number) for c in clustering.clusters]
        )
        if clustering.whole_files:
            yield Tree(clustering)
        if report.explain or not clustering.whole_files:
            items = tables.item_sheet(clustering, 0 if clustering.whole_files else _OPENING)
            yield Table(items, [colour(item.cluster) for item in clustering.items])
        if report.explain and (sheet := tables.distinctive_sheet(clustering, _FEATURES)).rows:
            yield Table(sheet)


def _evaluations(report: EvaluationReport) -> Iterator[RenderableType]:
    from aatui.reports import evaluation_sheets as tables

    for evaluation in report.evaluations:
        closed = evaluation.settings and evaluation.settings.closed
        title = f"{evaluation.method}, {'closed' if closed else 'open'} set"
        yield Group(line(title, "bold underline"), line(evaluation.design))
        yield Table(tables.summary_sheet(evaluation))
        small = len(evaluation.confusion.columns) <= _MATRIX_SIDE
        matrix = _matrix(evaluation.confusion) if small else tables.mistake_sheet(evaluation)
        yield from (Table(s) for s in (matrix, *tables.detail_sheets(evaluation)) if s.rows)
    if len(report.evaluations) > 1:
        yield Table(tables.comparison_sheet(report.evaluations))


def _matrix(confusion: "Confusion") -> Sheet:
    """Columns go by number, as names would not fit."""
    authors = len(set(confusion.rows) & set(confusion.columns))
    numbers = [str(number) for number in range(1, authors + 1)]
    labels = [f"{number} {name}" for number, name in zip(numbers, confusion.rows, strict=False)]
    labels += confusion.rows[authors:]
    rows = [
        (label, *(str(count or ".") for count in counts))
        for label, counts in zip(labels, confusion.counts.tolist(), strict=True)
    ]
    headings = (
        "True author",
        *numbers,
        *(name.strip("()") for name in confusion.columns[authors:]),
    )
    return Sheet("Confusion matrix: answers across", headings, "<".ljust(len(headings), ">"), rows)
