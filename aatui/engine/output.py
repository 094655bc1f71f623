"""The one way that the product writes a file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from aatui.engine.errors import AatuiError


class OutputExists(AatuiError):
    """The file is there already, and nobody asked to replace it."""

    def __init__(self, path: str | Path) -> None:
        super().__init__(f"{path} already exists.")
        self.path = path


@contextmanager
def write_new(path: str | Path, *, overwrite: bool = False) -> Iterator[BinaryIO]:
    """Yields a file that only its owner can read. It appears at `path` whole or not at all."""
    import tempfile

    target = Path(path).expanduser()
    try:
        if target.is_dir():
            raise AatuiError(f"{path} is a folder; name a file to write.")
        if os.path.lexists(target) and not overwrite:
            raise OutputExists(path)
        # Renaming over a device or a pipe would destroy it.
        if target.exists() and not target.is_file():
            raise AatuiError(f"{path} is not a regular file; name a file to write.")
        descriptor, draft = tempfile.mkstemp(dir=target.parent, prefix=".aatui-")
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
            # The caller, or a wrapper of theirs, may have closed the file by now.
            with Path(draft).open("rb+") as file:
                os.fsync(file.fileno())
            if not overwrite and not _claim(draft, target):
                raise OutputExists(path)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise AatuiError(f"Cannot write {path}: {error.strerror or error}.") from error


def _claim(draft: str, target: Path) -> bool:
    """Takes the name, unless another writer took it while the draft was being written."""
    with suppress(FileExistsError):
        try:
            os.link(draft, target)
        except FileExistsError:
            raise
        except OSError:  # FAT and some network drives have no hard links.
            target.touch(0o600, exist_ok=False)
        return True
    return False
