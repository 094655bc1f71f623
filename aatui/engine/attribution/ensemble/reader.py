"""Texts as one vector for each modality."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Floats, Ints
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
        sizes = np.bincount(owners)
        firsts = np.cumsum(sizes) - sizes
        means = []
        for space in self.spaces:
            vectors = np.concatenate([space.vectors(b, self.language) for b in passages.blocks])
            for row in np.flatnonzero(sizes > 1):
                vectors[firsts[row]] = vectors[firsts[row] : firsts[row] + sizes[row]].mean(axis=0)
            means.append(vectors if len(passages) == len(rows) else vectors[firsts])
        return means
