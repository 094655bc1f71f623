"""The method and its settings."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from rich.text import Text
from textual.widget import Widget

from aatui.engine.attribution.settings import METHODS, Settings
from aatui.engine.job import Job
from aatui.ui.desk import Desk
from aatui.ui.dialogs.dialog import Dialog
from aatui.ui.keys import key
from aatui.ui.look import FAINT, WARNING, plain
from aatui.ui.widgets.chrome import Note
from aatui.ui.widgets.rows import Cells, Column, Rows


@dataclass(frozen=True)
class Option:
    kind: str  # "method", "modality", or the name of a setting that is on or off
    name: str
    remark: str = ""


_CLOSED = Option("closed", "closed set", "one of the candidates is certainly the author")
_EXTRAS = {
    "profile": [Option("tune", "tune", "pick the shares and threshold on the known texts")],
    "graph": [Option("graph_stop_words", "stop words", "keep them in the graphs")],
}


class SettingsDialog(Dialog):
    BINDINGS = [  # noqa: RUF012
        key("enter", "apply", "Use these settings", "Use and train"),
        key("space,x", "change", "Pick this method, or switch this on or off", "Change"),
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._settings = desk, desk.case.settings
        columns = Column("", 3), Column("", 14), Column("", 999, 1)
        self._rows = Rows("Method and settings", self._cells, columns, moved=self._explain)
        self._note = Note()

    def body(self) -> Iterable[Widget]:
        return self._rows, self._note

    def on_mount(self) -> None:
        self._rows.cursor = list(METHODS).index(self._settings.method)
        self._load()

    def _load(self) -> None:
        self._list(())
        self._desk.jobs.start("offer", "Loading", partial(_offered, self._settings), self._list)

    def _list(self, modalities: tuple[str, ...]) -> None:
        options = [Option("method", name, about) for name, about in METHODS.items()]
        options += [_CLOSED, *_EXTRAS.get(self._settings.method, ())]
        if len(modalities) > 1:
            options += [Option("modality", name, "modality") for name in modalities]
        if self.is_attached:
            self._rows.styles.height = 17
            self._rows.show(options)

    def _on(self, option: Option) -> bool:
        if option.kind == "method":
            return self._settings.method == option.name
        if option.kind == "modality":
            return option.name not in self._settings.without
        return bool(getattr(self._settings, option.kind))

    def _cells(self, option: Option) -> Cells:
        marks = ("( )", "(•)") if option.kind == "method" else ("[ ]", "[x]")
        return marks[self._on(option)], option.name, plain(option.remark, FAINT)

    def _explain(self) -> None:
        option, case = self._rows.current, self._desk.case
        method = option.name if option and option.kind == "method" else self._settings.method
        if self._settings.closed:
            said = "Closed set: every text gets a name, even a stranger's."
        elif case.lacks_open_set(method):
            cure = "" if method == "delta" else " without impostors (i on screen 1)"
            said = f"{method} cannot say 'none'{cure}: all get a name."
        else:
            self._note.show(Text("Open set: the answer may be 'none of these'.", FAINT))
            return
        self._note.show(Text(said, WARNING))

    def action_change(self) -> None:
        option, settings = self._rows.current, self._settings
        if option is None:
            return
        if option.kind == "method":
            if option.name != settings.method:
                self._settings = replace(settings, method=option.name, without=(), tune=False)
                self._load()
        elif option.kind == "modality":
            without = tuple(sorted(set(settings.without) ^ {option.name}))
            self._settings = replace(settings, without=without)
        elif option.kind == "closed":
            self._settings = replace(settings, closed=not settings.closed)
        elif option.kind == "tune":
            self._settings = replace(settings, tune=not settings.tune)
        else:
            self._settings = replace(settings, graph_stop_words=not settings.graph_stop_words)
        self._rows.go(self._rows.cursor)

    async def action_apply(self) -> None:
        """Enter on an untouched list means the line under the cursor."""
        desk, option = self._desk, self._rows.current
        untouched = self._settings == desk.case.settings
        picked = self._settings.method != desk.case.settings.method
        if option and (untouched or (option.kind == "method" and not picked)):
            self.action_change()
        desk.jobs.cancel("offer")
        desk.case.settings = self._settings
        desk.case.revise()
        await self.finish(desk.train)


def _offered(settings: Settings, job: Job) -> tuple[str, ...]:
    from aatui.engine.attribution.model import offered_modalities

    return offered_modalities(settings)
