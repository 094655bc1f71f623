"""Texts as one vector for each modality."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Floats, Ints, offsets
from aatui.engine.attribution.ensemble.space import Space
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.chunks import chunks_of
from aatui.engine.text.language import Language

# Counted whole, a novel's rare words would weigh far more than in the chunks that were learned.
_PASSAGE_TOKENS = 1500


@dataclass(frozen=True, eq=False)
class Reader:
    language: Language
    spaces: tuple[Space, ...]

    @staticmethod
    def passages(rows: Analysis) -> tuple[Analysis, Ints]:
        return chunks_of(rows, _PASSAGE_TOKENS)

    def vectors(self, rows: Analysis) -> list[Floats]:
        """By modality: each row's mean over its passages."""
        passages, owners = self.passages(rows)
        return [self.means(space, passages, owners) for space in self.spaces]

    def means(self, space: Space, passages: Analysis, owners: Ints) -> Floats:
        """The vector of each row that owns some of the passages."""
        sizes = np.bincount(owners)
        parts = [space.roots(block, self.language) for block in passages.blocks]
        roots, scales = (
            parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts, strict=True))
        )
        bounds = offsets(sizes)
        means = roots[bounds[:-1]]
        means *= scales[bounds[:-1], None]
        for row in np.flatnonzero(sizes > 1):
            own = slice(*bounds[row : row + 2])
            means[row] = np.einsum("i,ij->j", scales[own] / int(sizes[row]), roots[own])
        means *= space.weights
        return means
