"""A pane of text that is drawn again for each size."""

from collections.abc import Callable, Iterable

from rich.console import RenderableType
from rich.text import Text
from textual.geometry import Size

from aatui.ui.widgets.lines import Lines

# A function stands for one line that is made only if it comes into view.
Part = RenderableType | Callable[[], Text]
Drawing = Callable[[Size], Iterable[Part]]


class Pane(Lines):
    def __init__(self, title: str = "", *, id: str | None = None, pinned: int = 0) -> None:
        super().__init__(title, id=id)
        self._pinned = pinned  # the first lines, which stay in view
        self._drawing: Drawing = lambda _: ()
        self._lines: list[Text | Callable[[], Text]] = []
        self._made_for: Size | None = None

    def show(self, drawing: Drawing, *, keep_place: bool = False) -> None:
        self._drawing, self._made_for = drawing, None
        self.top = self.top if keep_place else 0
        self.repaint()

    def say(self, *parts: Part) -> None:
        self.show(lambda _: parts)

    def count(self) -> int:
        size = Size(self.size.width, self.room)
        if size != self._made_for and size.width:
            self._made_for = size
            self._lines = [line for part in self._drawing(size) for line in self._wrap(part)]
        return len(self._lines)

    def line(self, index: int) -> Text:
        line = self._lines[index - self.top if index - self.top < self._pinned else index]
        return line if isinstance(line, Text) else line()

    def _wrap(self, part: Part) -> Iterable[Text | Callable[[], Text]]:
        console, width = self.app.console, self.size.width
        part = Text(part) if isinstance(part, str) else part
        if isinstance(part, Text):
            fits = part.cell_len <= width and "\n" not in part.plain
            return [part] if fits else part.wrap(console, width)
        if callable(part):
            return [part]
        lines = console.render_lines(part, console.options.update(width=width, height=None))
        return [Text.assemble(*((s.text, s.style or "") for s in line)) for line in lines]
