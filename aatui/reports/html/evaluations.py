"""Evaluations as a page."""

from collections.abc import Iterable, Iterator

from aatui.engine.evaluation.result import Confusion, Evaluation
from aatui.engine.job import Job
from aatui.reports import evaluation_sheets as sheets
from aatui.reports.html import page
from aatui.reports.report import EvaluationReport

_MATRIX_SIDE = 60


def write(report: EvaluationReport, job: Job) -> Iterator[bytes]:
    evaluations = report.evaluations
    sections: dict[str, Iterable[str]] = {}
    if len(evaluations) > 1:
        sections["Comparison"] = [page.table(sheets.comparison_sheet(evaluations))]
    for number, evaluation in enumerate(evaluations, 1):
        settings = evaluation.settings
        title = f"{number}. {evaluation.method}" if len(evaluations) > 1 else evaluation.method
        folded = page.folded("Settings", page.settings_table(settings)) if settings else ""
        sections[title] = [*evaluation_html(evaluation), folded]
    tested = dict.fromkeys(case.result.document for one in evaluations for case in one.cases)
    inputs = {"tested": list(tested), "known": [d for d in report.known if d not in tested]}
    sections["Inputs"] = [page.notice_list(report.notices), *page.hash_tables(inputs)]
    return page.page("Evaluation", sections)


def evaluation_html(evaluation: Evaluation) -> Iterator[str]:
    yield page.paragraph(sheets.headline(evaluation), "lead")
    yield page.paragraph(evaluation.design)
    tables = (sheets.summary_sheet(evaluation), *sheets.detail_sheets(evaluation))
    yield page.side_by_side(map(page.table, tables))
    if len(evaluation.confusion.columns) <= _MATRIX_SIDE:
        yield _heat_map(evaluation.confusion)
    else:
        yield page.table(sheets.mistake_sheet(evaluation))


def _heat_map(confusion: Confusion) -> str:
    rows = []
    for name, counts in zip(confusion.rows, confusion.counts.tolist(), strict=True):
        total = sum(counts)
        cells = (
            f'<td style="background:rgb(var(--for)/{0.1 + 0.5 * count / total:.2f})">{count}</td>'
            if count
            else "<td></td>"
            for count in counts
        )
        rows.append(f"<tr><th>{page.safe(name)}</th>{''.join(cells)}</tr>")
    headings = "".join(f"<th>{page.safe(name)}</th>" for name in confusion.columns)
    return (
        "<p><b>Confusion matrix</b>: true authors down, answers across.</p>"
        f'<div class="sheet"><table class="matrix"><thead><tr><th></th>{headings}</tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table></div>"
    )
