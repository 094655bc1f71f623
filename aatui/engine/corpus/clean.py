"""Bytes into text, and text into the one form that the engine analyses."""

import re
import unicodedata
from io import IncrementalNewlineDecoder

from aatui.engine.corpus.document import Document, Unusable
from aatui.engine.corpus.gutenberg import strip_gutenberg

# In order. Joiners (U+200C, U+200D) stay: they are spelling in Persian and Indic scripts.
_ASCII_REPAIRS = (
    ("\f", (("\n\f", "\n"), ("\f", "\n"))),
    ("\v", (("\v", "\n"),)),
    ("\0", (("\0", ""),)),
    ("\x1a", (("\x1a", ""),)),
)
_INVISIBLE = (
    "\xad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
)
_REPAIRS = (
    *_ASCII_REPAIRS,
    ("\x85", (("\x85", "\n"),)),
    ("\u2028", (("\u2028", "\n"),)),
    ("\u2029", (("\u2029", "\n\n"),)),
    ("\xad", (("\xad\n", ""),)),
    *((mark, ((mark, ""),)) for mark in _INVISIBLE),
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[mK]")
_LETTER = re.compile(r"[^\W\d_]")


class Binary(Unusable):
    def __init__(self, mime_type: str | None) -> None:
        known = mime_type and mime_type != "application/octet-stream"
        super().__init__(f"it is a binary file{f' ({mime_type})' if known else ''}, not text")
        self.mime_type = mime_type


def decode(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data,
        max_bytes=len(data) or 1,
        prefer_superset=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        compat_names=False,
    )
    if found["encoding"] is None:
        raise Binary(found["mime_type"])
    return data.decode(found["encoding"], "replace")


def guess_language(sample: str) -> str | None:
    """An ISO 639-1 code, from the same detector."""
    import chardet

    return chardet.detect(sample.encode())["language"]


def normalise(text: str) -> str:
    if (first := text.find("\r")) >= 0:
        if text.startswith("\r\r\n", first):  # CRLF that went through a second conversion
            text = text.replace("\r\r\n", "\n")
        text = IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    # Looking for one character at a time is many times faster than a regular expression.
    for mark, replacements in _ASCII_REPAIRS if text.isascii() else _REPAIRS:
        if mark in text:
            for old, new in replacements:
                text = text.replace(old, new)
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    return unicodedata.normalize("NFC", text)


def author_name(label: str) -> str | None:
    return " ".join(normalise(_encodable(label)).split()) or None


def clean_document(name: str, text: str, author: str | None = None) -> Document:
    text = strip_gutenberg(normalise(text))
    if _LETTER.search(text):
        return Document(name, text, author)
    return Document(name, "", author, "it has no words" if text.strip() else "it is empty")


def make_document(name: str, text: str, author: str | None = None) -> Document:
    """Cleans a string exactly as the text of a file is cleaned."""
    return clean_document(_encodable(name), _encodable(text), author_name(author or ""))


def _encodable(text: str) -> str:
    """JSON and pasted text can hold half of a surrogate pair, which nothing can print or save."""
    if text.isascii():
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
