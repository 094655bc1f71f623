"""Ways to measure how alike rows of counts are. Each gives a row × row matrix."""

import numpy as np

from aatui.engine.arrays import Bools, Floats
from aatui.engine.modalities.counting import Counts


class Table:
    """A family's counts. N-grams of one row only are kept apart, since they link no rows."""

    def __init__(self, counts: Counts) -> None:
        self.size = len(counts.bounds) - 1
        self.keys, self._columns, self.spread = np.unique(
            counts.keys, return_inverse=True, return_counts=True
        )
        self._rows = np.repeat(np.arange(self.size), np.diff(counts.bounds))
        self._counts = counts.counts
        self.totals = np.bincount(self._columns, counts.counts, len(self.keys))
        self.lengths = self.row_sums(np.ones(len(self.keys)))
        self.idf = np.log((self.size + 1) / self.spread)
        self._shared = self.spread > 1
        kept = self._shared[self._columns]
        columns = (np.cumsum(self._shared) - 1)[self._columns[kept]]
        self._roots = np.zeros((self.size, np.count_nonzero(self._shared)), np.float32)
        self._roots[self._rows[kept], columns] = np.sqrt(counts.counts[kept])

    def row_sums(self, values: Floats | Bools) -> Floats:
        """Adds up a value for each n-gram, as often as it occurs in each row."""
        return np.bincount(self._rows, self._counts * values[self._columns], self.size).astype(
            float
        )

    def products(self, weights: Floats) -> Floats:
        """Dot products of the rows' weighted root counts."""
        weighted = self._roots * weights[self._shared].astype(np.float32)
        products: Floats = (weighted @ weighted.T).astype(float)
        np.fill_diagonal(products, self.row_sums(weights**2))
        return products

    def commonest(self, top: int) -> Floats:
        """Row × n-gram: the roots of the rates of the commonest."""
        columns = np.argsort(-self.totals[self._shared], kind="stable")[:top]
        return self._roots[:, columns] / np.sqrt(np.maximum(self.lengths, 1))[:, None]

    def dispersion(self, top: int) -> Floats:
        """The log of how much further apart two rows' rates are than chance would put them."""
        noise = 0.25 / np.maximum(self.lengths, 1)
        rates = self.commonest(top)
        expected = (noise[:, None] + noise) * max(rates.shape[1], 1)
        return np.log(0.1 + squared_distances(rates) / expected)

    def delta(self, top: int) -> Floats:
        """Cosine Delta."""
        scores = z_scores(self.commonest(top))
        return cosines(scores @ scores.T)


def z_scores(rates: Floats) -> Floats:
    scores: Floats = (rates - rates.mean(0)) / (rates.std(0) + 1e-6)
    return scores


def cosines(products: Floats) -> Floats:
    norms = np.sqrt(np.maximum(np.diagonal(products, axis1=-2, axis2=-1), 1e-9))
    return products / norms[..., None] / norms[..., None, :]


def centred(products: Floats) -> Floats:
    """The products that the vectors would have with their mean taken away."""
    halfway = products - products.mean(-1, keepdims=True)
    relative: Floats = halfway - halfway.mean(-2, keepdims=True)
    return relative


def standardised(matrices: Floats) -> Floats:
    values = matrices[:, *np.triu_indices(matrices.shape[1], 1)]
    mean, spread = values.mean(1)[:, None, None], values.std(1)[:, None, None]
    scores: Floats = np.clip((matrices - mean) / (spread + 0.01), -6, 6)
    return scores


def squared_distances(vectors: Floats) -> Floats:
    squares = (vectors**2).sum(1)
    distances: Floats = np.maximum(squares[:, None] + squares - 2 * vectors @ vectors.T, 0)
    return distances
