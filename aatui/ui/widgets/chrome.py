"""The lines around every screen: the screens' names, the status and the keys."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from rich.text import Text
from textual import events

from aatui.ui.keys import commands
from aatui.ui.look import FAINT, KEY
from aatui.ui.widgets.lines import Canvas

_ALWAYS = ("help", "quit", "leave")


class Tabs(Canvas):
    def __init__(self, names: Sequence[str], current: str) -> None:
        super().__init__(classes="chrome")
        self._names, self._current = names, current

    def paint(self) -> list[Text]:
        tight = self.size.width < sum(len(name) + 4 for name in self._names)
        line = Text()
        for number, name in enumerate(self._names, 1):
            start = len(line)
            if name == self._current:
                line.append(f" {number} {name.title()} ", f"reverse {KEY}")
            else:
                line.append(f" {number}", KEY).append(" " if tight else f" {name.title()} ")
            line.apply_meta({"key": str(number)}, start, len(line))
        return [line]

    def on_click(self, event: events.Click) -> None:
        if "key" in event.style.meta:
            self.app.simulate_key(event.style.meta["key"])


class Note(Canvas):
    """A few wrapped lines that take no focus."""

    def __init__(
        self, text: Text | None = None, *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.text = text or Text()

    def show(self, text: Text) -> None:
        self.text = text
        self.styles.height = len(self.paint())
        self.repaint()

    def paint(self) -> list[Text]:
        return list(self.text.wrap(self.app.console, self.size.width or self.app.size.width))

    def on_resize(self) -> None:
        self.show(self.text)


class Keys(Canvas):
    """The keys that work now, the most useful first."""

    def paint(self) -> list[Text]:
        first, _, last = self._entries()
        return [self._spread(Text().join(first), last)]

    def with_overflow(self, status: Text) -> Text:
        """The status line, with as many of the remaining keys as it has room for."""
        spare, room = self._entries()[1], self.app.size.width - status.cell_len - 3
        left = status + Text(" ") if status else status
        return self._spread(left, spare[: _fitting(spare, room)], "─")

    def _spread(self, left: Text, right: list[Text], fill: str = " ") -> Text:
        gap = self.app.size.width - left.cell_len - sum(map(len, right))
        return Text().join([left, Text(fill * gap, FAINT), *right])

    def _entries(self) -> tuple[list[Text], list[Text], list[Text]]:
        """Those that fit, those that do not, and those that always show."""
        first: list[Text] = []
        last: list[Text] = []
        for command in commands(self.screen):
            if not (binding := command.binding).show:
                continue
            entry = Text.assemble(" ", (command.keys[0], KEY), f" {binding.description} ")
            if binding.action == "cancel":
                first.insert(0, entry)
            else:
                (last if binding.action in _ALWAYS else first).append(entry)
        fitting = _fitting(first, self.app.size.width - sum(map(len, last)))
        return first[:fitting], first[fitting:], last

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.repaint())


def _fitting(entries: list[Text], room: int) -> int:
    return bisect_right(list(accumulate(map(len, entries))), room)
