"""A text's log perplexity under each candidate's character 4-gram language model.

With add-k smoothing, log P(c | context) = log(n(context c) + k) - log(n(context) + kV). A text's
log probability is thus one sum over its 4-grams, less another over its trigrams.
"""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Floats, Ints, KeyIndex
from aatui.engine.attribution.scaling import group_sums
from aatui.engine.job import Job, Stage
from aatui.engine.modalities.characters import characters
from aatui.engine.modalities.counting import count, count_block
from aatui.engine.modalities.streams import Family
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language

_ADDED = 0.1
_ALPHABET = 50
_TERMS = (
    (Family("4-grams", characters, (4,), 60_000), _ADDED, -1),
    (Family("contexts", characters, (3,), 30_000), _ADDED * _ALPHABET, 1),
)


@dataclass(frozen=True, eq=False)
class Perplexities:
    vocabularies: tuple[KeyIndex, ...]
    log_counts: tuple[Floats, ...]  # n-gram × author

    @classmethod
    def fit(
        cls, rows: Analysis, labels: Ints, language: Language, job: Job, stage: Stage
    ) -> tuple["Perplexities", Floats]:
        """Also gives the rows' own values, each with that row taken out of its author's model."""
        vocabularies, log_counts = [], []
        values = np.zeros((len(rows), labels.max() + 1), np.float32)
        for family, added, sign in _TERMS:
            counts = count(family, rows, language, job, stage)
            vocabularies.append(counts.vocabulary(family.top))
            matrix = counts.matrix(vocabularies[-1])
            joined = (group_sums(labels, np.ones(len(labels))) @ matrix).toarray()
            log_counts.append(np.ascontiguousarray(np.log1p(joined.T / added)))
            sums = matrix @ log_counts[-1]
            others = joined[np.repeat(labels, np.diff(matrix.indptr)), matrix.indices] - matrix.data
            matrix.data *= np.log1p(others / added)
            sums[np.arange(len(rows)), labels] = matrix.sum(axis=1)
            values += sign * sums / np.maximum(counts.totals(), 1)[:, None]
        return cls(tuple(vocabularies), tuple(log_counts)), _centred(values)

    def __call__(self, rows: Analysis, language: Language) -> Floats:
        values = np.zeros((len(rows), self.log_counts[0].shape[1]), np.float32)
        for (family, _, sign), vocabulary, log_counts in zip(
            _TERMS, self.vocabularies, self.log_counts, strict=True
        ):
            counts = count_block(family, rows, language)
            sums = counts.matrix(vocabulary) @ log_counts
            values += sign * sums / np.maximum(counts.totals(), 1)[:, None]
        return _centred(values)


def _centred(values: Floats) -> Floats:
    """A text that is hard for every model says nothing of its author."""
    centred: Floats = values - values.mean(axis=1, keepdims=True)
    return centred
