"""A table with a cursor and a filter, whose cost does not grow with its length."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rich.text import Text
from textual import events

from aatui.ui.look import FAINT, fit, hint, plain
from aatui.ui.widgets.lines import Lines

T = TypeVar("T")
Cells = Sequence[str | Text]


@dataclass(frozen=True)
class Column:
    """With a `share`, it takes that part of the spare room, up to `width`. Width 0 hides it."""

    title: str
    width: int
    share: int = 0
    right: bool = False
    tail: bool = False


class Rows(Lines, Generic[T]):
    def __init__(
        self,
        title: str,
        cells: Callable[[T], Cells],
        columns: Sequence[Column] = (Column("", 999, share=1),),
        *,
        moved: Callable[[], object] = lambda: None,
        id: str | None = None,
    ) -> None:
        super().__init__(title, id=id)
        self.cells, self.columns, self.moved = cells, columns, moved
        self.matcher: Callable[[str], Callable[[T], bool]] = self._match_cells
        self.items: Sequence[T] = ()
        self.shown: Sequence[T] = ()
        self.cursor, self.filter = 0, ""
        self.numbered = False
        self.lit = False  # the cursor shows as focused while a field has the keys
        self.empty = ""
        self.filter_help = "type to filter"

    @property
    def current(self) -> T | None:
        return self.shown[self.cursor] if self.shown else None

    def show(self, items: Sequence[T], cursor: int | None = None) -> None:
        self.items = items
        self.shown = list(filter(self.matcher(self.filter), items)) if self.filter else items
        self.go(self.cursor if cursor is None else cursor)

    def set_filter(self, query: str) -> None:
        if query.strip() != self.filter:
            current, self.filter = self.current, query.strip()
            self.show(self.items, 0)
            if not self.filter:
                self.find(lambda item: item is current)

    def go(self, index: int) -> None:
        self.cursor = max(min(index, len(self.shown) - 1), 0)
        self.repaint()
        self.moved()

    def find(self, wanted: Callable[[T], bool]) -> None:
        self.go(next((n for n, item in enumerate(self.shown) if wanted(item)), self.cursor))

    def count(self) -> int:
        return len(self.shown) or 1

    def position(self) -> str:
        place = f"{self.cursor + 1:,}/{len(self.shown):,}" if self.shown else ""
        return f"/{self.filter}  {place or 0} of {len(self.items):,}" if self.filter else place

    def header(self) -> list[Text]:
        if not self.shown or not any(column.title for column in self.columns):
            return []
        return [self._join(" ", "#", [plain(column.title) for column in self.columns], FAINT)]

    def settle(self) -> None:
        self.top = min(max(self.top, self.cursor - self.room + 1), self.cursor)
        super().settle()

    def line(self, index: int) -> Text:
        if not self.shown:
            return hint(" Nothing matches. `Esc` clears the filter." if self.items else self.empty)
        here = index == self.cursor
        line = self._join(">" if here else " ", str(index + 1), self.cells(self.shown[index]))
        if here and (self.has_focus or self.lit):
            return Text.assemble((fit(line, self.size.width).plain, "reverse"))
        if here:
            line.stylize("bold")
        return line

    def _join(self, pointer: str, number: str, cells: Cells, style: str = "") -> Text:
        lead = Text(pointer)
        if self.numbered:
            lead.append(number.rjust(len(str(len(self.items)))) + " ", FAINT)
        widths = self._widths(self.size.width - len(lead))
        line = lead + Text(" ").join(
            fit(cell, width, right=column.right, tail=column.tail)
            for cell, column, width in zip(cells, self.columns, widths, strict=True)
            if column.width
        )
        line.stylize(style)
        return line

    def _widths(self, room: int) -> list[int]:
        widths = [0 if column.share else column.width for column in self.columns]
        room -= sum(widths) + sum(bool(column.width) for column in self.columns) - 1
        flexible = [(n, c) for n, c in enumerate(self.columns) if c.share and c.width]
        shares = sum(column.share for _, column in flexible)
        # The most modest first, so that what they leave goes to the others.
        for n, column in sorted(flexible, key=lambda pair: pair[1].width / pair[1].share):
            widths[n] = max(min(room * column.share // shares, column.width), 1)
            room, shares = room - widths[n], shares - column.share
        return widths

    def _match_cells(self, query: str) -> Callable[[T], bool]:
        words = query.casefold().split()

        def matches(item: T) -> bool:
            row = " ".join(map(str, self.cells(item))).casefold()
            return all(word in row for word in words)

        return matches

    def action_move(self, step: int) -> None:
        self.go(self.cursor + step)

    def on_click(self, event: events.Click) -> None:
        row = event.y - 1 - len(self.header())
        if 0 <= row < len(self.shown) - self.top:
            self.go(self.top + row)
            if event.chain == 2:
                self.app.simulate_key("enter")
