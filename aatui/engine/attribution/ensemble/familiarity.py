"""Whether a text is running prose in the language that an author's known texts are in."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Floats, Ints, KeyIndex, hash_strings
from aatui.engine.modalities.counting import count_dense
from aatui.engine.modalities.streams import Family
from aatui.engine.modalities.words import tokens
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language

_TOKENS = Family("tokens", tokens)
_WORDS = 200
_MIN_COUNT = 3
_PRIOR_TOKENS = 200


@dataclass(frozen=True, eq=False)
class Familiarity:
    words: KeyIndex
    rates: Floats  # author × word

    @classmethod
    def fit(cls, rows: Analysis, labels: Ints, language: Language) -> "Familiarity":
        words = KeyIndex(np.unique(hash_strings(language.common_words[:_WORDS])))
        counts = np.zeros((labels.max() + 1, len(words)), np.float32)
        np.add.at(counts, labels, count_dense(_TOKENS, rows, language, words))
        lengths, totals = np.bincount(labels, rows.lengths), counts.sum(axis=0)
        smoothed = counts + _PRIOR_TOKENS * totals / lengths.sum()
        rates = smoothed / (lengths[:, None] + _PRIOR_TOKENS) * (totals >= _MIN_COUNT)
        return cls(words, rates.astype(np.float32))

    def __call__(self, rows: Analysis, authors: Ints, language: Language) -> Floats:
        """How much of the author's use of common words each row shows. Ordinary prose nears one."""
        counts = count_dense(_TOKENS, rows, language, self.words)
        expected = self.rates[authors] * rows.lengths[:, None]
        # For a Poisson count with mean e, the mean of its square root is close to e / √(e + 1).
        usual = (expected * np.sqrt(expected / (expected + 1))).sum(axis=1)
        shown = np.sqrt(np.minimum(counts, 2 * expected + 1) * expected).sum(axis=1)
        ratio: Floats = (shown + 1e-6) / (usual + 1e-6)
        return ratio
