"""The paper's table of modalities, as relative frequencies."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Floats, KeyIndex
from aatui.engine.job import Job, Stage
from aatui.engine.modalities import stylistic, syntax, words
from aatui.engine.modalities.characters import characters
from aatui.engine.modalities.counting import Counts, count, count_block
from aatui.engine.modalities.streams import Family
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language

FAMILIES: dict[str, tuple[Family, ...]] = {
    "stylistic": (),
    "syntactic": (
        Family("tags", syntax.tags),
        Family("tag bigrams", syntax.tags, (2,), 3000),
        Family("tag trigrams", syntax.tags, (3,), 3000),
        Family("relation n-grams", syntax.relations, (1, 2, 3), 2000),
        Family("relation–tag pairs", syntax.tagged_relations, (1,), 1000),
    ),
    "semantic": (Family("content words", words.content_words, (1,), 3000),),
    "character": (Family("character trigrams", characters, (3,), 3000),),
    "word": tuple(Family(f"word {n}-grams", words.words, (n,), 1500) for n in (1, 2, 3)),
}
SHARES = {"stylistic": 0.8, "syntactic": 0.6, "semantic": 0.2, "character": 0.2, "word": 0.4}


@dataclass(frozen=True, eq=False)
class Frequencies:
    """A modality's feature set, which all authors share."""

    modality: str
    vocabularies: tuple[KeyIndex, ...]

    @classmethod
    def fit(
        cls, modality: str, rows: Analysis, language: Language, job: Job, stage: Stage
    ) -> tuple["Frequencies", Floats]:
        if not FAMILIES[modality]:
            return cls(modality, ()), np.vstack(list(job.map(stylistic.measures, rows.blocks)))
        vocabularies, columns = [], []
        for family in FAMILIES[modality]:
            counts = count(family, rows, language, job, stage)
            vocabularies.append(counts.vocabulary(family.top))
            columns.append(_relative(counts, vocabularies[-1]))
        return cls(modality, tuple(vocabularies)), np.hstack(columns)

    def __call__(self, rows: Analysis, language: Language) -> Floats:
        if not self.vocabularies:
            return stylistic.measures(rows)
        families = zip(FAMILIES[self.modality], self.vocabularies, strict=True)
        return np.hstack([_relative(count_block(f, rows, language), v) for f, v in families])


def _relative(counts: Counts, vocabulary: KeyIndex) -> Floats:
    rates: Floats = counts.matrix(vocabulary).toarray()
    rates /= np.maximum(counts.totals(), 1)[:, None]
    return rates
