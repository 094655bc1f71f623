"""Places to type. What is typed or pasted is outside text too."""

from rich.highlighter import Highlighter
from rich.text import Text
from textual.widgets import Input

from aatui.reports.display import literal
from aatui.ui.keys import Typed


class _Literal(Highlighter):
    def highlight(self, text: Text) -> None:
        text.plain = literal(text.plain)


class Field(Input, Typed):
    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(value, placeholder, _Literal(), select_on_focus=False, compact=True)
        self.cursor_blink = False
        self._first = value
        self.suggested = False  # the first value is only an offer

    def put(self, value: str) -> None:
        self.value = value
        self.cursor_position = len(value)

    def suggest(self, value: str) -> None:
        self._first, self.suggested = value, True
        self.put(value)

    def type_in(self, text: str) -> None:
        if self.suggested and self.value == self._first:
            whole_path = text.startswith(("/", "~"))
            if whole_path or (self.cursor_at_end and not self.value.endswith("/")):
                self.value = ""
        self.suggested = False
        self.replace(text.strip("\r\n").replace("\n", " "), *self.selection)
