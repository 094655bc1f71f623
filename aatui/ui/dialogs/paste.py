"""A questioned text, pasted or typed."""

from collections.abc import Callable, Iterable

from rich.text import Text
from textual import events
from textual.widget import Widget
from textual.widgets import TextArea

from aatui.reports.display import literal
from aatui.ui.dialogs.dialog import Dialog
from aatui.ui.keys import Typed, key
from aatui.ui.look import hint
from aatui.ui.widgets.chrome import Note

_KEYS = {"enter": "\n", "ctrl+j": "\n", "tab": "\t"}


class _Editor(TextArea, Typed):
    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        line.plain = "\t".join(map(literal, line.plain.split("\t")))
        return line

    def typed_by(self, event: events.Key) -> str | None:
        return _KEYS.get(event.key) or super().typed_by(event)

    def type_in(self, text: str) -> None:
        self.replace(text, *self.selection, maintain_selection_offset=False)


class PasteDialog(Dialog):
    DEFAULT_CLASSES = "large"
    BINDINGS = [  # noqa: RUF012
        key("ctrl+d,ctrl+s", "submit", "Attribute this text", "Attribute", priority=True)
    ]

    def __init__(self, text: str, pasted: Callable[[str], object]) -> None:
        super().__init__()
        self._pasted = pasted
        self._editor = _Editor(text, compact=True, highlight_cursor_line=False)
        self._editor.cursor_blink = False
        self._editor.move_cursor(self._editor.document.end)

    def body(self) -> Iterable[Widget]:
        return Note(
            hint("Paste or type the text, then press `Ctrl+D`. No file is written.")
        ), self._editor

    async def action_submit(self) -> None:
        if (text := self._editor.text).strip():
            await self.finish(lambda: self._pasted(text))
