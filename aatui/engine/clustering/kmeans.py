"""K-means on counted features, which the lexical and graph methods share."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np

from aatui.engine.arrays import Floats, Ints, Sparse, unit_rows
from aatui.engine.clustering.method import Features, Grouping
from aatui.engine.errors import AatuiError
from aatui.engine.job import Job
from aatui.engine.text.analysis import Analysis
from aatui.engine.waiting import wait_for

# Counts the same features in other rows.
Recount: TypeAlias = Callable[[Analysis], Sparse]

MOST_AUTHORS = 4
# How many times its value under one author an eigenvalue must be, to stand for another author.
_EXCESS = 1.2
_DEALS = 3
_STARTS = 10
_MOST_AXES = 50
_DECIMALS = 6


def group_by_kmeans(
    features: Features, analysis: Analysis, recount: Recount, authors: int | None, job: Job
) -> Grouping:
    vectors = _weighted(features.counts)
    if authors == vectors.shape[0]:
        labels = np.arange(vectors.shape[0])
    else:
        labels = _labels(
            vectors, authors or _count_authors(features.counts, analysis, recount, job), job
        )
    if authors and len(np.unique(labels)) < authors:
        raise AatuiError(
            f"This method finds too few differences to make {authors:,} groups; "
            "ask for fewer, or use the style method."
        )
    return Grouping(labels, lambda: vectors, lambda: features)


def _weighted(counts: Sparse) -> Sparse:
    """Root counts times inverse document frequency, with rows of length one."""
    rows = np.bincount(counts.indices, minlength=counts.shape[1])
    vectors = counts.astype(np.float64).sqrt()
    vectors.data *= (np.log((1 + counts.shape[0]) / (1 + rows)) + 1).take(vectors.indices)
    vectors.data /= np.repeat(np.sqrt((vectors * vectors).sum(axis=1)), np.diff(vectors.indptr))
    return vectors


def _count_authors(counts: Sparse, analysis: Analysis, recount: Recount, job: Job) -> int:
    """K authors leave K - 1 large eigenvalues in the centred matrix of cosine similarities.

    Large is judged against the same words dealt out at random, as one author might have.
    """

    def eigenvalues(of: Sparse) -> Floats:
        axes = wait_for(lambda: _principal_axes(_weighted(of), MOST_AUTHORS - 1), job)
        values: Floats = (axes**2).sum(axis=0)
        return values

    dealt = [eigenvalues(recount(_dealt(analysis, seed))) for seed in range(_DEALS)]
    return 1 + int(np.cumprod(eigenvalues(counts) > _EXCESS * np.mean(dealt, axis=0)).sum())


def _dealt(analysis: Analysis, seed: int) -> Analysis:
    order = np.random.default_rng(seed).permutation(len(analysis.types))
    return Analysis(
        analysis.lexicon, analysis.types[order], analysis.spaced[order], analysis.bounds
    )


def _labels(vectors: Sparse, clusters: int, job: Job) -> Ints:
    """In all its dimensions a paragraph is nearest the mean that includes it, so K-means would
    stay where it began. On the first K principal axes it does not.
    """
    one = np.zeros(vectors.shape[0], int)
    if clusters == 1:
        return one
    axes = wait_for(partial(_principal_axes, vectors, min(clusters, _MOST_AXES)), job)
    points = unit_rows(axes).round(_DECIMALS)
    clusters = min(clusters, len(np.unique(points, axis=0)))
    runs = [wait_for(partial(_kmeans, points, clusters, seed), job) for seed in range(_STARTS)]
    return min(runs, key=lambda run: run[0])[1]


def _kmeans(points: Floats, clusters: int, seed: int) -> tuple[float, Ints]:
    from sklearn.cluster import KMeans

    fitted = KMeans(clusters, n_init=1, random_state=seed).fit(points)
    return round(fitted.inertia_, _DECIMALS), fitted.labels_


def _principal_axes(vectors: Sparse, count: int) -> Floats:
    """Row × axis: the rows' coordinates. Axes along which nothing varies are zero."""
    from sklearn.decomposition import PCA

    axes = np.zeros((vectors.shape[0], count))
    means = vectors.mean(axis=0)
    if (vectors * vectors).sum() / len(axes) - means @ means > 10**-_DECIMALS:
        if count < min(vectors.shape):
            found = PCA(count, svd_solver="arpack", random_state=0).fit_transform(vectors)
        else:
            found = PCA(svd_solver="full").fit_transform(vectors.toarray())
        axes[:, : found.shape[1]] = found.round(_DECIMALS)
    return axes
