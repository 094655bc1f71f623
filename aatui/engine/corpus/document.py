"""What the loader hands to the rest of the engine."""

from dataclasses import dataclass


class Unusable(Exception):
    """One file cannot be used. The reason reads on from "… was skipped: ", with no full stop."""


@dataclass(frozen=True)
class Columns:
    """The headings of a table's columns, where they are not the usual ones."""

    author: str | None = None
    text: str | None = None
    name: str | None = None


@dataclass(frozen=True)
class Document:
    """One text. `name` is its path, with a `#` suffix where a file holds several texts.

    A file that could not be used has no text, and `problem` says why.
    """

    name: str
    text: str
    author: str | None = None
    problem: str | None = None


@dataclass(frozen=True)
class Notice:
    """Something the user should know about the corpus: a sentence, and the texts it concerns.

    A notice about copies also has `groups`: which of those texts are copies of each other.
    """

    kind: str
    message: str
    documents: tuple[str, ...] = ()
    groups: tuple[tuple[str, ...], ...] = ()

    @classmethod
    def skipped(cls, document: Document) -> "Notice":
        message = f"{document.name} was skipped: {document.problem}."
        return cls("unusable", message, (document.name,))


@dataclass(frozen=True)
class Corpus:
    """Usable texts by known authors, and any questioned texts that the same layout holds."""

    known: tuple[Document, ...]
    questioned: tuple[Document, ...] = ()
    layout: str = ""
    notices: tuple[Notice, ...] = ()

    @property
    def authors(self) -> tuple[str, ...]:
        return tuple(sorted({document.author for document in self.known if document.author}))
