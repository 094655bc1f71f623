"""Chooses the reader for a file, and turns whatever goes wrong into a reason."""

import re

from aatui.engine.corpus.clean import Binary, clean_document, decode
from aatui.engine.corpus.document import Columns, Document, Unusable
from aatui.engine.corpus.files import File, read_bytes
from aatui.engine.job import Job

TABLES = frozenset({"csv", "tsv", "tab", "jsonl", "ndjson", "json"})
_FORMATS = {
    **dict.fromkeys(TABLES, "table"),
    **dict.fromkeys(("md", "markdown"), "markdown"),
    **dict.fromkeys(("html", "htm", "xhtml"), "html"),
    **dict.fromkeys(("xml", "tei"), "xml"),
    **dict.fromkeys(("eml", "mbox", "mbx"), "mail"),
    "docx": "docx",
    "pdf": "pdf",
}
_SAVE_AS = {
    **dict.fromkeys(("doc", "odt", "rtf", "pages", "epub"), "DOCX or plain text"),
    **dict.fromkeys(("xls", "xlsx", "ods", "numbers"), "CSV"),
    **dict.fromkeys(("msg", "pst"), "EML or mbox"),
}
# Messages in a Maildir, and many mailboxes, have no suffix.
_MAIL = re.compile(rb"(?:From .*\n)?(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,200}?From:.*@", re.IGNORECASE)
_HEADER_BYTES = 50_000
_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b", re.IGNORECASE)
_DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def read_file(
    file: File, author: str | None, columns: Columns, job: Job, *, authors: bool = False
) -> list[Document]:
    """Every text in the file, as `author`'s.

    With `authors`, the sender of a message or the author column of a table overrules that.
    """
    name, suffix = file.name, file.suffix
    try:
        data = read_bytes(file)
        form = _FORMATS.get(suffix, "text") if data else "text"
        if suffix in _SAVE_AS:
            raise Unusable(f".{suffix} files cannot be read; save it as {_SAVE_AS[suffix]}")
        if form == "mail" or (form == "text" and suffix != "txt" and _is_mail(data)):
            from aatui.engine.corpus.formats.mail import read_mail

            return read_mail(name, data, author, job, senders=authors)
        if form == "table":
            from aatui.engine.corpus.formats.table import read_table

            return read_table(file, decode(data), author, columns, job, authors=authors)
        return [clean_document(name, _text(form, data, job), author)]
    except Unusable as reason:
        return [Document(name, "", author, str(reason))]


def is_plain(file: File) -> bool:
    return file.suffix not in _FORMATS


def _is_mail(data: bytes) -> bool:
    return bool(_MAIL.match(b"\n".join(data[:_HEADER_BYTES].splitlines())))


def _text(form: str, data: bytes, job: Job) -> str:
    if form == "pdf":
        from aatui.engine.corpus.formats.pdf import pdf_text

        return pdf_text(data, job)
    if form == "docx":
        from aatui.engine.corpus.formats.word import docx_text

        return docx_text(data)
    try:
        text = decode(data)
    except Binary as binary:
        if binary.mime_type not in ("application/pdf", _DOCX):
            raise
        return _text("docx" if binary.mime_type == _DOCX else "pdf", data, job)
    if text.startswith("{\\rtf"):
        raise Unusable(f"it is an RTF file; save it as {_SAVE_AS['rtf']}")
    if form == "xml":
        from aatui.engine.corpus.formats.tei import tei_text

        return tei_text(text)
    if form == "markdown":
        from aatui.engine.corpus.formats.web import markdown_text

        return markdown_text(text)
    if form == "html" or _HTML.match(text):
        from aatui.engine.corpus.formats.web import html_text

        return html_text(text)
    return text
