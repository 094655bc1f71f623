"""Some judged texts, to read."""

from collections.abc import Iterable, Sequence

from textual.widget import Widget

from aatui.engine.attribution.result import Attribution
from aatui.ui.dialogs.dialog import Dialog
from aatui.ui.keys import key
from aatui.ui.look import shortener
from aatui.ui.widgets.reader import Reader
from aatui.ui.widgets.rows import Cells, Column, Rows


class Texts(Dialog):
    DEFAULT_CLASSES = "large"
    BINDINGS = [  # noqa: RUF012
        key("tab,shift+tab,enter", "app.focus_next", "Between the list and the text", "Pane"),
        key("q", "leave", "Close this"),
    ]

    def __init__(self, title: str, results: Sequence[Attribution]) -> None:
        super().__init__()
        self._results = results
        self._short = shortener(result.document.name for result in results)
        name = max(len(self._short(result.document.name)) for result in results)
        columns = Column("", name, 1, tail=True), Column("", 7, right=True), Column("", 999, 2)
        self._rows = Rows(title, self._cells, columns, moved=self._read)
        self._rows.styles.height = min(len(results), 7) + 1
        self._reader = Reader()

    def body(self) -> Iterable[Widget]:
        return self._rows, self._reader

    def on_mount(self) -> None:
        self._rows.show(self._results)

    def _cells(self, result: Attribution) -> Cells:
        return self._short(result.document.name), f"{result.words:,} w", result.reading

    def _read(self) -> None:
        if result := self._rows.current:
            self._reader.title = self._short(result.document.name)
            self._reader.show(result.document.text)
