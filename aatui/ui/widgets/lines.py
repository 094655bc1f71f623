"""The base of every pane: a title rule over lines, of which only the visible ones are drawn."""

from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from aatui.ui.keys import key
from aatui.ui.look import ACCENT, FAINT, KEY, Name, fit, plain


class Canvas(Widget):
    """Sends the terminal only the lines that changed, which matters over SSH."""

    _strips: list[Strip] | None = None
    _drawn_at = Size(0, 0)

    def paint(self) -> list[Text]:
        raise NotImplementedError

    def repaint(self) -> None:
        before, self._strips = self._strips, None
        if before is None or self.size != self._drawn_at or not self.size:
            self.refresh()
            return
        for y, (old, new) in enumerate(zip(before, self._draw(), strict=True)):
            if old != new:
                self.refresh(Region(0, y, max(_used(old), _used(new), 1), 1))

    def render_line(self, y: int) -> Strip:
        strips = self._draw()
        strip = strips[y] if y < len(strips) else Strip.blank(self.size.width)
        # The terminal's own colours need no codes.
        return strip if self.app.native_ansi_color else strip.apply_style(self.rich_style)

    def _draw(self) -> list[Strip]:
        if self._strips is None or self.size != self._drawn_at:
            width, height = self._drawn_at = self.size
            lines = (self.paint() + [Text()] * height)[:height] if width else []
            console = self.app.console
            segments = (fit(line, width).render(console) for line in lines)
            self._strips = [Strip(line).simplify() for line in segments]
        return self._strips


def _used(strip: Strip) -> int:
    """The width without the blank end."""
    *_, last = strip
    return strip.cell_length - (0 if last.style else len(last.text) - len(last.text.rstrip(" ")))


class Lines(Canvas, can_focus=True):
    BINDINGS = [  # noqa: RUF012
        key("j,down", "move(1)", "Down"),
        key("k,up", "move(-1)", "Up"),
        key("pagedown,ctrl+d", "page(1)", "A page down"),
        key("pageup,ctrl+u", "page(-1)", "A page up"),
        key("g,home", "end(-1)", "To the top"),
        key("G,end", "end(1)", "To the bottom"),
    ]

    def __init__(self, title: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.title: str | Text = title
        self.top = 0
        # The views that take turns with this one on a small screen, before it and after it.
        self.neighbours: tuple[list[str], list[str]] = ([], [])

    def count(self) -> int:
        raise NotImplementedError

    def line(self, index: int) -> Text:
        raise NotImplementedError

    def header(self) -> list[Text]:
        """Lines that stay in place under the title."""
        return []

    def position(self) -> str:
        below = self.count() - self.top - self.room
        return f"↓ {below:,} more" if below > 0 else "end" if self.top else ""

    @property
    def room(self) -> int:
        return max(self.size.height - 1 - len(self.header()), 1)

    def settle(self) -> None:
        self.top = max(min(self.top, self.count() - self.room), 0)

    def paint(self) -> list[Text]:
        self.settle()
        shown = range(self.top, min(self.top + self.room, self.count()))
        return [self._rule(), *self.header(), *map(self.line, shown)]

    def _rule(self) -> Text:
        rule, style = ("━", ACCENT) if self.has_focus else ("─", FAINT)
        title = self.title
        if isinstance(title, Name):
            title = fit(title, min(title.cell_len, self.size.width - len("─  ↓ ─") - 1)).plain
        if isinstance(title, str):
            title = plain(title, KEY if self.has_focus else "bold")
        before, after = ([Text(name, FAINT) for name in names] for names in self.neighbours)
        names = Text.assemble((f" {rule} ", style)).join([*before, title, *after])
        position = self.position()
        if position.startswith("↓") and names.cell_len + len(position) + 6 > self.size.width:
            position = "↓"
        right = Text.assemble(plain(f" {position} " if position else ""), (rule, style))
        names.truncate(max(self.size.width - right.cell_len - 3, 1), overflow="ellipsis")
        fill = rule * (self.size.width - names.cell_len - right.cell_len - 3)
        return Text.assemble((rule, style), " ", names, " ", (fill, style), right)

    def action_move(self, step: int) -> None:
        self.top += step
        self.settle()
        self.repaint()

    def action_page(self, step: int) -> None:
        self.action_move(step * self.room)

    def action_end(self, step: int) -> None:
        self.action_move(step * self.count())

    def watch_has_focus(self, _has_focus: bool) -> None:
        self.repaint()

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_move(3)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_move(-3)
