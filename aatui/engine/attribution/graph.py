"""The graph method of Castillo et al. (2012): words that SUBDUE finds, and an SVM."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from aatui.engine.arrays import Ints
from aatui.engine.attribution.bags import Bag, BagClassifier
from aatui.engine.attribution.method import Known, Scores, Texts
from aatui.engine.attribution.settings import Settings
from aatui.engine.attribution.training_set import TrainingSet
from aatui.engine.errors import AatuiError
from aatui.engine.graph.mining import Mined, mine
from aatui.engine.graph.paragraphs import GraphBuilder
from aatui.engine.graph.stems import count_stems, stem_index, stems
from aatui.engine.job import Job
from aatui.engine.modalities.counting import Counts
from aatui.engine.text.language import Language

MAX_WORDS = 1000
_MODALITY = "graph"
_NOT_ENGLISH = (
    "The texts are not English, so the graphs hold whole words in place of Porter stems, and "
    "their edges carry masked words in place of part-of-speech tags."
)


@dataclass(frozen=True, eq=False)
class Graph:
    language: Language
    classifier: BagClassifier
    mined: tuple[tuple[Mined, ...], ...]  # by author

    @classmethod
    def offered(cls, settings: Settings) -> tuple[str, ...]:
        return (_MODALITY,)

    @classmethod
    def fit(cls, known: Known, settings: Settings, modalities: tuple[str, ...], job: Job) -> Self:
        if not 1 <= settings.graph_words <= MAX_WORDS:
            raise AatuiError(f"The graph method takes from 1 to {MAX_WORDS:,} words per author.")
        training, language = TrainingSet.of(known, settings), known.language
        with job.stage(_MODALITY, known.candidates + 2) as stage:
            names = stems(known.analysis.lexicon, language, job)
            builder = GraphBuilder(known.analysis, language, names, settings.graph_stop_words, job)
            words: set[str] = set()
            mined = []
            for author in range(known.candidates):
                stage.advance()
                source = builder.build(*_paragraphs(known, author, job))
                own, found = mine(source, settings.graph_words, job)
                words.update(own)
                mined.append(tuple(found))
                stage.features = len(words)
            if not words:
                raise AatuiError(
                    "The known texts are too short for the graph method: it finds no pattern "
                    "that recurs in any author's word graphs."
                )
            counts = Counts.join([count_stems(part, language, job) for part in training.parts])
            fitted = Bag.fit(counts, stem_index(words), training)
        classifier = BagClassifier.fit([fitted], training, job)
        return cls(language, classifier, tuple(mined))

    def score(self, texts: Texts, job: Job) -> Scores:
        with job.stage("scoring"):
            counts = count_stems(texts.analysis, self.language, job)
            return self.classifier.score([counts], texts.analysis.word_counts(), job)

    def notes(self) -> tuple[str, ...]:
        notes = self.classifier.notes + (() if self.language.english else (_NOT_ENGLISH,))
        if barren := sum(not found for found in self.mined):
            notes += (
                f"No substructure recurs in the texts of {barren} of the {len(self.mined)} "
                "authors, so they are judged on the other authors' words alone.",
            )
        return notes


def _paragraphs(known: Known, author: int, job: Job) -> tuple[Ints, Ints]:
    """Where each of an author's paragraphs starts and stops."""
    rows = np.flatnonzero(known.labels == author).tolist()
    bounds = list(job.map(lambda row: known.analysis.paragraph_bounds(row, known.texts[row]), rows))
    return np.concatenate([own[:-1] for own in bounds]), np.concatenate([own[1:] for own in bounds])
