"""Known documents, checked and put in the form that the methods learn from."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aatui.engine.attribution.method import Known, Texts
from aatui.engine.corpus.document import Document
from aatui.engine.errors import AatuiError
from aatui.engine.job import Job
from aatui.engine.text.analyser import Analyser
from aatui.engine.text.language import Language

_OPENING = 64


@dataclass(frozen=True)
class Roster:
    """Known documents in the order of the rows, and authors in the order of the labels."""

    documents: tuple[Document, ...]
    authors: tuple[str, ...]


def roster(known: Sequence[Document]) -> Roster:
    """Orders by content, so that renaming or reordering files and authors changes no result."""
    by_author = defaultdict(list)
    for document in in_content_order(known):
        if document.author is None:
            raise AatuiError(f"The known text {document.name} has no author.")
        if has_words(document):
            by_author[document.author].append(document)
    if len(by_author) < 2:
        found = f"only {next(iter(by_author))}" if by_author else "none"
        raise AatuiError(f"Attribution needs known texts by at least two authors; found {found}.")
    return Roster(tuple(d for texts in by_author.values() for d in texts), tuple(by_author))


def prepare(
    cast: Roster,
    impostors: Sequence[Document],
    analyser: Analyser,
    job: Job,
    questioned: Sequence[Document] = (),
) -> Known:
    own = read(cast.documents, analyser, job, later=list(filter(has_words, questioned)))
    label_of = {author: label for label, author in enumerate(cast.authors)}
    labels = np.array([label_of[str(document.author)] for document in cast.documents])
    usable = in_content_order(list(filter(has_words, impostors)))
    if impostors and not usable:
        raise AatuiError("None of the impostor texts has any words.")
    others = read(usable, analyser, job) if usable else None
    return Known(own.texts, own.analysis, labels, Language.of(own.analysis), others)


def read(
    documents: Sequence[Document], analyser: Analyser, job: Job, later: Sequence[Document] = ()
) -> Texts:
    texts = tuple(document.text for document in documents)
    return Texts(texts, analyser(texts, job, [document.text for document in later]))


def has_words(document: Document) -> bool:
    return any(map(str.isalpha, document.text))


def in_content_order(documents: Sequence[Document]) -> list[Document]:
    """White space is left out, so wrapping cannot change the order. Openings mostly suffice."""
    openings = ["".join(d.text[: 8 * _OPENING].split())[:_OPENING] for d in documents]
    uses = Counter(openings)
    keys = [
        opening if uses[opening] == 1 and len(opening) == _OPENING else "".join(d.text.split())
        for d, opening in zip(documents, openings, strict=True)
    ]
    return [documents[index] for index in sorted(range(len(keys)), key=keys.__getitem__)]
