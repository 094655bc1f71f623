"""Z-scores and author means, which the classical methods share."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from aatui.engine.arrays import Floats, Ints, Sparse, unit_rows


@dataclass(frozen=True, eq=False)
class ZScores:
    mean: Floats
    scale: Floats  # zero for a feature that never varies

    @classmethod
    def fit(cls, values: Floats) -> "ZScores":
        mean = values.mean(axis=0, dtype=np.float64)
        spread = values.std(axis=0, dtype=np.float64)
        varies = spread > 1e-6 * np.abs(mean)
        scale = np.divide(1, spread, out=np.zeros_like(spread), where=varies)
        return cls(mean.astype(np.float32), scale.astype(np.float32))

    def __call__(self, values: Floats) -> Floats:
        return (values - self.mean) * self.scale

    def cosines(self, values: Floats, profiles: Floats) -> Floats:
        """Text × profile. Double precision keeps a text's figures the same in any batch."""
        cosines: Floats = unit_rows(self(values).astype(np.float64)) @ profiles.T
        return cosines.astype(np.float32)


def group_sums(groups: Ints, weights: Floats) -> Sparse:
    """The matrix that adds up weighted rows, group by group."""
    return sparse.csr_array((weights.astype(np.float32), (groups, np.arange(len(groups)))))


def author_means(values: Floats, labels: Ints, weights: Floats | None = None) -> Floats:
    weights = np.ones(len(labels)) if weights is None else weights
    totals = np.bincount(labels, weights)[labels]
    means: Floats = group_sums(labels, weights / np.maximum(totals, 1e-12)) @ values
    return means
