"""SUBDUE: a beam search for the substructures S that minimise I(S) + I(G|S)."""

from bisect import bisect_left, insort
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Ints, runs
from aatui.engine.graph.growth import Children, Extensions, Matches, Seeds
from aatui.engine.graph.incidence import Incidence
from aatui.engine.graph.labelled import LabelledGraph
from aatui.engine.graph.pattern import Pattern
from aatui.engine.job import Job


@dataclass(frozen=True, eq=False)
class Discovery:
    matches: Matches  # all of them, overlapping or not
    instances: Matches  # no two share a vertex
    bits: float  # I(S) + I(G|S)

    @property
    def pattern(self) -> Pattern:
        return self.matches.pattern


def discover(
    graph: LabelledGraph, job: Job, *, seeds: int = 16, width: int = 16, max_edges: int = 5
) -> list[Discovery]:
    """Substructures that occur at least twice and shorten the description, best first.

    The best `seeds` of one edge are kept. At each step the best `width` then grow by an edge.
    """
    if not len(graph.tags):
        return []
    incidence = Incidence(graph)
    beam = _Beam(graph, seeds, job)
    beam.offer(Seeds(graph))
    found = list(beam.members)
    for edges in range(2, max_edges + 1):
        parents, beam = beam.members[:width], _Beam(graph, width, job)
        for parent in parents:
            beam.offer(Extensions(parent.matches, incidence, beam.needs(edges)))
        found += beam.members
    return sorted((d for d in found if d.bits < graph.bits), key=_cost)


class _Beam:
    """The best patterns of one size so far. Of equals, the one offered first stays."""

    def __init__(self, graph: LabelledGraph, width: int, job: Job) -> None:
        self._graph, self._width, self._job = graph, width, job
        self._seen: set[Pattern] = set()
        self.members: list[Discovery] = []

    def offer(self, children: Children) -> None:
        self._job.check()
        for key, most in _by_promise(children.keys, children.roots):
            self._job.check()
            pattern = children.pattern(key)
            size = len(pattern.labels), len(pattern.edges)
            if not self._may_admit(size[1], most):
                return
            canonical = pattern.canonical()
            if canonical in self._seen:
                continue
            self._seen.add(canonical)
            matches = children.matches(key)
            instances = matches.disjoint()
            bits = self._graph.compressed_bits(*size, len(instances))
            if len(instances) > 1 and self._admits(bits):
                insort(self.members, Discovery(matches, instances, bits), key=_cost)
                del self.members[self._width :]

    def needs(self, edges: int) -> int:
        """The fewest instances with which a pattern of so many edges could still enter."""
        counts = range(max(len(self._graph.labels) // (edges + 1), 2))
        return bisect_left(counts, True, 2, key=lambda count: self._may_admit(edges, count))

    def _may_admit(self, edges: int, instances: int) -> bool:
        # No pattern with this many edges saves more than a tree does.
        return self._admits(self._graph.compressed_bits(edges + 1, edges, instances))

    def _admits(self, bits: float) -> bool:
        return len(self.members) < self._width or bits < self.members[-1].bits


def _cost(discovery: Discovery) -> float:
    return discovery.bits


def _by_promise(keys: Ints, roots: Ints) -> Iterator[tuple[int, int]]:
    """Each key that may have two instances, with the most that it can have; highest first."""
    bits, names = int(roots.max(initial=0)).bit_length(), None
    if int(keys.max(initial=0)).bit_length() + bits > 63:
        names, keys = np.unique(keys, return_inverse=True)
    pairs = keys << bits | roots
    pairs.sort()
    owners = pairs.take(runs(pairs)[:-1]) >> bits
    bounds = runs(owners)
    most = np.diff(bounds)
    repeated = np.flatnonzero(most > 1)
    for index in repeated[np.argsort(-most[repeated], kind="stable")]:
        key = owners[bounds[index]]
        yield int(key if names is None else names[key]), int(most[index])
