"""A text of any length, wrapped to the pane and optionally shaded."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator

from rich.cells import cell_len, chop_cells
from rich.text import Text

from aatui.ui.look import plain
from aatui.ui.widgets.lines import Lines

# Gives the styled ranges that touch a range of the text.
Shading = Callable[[int, int], Iterable[tuple[int, int, str]]]

_WIDEST = 110
_AHEAD = 200


class Reader(Lines):
    """Wraps only as far as has been read, so a novel opens as fast as a note."""

    def __init__(self, title: str = "", *, id: str | None = None) -> None:
        super().__init__(title, id=id)
        self.text = ""
        self._shading: Shading | None = None
        self._width = 0
        self._spans: list[tuple[int, int]] = []
        self._rest: Iterator[tuple[int, int]] = iter(())

    def show(self, text: str, shading: Shading | None = None) -> None:
        if text is not self.text:
            self.text, self.top, self._width, self._spans = text, 0, 0, []
        self._shading = shading
        self.repaint()

    def go_to(self, offset: int) -> None:
        self.count()
        self._reach(offset)
        self.repaint()

    def count(self) -> int:
        width = min(self.size.width, _WIDEST)
        if width and width != self._width:
            place = self._spans[self.top][0] if self.top < len(self._spans) else 0
            self._width, self._spans, self._rest = width, [], _wrap(self.text, width)
            self._reach(place)
        while len(self._spans) < self.top + _AHEAD and (span := next(self._rest, None)):
            self._spans.append(span)
        return len(self._spans)

    def position(self) -> str:
        if self.count() <= self.room:
            return ""
        last = min(self.top + self.room, len(self._spans)) - 1
        at_end = last == len(self._spans) - 1
        return "end" if at_end else f"↓ {self._spans[last][1] * 100 // len(self.text)}% read"

    def line(self, index: int) -> Text:
        start, stop = self._spans[index]
        line = plain(self.text[start:stop])
        for first, last, style in self._shading(start, stop) if self._shading else ():
            line.stylize(style, max(first - start, 0), last - start)
        return line

    def action_end(self, step: int) -> None:
        self.go_to(len(self.text) if step > 0 else 0)

    def _reach(self, offset: int) -> None:
        while not self._spans or self._spans[-1][1] <= offset:
            if not (span := next(self._rest, None)):
                break
            self._spans.append(span)
        self.top = max(bisect_right(self._spans, offset, key=lambda span: span[0]) - 1, 0)


def _wrap(text: str, width: int) -> Iterator[tuple[int, int]]:
    from aatui.engine.text.paragraphs import paragraph_spans

    line = re.compile(rf"\S(?:.{{0,{width - 1}}}(?<=\S)(?!\S)|\S{{0,{width - 1}}})", re.DOTALL)
    for number, (first, last) in enumerate(paragraph_spans(text)):
        if number:
            yield first - 1, first - 1
        while match := line.search(text, first, last):
            start, first = match.span()
            shown = plain(match[0]).plain
            if cell_len(shown) > width:
                first = start + max(len(chop_cells(shown, width)[0]), 1)
            yield start, first
