"""The method and its settings."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rich.text import Text
from textual.widget import Widget

from aatui.engine.attribution.settings import METHODS, Settings
from aatui.engine.job import Job
from aatui.ui.desk import Desk
from aatui.ui.dialogs.dialog import Dialog
from aatui.ui.keys import key
from aatui.ui.look import FAINT, WARNING, hint, plain
from aatui.ui.widgets.chrome import Note
from aatui.ui.widgets.rows import Cells, Column, Rows


@dataclass(frozen=True)
class Switch:
    kind: str  # "modality", or the name of a setting that is on or off
    name: str
    remark: str


_CLOSED = Switch("closed", "closed set", "one of the candidates is certainly the author")
_EXTRAS = {
    "profile": [Switch("tune", "tune", "pick the shares and threshold on the known texts")],
    "graph": [Switch("graph_stop_words", "stop words", "keep them in the graphs")],
}


class SettingsDialog(Dialog):
    """The method under the cursor is the one chosen, so what is shown is what Enter uses."""

    BINDINGS = [  # noqa: RUF012
        key("enter", "apply", "Use these settings", "Use and train"),
        key("c", "closed", "Tick or untick 'closed set'", "Closed set"),
        key("tab,shift+tab", "app.focus_next", "Between the methods and the switches", "Pane"),
        key("space,x", "change", "Switch this on or off", "Switch"),
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._settings = desk, desk.case.settings
        self._chosen = {self._settings.method: self._settings}  # each method's own switches
        about = Column("", 999, 1)
        columns = Column("", 1), Column("", max(map(len, METHODS))), about
        self._methods = Rows("Method", self._method_cells, columns, moved=self._pick)
        self._switches = Rows("Switches", self._cells, (Column("", 3), Column("", 14), about))
        self._methods.styles.height, self._switches.styles.height = len(METHODS) + 1, 11
        self._note = Note()

    def body(self) -> Iterable[Widget]:
        return self._methods, self._switches, self._note

    def on_mount(self) -> None:
        self._methods.show(list(METHODS), list(METHODS).index(self._settings.method))

    def _pick(self) -> None:
        last, method = self._settings, str(self._methods.current)
        self._chosen[last.method] = last
        own = self._chosen.get(method) or replace(last, method=method, without=(), tune=False)
        self._use(replace(own, closed=last.closed))
        self._list([])
        self._desk.jobs.start("offer", "Loading", partial(_modalities, self._settings), self._list)

    def _use(self, settings: Settings) -> None:
        self._settings = settings
        self._methods.repaint()
        self._switches.repaint()
        self._note.show(
            Text("Closed set: every text gets a name, even a stranger's.", WARNING)
            if settings.closed
            else hint("Open set: the answer may be 'none of these'. `c` ticks 'closed set'.")
        )

    def _list(self, modalities: list[Switch]) -> None:
        if self.is_attached:
            self._switches.show([_CLOSED, *_EXTRAS.get(self._settings.method, ()), *modalities])

    def _method_cells(self, method: str) -> Cells:
        return "•" * (method == self._settings.method), method, plain(METHODS[method], FAINT)

    def _cells(self, switch: Switch) -> Cells:
        settings, modality = self._settings, switch.kind == "modality"
        on = switch.name not in settings.without if modality else getattr(settings, switch.kind)
        return "[x]" if on else "[ ]", switch.name, plain(switch.remark, FAINT)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "change" or self.focused is self._switches

    def action_closed(self) -> None:
        self._flip(_CLOSED)

    def action_change(self) -> None:
        if switch := self._switches.current:
            self._flip(switch)

    def _flip(self, switch: Switch) -> None:
        settings = self._settings
        if switch.kind == "modality":
            without = tuple(sorted(set(settings.without) ^ {switch.name}))
            self._use(replace(settings, without=without))
        else:
            change: dict[str, Any] = {switch.kind: not getattr(settings, switch.kind)}
            self._use(replace(settings, **change))

    async def action_apply(self) -> None:
        desk = self._desk
        desk.jobs.cancel("offer")
        desk.case.settings = self._settings
        desk.case.revise()
        await self.finish(desk.train)


def _modalities(settings: Settings, job: Job) -> list[Switch]:
    from aatui.engine.attribution.model import offered_modalities
    from aatui.engine.modalities.table import MODALITIES

    names, described = offered_modalities(settings), settings.method == "ensemble"
    return [
        Switch("modality", name, MODALITIES[name].description if described else "modality")
        for name in names
        if len(names) > 1
    ]
