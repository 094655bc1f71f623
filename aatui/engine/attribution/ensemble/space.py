"""A modality's features, and the weight that each has in a text's vector."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Floats, Ints, KeyIndex
from aatui.engine.modalities.counting import Counts, count_dense
from aatui.engine.modalities.table import MODALITIES
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language

# Keeps a rare feature, whose spread is poorly known, from outweighing the frequent ones.
_VARIANCE_FLOOR = 0.05


@dataclass(frozen=True, eq=False)
class Space:
    modality: str
    vocabulary: KeyIndex
    weights: Floats

    @classmethod
    def fit(cls, modality: str, counts: Counts, owners: Ints) -> "Space":
        """Learned from chunks, and the texts they came from. No author label is used."""
        rows = len(owners)
        vocabulary = counts.widespread(MODALITIES[modality].top, 2 if rows > 2 else 1)
        columns, width = vocabulary.find(counts.keys), len(vocabulary) + 1
        totals = np.bincount(columns, counts.counts, width)[:-1]
        mean = np.bincount(columns, np.sqrt(counts.counts), width)[:-1] / rows
        spread = np.sqrt(totals / rows - mean**2 + _VARIANCE_FLOOR)

        # A name or a subject's word bunches up in a few texts; a habit is spread through them.
        texts, text_of = np.unique(owners, return_inverse=True)
        seen = np.zeros((len(texts), width), bool)
        seen[np.repeat(text_of, np.diff(counts.bounds)), columns] = True
        expected = len(texts) * (1 - (1 - 1 / len(texts)) ** totals)
        dispersion = seen.sum(axis=0)[:-1] / expected
        return cls(modality, vocabulary, (dispersion / spread).astype(np.float32))

    def counts(self, rows: Analysis, language: Language) -> Floats:
        return count_dense(MODALITIES[self.modality], rows, language, self.vocabulary)

    def roots(self, rows: Analysis, language: Language) -> tuple[Floats, Floats]:
        """A row's unit vector is its roots, times the weights, times its scale.

        The square root gives every count about the same sampling noise.
        """
        counts = self.counts(rows, language)
        squares = np.einsum("ij,j->i", counts, self.weights**2)
        return np.sqrt(counts, out=counts), 1 / np.sqrt(np.maximum(squares, 1e-12))
