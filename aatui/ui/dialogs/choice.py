"""One choice from a list, which typing narrows."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

from rich.cells import cell_len
from textual.widget import Widget

from aatui.ui.dialogs.dialog import Dialog
from aatui.ui.keys import key
from aatui.ui.look import FAINT, named, plain
from aatui.ui.widgets.field import Field
from aatui.ui.widgets.rows import Cells, Column, Rows

T = TypeVar("T")


class Choice(Dialog, Generic[T]):
    """Each option is a name and, if wished, a remark. With `new`, a typed name serves too."""

    BINDINGS = [  # noqa: RUF012
        key("enter", "choose", "Choose this", "Choose", priority=True),
        key("down,tab,ctrl+n", "move(1)", "Down", priority=True),
        key("up,shift+tab,ctrl+p", "move(-1)", "Up", priority=True),
        key("pagedown", "move(10)", "A page down", priority=True),
        key("pageup", "move(-10)", "A page up", priority=True),
        key("slash", "narrow", "Narrow the list by typing", "Filter"),
    ]

    def __init__(
        self,
        title: str,
        options: Mapping[T, Cells],
        chosen: Callable[[T], object],
        *,
        current: T | None = None,
        new: Callable[[str], T] | None = None,
    ) -> None:
        super().__init__()
        self._options, self._chosen, self._new = dict(options), chosen, new
        self._offered = list(options)
        width = max(cell_len(str(cells[0])) for cells in options.values()) + 1
        remarks = any(len(cells) > 1 for cells in options.values())
        columns = Column("", width if remarks else 999, 9), Column("", 999 * remarks, 1)
        self._rows = Rows(title, self._cells, columns)
        self._rows.lit, self._rows.empty = True, " Nothing matches."
        self._rows.items = self._rows.shown = self._offered
        self._rows.cursor = next((n for n, o in enumerate(options) if o == current), 0)
        self._rows.styles.height = min(len(options) + bool(new), 15) + 1
        self._field = Field("", "Type a name, old or new" if new else "Type to narrow the list")
        # A short menu needs no typing, so j and k move in it.
        self._field.display = bool(new) or len(options) > 8
        self._rows.can_focus = not self._field.display
        self._typed = ""

    def body(self) -> Iterable[Widget]:
        return self._rows, self._field

    def _cells(self, option: T) -> Cells:
        name, *remark = self._options.get(option) or (f"{option} (new)",)
        return named(name) if isinstance(name, str) else name, plain(str(*remark), FAINT)

    def on_input_changed(self) -> None:
        typed = self._field.value.strip()
        if typed != self._typed:
            self._typed = typed
            shown = list(filter(self._rows.matcher(typed), self._offered))
            shown.sort(key=lambda option: str(self._options[option][0]) != typed)
            if typed and self._new and self._new(typed) not in self._options:
                shown.append(self._new(typed))
            self._rows.show(shown, 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "narrow" or not self._field.display

    def action_narrow(self) -> None:
        self._field.display = True
        self.set_focus(self._field)

    def action_move(self, step: int) -> None:
        self.on_input_changed()
        self._rows.action_move(step)

    async def action_choose(self) -> None:
        self.on_input_changed()
        if self._rows.shown:
            option = self._rows.shown[self._rows.cursor]
            await self.finish(lambda: self._chosen(option))
