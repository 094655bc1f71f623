"""Attributions as a page: verdicts, reasons, error rates, settings and inputs."""

from collections.abc import Iterator

from aatui.engine.attribution.result import Attribution
from aatui.engine.errors import AatuiError
from aatui.engine.evaluation.evaluate import evaluate
from aatui.engine.job import Job
from aatui.reports import sheets
from aatui.reports.html import page
from aatui.reports.html.evaluations import evaluation_html
from aatui.reports.html.evidence import evidence_html
from aatui.reports.report import AttributionReport
from aatui.reports.wording import certainty, counted, lead, reading_with_chances, shown_ranking

_NEAREST, _RANKED, _COMPARED = 3, 10, 4
_EXPLAINED = 50
_MEANING = (
    "A score or a cosine says how alike two styles are. It is not a probability, and likeness of "
    "style is evidence, not proof: subject, genre, editing and imitation all affect it."
)


def write(report: AttributionReport, job: Job) -> Iterator[bytes]:
    model = report.model
    inputs = {
        "questioned": [result.document for result in report.results],
        "known": model.known,
        "impostor": () if model.settings.closed else model.impostors,
    }
    sections = {
        "Verdicts": _verdicts(report),
        "Scores and evidence": _reasons(report, job),
        "Error rates on this corpus": _error_rates(report, job),
        "Settings and inputs": [page.settings_table(model.settings), *page.hash_tables(inputs)],
    }
    return page.page("Authorship attribution", sections)


def _verdicts(report: AttributionReport) -> Iterator[str]:
    model = report.model
    assumption = "One of them is taken to be" if model.settings.closed else "None of them need be"
    setting = f"There are {counted(len(model.authors), 'candidate')}. {assumption} the author."
    yield page.paragraph(f"{sheets.tally(report.results)} {setting}", "lead")
    yield page.notice_list(report.notices, model.notes)
    top, closed = report.top or _NEAREST, model.settings.closed
    yield page.table(sheets.verdict_sheet(report.results, top, closed=closed))
    yield page.table(sheets.caution_sheet(report.results, report.notices))
    yield page.paragraph(_MEANING, "note")


def _reasons(report: AttributionReport, job: Job) -> Iterator[str]:
    judged = [result for result in report.results if result.ranking]
    shown = judged
    if len(judged) > _EXPLAINED and not report.explain:
        shown = sorted(judged, key=_certainty)[:_EXPLAINED]
        shown += [r for r in judged if r.document in report.evidence and r not in shown]
        yield page.paragraph(f"For the {_EXPLAINED} least certain of {len(judged):,} texts.")
    with job.stage("writing evidence", len(shown)) as stage:
        for result in shown:
            summary = f"{result.document.name}: {reading_with_chances(result)}"
            yield page.folded(summary, _reason(result, report, job), opened=result is shown[0])
            stage.advance()


def _certainty(result: Attribution) -> tuple[bool, float, float]:
    assert result.ranking
    return *certainty(result), lead(result.ranking)


def _reason(result: Attribution, report: AttributionReport, job: Job) -> str:
    shown = shown_ranking(result)
    assert shown
    ranking = sheets.ranking_sheet(shown, report.top or _RANKED)
    cosines = sheets.cosine_sheet(shown, min(report.top or _COMPARED, _COMPARED))
    evidence = report.evidence.get(result.document)
    if evidence is None and report.model.explains:
        evidence = report.model.explain(result.document, job=job.quiet())
    scores = page.side_by_side(map(page.table, (ranking, cosines)))
    return scores + (evidence_html(evidence) if evidence else "")


def _error_rates(report: AttributionReport, job: Job) -> Iterator[str]:
    model = report.model
    try:
        evaluation = report.evaluation or evaluate(
            model.known, model.settings, impostors=model.impostors, job=job, model=model
        )
    except AatuiError as error:
        yield page.paragraph(f"They could not be measured. {error}")
    else:
        yield from evaluation_html(evaluation)
