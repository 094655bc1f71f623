"""The lexical-syntactic method of Castillo et al. (2012): six feature families and an SVM."""

from dataclasses import dataclass
from typing import Self

from aatui.engine.attribution.bags import Bag, BagClassifier
from aatui.engine.attribution.method import Known, Scores, Texts
from aatui.engine.attribution.settings import Settings
from aatui.engine.attribution.training_set import TrainingSet
from aatui.engine.job import Job
from aatui.engine.modalities.counting import Counts, count
from aatui.engine.modalities.lexical import FAMILIES
from aatui.engine.text.language import Language

_FAMILIES = {family.name: family for family in FAMILIES}
_NOT_ENGLISH = (
    "The texts are not English, so the commonest word beginnings, endings and words stand in for "
    "the lists of affixes and stop words, and masked words for part-of-speech tags."
)


@dataclass(frozen=True, eq=False)
class Lexical:
    language: Language
    families: tuple[str, ...]
    classifier: BagClassifier

    @classmethod
    def offered(cls, settings: Settings) -> tuple[str, ...]:
        return tuple(_FAMILIES)

    @classmethod
    def fit(cls, known: Known, settings: Settings, modalities: tuple[str, ...], job: Job) -> Self:
        training = TrainingSet.of(known, settings)
        steps = sum(len(part.blocks) for part in training.parts) + 1
        fitted = []
        for family in map(_FAMILIES.__getitem__, modalities):
            with job.stage(family.name, steps) as stage:
                parts = [count(family, part, known.language, job, stage) for part in training.parts]
                counts = Counts.join(parts)
                vocabulary = counts.vocabulary(family.top)
                stage.features = len(vocabulary)
                fitted.append(Bag.fit(counts, vocabulary, training))
        return cls(known.language, modalities, BagClassifier.fit(fitted, training, job))

    def score(self, texts: Texts, job: Job) -> Scores:
        analysis = texts.analysis
        with job.stage("scoring", len(self.families) * len(analysis.blocks) + 1) as stage:
            families = map(_FAMILIES.__getitem__, self.families)
            counts = [count(family, analysis, self.language, job, stage) for family in families]
            return self.classifier.score(counts, analysis.word_counts(), job)

    def notes(self) -> tuple[str, ...]:
        return self.classifier.notes + (() if self.language.english else (_NOT_ENGLISH,))
