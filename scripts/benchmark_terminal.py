"""Times the app as a terminal sees it."""

import os
import pty
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from select import select

# Each key, and words that its answer draws and the screen before it does not.
KEYS = (
    (b"1", b"Questioned"),
    (b"6", b"Clustering needs"),
    (b"2", b"Stage"),
    (b"?", b"Close"),
    (b"q", b"Stage"),
)
# What shows once the job is done: the results, a word on them, or the training screen's last line.
ENDINGS = (b"Nearest", b"verdicts are ready", b"Done. ")
PAUSE_SECONDS, PATIENCE_SECONDS = 0.15, 120


class Terminal:
    def __init__(self, descriptor: int) -> None:
        self.descriptor, self.seen = descriptor, b""

    @property
    def finished(self) -> bool:
        return any(ending in self.seen for ending in ENDINGS)

    def wait_for(self, *alternatives: bytes) -> None:
        start = len(self.seen)
        while not any(words in self.seen[start:] for words in alternatives):
            if not select([self.descriptor], [], [], PATIENCE_SECONDS)[0]:
                raise TimeoutError(f"The app never drew {alternatives[0]!r}.")
            self.seen += os.read(self.descriptor, 65536)

    def pause(self) -> None:
        end = time.perf_counter() + PAUSE_SECONDS
        while select([self.descriptor], [], [], max(end - time.perf_counter(), 0))[0]:
            self.seen += os.read(self.descriptor, 65536)


@contextmanager
def running(command: list[str]) -> Iterator[Terminal]:
    ours, theirs = pty.openpty()
    environment = os.environ | {"COLUMNS": "80", "LINES": "24", "TERM": "xterm-256color"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(command, env=environment, **streams) as process:
        os.close(theirs)
        try:
            yield Terminal(ours)
        finally:
            process.kill()
            os.close(ours)


def first_frame(command: list[str]) -> float:
    """Seconds until a terminal is sent the word "sample"."""
    start = time.perf_counter()
    with running(command) as terminal:
        terminal.wait_for(b"sample")
        return time.perf_counter() - start


def key_delays(command: list[str]) -> list[float]:
    """Seconds from each key to its answer, while the app trains and attributes."""
    delays = []
    with running(command) as terminal:
        terminal.wait_for(b"known texts")
        for key, answer in cycle(KEYS):
            terminal.pause()
            if terminal.finished:
                break
            start = time.perf_counter()
            os.write(terminal.descriptor, key)
            terminal.wait_for(answer, *ENDINGS)
            if not terminal.finished:
                delays.append(time.perf_counter() - start)
    return delays
