"""Growing a pattern, and all its matches, by one edge."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from aatui.engine.arrays import Ints, ranges
from aatui.engine.graph.incidence import Incidence
from aatui.engine.graph.labelled import LabelledGraph
from aatui.engine.graph.pattern import Pattern

# Matches overlap without bound around a hub. Past this many edges to follow, only the disjoint
# instances grow, which touch each edge at most twice.
_OVERLAP_BUDGET = 200_000


@dataclass(frozen=True, eq=False)
class Matches:
    """A row for each way that a pattern lies in a graph, and a column for each of its parts."""

    pattern: Pattern
    vertices: Ints
    edges: Ints

    def __len__(self) -> int:
        return len(self.vertices)

    def disjoint(self) -> "Matches":
        """The instances: each match in turn, unless it shares a vertex with one already taken."""
        taken: set[int] = set()
        rows = []
        for row, vertices in enumerate(zip(*self.vertices.T.tolist(), strict=True)):
            if taken.isdisjoint(vertices):
                taken.update(vertices)
                rows.append(row)
        kept = np.array(rows, np.intp)
        return Matches(self.pattern, self.vertices.take(kept, 0), self.edges.take(kept, 0))


class Children(Protocol):
    """The patterns that one step can reach. `keys` and `roots` have an entry for each match.

    A key stands for a pattern. A root is the match's first vertex, so a pattern has no more
    instances than it has distinct roots.
    """

    keys: Ints
    roots: Ints

    def pattern(self, key: int) -> Pattern: ...

    def matches(self, key: int) -> Matches: ...


class Seeds:
    """Every pattern of two vertices and one edge."""

    def __init__(self, graph: LabelledGraph) -> None:
        self._graph = graph
        self._edges = edges = np.flatnonzero(graph.sources != graph.targets)
        self._shape = graph.label_count, graph.label_count, graph.tag_count
        self.roots: Ints = graph.sources[edges]
        parts = graph.labels[self.roots], graph.labels[graph.targets[edges]], graph.tags[edges]
        self.keys: Ints = np.ravel_multi_index(parts, self._shape)

    def pattern(self, key: int) -> Pattern:
        source, target, tag = map(int, np.unravel_index(key, self._shape))
        return Pattern((source, target), ((0, 1, tag),))

    def matches(self, key: int) -> Matches:
        edges = self._edges[self.keys == key]
        vertices = np.column_stack([self._graph.sources[edges], self._graph.targets[edges]])
        return Matches(self.pattern(key), vertices, edges[:, None])


class Extensions:
    """Patterns that add one edge to a parent, to a new vertex or between two of its own.

    Every one that has at least so many `instances` is among them.
    """

    def __init__(self, parent: Matches, incidence: Incidence, instances: int) -> None:
        if incidence.degrees.take(parent.vertices).sum() > _OVERLAP_BUDGET:
            parent = parent.disjoint()
        graph, size = incidence.graph, len(parent.pattern.labels)
        self._parent, self._ends = parent, incidence.ends(instances)
        self._shape = size, 2 * graph.tag_count, size + graph.label_count

        vertices = parent.vertices.ravel()
        starts = self._ends.bounds.take(vertices)
        degrees = self._ends.bounds[1:].take(vertices) - starts
        followed = ranges(starts, degrees)
        rows = np.repeat(np.arange(len(parent)), degrees.reshape(-1, size).sum(axis=1))
        slots = np.repeat(np.tile(np.arange(size), len(parent)), degrees)
        far, kinds = self._ends.far.take(followed), self._ends.kinds.take(followed)
        # Below `size`, a vertex of the parent; from there on, the label of a new vertex.
        others = graph.labels.take(far) + size
        for slot, column in enumerate(parent.vertices.T):
            others[column.take(rows) == far] = slot
        # An edge within a match is seen from both its ends, and may be in the pattern already.
        inner = np.flatnonzero(others < size)
        old, edges = kinds.take(inner) % 2 == 1, self._ends.edges.take(followed.take(inner))
        for column in parent.edges.T:
            old |= column.take(rows.take(inner)) == edges
        new = np.ones(len(followed), bool)
        new[inner[old]] = False
        kept = np.flatnonzero(new)

        keys = (slots * self._shape[1] + kinds) * self._shape[2] + others
        self._rows, self._followed = rows.take(kept), followed.take(kept)
        self.keys: Ints = keys.take(kept)
        self.roots: Ints = parent.vertices[:, 0].take(self._rows)

    def pattern(self, key: int) -> Pattern:
        slot, kind, other = map(int, np.unravel_index(key, self._shape))
        tag, incoming = divmod(kind, 2)
        labels = self._parent.pattern.labels
        if other >= len(labels):
            labels, other = (*labels, other - len(labels)), len(labels)
        edge = (other, slot, tag) if incoming else (slot, other, tag)
        return Pattern(labels, (*self._parent.pattern.edges, edge))

    def matches(self, key: int) -> Matches:
        chosen = np.flatnonzero(self.keys == key)
        pattern, rows, ends = self.pattern(key), self._rows[chosen], self._followed[chosen]
        vertices = np.column_stack([self._parent.vertices.take(rows, 0), self._ends.far[ends]])
        edges = np.column_stack([self._parent.edges.take(rows, 0), self._ends.edges[ends]])
        return Matches(pattern, vertices[:, : len(pattern.labels)], edges)
