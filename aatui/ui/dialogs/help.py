"""Help on the current screen: its keys, and how to read it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from rich.table import Table
from rich.text import Text
from textual.screen import Screen
from textual.widget import Widget

from aatui.ui.dialogs.dialog import Dialog
from aatui.ui.keys import commands, key
from aatui.ui.look import FAINT, KEY, hint
from aatui.ui.widgets.pane import Pane, Part

_PAGES = Path(__file__).parents[1] / "help"


class Help(Dialog):
    DEFAULT_CLASSES = "large"
    BINDINGS = [key("q,question_mark,enter", "leave", "Close this")]  # noqa: RUF012

    def __init__(self, page: str, screen: Screen[Any]) -> None:
        super().__init__()
        self._page = page
        self._commands = commands(screen)

    def body(self) -> Iterable[Widget]:
        pane = Pane(f"Help: {self._page} (j and k scroll)")
        pane.say(*self._parts())
        yield pane

    def _parts(self) -> Iterator[Part]:
        about, *sections = self._read(self._page)
        # Where there are figures, what they mean matters more than the keys.
        figures = self._page in ("results", "evidence", "evaluation")
        if figures:
            sections += self._read("figures")
        topics = ", ".join(section.partition(": ")[0] for section in sections)
        order = f"Below: {topics}, and then the keys." if figures else f"After the keys: {topics}."
        yield from (hint(about), Text(order, FAINT))
        words = [part for section in sections for part in _section(section)]
        keys: list[Part] = [Text(), Text("Keys", "bold"), self._keys()]
        yield from words + keys if figures else keys + words

    def _keys(self) -> Table:
        keys = Table.grid(padding=(0, 2))
        meanings: dict[str, list[str]] = {}
        for command in self._commands:
            going = command.binding.action.startswith("go(")
            meaning = "Go to a screen" if going else command.binding.tooltip
            meanings.setdefault(meaning, []).extend(command.keys)
        meanings["Go to a screen"] = ["1–7"]
        for meaning, names in meanings.items():
            keys.add_row(Text(" ".join(names[:3]), KEY), Text(meaning))
        return keys

    @staticmethod
    def _read(name: str) -> list[str]:
        text = (_PAGES / f"{name}.txt").read_text(encoding="utf-8")
        return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]


def _section(section: str) -> Iterator[Part]:
    heading, _, words = section.partition(": ")
    yield from (Text(), Text(heading, "bold"), hint(words))
    if heading == "Modalities of the ensemble":
        from aatui.engine.modalities.table import MODALITIES

        yield from (Text(f"  {name:<12} {one.description}") for name, one in MODALITIES.items())
