"""Engine work on threads, so that the app never freezes."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass
from typing import TypeVar

from aatui.engine.errors import Cancelled
from aatui.engine.job import Job, Progress

T = TypeVar("T")
Stages = dict[str, Progress]

_TICK = 0.2


@dataclass(frozen=True)
class Running:
    label: str
    job: Job
    stages: Stages


class Jobs:
    """One job of each kind. What a cancelled or replaced job comes back with is dropped."""

    def __init__(
        self, changed: Callable[[], object], failed: Callable[[Exception], object]
    ) -> None:
        self.running: dict[str, Running] = {}
        self._changed, self._failed = changed, failed
        self._tick: asyncio.TimerHandle | None = None

    def start(
        self,
        kind: str,
        label: str,
        work: Callable[[Job], T],
        done: Callable[[T], object],
        *,
        failed: Callable[[Exception], object] | None = None,
        stages: Stages | None = None,
    ) -> None:
        self.cancel(kind)
        seen: Stages = {} if stages is None else stages
        loop, context = asyncio.get_running_loop(), copy_context()

        def record(progress: Progress) -> None:
            if self.running.get(kind) is running:
                seen[progress.stage] = progress

        def finish(deliver: Callable[[], object]) -> None:
            if self.running.get(kind) is running:
                del self.running[kind]
                try:
                    deliver()
                    self._changed()
                except Exception as error:
                    self._failed(error)

        def run() -> None:
            deliver: Callable[[], object]
            try:
                result = work(running.job)
                deliver = lambda: done(result)  # noqa: E731
            except Cancelled:
                return
            except Exception as error:
                problem = error
                deliver = lambda: (failed or self._failed)(problem)  # noqa: E731
            with suppress(RuntimeError):  # The app has closed meanwhile.
                loop.call_soon_threadsafe(finish, deliver, context=context)

        running = self.running[kind] = Running(label, Job(record), seen)
        threading.Thread(target=run, name=f"job {kind}", daemon=True).start()
        if self._tick is None:
            self._tick = loop.call_later(_TICK, self._poll)

    def cancel(self, *kinds: str) -> None:
        for kind in kinds:
            if running := self.running.pop(kind, None):
                running.job.cancel()

    def pause(self) -> Callable[[], None]:
        """Leaves the interpreter to the app until the returned function is called."""
        jobs = [running.job for running in self.running.values()]
        for job in jobs:
            job.pause()

        def resume() -> None:
            for job in jobs:
                job.resume()

        return resume

    def _poll(self) -> None:
        """Progress is read a few times a second, however often it is reported."""
        self._tick = None
        if self.running:
            self._tick = asyncio.get_running_loop().call_later(_TICK, self._poll)
            self._changed()
