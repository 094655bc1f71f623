"""What is worked out from an object when it is first wanted, and then kept."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

T = TypeVar("T")


class Tables:
    """Not `cached_property`, whose lock in Python 3.11 is shared by every instance."""

    def __init__(self) -> None:
        self._tables: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def table(self, build: Callable[..., T], *arguments: Hashable) -> T:
        """`build(self, *arguments)`, called once however many threads ask."""
        key = (build, *arguments)
        if key not in self._tables:
            with self._locks.setdefault(key, threading.Lock()):
                if key not in self._tables:
                    self._tables[key] = build(self, *arguments)
        return cast(T, self._tables[key])
