"""The verdict along a long text, as a plot with a cursor."""

from collections.abc import Callable

from rich.text import Text

from aatui.engine.attribution.evidence import Evidence, Window
from aatui.reports.wording import chance
from aatui.ui.keys import key
from aatui.ui.look import AUTHOR, FAINT, RIVAL
from aatui.ui.widgets.lines import Lines

_LEGEND = (
    " Bars compare these two authors only. Signs give each part's own verdict:",
    " + the author, - the rival, * another candidate, 0 no candidate, ? can't tell",
)
_UP, _DOWN = " ▁▂▃▄▅▆▇█", " ▔▀▀█"
_AXIS = 2


class Course(Lines):
    """Bars rise for the author and hang for the rival, around each window's own verdict."""

    BINDINGS = [  # noqa: RUF012
        key("l,right", "along(1)", "To the next part of the text", "Later"),
        key("h,left", "along(-1)", "To the previous part of the text", "Earlier"),
    ]

    def __init__(self, moved: Callable[[Window], object]) -> None:
        super().__init__("Along the text", id="course")
        self._moved, self._cursor = moved, 0
        self._evidence: Evidence | None = None
        self._windows: tuple[Window, ...] = ()

    def show(self, evidence: Evidence | None) -> None:
        self._evidence, self._cursor = evidence, 0
        self._windows = evidence.windows if evidence else ()
        self.repaint()

    def watch_has_focus(self, has_focus: bool) -> None:
        self.set_class(has_focus, "with-legend")
        super().watch_has_focus(has_focus)

    def header(self) -> list[Text]:
        return [Text(line, FAINT) for line in _LEGEND if self.has_focus]

    def count(self) -> int:
        return self.room if self._windows else 0

    def position(self) -> str:
        if not self._windows:
            return ""
        window = self._windows[self._cursor]
        odds = chance(window.probability) if window.verdict != "undecided" else ""
        said = f"by {window.author or 'none'} {odds}" if odds else window.verdict
        return f"part {self._cursor + 1}/{len(self._windows)} alone: {said}"

    def line(self, index: int) -> Text:
        windows, half = self._windows, max((self.room - 1) // 2, 1)
        room = max(self.size.width - _AXIS, 1)
        width, columns = max(room // len(windows), 1), min(room, len(windows))
        tallest = max(abs(window.difference) for window in windows) or 1
        level = half - index
        line = Text.assemble({half: ("+", AUTHOR), -half: ("-", RIVAL)}.get(level, " "), " ")
        for column in range(columns):
            first, last = (n * len(windows) // columns for n in (column, column + 1))
            group = windows[first:last]
            # Where windows share a column, the one that least favours the author shows.
            window = min(group, key=lambda window: window.difference)
            solid = width - (width > 2)
            if level == 0:
                here = first <= self._cursor < last and self.has_focus
                line.append(self._letter(window).center(solid, "·"), "reverse" if here else FAINT)
            else:
                share = window.difference / tallest * half * (1 if level > 0 else -1)
                fill, steps = min(max(share - abs(level) + 1, 0), 1), _UP if level > 0 else _DOWN
                glyph = steps[max(round(fill * (len(steps) - 1)), fill > 0)]
                line.append(glyph * solid, "green" if level > 0 else "magenta")
            line.append(" " * (width - solid))
        return line

    def _letter(self, window: Window) -> str:
        if window.author is None or self._evidence is None:
            return "0" if window.verdict == "none" else "?"
        return {self._evidence.author: "+", self._evidence.rival: "-"}.get(window.author, "*")

    def action_move(self, step: int) -> None:
        if self._windows:
            self._cursor = max(min(self._cursor + step, len(self._windows) - 1), 0)
            self.repaint()
            self._moved(self._windows[self._cursor])

    action_along = action_move

    def action_end(self, step: int) -> None:
        self.action_move(step * len(self._windows))
