"""The one result type of every clustering method, for paragraphs and for whole files."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from aatui.engine.arrays import Floats, Ints
from aatui.engine.attribution.result import Attribution
from aatui.engine.clustering.distinctive import Feature, common_features, distinctive
from aatui.engine.clustering.method import Grouping, Rows
from aatui.engine.clustering.similarity import Node, Space


@dataclass(frozen=True)
class Item:
    """A paragraph, named by its number from 1, or a whole file, named by its path."""

    name: str
    text: str
    words: int
    cluster: int  # from 1, in order of first appearance
    confidence: float | None  # the chance that it belongs with the rest of its cluster
    change: float | None  # the chance that the author changes before it; None for the first
    weak: bool  # too short to judge alone


@dataclass(frozen=True)
class Cluster:
    number: int
    size: int
    words: int
    attribution: Attribution | None = None


@dataclass(frozen=True, eq=False)
class Clustering:
    """Chances are None where the method has none. What only some views show is computed late."""

    name: str
    method: str
    one_author: float | None  # the chance that one person wrote it all
    items: tuple[Item, ...]
    clusters: tuple[Cluster, ...]
    _rows: Rows = field(repr=False)
    _grouping: Grouping = field(repr=False)

    @property
    def authors(self) -> int:
        return len(self.clusters)

    @property
    def whole_files(self) -> bool:
        return not self._rows.ordered

    @cached_property
    def features(self) -> tuple[tuple[Feature, ...], ...]:
        """For each cluster, what it uses more than the others do, most telling first."""
        own = self._grouping.features
        features = own() if own else common_features(self._rows)
        return distinctive(features, self._labels, self._rows.words)

    def similarity(self, size: int | None = None) -> Floats:
        """Item × item cosines. With more than `size` items, the means over `size` even runs.

        Item `i` of `n` then lies in run `i * size // n`.
        """
        return self._space.similarity(size or len(self.items))

    @cached_property
    def positions(self) -> Floats:
        """Item × 2: a map on which similar items lie close, within -1 to 1."""
        return self._space.positions()

    @cached_property
    def tree(self) -> Node:
        """The average-linkage tree of the items' similarity."""
        return self._space.tree()

    @cached_property
    def _space(self) -> Space:
        return Space.of(self._grouping.vectors())

    @property
    def _labels(self) -> Ints:
        return np.array([item.cluster - 1 for item in self.items])
