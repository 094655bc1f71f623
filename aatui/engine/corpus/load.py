"""The one loader behind the app, the commands and the Python API."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from aatui.engine.corpus.ahead import Request, read_ahead
from aatui.engine.corpus.answers import load_answer_key
from aatui.engine.corpus.clean import make_document
from aatui.engine.corpus.document import Columns, Corpus, Document, Notice
from aatui.engine.corpus.files import File, expand, find_files, printable
from aatui.engine.corpus.layouts import BY_CONTENT, NOT_AN_AUTHOR, recognise
from aatui.engine.corpus.read import TABLES
from aatui.engine.errors import AatuiError
from aatui.engine.job import Job

__all__ = ["Columns", "load_answer_key", "load_corpus", "load_texts", "make_document"]

_FILES_A_STEP = 64
_NO_AUTHOR = "nothing says who wrote it"


def load_corpus(
    path: str | Path, *, columns: Columns | None = None, job: Job | None = None
) -> Corpus:
    """The known texts in any layout, with the questioned texts that it holds."""
    root, columns, job = expand(path), columns or Columns(), job or Job()
    plan = recognise(find_files(root, job), columns)
    files = [*plan.known, *((file, None) for file in plan.questioned)]
    texts = list(_read(files, columns, job, known=len(plan.known)))
    questioned = [document for documents in texts[len(plan.known) :] for document in documents]
    known, notices = [], list(plan.notices)
    for file, document in _settle_authors(plan.known, texts, notices):
        author = document.author
        if document.problem:
            notices.append(Notice.skipped(document))
        elif author and author.lower() not in NOT_AN_AUTHOR:
            known.append(document)
        elif author or file.suffix in TABLES:
            questioned.append(replace(document, author=None))
        else:
            notices.append(Notice.skipped(replace(document, problem=_NO_AUTHOR)))
    if not known:
        raise AatuiError(_why_empty(printable(root), notices))
    layout = plan.layout
    if layout.startswith(BY_CONTENT):
        tables = any(file.suffix in TABLES for file, _ in plan.known)
        layout = layout.replace(BY_CONTENT, "a table of texts" if tables else "e-mail, by sender")
    return Corpus(tuple(known), tuple(questioned), layout, tuple(notices))


def load_texts(
    paths: Iterable[str | Path], *, columns: Columns | None = None, job: Job | None = None
) -> tuple[Document, ...]:
    """Every text in the files and folders, with no author. One that is unusable has a `problem`."""
    columns, job = columns or Columns(), job or Job()
    files: dict[str, File] = {}
    for path in map(expand, paths):
        found = find_files(path, job)
        if found[0].path == path and found[0].suffix in TABLES:
            from aatui.engine.corpus.manifest import read_manifest

            found = [file for file, _ in read_manifest(found[0], columns) or ()] or found
        files.update((file.path, file) for file in found)
    texts = _read([(files[path], None) for path in sorted(files)], columns, job, known=0)
    return tuple(document for documents in texts for document in documents)


def _read(
    files: Sequence[tuple[File, str | None]], columns: Columns, job: Job, *, known: int
) -> Iterator[list[Document]]:
    """The texts of each file. In the first `known` files, senders and author columns are read."""
    requests = [Request(file, author, index < known) for index, (file, author) in enumerate(files)]
    with job.stage("reading", len(files)) as stage, read_ahead(requests, columns) as arrived:
        for index, request in enumerate(requests):
            yield arrived[index] if index in arrived else request.read(columns, job)
            job.check()
            if index % _FILES_A_STEP == _FILES_A_STEP - 1:
                stage.advance(_FILES_A_STEP)


def _settle_authors(
    files: list[tuple[File, str | None]], texts: list[list[Document]], notices: list[Notice]
) -> Iterator[tuple[File, Document]]:
    """Mail filed under an author is that author's, as long as folders and senders pair off.

    Otherwise they are mail folders, such as Inbox, and the sender is the author.
    """
    read = [
        (file, None if file.suffix in TABLES else folder, document)
        for (file, folder), documents in zip(files, texts, strict=False)
        for document in documents
    ]
    pairs = {
        (folder, d.author) for _, folder, d in read if folder and d.author != folder and d.text
    }
    paired = len(pairs) == len(dict(pairs)) == len({sender for _, sender in pairs})
    if not paired:
        message = (
            "The folders do not sort the mail by sender, so each sender is taken as an author."
        )
        notices.append(Notice("senders", message))
    for file, folder, document in read:
        filed = paired and folder and document.author != folder
        yield file, replace(document, author=folder) if filed else document


def _why_empty(root: str, notices: list[Notice]) -> str:
    skipped = [notice for notice in notices if notice.kind == "unusable"]
    if not skipped or any(notice.message.endswith(f"{_NO_AUTHOR}.") for notice in skipped):
        return (
            f"Nothing says who wrote the texts in {root}; put them in a folder per author, "
            "name them Author_Title.txt, or give a table with author and text columns."
        )
    first = skipped[0]
    if first.documents == (root,):
        return f"Cannot use {first.message.replace(' was skipped', '', 1)}"
    return f"{root} has no usable texts; {first.message}"
