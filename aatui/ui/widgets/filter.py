"""The line in which a list's filter is typed."""

from typing import Any

from textual.containers import Horizontal
from textual.widgets import Static

from aatui.ui.keys import key
from aatui.ui.widgets.field import Field
from aatui.ui.widgets.rows import Rows


class FilterLine(Horizontal):
    BINDINGS = [  # noqa: RUF012
        key("enter,tab", "close(True)", "Keep the filter", "Keep", priority=True),
        key("escape", "close(False)", "Clear the filter", "Clear"),
        key("down", "move(1)", "Down", priority=True),
        key("up", "move(-1)", "Up", priority=True),
    ]

    def __init__(self, rows: Rows[Any]) -> None:
        self.field = Field(rows.filter, rows.filter_help)
        super().__init__(Static("/"), self.field, classes="chrome")
        self._rows = rows

    def on_input_changed(self) -> None:
        if self.field.has_focus:
            self._rows.set_filter(self.field.value)

    def action_move(self, step: int) -> None:
        self._rows.set_filter(self.field.value)
        self._rows.action_move(step)

    async def action_close(self, keep: bool) -> None:
        self.field.value = self.field.value if keep else ""
        self._rows.set_filter(self.field.value)
        self.screen.set_focus(self._rows)
        await self.remove()
