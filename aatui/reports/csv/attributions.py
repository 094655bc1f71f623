"""Attributions as CSV: a row for each questioned text."""

from collections.abc import Iterator

from aatui.engine.attribution.result import Attribution
from aatui.reports.csv.rows import VERDICT, Cell, table, verdict_cells
from aatui.reports.report import AttributionReport
from aatui.reports.wording import shown_ranking

_PLACES = 2


def write(report: AttributionReport) -> Iterator[bytes]:
    places, modalities = (
        min(report.top or _PLACES, len(report.model.authors)),
        report.model.modalities,
    )
    headings = ["document", *VERDICT, "words", "reading"]
    for place in range(1, places + 1):
        headings += [f"{name}_{place}" for name in ("author", "score", "votes", "chance")]
    headings += [f"vote_{modality}" for modality in modalities]
    return table(headings, (_row(result, places, len(headings)) for result in report.results))


def _row(result: Attribution, places: int, width: int) -> list[Cell]:
    row: list[Cell] = [result.document.name, *verdict_cells(result), result.words, result.reading]
    if ranking := shown_ranking(result):
        for candidate in ranking.top(places):
            row += [candidate.author, candidate.score, candidate.votes, candidate.probability]
        row += (ranking.votes or {}).values()
    return row + [None] * (width - len(row))
