"""Learns the English background: each word's rarity, and the axes on which books differ."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np
from clustering_mixtures import passage
from clustering_sources import Work
from scipy import linalg, sparse

from aatui.engine.arrays import KeyIndex, Sparse
from aatui.engine.clustering.background import AXES, UNSEEN, Background
from aatui.engine.clustering.evidence import TOKENS, plain_glyphs
from aatui.engine.job import Job
from aatui.engine.modalities.counting import count
from aatui.engine.text.analysis import analyse
from aatui.engine.text.language import Language

PASSAGE_WORDS = 300
# A word that few authors use is most likely a name, and says nothing of English.
MIN_AUTHORS = 3
COMMON_WORDS = 8000
BASIS = 150


def learn_background(works: Sequence[Work]) -> Background:
    random, texts, authors, sources = Random(0), [], [], []
    for number, work in enumerate(work for work in works if work.language == "en"):
        book = work.genre == "novel"
        wanted = {"news": number % 2, "essay": 3}.get(work.genre, 1)
        for _ in range(min(200, len(work.paragraphs) // 8) if book else wanted):
            texts.append(" ".join(passage(work.paragraphs, PASSAGE_WORDS, random)))
            authors.append(work.shelf + work.author)
            sources.append(str(number) if book else authors[-1])
    analysis = plain_glyphs(analyse(texts))
    counts = count(TOKENS, analysis, Language.of(analysis), Job())
    vocabulary = counts.vocabulary()
    found = counts.matrix(vocabulary) > 0
    users, passages = (_members(authors) @ found > 0).sum(0), found.sum(0)
    listed = users >= MIN_AUTHORS
    rarities = np.minimum(np.log(len(texts) / passages[listed]), UNSEEN).astype(np.float32)
    common = vocabulary.keys[np.sort(np.lexsort((-passages, -users))[:COMMON_WORDS])]
    nothing = np.zeros(0)
    known = Background(
        KeyIndex(vocabulary.keys[listed]), rarities, KeyIndex(common), nothing, nothing
    )
    vectors = known.weighted(counts)
    axes = _discriminants(vectors, _members(sources))
    return replace(known, axes=axes, centre=vectors.mean(0) @ axes)


def _discriminants(vectors: Sparse, members: Sparse) -> np.ndarray:
    """Linear discriminant analysis, within the main components of the sources' means."""
    sizes = members.sum(1)[:, None]
    means = (members @ vectors).toarray() / sizes - vectors.mean(0)
    basis = np.linalg.svd(means * np.sqrt(sizes), full_matrices=False)[2][:BASIS].T
    between = members.T @ (means @ basis)
    within = vectors @ basis - between
    return basis @ linalg.eigh(np.cov(between.T), np.cov(within.T))[1][:, ::-1][:, :AXES]


def _members(labels: list[str]) -> Sparse:
    groups = np.unique(labels, return_inverse=True)[1]
    return sparse.csr_array((np.ones(len(labels)), (groups, np.arange(len(labels)))))
