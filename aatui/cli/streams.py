"""Messages and progress on stderr, which need no Rich."""

import os
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from aatui.engine.corpus.document import Notice
from aatui.engine.job import Job, Progress
from aatui.reports.display import literal

_NOTICES_OF_A_KIND = 5
_REDRAW_SECONDS = 0.1
_BAR = 20


class Messages:
    """Stderr: one line of progress if it is a terminal, and sentences for the user."""

    def __init__(self, *, verbose: bool = False) -> None:
        live = sys.stderr and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self.job = Job(self._draw if live else None)
        self._verbose = verbose
        self._lock = threading.Lock()
        self._drawn_at = 0.0
        self._showing = False

    def say(self, message: str) -> None:
        self.clear()
        if sys.stderr:  # Without one, `print` would write among the results.
            with suppress(OSError):
                print(f"aatui: {literal(message)}", file=sys.stderr)

    def notices(self, notices: Iterable[Notice]) -> None:
        by_kind = defaultdict(list)
        for notice in notices:
            by_kind[notice.kind].append(notice.message)
        for messages in by_kind.values():
            brief = not self._verbose and len(messages) > _NOTICES_OF_A_KIND + 1
            for message in messages[:_NOTICES_OF_A_KIND] if brief else messages:
                self.say(message)
            if brief:
                rest = len(messages) - _NOTICES_OF_A_KIND
                self.say(f"There are {rest:,} more of this kind; --verbose lists them.")

    def clear(self) -> None:
        """Takes the progress line away. Call it before printing to stdout."""
        with self._lock:
            if self._showing:
                print("\r\x1b[K", end="", file=sys.stderr, flush=True)
                self._showing = False

    def _draw(self, progress: Progress) -> None:
        with self._lock:
            now = time.monotonic()
            if now - self._drawn_at < _REDRAW_SECONDS:
                return
            self._drawn_at, self._showing = now, True
            bar = "#" * (_BAR * progress.done // progress.total)
            line = f"[{bar:{_BAR}}] {literal(progress.stage)}"
            if progress.features is not None:
                line += f", {progress.features:,} features"
            width = os.get_terminal_size(sys.stderr.fileno()).columns or 80
            print(f"\r{line[: width - 1]}\x1b[K", end="", file=sys.stderr, flush=True)
