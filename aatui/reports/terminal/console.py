"""Renders parts of a report for a terminal, a pipe or a file."""

import io
from collections.abc import Iterable, Iterator
from typing import TextIO

from rich.console import Console, RenderableType

_PIPE_WIDTH = 80


def rendered(parts: Iterable[RenderableType], stream: TextIO | None) -> Iterator[str]:
    """Each part as text that suits `stream`, with a blank line between. The caller writes it."""
    terminal = stream is not None and stream.isatty()
    console = Console(
        file=stream or io.StringIO(),
        force_terminal=terminal,
        width=None if terminal else _PIPE_WIDTH,
        markup=False,
        emoji=False,
        highlight=False,
    )
    for number, part in enumerate(parts):
        with console.capture() as capture:
            console.print(part, crop=False)
        lines = (line.rstrip(" ") for line in capture.get().split("\n"))
        yield "\n" * bool(number) + "\n".join(lines)
