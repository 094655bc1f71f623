"""Keeps a job cancellable during a library call that cannot be interrupted."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from aatui.engine.job import Job

T = TypeVar("T")

# One thread, so that an abandoned import has ended before the next one starts.
_WORKER = ThreadPoolExecutor(1, "aatui-library")
_POLL_SECONDS = 0.05


def wait_for(call: Callable[[], T], job: Job) -> T:
    """On cancellation the call runs on unwatched, so it should take seconds at most."""
    job.check()
    future = _WORKER.submit(call)
    while wait([future], _POLL_SECONDS).not_done:
        job.check()
    return future.result()
