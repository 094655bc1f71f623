"""Fitting the ensemble, and scoring texts with it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np

from aatui.engine.arrays import Ints
from aatui.engine.attribution.ensemble.familiarity import Familiarity
from aatui.engine.attribution.ensemble.impostors import with_impostors
from aatui.engine.attribution.ensemble.judge import Judge
from aatui.engine.attribution.ensemble.learning import Learning, learn
from aatui.engine.attribution.ensemble.priors import shipped_priors
from aatui.engine.attribution.ensemble.reader import Reader
from aatui.engine.attribution.ensemble.record import Record
from aatui.engine.attribution.ensemble.ridge import Profiles
from aatui.engine.attribution.ensemble.trials import Fold, fit_folds, probes, try_rows
from aatui.engine.attribution.method import Known, Scores, Texts
from aatui.engine.attribution.settings import Settings
from aatui.engine.errors import AatuiError
from aatui.engine.job import Job, serial_algebra
from aatui.engine.modalities.syntax import STAND_IN_NOTE
from aatui.engine.modalities.table import MODALITIES
from aatui.engine.text.analysis import Analysis

# Each author needs a few rows of the regression, whose cost grows with the cube of the rows.
MOST_AUTHORS = 1500


@dataclass(frozen=True, eq=False)
class Ensemble:
    reader: Reader
    profiles: Profiles
    judge: Judge
    idle_impostors: bool
    # What evaluation needs. A copy, saved or pickled, does without.
    folds: list[Fold] = field(default_factory=list, init=False, repr=False)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"folds": []}

    @classmethod
    def offered(cls, settings: Settings) -> tuple[str, ...]:
        return tuple(MODALITIES)

    @classmethod
    def fit(cls, known: Known, settings: Settings, modalities: tuple[str, ...], job: Job) -> Self:
        """Learns from the known texts, then tries the result on them to see how far it holds."""
        if known.candidates > MOST_AUTHORS:
            raise AatuiError(
                f"The ensemble takes up to {MOST_AUTHORS:,} authors, and this corpus has "
                f"{known.candidates:,}; leave some out, or use the delta method."
            )
        weights = {name: shipped_priors().weight(name) for name in modalities}
        with serial_algebra():
            rows, labels = with_impostors(known)
            learning = learn(rows, labels, known.language, weights, job)
            with job.stage("calibrating", 11) as stage:
                whole, *folds = fit_folds(learning, known.candidates, job, stage)
                amounts = np.bincount(labels, rows.lengths).astype(np.int64)
                judge = _judge(known, learning, folds, amounts, settings.closed, job)
        idle = known.impostors is not None and len(amounts) == known.candidates
        ensemble = cls(learning.reader, whole.profiles, judge, idle)
        ensemble.folds.extend(folds)
        return ensemble

    def score(self, texts: Texts, job: Job) -> Scores:
        return Scores.join(job.run("scoring", self.score_rows, texts.analysis.blocks))

    def score_rows(self, rows: Analysis) -> Scores:
        cosines = self.exact_profiles.cosines(self.reader.vectors(rows))
        authors = np.arange(cosines.shape[2])
        return self.judge.decide(rows, cosines, self.profiles.fuse(cosines), authors)

    @property
    def modalities(self) -> tuple[str, ...]:
        return tuple(space.modality for space in self.reader.spaces)

    def notes(self) -> tuple[str, ...]:
        tagged = {"syntactic", "skeleton"}.intersection(self.modalities)
        stand_in = tagged and not self.reader.language.english
        notes = [STAND_IN_NOTE] if stand_in else []
        if self.idle_impostors:
            notes.append("The impostors are too unlike the known texts to help, and were left out.")
        if not self.judge.record.texts:
            notes.append(
                "No author has a second text to hold out, so the probabilities rest on "
                "experience with other corpora."
            )
        return tuple(notes)

    @cached_property
    def exact_profiles(self) -> Profiles:
        """In double precision, so that a text's figures are the same in any batch."""
        directions = tuple(matrix.astype(np.float64) for matrix in self.profiles.directions)
        return Profiles(self.profiles.centres, directions, self.profiles.shares)


def _judge(
    known: Known, learning: Learning, folds: list[Fold], amounts: Ints, closed: bool, job: Job
) -> Judge:
    """`amounts` are each author's tokens, impostors last."""
    labels = learning.design.text_labels
    passages, owners = probes(known.analysis)
    trials = try_rows(learning.reader, folds, passages, owners, job)
    record = Record.of(trials, labels[owners], passages.lengths, len(amounts))
    sample, texts = learning.design.sample
    familiarity = Familiarity.fit(sample, labels[texts], known.language)
    judge = Judge(known.language, familiarity, amounts, record, known.candidates, closed)
    return judge.cautioned(trials, passages, labels[owners])
