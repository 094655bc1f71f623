"""The features that set each cluster apart."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Ints
from aatui.engine.clustering.method import Features, Rows
from aatui.engine.job import Job
from aatui.engine.modalities.counting import count
from aatui.engine.modalities.occurrences import feature_names
from aatui.engine.modalities.streams import Family
from aatui.engine.modalities.words import tokens

_COMMON = Family("words and marks", tokens, (1, 2), top=500)
_SHOWN = 12


@dataclass(frozen=True)
class Feature:
    """`rate` is per 1,000 words in the cluster, and `elsewhere` the same in all the others."""

    family: str
    name: str
    rate: float
    elsewhere: float


def common_features(rows: Rows) -> Features:
    counts = count(_COMMON, rows.analysis, rows.language, Job())
    vocabulary = counts.vocabulary(_COMMON.top)

    def name(columns: Ints) -> list[tuple[str, str]]:
        names = feature_names(_COMMON, rows.analysis, rows.language, vocabulary.keys[columns])
        return [(_COMMON.name, name) for name in names]

    return Features(counts.matrix(vocabulary), name)


def distinctive(features: Features, labels: Ints, words: Ints) -> tuple[tuple[Feature, ...], ...]:
    """Ranks by the signed root of the log-likelihood ratio. A lone cluster has no features."""
    from scipy import sparse

    sizes = np.bincount(labels, words)[:, None]
    if len(sizes) == 1:
        return ((),)
    members = sparse.csr_array((np.ones(len(labels)), (labels, np.arange(len(labels)))))
    inside = (members @ sparse.csr_array(features.counts)).toarray()
    outside, others = inside.sum(0) - inside, sizes.sum() - sizes
    rate, elsewhere = inside / np.maximum(sizes, 1), outside / np.maximum(others, 1)
    overall = np.maximum(inside.sum(0), 1) / sizes.sum()
    ratio = sum(
        seen * np.log(np.where(seen > 0, own / overall, 1))
        for seen, own in ((inside, rate), (outside, elsewhere))
    )
    scores = np.where(rate > elsewhere, ratio, 0)
    best = np.argsort(-scores, axis=1, kind="stable")[:, :_SHOWN]
    columns = np.unique(best)
    names = dict(zip(columns, features.name(columns), strict=True))
    return tuple(
        tuple(
            Feature(
                *names[column], 1000 * rate[k, column].item(), 1000 * elsewhere[k, column].item()
            )
            for column in row
            if scores[k, column] > 0
        )
        for k, row in enumerate(best)
    )
