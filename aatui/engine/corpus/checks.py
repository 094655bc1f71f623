"""What the user should know about a corpus before trusting a result."""

from collections.abc import Sequence

from aatui.engine.corpus.document import Document, Notice
from aatui.engine.job import Job


def check_corpus(
    known: Sequence[Document], questioned: Sequence[Document] = (), job: Job | None = None
) -> tuple[Notice, ...]:
    return tuple(
        Notice("unusable", f"{d.name} was skipped: {d.problem}.", (d.name,))
        for d in questioned
        if d.problem
    )
