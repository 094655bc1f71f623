"""Pictures of how alike the items are: a matrix, a map and a tree."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Floats, Sparse, unit_rows
from aatui.engine.clustering.likeness import z_scores
from aatui.engine.job import Job
from aatui.engine.modalities.counting import count
from aatui.engine.modalities.streams import Family
from aatui.engine.modalities.words import tokens
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language

_COMMON = Family("words and marks", tokens, top=1000)
_POWER_STEPS = 12
_SPARE_AXES = 8


@dataclass(frozen=True, eq=False)
class Node:
    """A leaf has an `item`, an index into the items. A fork has two `children`.

    A tree can be as deep as it has leaves, so walk it without recursion.
    """

    height: float  # the mean cosine distance between the two children; 0 for a leaf
    size: int
    item: int | None = None
    children: tuple["Node", ...] = ()

    def leaves(self) -> list[int]:
        """The items from top to bottom."""
        found, waiting = [], [self]
        while waiting:
            node = waiting.pop()
            waiting += reversed(node.children)
            if node.item is not None:
                found.append(node.item)
        return found


@dataclass(frozen=True, eq=False)
class Space:
    vectors: Floats | Sparse  # rows of length one

    @classmethod
    def of(cls, vectors: Floats | Sparse) -> "Space":
        from scipy import sparse

        norms = np.sqrt((vectors * vectors).sum(axis=1))
        return cls(sparse.diags_array(1 / np.where(norms > 0, norms, 1)) @ vectors)

    def similarity(self, size: int) -> Floats:
        from scipy import sparse

        items = np.arange(self.vectors.shape[0])
        runs = items * min(size, len(items)) // len(items)
        shares = (1 / np.bincount(runs)[runs]).astype(np.float32)
        means = sparse.csr_array((shares, (runs, items))) @ self.vectors
        products = means @ means.T
        dense: Floats = products.toarray() if sparse.issparse(products) else products
        return np.clip(dense, -1, 1)

    def positions(self) -> Floats:
        """The first two principal components, by subspace iteration."""
        rows = self.vectors.shape[0]
        basis = np.random.default_rng(0).normal(size=(rows, 2 + _SPARE_AXES))
        for _ in range(_POWER_STEPS):
            basis = np.linalg.qr(self._scatter(basis))[0]
        values, axes = np.linalg.eigh(basis.T @ self._scatter(basis))
        points = np.zeros((rows, 2))
        spread = np.sqrt(np.where(values > 1e-6, values, 0))
        points[:, : min(rows, 2)] = (basis @ axes * spread)[:, ::-1][:, :2]
        points *= np.where(points[0] > 0, -1, 1)
        scaled: Floats = points / (np.abs(points).max() or 1)
        return scaled

    def tree(self, method: str = "average") -> Node:
        from scipy.cluster.hierarchy import linkage
        from scipy.spatial.distance import squareform

        rows = self.vectors.shape[0]
        nodes = [Node(0.0, 1, item) for item in range(rows)]
        if rows > 1:
            distances = squareform(1 - self.similarity(rows), checks=False)
            for left, right, height, size in linkage(distances, method).tolist():
                nodes.append(Node(height, int(size), None, (nodes[int(left)], nodes[int(right)])))
        return nodes[-1]

    def _scatter(self, basis: Floats) -> Floats:
        product: Floats = self.vectors @ (self.vectors.T @ (basis - basis.mean(0)))
        centred: Floats = product - product.mean(0)
        return centred


def delta_vectors(analysis: Analysis, language: Language) -> Floats:
    """Standardised root rates of the commonest words and marks, each row of length one."""
    counts = count(_COMMON, analysis, language, Job())
    rates = counts.matrix(counts.vocabulary(_COMMON.top)).toarray()
    return unit_rows(
        z_scores(np.sqrt(rates / np.maximum(analysis.lengths, 1)[:, None], dtype="f4"))
    )
