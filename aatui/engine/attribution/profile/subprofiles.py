"""Feature selection by information gain, and each author's sub-profile in one modality."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Floats, Ints, unit_rows
from aatui.engine.attribution.scaling import ZScores, author_means, group_sums


@dataclass(frozen=True, eq=False)
class SubProfiles:
    columns: Ints
    scaling: ZScores
    profiles: Floats

    @classmethod
    def fit(cls, values: Floats, labels: Ints, lengths: Ints, share: float) -> "SubProfiles":
        """Rows are chunks. Their mean, weighted by length, is that of the joined texts."""
        columns = np.arange(values.shape[1])
        if share < 1:
            ranked = np.argsort(-information_gain(values, labels), kind="stable")
            columns = np.sort(ranked[: max(round(share * len(ranked)), 1)])
            values = values[:, columns]
        joined = author_means(values, labels, lengths.astype(float))
        scaling = ZScores(joined.mean(axis=0), ZScores.fit(values).scale)
        return cls(columns, scaling, unit_rows(scaling(joined)))

    def cosines(self, values: Floats) -> Floats:
        return self.scaling.cosines(values[:, self.columns], self.profiles)


def information_gain(values: Floats, labels: Ints) -> Floats:
    """Bits that each feature, split at its mean, tells of a row's author."""
    high = (values > values.mean(axis=0)).astype(np.float32)
    sizes = np.bincount(labels)[:, None].astype(float)
    above = (group_sums(labels, np.ones(len(labels))) @ high).astype(float)
    gain: Floats = (_bits(sizes) - _bits(above) - _bits(sizes - above)) / len(labels)
    return gain.round(12)


def _bits(counts: Floats) -> Floats:
    """Each column's entropy, times its total."""
    shares = counts / np.maximum(counts.sum(axis=0), 1)
    bits: Floats = -(counts * np.log2(np.where(counts > 0, shares, 1))).sum(axis=0)
    return bits
