"""What all the numbered screens share."""

from collections.abc import Iterable

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import Screen
from textual.widget import Widget

from aatui.ui.desk import Desk
from aatui.ui.failure import describe
from aatui.ui.keys import key
from aatui.ui.look import ERROR, plain
from aatui.ui.views.status import status
from aatui.ui.widgets.chrome import Keys, Note, Tabs
from aatui.ui.widgets.deck import Deck
from aatui.ui.widgets.lines import Lines
from aatui.ui.widgets.pane import Pane
from aatui.ui.widgets.rows import Rows

PAGES = ("corpus", "training", "results", "evidence", "evaluation", "cluster", "graph")
WIDE = 150  # the columns from which views stand side by side

FILTER = key("slash", "filter", "Filter the list", "Filter")
METHOD = key("m", "method", "Choose the method, open or closed set, and modalities", "Method")
TRAIN = key("t", "train", "Train, and attribute the questioned texts", "Train")
PASTE = key("p", "paste", "Paste or type a new questioned text", "Paste")
SAVE = key("S", "save", "Save the model, settings, known texts and impostors; nothing else", "Save")
NEXT_PANE = key("tab", "pane(1)", "To the next pane", "Pane")
ZOOM = key("z", "zoom", "Fill the screen with this pane, or go back", "Zoom")
# On an empty screen, what starts like a path is one, and not a run of commands.
TYPED_PATH = [
    key(name, f"path('{sign}')", "")
    for name, sign in (("slash", "/"), ("tilde", "~"), ("full_stop", "."))
]


class Page(Screen[None], inherit_bindings=False):
    """A screen shows the case and starts work on it. `show` is called whenever it may differ."""

    AUTO_FOCUS = ""
    BINDINGS = [  # noqa: RUF012
        key("l,right", "pane(+1)", "To the next pane"),
        key("shift+tab,h,left", "pane(-1)", "To the previous pane"),
        key("escape", "back", "Clear the filter, leave the zoom, or go back"),
    ]
    BACK: str | None = None

    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__(id=name)
        self.desk, self.case = desk, desk.case
        self._body, self._blank = Vertical(id="body"), Pane(name.title(), id="blank")
        self._status, self._keys = Note(id="status", classes="chrome"), Keys(classes="chrome")
        self._seen: tuple[object, ...] = ()
        self._ready, self._visit = False, -1

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def show(self) -> list[Text] | None:
        """Fills the panes or, with nothing to show, gives the words that say what to do next."""
        raise NotImplementedError

    def entered(self) -> None:
        """Called each time the user comes to this screen from another."""

    def remark(self) -> str:
        """A few words for the status line."""
        return ""

    def changed(self, *state: object) -> bool:
        """Whether any of these is another object than it was at the last call."""
        before, self._seen = self._seen, state
        return len(before) != len(state) or any(a is not b for a, b in zip(before, state))  # noqa: B905

    def compose(self) -> ComposeResult:
        yield Tabs(PAGES, str(self.id))
        with self._body:
            yield from self.body()
        yield from (self._blank, self._status, self._keys)

    def on_mount(self) -> None:
        self._ready = True
        self._arrange_decks()
        self.update()

    def on_screen_resume(self) -> None:
        self.update()

    def on_resize(self) -> None:
        self._arrange_decks()
        self.update()

    def _arrange_decks(self) -> None:
        for deck in self.query(Deck):
            deck.arrange_views(wide=self.app.size.width >= WIDE)

    def update(self) -> None:
        if not self._ready:
            return
        try:
            if self._visit != self.desk.visits and self.app.current_mode == self.id:
                self._visit = self.desk.visits
                self.entered()
            words = self.show()
        except Exception as error:
            self._seen, words = (), [plain(f" {describe(error)} Other screens still work.", ERROR)]
        self._body.display, self._blank.display = words is None, words is not None
        if words is not None:
            if self.maximized:
                self.minimize()
            self._blank.show(lambda _: [Text(), *words], keep_place=True)
            self.set_focus(self._blank)
        elif self.focused in (None, self._blank) or self.focused.has_class("absent"):
            self.focus_pane(self._panes()[0])
        line = status(self.case, self.desk.jobs, str(self.id))
        if not self.desk.jobs.running and (remark := self.remark()):
            line.append(f" · {remark}")
        self._status.show(self.desk.message or self._keys.with_overflow(line))
        self._keys.repaint()

    def _panes(self) -> list[Lines]:
        return [pane for pane in self._body.query(Lines) if not pane.has_class("absent")]

    def focus_pane(self, pane: Lines) -> None:
        zoomed = self.maximized not in (None, pane)
        if zoomed:
            self.minimize()
        for deck in self.query(Deck):
            deck.arrange_views(focus=pane)
        self.set_focus(pane, scroll_visible=False)
        if zoomed:
            self.maximize(pane, container=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        case, focused = self.case, self.focused
        if action in ("pane", "zoom"):
            return self._body.display and isinstance(focused, Lines) and len(self._panes()) > 1
        if action == "filter":
            return isinstance(focused, Rows) and bool(focused.items)
        if action == "train":
            return bool(case.source) and not self.desk.busy and (case.run is None or case.stale)
        return {"save": bool(case.run), "paste": bool(case.source)}.get(action, True)

    def action_pane(self, step: int) -> None:
        panes = self._panes()
        place = next((n for n, pane in enumerate(panes) if pane is self.focused), -step)
        self.focus_pane(panes[(place + step) % len(panes)])

    def action_zoom(self) -> None:
        if self.maximized:
            self.minimize()
        elif self.focused:
            self.maximize(self.focused, container=False)

    def action_back(self) -> None:
        if isinstance(self.focused, Rows) and self.focused.filter:
            self.focused.set_filter("")
        elif self.maximized:
            self.minimize()
        elif self.BACK:
            self.desk.go(self.BACK)

    async def action_filter(self) -> None:
        from aatui.ui.widgets.filter import FilterLine

        if isinstance(self.focused, Rows):
            await self.query(FilterLine).remove()
            line = FilterLine(self.focused)
            await self.mount(line, before=self._keys)
            self.set_focus(line.field)

    def action_train(self) -> None:
        self.desk.train()

    async def action_method(self) -> None:
        from aatui.ui.dialogs.settings import SettingsDialog

        await SettingsDialog(self.desk).open(self.app)

    async def action_paste(self, text: str = "") -> None:
        from aatui.ui.dialogs.paste import PasteDialog

        if self.case.source:
            await PasteDialog(text, self.desk.paste).open(self.app)

    async def action_save(self) -> None:
        from aatui.ui.dialogs.write import save_model

        await save_model(self.desk)
