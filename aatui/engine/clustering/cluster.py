"""Grouping a document's paragraphs, or whole files, by author."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from aatui.engine.arrays import Floats, Ints
from aatui.engine.attribution.result import Attribution
from aatui.engine.clustering.method import Rows, method_function
from aatui.engine.clustering.result import Cluster, Clustering, Item
from aatui.engine.clustering.settings import MAX_DOCUMENTS, MAX_PARAGRAPHS, WEAK_WORDS
from aatui.engine.corpus.document import Document
from aatui.engine.errors import AatuiError
from aatui.engine.job import Job
from aatui.engine.text.analysis import Analysis, analyse
from aatui.engine.text.language import Language
from aatui.engine.text.paragraphs import paragraph_spans

if TYPE_CHECKING:
    from aatui.engine.attribution.model import Model


def cluster(
    document: Document,
    *,
    authors: int | None = None,
    method: str = "style",
    model: "Model | None" = None,
    job: Job | None = None,
) -> Clustering:
    """Groups the paragraphs. `authors` fixes their number; `model` attributes each cluster."""
    return cluster_each([document], authors=authors, method=method, model=model, job=job)[0]


def cluster_each(
    documents: Sequence[Document],
    *,
    authors: int | None = None,
    method: str = "style",
    model: "Model | None" = None,
    job: Job | None = None,
) -> tuple[Clustering, ...]:
    """Groups the paragraphs of each document by itself. All are checked before any is begun."""
    job = job or Job()
    paragraphs = [_paragraphs(document, authors) for document in documents]
    results = []
    with job.stage("grouping paragraphs", len(documents)) as stage:
        inner = job if len(documents) == 1 else job.quiet()
        for document, texts in zip(documents, paragraphs, strict=True):
            rows = make_rows(analyse(texts, inner), ordered=True)
            items = [Document(str(number), text) for number, text in enumerate(texts, 1)]
            results.append(_group(document.name, items, rows, authors, method, model, inner))
            stage.advance()
    return tuple(results)


def cluster_documents(
    documents: Sequence[Document],
    *,
    name: str = "documents",
    authors: int | None = None,
    method: str = "style",
    model: "Model | None" = None,
    job: Job | None = None,
) -> Clustering:
    """Groups whole files. Those with no words are left out of the result."""
    job = job or Job()
    usable = [document for document in documents if _has_words(document.text)]
    _check_count(name, len(usable), "file", MAX_DOCUMENTS, authors)
    with job.stage("reading texts"):
        rows = make_rows(analyse([document.text for document in usable], job), ordered=False)
    with job.stage("grouping texts"):
        return _group(name, usable, rows, authors, method, model, job)


def make_rows(analysis: Analysis, *, ordered: bool) -> Rows:
    return Rows(analysis, Language.of(analysis), analysis.word_counts(), ordered)


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, text))


def _paragraphs(document: Document, authors: int | None) -> list[str]:
    if not _has_words(document.text):
        cause = f" ({document.problem.rstrip('.')})" if document.problem else ""
        raise AatuiError(f"{document.name} has no text to group{cause}.")
    spans = paragraph_spans(document.text)
    _check_count(document.name, len(spans), "paragraph", MAX_PARAGRAPHS, authors)
    return [document.text[start:stop] for start, stop in spans]


def _check_count(name: str, count: int, unit: str, limit: int, authors: int | None) -> None:
    has = f"{name} has {count:,} {unit}{'s' * (count != 1)}"
    if not count:
        raise AatuiError(f"{name} has no text to group.")
    if count > limit:
        raise AatuiError(f"{has}, and the limit is {limit:,}.")
    if authors is not None and authors < 1:
        raise AatuiError("The number of authors must be at least 1.")
    if authors is not None and authors > count:
        raise AatuiError(f"{has}, too few for {authors:,} authors.")


def _group(
    name: str,
    parts: Sequence[Document],
    rows: Rows,
    authors: int | None,
    method: str,
    model: "Model | None",
    job: Job,
) -> Clustering:
    if not rows.words.any():
        raise AatuiError(f"{name} has no text to group.")
    grouping = method_function(method)(rows, authors, job)
    labels = _by_first_appearance(grouping.labels)
    confidence, changes = (_listed(c, len(parts)) for c in (grouping.confidence, grouping.changes))
    changes[0] = None
    columns = parts, rows.words.tolist(), labels.tolist(), confidence, changes
    items = tuple(
        Item(part.name, part.text, words, label + 1, sure, change, words < WEAK_WORDS)
        for part, words, label, sure, change in zip(*columns, strict=True)
    )
    sizes, words = np.bincount(labels), np.bincount(labels, rows.words)
    named = _attribute(items, len(sizes), model, job) if model else [None] * len(sizes)
    clusters = tuple(
        Cluster(k + 1, int(sizes[k]), int(words[k]), named[k]) for k in range(len(sizes))
    )
    return Clustering(name, method, grouping.one_author, items, clusters, rows, grouping)


def _by_first_appearance(labels: Ints) -> Ints:
    _, firsts, inverse = np.unique(labels, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(firsts))[inverse]


def _listed(chances: Floats | None, count: int) -> list[float | None]:
    return [None] * count if chances is None else list(chances.tolist())


def _attribute(
    items: Sequence[Item], count: int, model: "Model", job: Job
) -> Sequence[Attribution | None]:
    texts: list[list[str]] = [[] for _ in range(count)]
    for item in items:
        texts[item.cluster - 1].append(item.text)
    joined = [Document(f"cluster {k}", "\n\n".join(own)) for k, own in enumerate(texts, 1)]
    return model.attribute(joined, job)
