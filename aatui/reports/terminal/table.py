"""A table that stays quick at tens of thousands of rows, which Rich's own does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.text import Text

from aatui.reports.display import literal
from aatui.reports.wording import Sheet

_GAP = "  "
_NARROWEST = 6


def line(text: str, style: str = "") -> Text:
    return Text(literal(text), style)


@dataclass(frozen=True)
class Table:
    """In a terminal, long cells wrap to fit. In a pipe, each row is one whole line."""

    sheet: Sheet
    styles: Sequence[str] = ()  # for each row

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        sheet = self.sheet
        rows = [[literal(cell) for cell in row] for row in (sheet.headings, *sheet.rows)]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        if options.is_terminal:
            widths = _fitted(widths, options.max_width - len(_GAP) * (len(widths) - 1))
        if sheet.title:
            yield line(sheet.title, "bold")
        rule = ["-" * width for width in widths]
        styles = ["bold", "dim", *self.styles]
        for row, style in zip_longest([rows[0], rule, *rows[1:]], styles, fillvalue=""):
            cells = [_wrapped(cell, size, console) for cell, size in zip(row, widths, strict=True)]
            for parts in zip_longest(*cells, fillvalue=""):
                text = _GAP.join(map(_padded, parts, widths, sheet.align)).rstrip(" ")
                yield Segment(text, console.get_style(style) if style else None)
                yield Segment.line()
        if sheet.note:
            yield line(sheet.note, "dim")


def _fitted(widths: list[int], room: int) -> list[int]:
    """Narrows the widest columns first."""
    cap = min(max(widths), room)
    while cap > _NARROWEST and sum(min(width, cap) for width in widths) > room:
        cap -= 1
    return [min(width, max(cap, _NARROWEST)) for width in widths]


def _wrapped(cell: str, width: int, console: Console) -> list[str]:
    if cell_len(cell) <= width:
        return [cell]
    return [part.plain.rstrip(" ") for part in Text(cell).wrap(console, width, overflow="fold")]


def _padded(cell: str, width: int, align: str) -> str:
    gap = " " * (width - cell_len(cell))
    return gap + cell if align == ">" else cell + gap
