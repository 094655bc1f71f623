"""From cosines to a decision, with the cases in which no decision is safe."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Floats, Ints
from aatui.engine.attribution.ensemble import calibration
from aatui.engine.attribution.ensemble.circumstances import Record, circumstances, signs
from aatui.engine.attribution.ensemble.familiarity import Familiarity
from aatui.engine.attribution.ensemble.priors import shipped_priors
from aatui.engine.attribution.method import NOBODY, Scores
from aatui.engine.modalities.counting import count_block
from aatui.engine.modalities.streams import Family
from aatui.engine.modalities.words import words
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language

# A wrong name costs more than a missed one, so better than even is not enough.
NAMING_CHANCE = 0.6
FEWEST_WORDS = 30
_LEAST_FAMILIARITY = 0.5
_WORDS = Family("words", words)
_TOO_SHORT = "It has too few words, or too few different ones, to judge."
_UNFAMILIAR = "It does not read as prose in the language of the known texts."


@dataclass(frozen=True, eq=False)
class Measures:
    tokens: Floats
    words: Floats
    familiarity: Floats


@dataclass(frozen=True, eq=False)
class Judge:
    language: Language
    familiarity: Familiarity
    known_tokens: Ints  # by author, impostors last
    record: Record
    candidates: int
    closed: bool

    def measure(self, rows: Analysis, nearest: Ints) -> Measures:
        """Saying the same few words over and over does not make a text long."""
        distinct = np.diff(count_block(_WORDS, rows, self.language).bounds)
        counted = rows.word_counts()
        fresh = np.minimum(counted, distinct**1.5)
        tokens = np.maximum(np.minimum(rows.lengths, 2 * fresh), 1)
        return Measures(tokens, fresh, self.familiarity(rows, nearest, self.language))

    def decide(self, rows: Analysis, cosines: Floats, scores: Floats, authors: Ints) -> Scores:
        """`authors` are the labels of the columns of `cosines` and `scores`."""
        real, amounts = np.count_nonzero(authors < self.candidates), self.known_tokens[authors]
        nearest = scores[:, :real].argmax(axis=1)
        measures, priors = self.measure(rows, authors[nearest]), shipped_priors()
        facts = circumstances(amounts, self.record, measures.tokens)
        chances = calibration.closed_chances(priors, scores, facts)
        if not self.closed:
            others = signs(cosines, scores, amounts)
            chances *= calibration.candidate_chance(priors, facts, others)[:, None]
        chances = calibration.among_candidates(chances, int(real), self.closed)

        unfamiliar = np.flatnonzero(measures.familiarity < _LEAST_FAMILIARITY).tolist()
        short = np.flatnonzero(measures.words < FEWEST_WORDS).tolist()
        cautions = dict.fromkeys(unfamiliar, _UNFAMILIAR) | dict.fromkeys(short, _TOO_SHORT)
        chances[list(cautions)] = calibration.prior(int(real), self.closed)

        named = self.closed | (chances.max(axis=1) >= NAMING_CHANCE)
        return Scores(
            scores[:, :real],
            cosines[:, :, :real],
            np.where(named, nearest, NOBODY),
            cosines[:, :, :real].argmax(axis=2),
            chances,
            undecided=chances.sum(axis=1) >= 0.5,
            cautions=cautions,
        )
