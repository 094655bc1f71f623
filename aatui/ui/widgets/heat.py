"""The confusion matrix as a heat map with a cursor."""

from collections.abc import Sequence

from rich.text import Text
from textual import events

from aatui.engine.evaluation.result import Confusion
from aatui.ui.keys import key
from aatui.ui.look import FAINT, WARNING, fit, named, plain, shade
from aatui.ui.widgets.lines import Lines

_COUNTS, _NAMES, _WIDEST = 5, 8, 13  # the cell widths from which counts and names show


class HeatMap(Lines):
    BINDINGS = [  # noqa: RUF012
        key("l,right", "across(1)", "A cell to the right"),
        key("h,left", "across(-1)", "A cell to the left"),
        key("n", "mistake(1)", "To the next commonest miss", "Next miss"),
        key("N", "mistake(-1)", "To the previous miss"),
    ]

    def __init__(self) -> None:
        super().__init__("Confusion", id="confusion")
        self._rows: Sequence[str] = ()
        self._columns: Sequence[str] = ()
        self._counts: list[list[int]] = []
        self._misses: list[tuple[int, int]] = []
        self.row = self.column = self._left = self._authors = 0

    def show(self, confusion: Confusion, authors: int) -> None:
        self._rows, self._columns, self._authors = confusion.rows, confusion.columns, authors
        counts = self._counts = confusion.counts.tolist()
        misses = [cell for cell in confusion.cells if not self._right(*cell)]
        # A wrong name is worse than no name, so those come first.
        self._misses = sorted(misses, key=lambda at: (at[1] >= authors, -counts[at[0]][at[1]], at))
        self._go(*(self._misses[0] if self._misses else (0, 0)))

    def _right(self, row: int, column: int) -> bool:
        return row == column if row < self._authors else column >= self._authors

    def count(self) -> int:
        return len(self._rows)

    def position(self) -> str:
        return f"{self.row + 1}/{len(self._rows)}" if self._rows else ""

    def header(self) -> list[Text]:
        if not self._rows:
            return []
        label, cell, columns = self._layout()
        counts = self._counts[self.row]
        tally = f"{counts[self.column]:,} of {sum(counts):,}"
        room = (self.size.width - len(f"{tally} texts by  went to ")) // 2
        names = (named(name, "bold") for name in (self._rows[self.row], self._columns[self.column]))
        true, answer = (fit(name, min(name.cell_len, room)) for name in names)
        said = Text.assemble((tally, "bold"), " texts by ", true, " went to ", answer)
        heads = (fit(self._heading(column, cell), cell, right=True) for column in columns)
        line = Text().join([fit("true ↓ said →", label + 1), *heads])
        line.stylize(FAINT)
        lines = [said, fit(Text(self._key(cell), FAINT), self.size.width)]
        if cell <= 2 and self._authors >= 10:
            tens = (str((n + 1) // 10 % 10) if 9 <= n < self._authors else "" for n in columns)
            lines.append(Text(" " * (label + 1) + "".join(t.rjust(cell) for t in tens), FAINT))
        return [*lines, line] if cell < _NAMES else [said, line]

    def _key(self, cell: int) -> str:
        others = range(self._authors, len(self._columns))
        parts = [f"{self._heading(n, cell)} {self._columns[n].strip('()')}" for n in others]
        cursor = ["+ the cursor"] * (cell < _COUNTS)
        return ", ".join(["Columns: authors by number", *parts, *cursor])

    def _heading(self, column: int, cell: int) -> Text:
        name = self._columns[column]
        if cell >= _NAMES:
            return fit(named(name), min(len(name), cell - 1))
        if column >= self._authors:
            return plain(name.strip("()")[: max(cell - 1, 1)])
        return Text(str(column + 1 if cell > 2 else (column + 1) % 10))

    def settle(self) -> None:
        self.top = min(max(self.top, self.row - self.room + 1), self.row)
        super().settle()

    def line(self, index: int) -> Text:
        label, cell, columns = self._layout()
        counts, total = self._counts[index], sum(self._counts[index]) or 1
        name = f"{index + 1:>{len(str(len(self._rows)))}} {self._rows[index]}"
        line = fit(named(name, "reverse" if index == self.row else ""), label).append(" ")
        for column in columns:
            count = counts[column]
            mark = shade(count / total)
            style = FAINT if not count else "green" if self._right(index, column) else WARNING
            drawn = mark * cell if count else mark
            if count and cell >= _COUNTS:
                drawn = f" {count}".rjust(cell - 1, mark)
            if (index, column) == (self.row, self.column):
                drawn, style = (drawn if cell >= _COUNTS else "+"), "reverse bold"
            line.append(drawn.rjust(cell), style)
        return line

    def _layout(self) -> tuple[int, int, range]:
        """The width of the names and of a cell, and the columns in view."""
        total = len(self._columns)
        label = min(max(14, *(len(name) + 4 for name in self._rows)), 20)
        room = max(self.size.width - label - 1, 1)
        cell = min(max(room // total, 1), _WIDEST)
        fitting = room // cell
        self._left = min(max(self._left, self.column - fitting + 1), self.column)
        self._left = max(min(self._left, total - fitting), 0)
        return label, cell, range(self._left, min(self._left + fitting, total))

    def _go(self, row: int, column: int) -> None:
        self.row = max(min(row, len(self._rows) - 1), 0)
        self.column = max(min(column, len(self._columns) - 1), 0)
        self.repaint()

    def action_move(self, step: int) -> None:
        self._go(self.row + step, self.column)

    def action_across(self, step: int) -> None:
        self._go(self.row, self.column + step)

    def action_mistake(self, step: int) -> None:
        here = (self.row, self.column)
        place = self._misses.index(here) + step if here in self._misses else 0
        self._go(*self._misses[place % len(self._misses)])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "mistake" or bool(self._misses)

    def on_click(self, event: events.Click) -> None:
        label, cell, columns = self._layout()
        self._go(
            self.top + event.y - 1 - len(self.header()),
            columns.start + (event.x - label - 1) // cell,
        )
