"""The edges at each vertex of a graph."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Ints, combined, factorize, offsets
from aatui.engine.graph.labelled import LabelledGraph


@dataclass(frozen=True, eq=False)
class Ends:
    """Ends of edges, by vertex: those at `v` are `bounds[v]:bounds[v + 1]`."""

    bounds: Ints
    edges: Ints
    far: Ints  # the vertex at the other end
    kinds: Ints  # twice the edge's tag, and one more where it comes in


class Incidence:
    """Lets a search that needs many instances pass over the rare edges.

    A pattern has no more instances than the graph has edges with the same tag and labels as its
    rarest one.
    """

    def __init__(self, graph: LabelledGraph) -> None:
        self.graph = graph
        near = np.concatenate([graph.sources, graph.targets])
        self.degrees = np.bincount(near, minlength=len(graph.labels))
        parts = graph.labels.take(graph.sources), graph.labels.take(graph.targets), graph.tags
        alike, _ = factorize(combined(parts))
        self._support = np.bincount(alike).take(alike)
        self._ends: dict[int, Ends] = {}

    def ends(self, instances: int) -> Ends:
        """Those of all edges that a pattern with so many instances can have, and of some more."""
        least = 1 << instances.bit_length() - 1
        if least not in self._ends:
            graph, edges = self.graph, np.flatnonzero(self._support >= least)
            sources, targets, tags = graph.sources[edges], graph.targets[edges], graph.tags[edges]
            near = np.append(sources, targets)
            order = np.argsort(near, kind="stable")
            self._ends[least] = Ends(
                offsets(np.bincount(near, minlength=len(graph.labels))),
                np.append(edges, edges).take(order),
                np.append(targets, sources).take(order),
                np.append(2 * tags, 2 * tags + 1).take(order),
            )
        return self._ends[least]
