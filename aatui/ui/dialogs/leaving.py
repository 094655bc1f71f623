"""The question before unsaved work is lost."""

from collections.abc import Callable, Sequence

from aatui.ui.dialogs.choice import Choice
from aatui.ui.keys import key


class Leaving(Choice[bool]):
    BINDINGS = [key("q,ctrl+q", "app.quit", "Quit all the same", "Quit")]  # noqa: RUF012

    def __init__(self, unsaved: Sequence[str], leave: Callable[[], object]) -> None:
        options = {
            False: ("Stay", "w on screen 3 writes their verdicts to a report"),
            True: ("Quit", "a saved model holds neither pasted texts nor marks"),
        }
        title = f"Quit, and lose {' and '.join(unsaved)}?"
        super().__init__(title, options, lambda sure: sure and leave())
