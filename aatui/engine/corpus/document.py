"""What the loader hands to the rest of the engine."""

from dataclasses import dataclass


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
    """Something the user should know about the corpus: a sentence, and the texts it concerns."""

    kind: str
    message: str
    documents: tuple[str, ...] = ()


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
