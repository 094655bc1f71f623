"""A table with a text in each row."""

from collections import Counter
from collections.abc import Sequence

from aatui.engine.corpus.clean import author_name, make_document, normalise
from aatui.engine.corpus.document import Columns, Document, Unusable
from aatui.engine.corpus.files import File
from aatui.engine.corpus.formats.rows import Row, heading, table_rows
from aatui.engine.job import Job

# The first of each wins outright. The others serve only when there is just one of them.
AUTHOR = (
    *("author", "authors", "author name", "author id", "true author", "writer", "label"),
    *("sender", "speaker", "user", "username", "autor", "auteur", "autore"),
)
TEXT = (
    *("text", "texts", "full text", "content", "contents", "body", "message", "comment"),
    *("post", "tweet", "essay", "review", "texte", "texto", "testo"),
)


def find_column(header: Row, role: str, usual: Sequence[str], chosen: str | None) -> int | None:
    headings = [heading(cell) for cell in header]
    names = [heading(normalise(chosen))] if chosen else usual[:1] if usual[0] in headings else usual
    matches = [index for index, name in enumerate(headings) if name in names]
    if len({headings[index] for index in matches}) > 1:
        options = _listed([header[index] for index in matches])
        raise Unusable(f"its {role} column could be any of {options}; name it with --{role}-column")
    if len(matches) > 1:
        raise Unusable(f"several of its columns are headed {_listed([header[matches[0]]])}")
    return matches[0] if matches else None


def require_column(header: Row, role: str, usual: Sequence[str], chosen: str | None) -> int:
    column = find_column(header, role, usual, chosen)
    if column is None:
        raise Unusable(
            f"it has no column headed '{chosen or usual[0]}' (the first row: {_listed(header)}); "
            f"name the {role} column with --{role}-column"
        )
    return column


def has_heading(row: Row, usual: Sequence[str], chosen: str | None) -> bool:
    names = [heading(normalise(chosen))] if chosen else usual
    return any(heading(cell) in names for cell in row if len(cell) < 200)


def body_rows(header: Row, rows: list[Row]) -> list[Row]:
    """Pads short rows, and drops the repeated headers of tables that were joined together."""
    headings = [cell.strip() for cell in header]
    return [
        row + [""] * (len(header) - len(row))
        for row in rows
        if [cell.strip() for cell in row] != headings
    ]


def read_table(
    file: File, source: str, author: str | None, columns: Columns, job: Job, *, authors: bool
) -> list[Document]:
    """With `authors`, a row's author is its own; the table needs such a column if none is given."""
    rows = table_rows(source, file.suffix, lambda row: has_heading(row, TEXT, columns.text))
    if not rows or not rows[0]:
        raise Unusable("it is empty")
    header = rows[0]
    text_at = require_column(header, "text", TEXT, columns.text)
    name_at = require_column(header, "name", (), columns.name) if columns.name else None
    author_at = None
    if authors:
        find = find_column if author else require_column
        author_at = find(header, "author", AUTHOR, columns.author)
    documents, used = [], Counter[str]()
    for number, row in enumerate(body_rows(header, rows[1:]), 1):
        job.check()
        label = (row[name_at].strip() if name_at is not None else "") or str(number)
        used[label] += 1
        name = f"{file.name}#{label}" + (f" ({used[label]})" if used[label] > 1 else "")
        writer = author if author_at is None else author_name(row[author_at]) or author
        if any(cell.strip() for cell in row[len(header) :]):
            problem = "the row has more cells than the header; put its text in quotation marks"
            documents.append(Document(name, "", writer, problem))
        else:
            documents.append(make_document(name, row[text_at].strip(), writer))
    if not documents:
        raise Unusable("it has a header and no rows")
    return documents


def _listed(cells: Row) -> str:
    shown = [" ".join(cell.split())[:30] for cell in cells if cell.strip()]
    return ", ".join(f"'{cell}'" for cell in shown[:12]) + (", …" if len(shown) > 12 else "")
