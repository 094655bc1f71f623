"""The small graphs that SUBDUE grows."""

from dataclasses import dataclass
from itertools import chain, groupby, permutations, product
from typing import TypeAlias

Edge: TypeAlias = tuple[int, int, int]  # source, target, tag


@dataclass(frozen=True, order=True)
class Pattern:
    """Vertices are numbered by their place in `labels`."""

    labels: tuple[int, ...]
    edges: tuple[Edge, ...]

    def canonical(self) -> "Pattern":
        """The same for two patterns exactly when they are isomorphic."""
        marks = [
            (label, sorted((s == v, t == v, tag) for s, t, tag in self.edges if v in (s, t)))
            for v, label in enumerate(self.labels)
        ]
        order = sorted(range(len(marks)), key=marks.__getitem__)
        # Only vertices that look alike can swap places.
        swaps = [permutations(alike) for _, alike in groupby(order, marks.__getitem__)]
        edges = min(self._edges_in(list(chain(*choice))) for choice in product(*swaps))
        return Pattern(tuple(self.labels[v] for v in order), edges)

    def _edges_in(self, order: list[int]) -> tuple[Edge, ...]:
        return tuple(sorted((order.index(s), order.index(t), tag) for s, t, tag in self.edges))
