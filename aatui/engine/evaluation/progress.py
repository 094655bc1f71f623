"""One figure for the progress of a whole evaluation."""

import time
from collections.abc import Mapping

from aatui.engine.job import Job, Progress

STAGE = "measuring error rates"
_STEPS = 100


class Overall(Job):
    """Reports the stages in `weights` to `outer` as one, which no one takes for training."""

    def __init__(self, outer: Job, weights: Mapping[str, float]) -> None:
        super().__init__()
        self._outer, self._weights = outer, weights
        self._shares = dict.fromkeys(weights, 0.0)
        self._start = time.perf_counter()

    def cancel(self) -> None:
        self._outer.cancel()

    def check(self) -> None:
        self._outer.check()

    def quiet(self) -> Job:
        return self._outer.quiet()

    def report(self, progress: Progress) -> None:
        if progress.stage == list(self._shares)[-1]:  # The others are over, or were not needed.
            self._shares = dict.fromkeys(self._shares, 1.0)
        if progress.stage in self._shares:
            self._shares[progress.stage] = progress.done / progress.total
        done = sum(weight * self._shares[stage] for stage, weight in self._weights.items())
        steps = int(_STEPS * done / sum(self._weights.values()))
        self._outer.report(Progress(STAGE, steps, _STEPS, time.perf_counter() - self._start))
