"""Bags of features into an SVM, which the lexical and graph methods share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Floats, Ints, KeyIndex, Sparse, unit_rows
from aatui.engine.attribution.method import NOBODY, Scores
from aatui.engine.attribution.scaling import ZScores, author_means
from aatui.engine.attribution.svm import Svm
from aatui.engine.attribution.training_set import TrainingSet
from aatui.engine.job import Job
from aatui.engine.modalities.counting import Counts

_BATCH = 512
_FEATURELESS = "It has none of the features that this method counts."


@dataclass(frozen=True, eq=False)
class Bag:
    """One family's features."""

    vocabulary: KeyIndex
    scaling: ZScores
    profiles: Floats  # author × feature, for the cosines that are shown

    @classmethod
    def fit(cls, counts: Counts, index: KeyIndex, training: TrainingSet) -> tuple["Bag", Floats]:
        """The bag, and the training texts' vectors."""
        rates = _root_rates(counts.matrix(index), training.words)
        scaling = ZScores.fit(rates)
        profiles = author_means(rates, training.labels)[: training.candidates]
        return cls(index, scaling, unit_rows(scaling(profiles))), unit_rows(scaling(rates))


@dataclass(frozen=True, eq=False)
class BagClassifier:
    bags: tuple[Bag, ...]
    svm: Svm
    notes: tuple[str, ...]

    @classmethod
    def fit(
        cls, fitted: Sequence[tuple[Bag, Floats]], training: TrainingSet, job: Job
    ) -> "BagClassifier":
        bags, vectors = zip(*fitted, strict=True)
        return cls(bags, Svm.fit(_joined(vectors), training.labels, job), training.notes)

    def score(self, counts: Sequence[Counts], words: Ints, job: Job) -> Scores:
        """`counts` holds one family's for each bag."""
        matrices = [own.matrix(bag.vocabulary) for own, bag in zip(counts, self.bags, strict=True)]
        candidates = len(self.bags[0].profiles)
        values = np.empty((len(words), len(self.svm.intercepts)), np.float32)
        cosines = np.empty((len(words), len(self.bags), candidates), np.float32)
        for start in range(0, len(words), _BATCH):
            rows, vectors = slice(start, start + _BATCH), []
            for column, (bag, matrix) in enumerate(zip(self.bags, matrices, strict=True)):
                rates = _root_rates(matrix[rows], words[rows])
                cosines[rows, column] = bag.scaling.cosines(rates, bag.profiles)
                vectors.append(unit_rows(bag.scaling(rates)))
            values[rows] = self.svm.decide(_joined(vectors), job)

        featureless = ~np.any([np.diff(matrix.indptr) for matrix in matrices], axis=0)
        undecided = featureless & (values.shape[1] > candidates)
        choices = values.argmax(axis=1)
        choices[(choices == candidates) | undecided] = NOBODY
        cautions = dict.fromkeys(np.flatnonzero(featureless).tolist(), _FEATURELESS)
        return Scores(
            values[:, :candidates], cosines, choices, undecided=undecided, cautions=cautions
        )


def _root_rates(counts: Sparse, words: Ints) -> Floats:
    """The square root steadies the variance of a count, so that bursts of one word weigh less."""
    rates: Floats = np.sqrt(counts.toarray() / np.maximum(words, 1)[:, None].astype(np.float32))
    return rates


def _joined(vectors: Sequence[Floats]) -> Floats:
    return unit_rows(np.hstack(vectors))
