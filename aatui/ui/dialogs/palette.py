"""The command palette: everything that can be done now, found by name."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App

from aatui.ui.dialogs.choice import Choice
from aatui.ui.keys import commands
from aatui.ui.widgets.rows import Cells

Action = Callable[[], object]


def palette(app: App[Any]) -> Choice[Action]:
    options: dict[Action, Cells] = {}
    for command in commands(app.screen):
        binding = command.binding
        if binding.action != "palette" and not command.moves:
            action = partial(app.run_action, binding.action, command.node)
            options[action] = binding.tooltip, f"{command.keys[0]} {binding.description}"
    options[partial(_themes, app)] = "Change the colour theme", ""
    return Choice("Commands", options, lambda action: action())


async def _themes(app: App[Any]) -> None:
    options = {
        name: (name, "your terminal's colours" if theme.ansi else "dark" if theme.dark else "light")
        for name, theme in app.available_themes.items()
        if not name.startswith("ansi")
    }
    await Choice("Theme", options, partial(setattr, app, "theme"), current=app.theme).open(app)
