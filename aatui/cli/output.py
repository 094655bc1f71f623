"""Where a command's result goes, and in which format."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from aatui.cli.streams import Messages
from aatui.engine.corpus.document import Document
from aatui.engine.errors import AatuiError
from aatui.engine.output import OutputExists, write_new
from aatui.reports.report import Report
from aatui.reports.write import SUFFIXES, encode, refuse_input

if TYPE_CHECKING:
    from rich.console import RenderableType

_SUFFIXES = SUFFIXES | {".txt": "table", ".graphml": "graphml"}
_KINDS = {"pan": "json"}


def check_target(options: Namespace) -> None:
    """Fails before the work is done, where the file could not be written after it."""
    if options.output is None:
        return
    target = Path(options.output).expanduser()
    if os.path.isdir(target):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise AatuiError(f"{options.output} is a folder; name a file to write.")
    if os.path.lexists(target) and not options.force:
        raise OutputExists(options.output)
    if not os.access(target.parent, os.W_OK):
        raise AatuiError(f"Cannot write {options.output}: its folder is missing or read-only.")


def protect_inputs(options: Namespace, documents: Iterable[Document]) -> None:
    """Not even --force replaces a file that the command reads."""
    if options.output is None or not options.force:
        return
    named = [getattr(options, name, None) for name in ("known", "answers", "impostors")]
    refuse_input(options.output, [*named, *(document.name for document in documents)])


class Output:
    def __init__(self, options: Namespace, messages: Messages, formats: Iterable[str]) -> None:
        self._options, self._messages = options, messages
        self.format: str = options.format or "table"
        if options.output:
            suffixes = {suffix: name for suffix, name in _SUFFIXES.items() if name in formats}
            implied = suffixes.get(Path(options.output).suffix.lower())
            if implied is None and options.format is None:
                raise AatuiError(
                    f"Cannot tell the format of {options.output}; "
                    f"give --format, or end its name in one of {', '.join(suffixes)}."
                )
            if options.format and implied not in (
                None,
                "table",
                _KINDS.get(self.format, self.format),
            ):
                raise AatuiError(f"{options.output} is not a name for {self.format} output.")
            self.format = options.format or str(implied)
        elif sys.stdout is None:
            raise AatuiError("Standard output is closed; give --output FILE.")
        check_target(options)

    def report(self, report: Report) -> None:
        if self.format == "table":
            from aatui.reports.terminal.render import render

            self.show(render(report))
        else:
            self.send(encode(report, self.format, self._messages.job))

    def send(self, pieces: Iterable[bytes]) -> None:
        path = self._options.output
        if path:
            with write_new(path, overwrite=self._options.force) as file:
                file.writelines(pieces)
            self._messages.say(f"Wrote {path}.")
            return
        self._print(pieces)

    def show(self, parts: Iterable["RenderableType"]) -> None:
        from aatui.reports.terminal.console import rendered

        if self._options.output:
            self.send(text.encode() for text in rendered(parts, None))
            return
        encoding = sys.stdout.encoding
        self._print(
            text.encode(encoding, "backslashreplace") for text in rendered(parts, sys.stdout)
        )

    def _print(self, pieces: Iterable[bytes]) -> None:
        live = sys.stdout.isatty()
        try:
            for piece in pieces:
                self._messages.clear()
                sys.stdout.buffer.write(piece)
                if live:
                    sys.stdout.flush()
            sys.stdout.flush()
        except OSError as error:
            # Python flushes stdout again at exit, which must not fail as well.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not isinstance(error, BrokenPipeError):  # Then the reader has all it wants.
                raise AatuiError(f"Cannot write the results: {error.strerror}.") from error
