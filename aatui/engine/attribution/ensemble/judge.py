"""From cosines to a decision, with the cases in which no decision is safe."""

from dataclasses import dataclass, field, replace

import numpy as np

from aatui.engine.arrays import Floats, Ints
from aatui.engine.attribution.ensemble.calibration import Caution, author_chances, nameable, prior
from aatui.engine.attribution.ensemble.circumstances import Circumstances
from aatui.engine.attribution.ensemble.familiarity import Familiarity
from aatui.engine.attribution.ensemble.priors import shipped_priors
from aatui.engine.attribution.ensemble.record import Record
from aatui.engine.attribution.ensemble.trials import Trial
from aatui.engine.attribution.method import NOBODY, Scores
from aatui.engine.modalities.counting import count_block
from aatui.engine.modalities.streams import Family
from aatui.engine.modalities.words import words
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language

FEWEST_WORDS = 30
_LEAST_FAMILIARITY = 0.5
_WORDS = Family("words", words)
_TOO_SHORT = "It has too few words, or too few different ones, to judge."
_UNFAMILIAR = "It does not read as prose in the language of the known texts."


@dataclass(frozen=True, eq=False)
class Judge:
    language: Language
    familiarity: Familiarity
    known_tokens: Ints  # by author, impostors last
    record: Record
    candidates: int
    closed: bool
    caution: Caution = field(default_factory=Caution)

    def cautioned(self, trials: list[Trial], rows: Analysis, labels: Ints) -> "Judge":
        """Checks the shipped curves against held-out rows, whose true authors are `labels`."""
        own, strangers = [], []
        for trial in trials:
            tokens = rows.lengths[trial.rows].astype(float)
            case = self.circumstances(trial.cosines, trial.scores, tokens, trial.fold.authors)
            if trial.fold.strangers:
                strangers.append(case)
            else:
                own.append((case, labels[trial.rows]))
        return replace(self, caution=Caution.fit(shipped_priors(), own, strangers, self.record))

    def circumstances(
        self, cosines: Floats, scores: Floats, tokens: Floats, authors: Ints
    ) -> Circumstances:
        known, own = self.known_tokens[authors], self.record.own_scores[authors]
        return Circumstances.of(cosines, scores, tokens, known, own, self.record)

    def lengths(self, rows: Analysis) -> tuple[Floats, Floats]:
        """In words and in tokens. Saying a few words over and over does not make a text long."""
        distinct = np.diff(count_block(_WORDS, rows, self.language).bounds)
        fresh = np.minimum(rows.word_counts(), distinct**1.5)
        return fresh, np.maximum(np.minimum(rows.lengths, 2 * fresh), 1)

    def decide(self, rows: Analysis, cosines: Floats, scores: Floats, authors: Ints) -> Scores:
        """`authors` are the labels of the columns of `cosines` and `scores`."""
        real = int(np.count_nonzero(authors < self.candidates))
        nearest = scores[:, :real].argmax(axis=1)
        fresh_words, tokens = self.lengths(rows)
        case = self.circumstances(cosines, scores, tokens, authors)
        chances = author_chances(shipped_priors(), case, self.caution, real, self.closed)

        familiarity = self.familiarity(rows, authors[nearest], self.language)
        unfamiliar = np.flatnonzero(familiarity < _LEAST_FAMILIARITY).tolist()
        short = np.flatnonzero(fresh_words < FEWEST_WORDS).tolist()
        cautions = dict.fromkeys(unfamiliar, _UNFAMILIAR) | dict.fromkeys(short, _TOO_SHORT)
        chances[list(cautions)] = prior(real, self.closed)

        named = self.closed | nameable(chances)
        return Scores(
            scores[:, :real],
            cosines[:, :, :real],
            np.where(named, nearest, NOBODY),
            cosines[:, :, :real].argmax(axis=2),
            chances,
            undecided=chances.sum(axis=1) >= 0.5,
            cautions=cautions,
        )
