"""Finds and reads files, without being led into a loop, a pipe or a device."""

import io
import os
import stat
import sys
from pathlib import Path
from typing import NamedTuple

from aatui.engine.corpus import limits
from aatui.engine.corpus.document import Unusable
from aatui.engine.errors import AatuiError
from aatui.engine.job import Job

STDIN = "-"
_LITTER = frozenset({"__macosx", "thumbs.db", "desktop.ini", "icon\r"})
_MAILDIR = frozenset({"cur", "new"})


class File(NamedTuple):
    """`parts` is the path below the folder that was walked. `problem` bars reading the file."""

    path: str
    parts: tuple[str, ...]
    problem: str | None = None

    @property
    def name(self) -> str:
        return printable(self.path)

    @property
    def suffix(self) -> str:
        _, dot, suffix = self.parts[-1].rpartition(".")
        return suffix.lower() if dot else ""


def printable(path: str) -> str:
    """Spells out a file name's stray bytes, which could not be printed or saved as they are."""
    return path if path.isascii() else os.fsencode(path).decode("utf-8", "backslashreplace")


def expand(path: str | Path) -> str:
    """A path typed into the app has not been through a shell."""
    return os.path.expanduser(path)  # noqa: PTH111 (Path would respell "./a" and "")


def find_files(path: str, job: Job) -> list[File]:
    """The file that the user named, or all files below the folder, sorted."""
    if path == STDIN:
        return [File(path, (path,))]
    try:
        files = _walk(path, job) if stat.S_ISDIR(Path(path).stat().st_mode) else [file_at(path)]
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise AatuiError(f"{printable(path) or 'An empty path'} does not exist.") from None
    except OSError as error:
        raise AatuiError(f"Cannot read {printable(path)}: {error.strerror}.") from None
    if not files:
        raise AatuiError(f"The folder {printable(path)} has no files in it.")
    return files


def file_at(path: str) -> File:
    problem = None
    try:
        if not stat.S_ISREG(Path(path).stat().st_mode):
            problem = "it is a folder, pipe or device, not a regular file"
    except (FileNotFoundError, ValueError):
        problem = "it does not exist, or is a link to nothing"
    except OSError as error:
        problem = _unreadable(error)
    return File(path, (Path(path).name,), problem)


def read_bytes(file: File) -> bytes:
    if file.problem:
        raise Unusable(file.problem)
    try:
        if file.path == STDIN:
            data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
            if len(data) <= limits.FILE_BYTES:
                return data
        else:
            with io.FileIO(file.path) as stream:
                if os.fstat(stream.fileno()).st_size <= limits.FILE_BYTES:
                    return stream.readall()
    except OSError as error:
        raise Unusable(_unreadable(error)) from None
    raise Unusable(f"it is over the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB for a file")


def _unreadable(error: OSError) -> str:
    return f"it cannot be read ({error.strerror})"


def _walk(root: str, job: Job) -> list[File]:
    files: list[File] = []
    followed: set[Path] = set()
    pending: list[tuple[str, tuple[str, ...]]] = [(root, ())]
    while pending:
        job.check()
        folder, above = pending.pop()
        try:
            entries = _entries(folder)
        except OSError as error:
            if not above:
                raise
            files.append(File(folder, above, _unreadable(error)))
            continue
        for entry in entries:
            parts = (*above, entry.name)
            if entry.is_file(follow_symlinks=False):
                files.append(File(entry.path, parts))
            elif entry.is_dir(follow_symlinks=False):
                pending.append((entry.path, parts))
            elif not os.path.isdir(entry.path):  # noqa: PTH112 (Path raises when access is denied)
                files.append(file_at(entry.path)._replace(parts=parts))
            elif _leads_back(target := Path(entry.path).resolve(), folder, root, followed):
                files.append(File(entry.path, parts, "it is a link back to a folder already read"))
            else:
                followed.add(target)
                pending.append((entry.path, parts))
        if len(files) + len(pending) > limits.FILES:
            raise AatuiError(f"{printable(root)} is over the limit of {limits.FILES:,} files.")
    return sorted(files)


def _leads_back(target: Path, folder: str, root: str, followed: set[Path]) -> bool:
    return target in followed or any(
        Path(inside).resolve().is_relative_to(target) for inside in (folder, root)
    )


def _entries(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as listing:
        entries = {entry.name: entry for entry in listing}
    if entries.keys() >= _MAILDIR and "tmp" in entries:
        # A Maildir's subfolders are hidden, and the files beside them are the server's indexes.
        return [e for name, e in sorted(entries.items()) if name != "tmp" and e.is_dir()]
    return [
        entry
        for name, entry in sorted(entries.items())
        if not name.startswith((".", "~$")) and name.lower() not in _LITTER
    ]
