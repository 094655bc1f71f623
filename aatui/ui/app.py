"""The terminal app."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module

from textual import events
from textual.app import App

from aatui import sample as sample_data
from aatui.engine.attribution.settings import Settings
from aatui.engine.corpus.document import Columns
from aatui.ui.case import Case
from aatui.ui.desk import Desk
from aatui.ui.failure import describe
from aatui.ui.hangup import exit_on_hangup
from aatui.ui.keys import Typed, key
from aatui.ui.look import THEME
from aatui.ui.screens.page import PAGES, WIDE, Page

Opening = Callable[[Desk], object]

_PRESS_AGAIN = "Nothing is running. To quit, press Ctrl+C again, or q."


class Aatui(App[None], inherit_bindings=False):
    TITLE = "aatui"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False  # Ours lists each screen's keys, and does not animate.
    ALLOW_SELECT = False
    ALLOW_IN_MAXIMIZED_VIEW = ".chrome"
    ESCAPE_TO_MINIMIZE = False
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (WIDE, "wide")]  # noqa: RUF012
    BINDINGS = [  # noqa: RUF012
        *(key(str(n), f"go('{p}')", f"Go to the {p} screen") for n, p in enumerate(PAGES, 1)),
        key("ctrl+c", "cancel", "Cancel the running job; with none, press twice to quit", "Cancel"),
        key("ctrl+p,colon", "palette", "Find a command by name"),
        key("question_mark,f1", "help", "Help on this screen", "Help"),
        key("q,ctrl+q", "quit", "Quit", "Quit"),
    ]

    def __init__(self, case: Case, opening: Opening | None = None, first: str = "corpus") -> None:
        # Textual picks its NO_COLOR filter here, and only the one for ANSI themes is readable.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.register_theme(THEME)
        self.theme = THEME.name
        self.animation_level = "none"
        self.desk = Desk(self, case, self._changed)
        self.fault: str | None = None
        self.used = False
        self._opening, self._first = opening, first
        for page in PAGES:
            self.add_mode(page, partial(self._page, page))

    def _page(self, name: str) -> Page:
        """Each screen is imported when it is first shown."""
        page: type[Page] = getattr(import_module(f"aatui.ui.screens.{name}"), f"{name.title()}Page")
        screen = page(self.desk, name)
        # Or Textual takes a new screen's styles for stale, and parses every stylesheet twice more.
        screen._css_update_count = self._css_update_count
        return screen

    async def on_mount(self) -> None:
        self.desk.starting = self._opening is not None
        await self.switch_mode(self._first)
        if self._opening:
            self.call_after_refresh(self._open, self._opening)

    def _open(self, opening: Opening) -> None:
        self.desk.starting = False
        opening(self.desk)
        self._changed()

    def delay_update(self, delay: float = 0.01) -> None:
        """Textual hides each change of screen for 50 ms, which is longer than ours take."""
        super().delay_update(delay)

    def _changed(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.update()

    async def on_event(self, event: events.Event) -> None:
        """Each key is dealt with in full before the next, so typing ahead is safe."""
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        self.used = True
        self.desk.unsay()
        resume = self.desk.jobs.pause()
        try:
            arrival, self.desk.arrival = self.desk.arrival, None
            if arrival:
                await arrival
            if not await self._deal_with(event):
                await super().on_event(event)
            self._changed()
        except Exception as error:
            self.desk.fail(error)
        self.call_after_refresh(resume)

    async def _deal_with(self, event: events.Key | events.Paste) -> bool:
        focused, screen = self.focused, self.screen
        if isinstance(event, events.Paste):
            if isinstance(focused, Typed):
                focused.type_in(event.text)
            elif isinstance(screen, Page):
                await screen.action_paste(event.text)
        elif event.key == "ctrl+c":
            await self._interrupt()
        elif isinstance(focused, Typed) and (typed := focused.typed_by(event)):
            focused.type_in(typed)
        elif active := screen.active_bindings.get(event.key):
            await self.run_action(active.binding.action, active.node)
        else:
            return False
        return True

    async def _interrupt(self) -> None:
        """A job may end just before the key that was meant to cancel it."""
        if self.desk.jobs.running:
            self.desk.cancel()
        elif self.desk.message and self.desk.message.plain == _PRESS_AGAIN:
            await self.action_quit()
        else:
            self.desk.say(_PRESS_AGAIN)

    def _handle_exception(self, error: Exception) -> None:
        self.fault = self.fault or describe(error)
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual's crash report prints local variables, and so the user's texts."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "cancel" or bool(self.desk.jobs.running)

    def action_go(self, page: str) -> None:
        self.desk.go(page)

    async def action_quit(self) -> None:
        from aatui.ui.dialogs.leaving import Leaving

        if any(kind.startswith("write") for kind in self.desk.jobs.running):
            self.desk.say("A file is still being written. Wait for it, or cancel it with Ctrl+C.")
        elif self.desk.case.unsaved and not isinstance(self.screen, Leaving):
            await Leaving(self.desk.case.unsaved, self.exit).open(self)
        else:
            self.exit()

    def action_cancel(self) -> None:
        self.desk.cancel()

    async def action_help(self) -> None:
        from aatui.ui.dialogs.help import Help

        await Help(self.current_mode, self.screen).open(self)

    async def action_palette(self) -> None:
        from aatui.ui.dialogs.palette import palette

        await palette(self).open(self)


def run(
    known: str | None,
    unknown: Sequence[str],
    *,
    settings: Settings,
    impostors: str | None,
    columns: Columns | None,
    sample: bool,
) -> int:
    """Runs the app until the user quits, and gives the exit status."""
    if sample:
        known, unknown = str(sample_data.KNOWN), [str(sample_data.UNKNOWN)]
    case = Case(settings, columns)
    case.revise()
    opening: Opening | None = None
    if known or impostors:
        opening = lambda desk: desk.open(  # noqa: E731
            known, unknown, impostors, train=True, keep_settings=True
        )
    exit_on_hangup()
    app = Aatui(case, opening, "training" if unknown else "corpus")
    while True:
        app.run()
        app.desk.jobs.cancel(*app.desk.jobs.running)
        if app.fault is None:
            return 0
        if not (app.used or opening):
            print(app.fault, file=sys.stderr)
            return 1
        opening = None
        app = Aatui(case, partial(Desk.say, message=f"{app.fault} Your case is still loaded."))
