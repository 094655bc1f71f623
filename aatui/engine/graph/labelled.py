"""Labelled directed multigraphs as integer arrays, and their description length."""

from dataclasses import dataclass
from math import lgamma, log, log2

import numpy as np

from aatui.engine.arrays import Ints


@dataclass(frozen=True, eq=False)
class LabelledGraph:
    """Vertex `v` has `labels[v]`; edge `e` runs from `sources[e]` to `targets[e]` with `tags[e]`.

    Labels lie below `label_count`, and tags below `tag_count`.
    """

    labels: Ints
    sources: Ints
    targets: Ints
    tags: Ints
    label_count: int
    tag_count: int

    @property
    def bits(self) -> float:
        """I(G)."""
        return _bits(len(self.labels), len(self.tags), self.label_count, self.tag_count)

    def compressed_bits(self, vertices: int, edges: int, instances: int) -> float:
        """I(S) + I(G|S), for a substructure of this size with so many disjoint instances."""
        # The search also asks about upper bounds, which may be more instances than would fit.
        vertices_left = max(len(self.labels) - instances * (vertices - 1), 0)
        edges_left = max(len(self.tags) - instances * edges, 0)
        own = _bits(vertices, edges, self.label_count, self.tag_count)
        return own + _bits(vertices_left, edges_left, self.label_count + 1, self.tag_count)

    def compress(self, vertices: Ints, edges: Ints) -> tuple["LabelledGraph", Ints]:
        """G|S, and where each vertex went. The arguments have a row for each disjoint instance.

        Each instance becomes one vertex with a new label, and takes over its other edges.
        """
        kept = np.ones(len(self.labels), bool)
        kept[vertices[:, 1:]] = False
        moved = np.cumsum(kept) - 1
        moved[vertices] = moved[vertices[:, :1]]
        labels = self.labels[kept]
        labels[moved[vertices[:, 0]]] = self.label_count
        left = np.delete(np.arange(len(self.tags)), edges.ravel())
        ends = moved.take(self.sources.take(left)), moved.take(self.targets.take(left))
        counts = self.label_count + 1, self.tag_count
        return LabelledGraph(labels, *ends, self.tags.take(left), *counts), moved


def _bits(vertices: int, edges: int, labels: int, tags: int) -> float:
    """The two sizes, every label and tag, and the cells of the adjacency matrix that hold edges."""
    cells = max(vertices**2, 1)
    # C(cells + edges - 1, edges), as a cell may hold several edges.
    matrix = (lgamma(cells + edges) - lgamma(cells) - lgamma(edges + 1)) / log(2)
    sizes = log2(vertices + 1) + log2(edges + 1)
    return sizes + vertices * log2(max(labels, 1)) + edges * log2(max(tags, 1)) + matrix
