"""Reads a long list of files from its far end, on the other cores.

Readers and the encoding detector hold the interpreter lock, so threads would not help. The caller
never waits for these processes: whatever they have not delivered in time, it reads itself.
"""

import marshal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import astuple
from pathlib import Path
from typing import IO, NamedTuple

from aatui.engine.corpus.document import Columns, Document
from aatui.engine.corpus.files import STDIN, File
from aatui.engine.corpus.read import is_plain, read_file
from aatui.engine.job import THREADS, Job

# A process takes as long to start as this many plain files take to read; any other counts as ten.
_WORTH_A_PROCESS = 600
_BUFFER = 1 << 15
# These name something else in another process.
_OWN_STREAMS = ("/dev/", "/proc/")
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as ahead; ahead.serve()"


class Request(NamedTuple):
    file: File
    author: str | None
    authors: bool  # whether senders and author columns are read

    def read(self, columns: Columns, job: Job) -> list[Document]:
        return read_file(self.file, self.author, columns, job, authors=self.authors)


@contextmanager
def read_ahead(
    requests: Sequence[Request], columns: Columns
) -> Iterator[dict[int, list[Document]]]:
    """Each request's texts by its index, filled in as they arrive."""
    arrived: dict[int, list[Document]] = {}
    shared = [
        (index, tuple(file), author, authors)
        for index, (file, author, authors) in enumerate(requests)
        if file.path != STDIN and not file.path.startswith(_OWN_STREAMS)
    ]
    work = sum(1 if is_plain(request.file) else 10 for request in requests)
    # Embedded in another program, Python may have no interpreter to start.
    python = Path(sys.executable or "").name.startswith("python")
    helpers = min(THREADS - 1, work // _WORTH_A_PROCESS) if python else 0
    with ExitStack() as stack:
        for helper in range(helpers):
            orders = marshal.dumps((astuple(columns), shared[::-1][helper::helpers]))
            with suppress(OSError):
                stack.enter_context(_helper(orders, arrived))
        yield arrived


@contextmanager
def _helper(orders: bytes, arrived: dict[int, list[Document]]) -> Iterator[None]:
    from subprocess import DEVNULL, PIPE, Popen

    def collect(requests: IO[bytes], replies: IO[bytes]) -> None:
        with suppress(OSError, EOFError), replies:
            with requests:
                requests.write(orders)
            while True:
                index, documents = marshal.load(replies)
                arrived[index] = [Document(*fields) for fields in documents]

    # Isolated, but with our own modules, and our own reading of file names.
    flags = ["-I", "-S", "-B", f"-Xutf8={sys.flags.utf8_mode}"]
    command = [sys.executable, *flags, "-c", _START, *sys.path]
    process = Popen(command, _BUFFER, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
    collector = threading.Thread(target=collect, args=(process.stdin, process.stdout), daemon=True)
    try:
        collector.start()
        yield
    finally:
        process.kill()
        process.wait()


def serve() -> None:
    """The other process."""
    headings, orders = marshal.loads(sys.stdin.buffer.read())
    columns, job = Columns(*headings), Job()
    with open(sys.stdout.fileno(), "wb", _BUFFER, closefd=False) as replies:
        for index, file, author, authors in orders:
            documents = Request(File(*file), author, authors).read(columns, job)
            marshal.dump((index, [tuple(vars(d).values()) for d in documents]), replies)
