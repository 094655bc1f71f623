"""Progress, cancellation and threads for long work."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from aatui.engine.errors import Cancelled

T = TypeVar("T")
R = TypeVar("R")

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# Past a few threads the interpreter lock is the limit, and each one costs memory.
THREADS = min(_CORES, 4)
_WORKER = "aatui"
_LONGEST_PAUSE = 0.25


def serial_algebra() -> AbstractContextManager[object]:
    """The BLAS library's own threads would fight with ours, and their number moves last digits."""
    limit: AbstractContextManager[object] = _libraries().limit(limits=1)
    return limit


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@dataclass(frozen=True)
class Progress:
    """How far a stage has come. While training, each modality is a stage of its own name."""

    stage: str
    done: int
    total: int
    seconds: float
    features: int | None = None


class Stage:
    """A named piece of work that counts its steps."""

    def __init__(self, job: "Job", name: str, total: int) -> None:
        self._job, self._name, self._total = job, name, max(total, 1)
        self._done, self._start = 0, time.perf_counter()
        self.features: int | None = None

    def advance(self, steps: int = 1) -> None:
        self._job.check()
        self._done = min(self._done + steps, self._total)
        seconds = time.perf_counter() - self._start
        self._job.report(Progress(self._name, self._done, self._total, seconds, self.features))


class Job:
    """Carries progress out of the engine and cancellation into it. Any thread may report."""

    def __init__(self, on_progress: Callable[[Progress], object] | None = None) -> None:
        self._on_progress = on_progress
        self._cancelled = threading.Event()
        self._unpaused = threading.Event()
        self._unpaused.set()

    def cancel(self) -> None:
        self._cancelled.set()

    def pause(self) -> None:
        """Holds the work at its next check, until `resume` or for a moment at most."""
        self._unpaused.clear()

    def resume(self) -> None:
        self._unpaused.set()

    def check(self) -> None:
        if not self._unpaused.is_set() and not self._unpaused.wait(_LONGEST_PAUSE):
            self.resume()
        if self._cancelled.is_set():
            raise Cancelled

    def report(self, progress: Progress) -> None:
        if self._on_progress:
            self._on_progress(progress)

    def quiet(self) -> "Job":
        """A job that is paused and cancelled with this one but reports nothing, for inner steps."""
        inner = Job()
        inner._cancelled, inner._unpaused = self._cancelled, self._unpaused
        return inner

    @contextmanager
    def stage(self, name: str, total: int = 1) -> Iterator[Stage]:
        stage = Stage(self, name, total)
        stage.advance(0)
        yield stage
        stage.advance(max(total, 1))

    def run(self, name: str, work: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """`map` as a stage of its own."""
        with self.stage(name, len(items)) as stage:
            return self.collect(work, items, stage)

    def collect(self, work: Callable[[T], R], items: Sequence[T], stage: Stage | None) -> list[R]:
        """`map`, advancing the stage by one for each item."""
        results = []
        for result in self.map(work, items):
            results.append(result)
            if stage:
                stage.advance()
        return results

    def map(self, work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Yields results in order. Threads suffice, as NumPy releases the interpreter lock."""
        items = list(items)

        def checked(item: T) -> R:
            self.check()
            return work(item)

        if len(items) < 2 or threading.current_thread().name.startswith(_WORKER):
            yield from map(checked, items)
            return
        with serial_algebra(), ThreadPoolExecutor(THREADS, _WORKER) as pool:
            pending: deque[Future[R]] = deque(pool.submit(checked, item) for item in items)
            try:
                while pending:
                    self.check()
                    yield pending.popleft().result()
            except KeyboardInterrupt:
                self.cancel()
                raise
            finally:
                pool.shutdown(cancel_futures=True)
