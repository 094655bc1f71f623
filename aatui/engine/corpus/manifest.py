"""A table that lists files and their authors, such as JGAAP's `author,path,title`."""

import re
from pathlib import Path

from aatui.engine.corpus import limits
from aatui.engine.corpus.clean import author_name, decode
from aatui.engine.corpus.document import Columns, Unusable
from aatui.engine.corpus.files import File, expand, file_at, read_bytes
from aatui.engine.corpus.formats.rows import Row, table_rows
from aatui.engine.corpus.formats.table import AUTHOR, TEXT, body_rows, has_heading, require_column
from aatui.engine.errors import AatuiError

PATH = ("path", "file", "filename", "file name", "filepath", "file path", "document")
_FILE_NAME = re.compile(r"[^\n]{1,1000}\.(txt|text|md|html?|xml|docx?|pdf|eml)", re.IGNORECASE)


def read_manifest(
    file: File, columns: Columns, *, alone: bool = False
) -> list[tuple[File, str | None]] | None:
    """Each listed file with its author, or None if this is some other table.

    `alone` says that it is all the known texts, so it cannot be a mere note beside them.
    """
    folder = Path(file.path).parent

    def is_header(row: Row) -> bool:
        return has_heading(row, PATH, None) and has_heading(row, AUTHOR, columns.author)

    def is_entry(row: Row) -> bool:
        cell = row[1].strip() if len(row) > 1 else ""
        return bool(cell) and bool(_FILE_NAME.fullmatch(cell) or not _find(cell, folder).problem)

    def holds_texts(row: Row) -> bool:
        return has_heading(row, TEXT, columns.text) and not is_entry(row)

    try:
        rows = table_rows(
            decode(read_bytes(file)),
            file.suffix,
            lambda row: holds_texts(row) or is_header(row) or is_entry(row),
        )
        if not rows or holds_texts(rows[0]):
            return None
        if is_header(rows[0]):
            author_at = require_column(rows[0], "author", AUTHOR, columns.author)
            path_at = require_column(rows[0], "path", PATH, None)
            rows = body_rows(rows[0], rows[1:])
        elif is_entry(rows[0]):
            author_at, path_at = 0, 1
            rows = [row for row in rows if len(row) > 1]
            if _authors_come_last(rows):
                raise _unclear(file)
        elif alone and any(_FILE_NAME.fullmatch(cell.strip()) for cell in rows[0]):
            raise _unclear(file)
        else:
            return None
    except Unusable:
        return None  # Reading it as a table of texts reports what is wrong with it.
    if len(rows) > limits.FILES:
        raise AatuiError(f"{file.name} is over the limit of {limits.FILES:,} files.")
    entries = []
    for number, row in enumerate(rows, 1):
        path = row[path_at].strip()
        blank = File(f"{file.path}#{number}", file.parts, "the row names no file")
        entries.append((_find(path, folder) if path else blank, author_name(row[author_at])))
    return entries


def _authors_come_last(rows: list[Row]) -> bool:
    """Whether the first column reads like titles, and the third like authors."""
    first, third = (
        [cell for row in rows if len(row) > at and (cell := row[at].strip())] for at in (0, 2)
    )
    return len(set(first)) == len(first) and 1 < len(set(third)) < len(third)


def _unclear(file: File) -> AatuiError:
    return AatuiError(
        f"{file.name} lists files, but its columns do not seem to be author, path, title; "
        "add a first row that heads them 'author' and 'path'."
    )


def _find(path: str, folder: Path) -> File:
    """A relative path starts at the manifest or, as in JGAAP, at the working folder."""
    if "://" in path:
        return File(path, (path,), "it is an address, and nothing is ever downloaded")
    path = expand(path.replace("\\", "/"))
    beside = file_at(str(folder / path))
    return beside if not beside.problem or (here := file_at(f"./{path}")).problem else here
