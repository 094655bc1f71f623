"""What all dialogs share."""

from collections.abc import Callable, Iterable
from inspect import isawaitable
from typing import Any

from textual.app import App, ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widget import Widget

from aatui.ui.keys import key
from aatui.ui.widgets.chrome import Keys


class Dialog(ModalScreen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    BINDINGS = [key("escape", "leave", "Close this", "Close")]  # noqa: RUF012

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield Vertical(*self.body(), id="box")
        yield Keys()

    async def open(self, app: App[Any]) -> None:
        await app.push_screen(self)
        self.set_focus(next(iter(self.focus_chain), None))

    async def finish(self, then: Callable[[], object]) -> None:
        """Closes first, as what follows may open another dialog or screen."""
        await self.app.pop_screen()
        if isawaitable(outcome := then()):
            await outcome

    async def action_leave(self) -> None:
        await self.app.pop_screen()
