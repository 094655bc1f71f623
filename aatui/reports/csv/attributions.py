"""Attributions as CSV: a row for each questioned text."""

from collections.abc import Iterator

from aatui.engine.attribution.result import Attribution
from aatui.reports.csv.rows import Cell, table
from aatui.reports.report import AttributionReport

_PLACES = 2


def write(report: AttributionReport) -> Iterator[bytes]:
    places, modalities = (
        min(report.top or _PLACES, len(report.model.authors)),
        report.model.modalities,
    )
    headings = ["document", "verdict", "author", "probability", "words", "reading"]
    for place in range(1, places + 1):
        headings += [f"{name}_{place}" for name in ("author", "score", "votes", "probability")]
    headings += [f"vote_{modality}" for modality in modalities]
    return table(headings, (_row(result, places, len(headings)) for result in report.results))


def _row(result: Attribution, places: int, width: int) -> list[Cell]:
    row: list[Cell] = [result.document.name, result.verdict, result.author, result.probability]
    row += [result.words, result.reading]
    if result.ranking:
        for candidate in result.ranking.top(places):
            row += [candidate.author, candidate.score, candidate.votes, candidate.probability]
        row += (result.ranking.votes or {}).values()
    return row + [None] * (width - len(row))
