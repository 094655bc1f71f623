"""Cosine Delta: the cosine between z-scored frequencies of the commonest words."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from aatui.engine.arrays import Floats, KeyIndex, unit_rows
from aatui.engine.attribution.method import Known, Scores, Texts
from aatui.engine.attribution.scaling import ZScores, author_means
from aatui.engine.attribution.settings import Settings
from aatui.engine.errors import NoOpenSet
from aatui.engine.job import Job
from aatui.engine.modalities.counting import Counts, count
from aatui.engine.modalities.streams import Family
from aatui.engine.modalities.words import words
from aatui.engine.text.language import Language

_WORDS = Family("word", words, top=1000)


@dataclass(frozen=True, eq=False)
class Delta:
    language: Language
    vocabulary: KeyIndex
    scaling: ZScores
    profiles: Floats

    @classmethod
    def offered(cls, settings: Settings) -> tuple[str, ...]:
        return (_WORDS.name,)

    @classmethod
    def fit(cls, known: Known, settings: Settings, modalities: tuple[str, ...], job: Job) -> Self:
        if not settings.closed:
            raise NoOpenSet(
                "Delta has no open-set rule; give --closed if one of the candidates is the author."
            )
        with job.stage(_WORDS.name, len(known.analysis.blocks) + 1) as stage:
            counts = count(_WORDS, known.analysis, known.language, job, stage)
            vocabulary = counts.vocabulary(_WORDS.top)
            stage.features = len(vocabulary)
            rates = _frequencies(counts, vocabulary)
            scaling = ZScores.fit(rates)
            profiles = unit_rows(scaling(author_means(rates, known.labels)))
        return cls(known.language, vocabulary, scaling, profiles)

    def score(self, texts: Texts, job: Job) -> Scores:
        with job.stage("scoring", len(texts.analysis.blocks) + 1) as stage:
            counts = count(_WORDS, texts.analysis, self.language, job, stage)
            cosines = self.scaling.cosines(_frequencies(counts, self.vocabulary), self.profiles)
        return Scores(cosines, cosines[:, None], cosines.argmax(axis=1))

    def notes(self) -> tuple[str, ...]:
        return ()


def _frequencies(counts: Counts, vocabulary: KeyIndex) -> Floats:
    matrix = counts.matrix(vocabulary).toarray()
    rates: Floats = matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)
    return rates
