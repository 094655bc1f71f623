"""Rows that a spreadsheet opens as text and numbers, and never as formulas."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from aatui.engine.attribution.result import Attribution
from aatui.reports.display import literal
from aatui.reports.wording import chances

Cell: TypeAlias = str | float | bool | None

VERDICT = ("verdict", "author", "nearest", "chance_nearest", "chance_none")

_DIGITS = 6
_FORMULA_SIGNS = "=+-@＝＋－＠"


def table(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    yield "\ufeff".encode()  # Without the mark, Excel reads UTF-8 as the local code page.
    yield _line(headings)
    yield from map(_line, rows)


def verdict_cells(result: Attribution | None) -> list[Cell]:
    """The cells under the headings `VERDICT`."""
    if result is None:
        return [None] * len(VERDICT)
    nearest = result.ranking.best if result.ranking else None
    return [result.verdict, result.author, nearest, *chances(result)]


def _line(row: Sequence[Cell]) -> bytes:
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(map(_cell, row))
    return line.getvalue().encode()


def _cell(value: Cell) -> Cell:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return round(value, _DIGITS)
    if isinstance(value, str):
        # Where the list separator is a semicolon, a spreadsheet starts a new cell after each.
        return ";".join(map(_defused, literal(value).split(";")))
    return value


def _defused(text: str) -> str:
    return f"'{text}" if text.replace('"', "").lstrip().startswith(tuple(_FORMULA_SIGNS)) else text
