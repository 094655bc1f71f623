"""Answer keys: who really wrote each questioned text."""

from pathlib import Path

from aatui.engine.corpus.clean import author_name, decode, normalise
from aatui.engine.corpus.document import Unusable
from aatui.engine.corpus.files import File, expand, file_at, read_bytes
from aatui.engine.errors import AatuiError

_NOBODY = frozenset({"none", "nobody", "none of these", "unknown", "<unk>"})
_DOCUMENT = ("document", "file", "filename", "file name", "path", "name", "text", "unknown text")


def load_answer_key(path: str | Path) -> dict[str, str | None]:
    """The author for each file name (in NFC, without its folder), or None for nobody."""
    file = file_at(expand(path))
    key: dict[str, str | None] = {}
    try:
        for document, label in _pairs(file, normalise(decode(read_bytes(file)))):
            name = normalise(document).strip().replace("\\", "/").rpartition("/")[2]
            author = author_name(label)
            author = None if author is None or author.lower() in _NOBODY else author
            if name and key.setdefault(name, author) != author:
                raise Unusable(f"it gives two different authors for {name}")
        if not key:
            raise Unusable("it has no answers")
    except Unusable as reason:
        raise AatuiError(f"Cannot use the answer key {file.name}: {reason}.") from None
    return key


def _pairs(file: File, text: str) -> list[tuple[str, str]]:
    from aatui.engine.corpus.formats.rows import table_rows
    from aatui.engine.corpus.formats.table import AUTHOR, body_rows, find_column, has_heading

    is_json = "json" in file.suffix or text.lstrip().startswith(("{", "["))
    if is_json and (pairs := _json_object(text)) is not None:
        return pairs
    suffix = "json" if is_json else file.suffix
    rows = table_rows(text, suffix, lambda row: has_heading(row, AUTHOR, None))
    if not rows:
        return []
    author_at = find_column(rows[0], "author", AUTHOR, None)
    if author_at is None:
        if is_json or len(rows[0]) < 2 or "." not in rows[0][0]:
            raise Unusable("it needs the columns document and author")
        return [(row[0], row[1] if len(row) > 1 else "") for row in rows]
    others = [index for index, cell in enumerate(rows[0]) if index != author_at and cell.strip()]
    named = [index for index in others if has_heading([rows[0][index]], _DOCUMENT, None)]
    if not named and len(others) != 1:
        raise Unusable("it needs the columns document and author")
    return [(row[(named or others)[0]], row[author_at]) for row in body_rows(rows[0], rows[1:])]


def _json_object(text: str) -> list[tuple[str, str]] | None:
    """PAN's ground truth, or an object from names to authors. None for a list of records."""
    from aatui.engine.corpus.formats.rows import parse_json

    values = parse_json(text)
    if len(values) != 1 or not isinstance(fields := values[0], dict):
        return None
    truth = fields.get("ground_truth") or fields.get("ground-truth")
    try:
        pairs = [(t["unknown-text"], t["true-author"]) for t in truth] if truth else fields.items()
    except (LookupError, TypeError):
        raise Unusable("each answer needs an unknown-text and a true-author") from None
    if not all(isinstance(author, str | int | None) for _, author in pairs):
        raise Unusable("each author must be a name or null")
    return [(str(name), "" if author is None else str(author)) for name, author in pairs]
