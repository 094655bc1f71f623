"""The lines around every screen: the screens' names, the status and the keys."""

from collections.abc import Sequence

from rich.text import Text
from textual import events

from aatui.ui.keys import commands
from aatui.ui.look import KEY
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
    """The keys that work now. Those that do not fit are left to the help."""

    def paint(self) -> list[Text]:
        first: list[Text] = []
        last: list[Text] = []
        for command in commands(self.screen):
            if command.binding.show:
                entry = Text.assemble(
                    " ", (command.keys[0], KEY), f" {command.binding.description} "
                )
                if command.binding.action == "cancel":
                    first.insert(0, entry)
                else:
                    (last if command.binding.action in _ALWAYS else first).append(entry)
        while first and sum(map(len, first + last)) > self.size.width + 1:
            first.pop()
        gap = Text(" " * (self.size.width - sum(map(len, first + last))))
        line = Text().join([*first, gap, *last])
        line.rstrip()
        return [line]

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.repaint())
