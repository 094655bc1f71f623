"""From fused cosines to the chance that each candidate, or none of them, wrote a text."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Bools, Floats, Ints
from aatui.engine.attribution.ensemble.circumstances import (
    PLENTY_OF_TEXTS,
    SOME_TEXTS,
    Circumstances,
)
from aatui.engine.attribution.ensemble.priors import STRANGER_PRIOR, Priors
from aatui.engine.attribution.ensemble.record import Record

# No text is ever certain: this much of the chance stays where it was before reading.
_DOUBT = 0.01
# A wrong name costs more than a missed one.
_MOST_RISK_OF_A_STRANGER = 0.32
_STEPS = np.linspace(0, 1, 21)
_MOST_SOFTENING, _MOST_RAISING = 1.5, 3
# Profiles learned from less text make every held-out score look a little weaker than it is.
_IGNORED_RAISING = 0.75


@dataclass(frozen=True)
class Caution:
    """Where the user's held-out texts show the shipped curves to be too bold, by how much.

    It never makes them bolder, since held-out texts are closer to the rest than new ones are.
    """

    softening: float = 0  # taken from the log sharpness
    raising: float = 0  # added to the bar

    @classmethod
    def fit(
        cls,
        priors: Priors,
        own: list[tuple[Circumstances, Ints]],
        strangers: list[Circumstances],
        record: Record,
    ) -> "Caution":
        """`own` pairs held-out texts with their true authors."""

        def surprise(softening: float) -> float:
            chances = [
                closed_chances(priors, case, softening)[np.arange(len(truth)), truth]
                for case, truth in own
            ]
            return float(-np.log(np.concatenate(chances) + _DOUBT / 100).sum())

        if not own:
            return cls()
        softening = min(_STEPS * _MOST_SOFTENING, key=surprise) * record.trust(PLENTY_OF_TEXTS)
        if not strangers:
            return cls(float(softening))
        raises = _STEPS[:, None] * _MOST_RAISING
        present = np.concatenate([candidate_log_odds(priors, case) for case, _ in own]) - raises
        absent = np.concatenate([candidate_log_odds(priors, case) for case in strangers]) - raises
        losses = (1 - STRANGER_PRIOR) * np.logaddexp(0, -present).mean(axis=1)
        losses += STRANGER_PRIOR * np.logaddexp(0, absent).mean(axis=1)
        raising = max(raises[losses.argmin(), 0] - _IGNORED_RAISING, 0)
        # Naming a stranger is the worst mistake, so the bar heeds even a few held-out texts.
        return cls(float(softening), float(raising * record.trust(SOME_TEXTS)))


def author_chances(
    priors: Priors, case: Circumstances, caution: Caution, candidates: int, closed: bool
) -> Floats:
    """Text × candidate. Any further columns of the scores are impostors'."""
    chances = closed_chances(priors, case, caution.softening)
    if not closed:
        log_odds = candidate_log_odds(priors, case) - caution.raising
        chances *= np.exp(-np.logaddexp(0, -log_odds))[:, None]
    # Decoys' chances go to nobody, which raises nobody's prior. Half of that, in log-odds, is
    # taken back: undoing it all names too many strangers, as decoys are not the strangers.
    real, share = chances[:, :candidates], candidates / chances.shape[1]
    undone = np.sqrt(share * STRANGER_PRIOR / (1 - (1 - STRANGER_PRIOR) * share))
    total = real.sum(axis=1)
    weighed = real / np.maximum(total if closed else total + (1 - total) * undone, 1e-300)[:, None]
    doubted: Floats = (1 - _DOUBT) * weighed + _DOUBT * prior(candidates, closed)
    return doubted


def nameable(chances: Floats) -> Bools:
    """Whether the nearest author is more likely than not, and a stranger unlikely."""
    sure: Bools = (chances.max(axis=1) > 0.5) & (1 - chances.sum(axis=1) < _MOST_RISK_OF_A_STRANGER)
    return sure


def closed_chances(priors: Priors, case: Circumstances, softening: float) -> Floats:
    """Text × author, given that one of them is the author."""
    logits = case.scores * np.exp(priors.curve("sharpness", case.facts) - softening)[:, None]
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances


def candidate_log_odds(priors: Priors, case: Circumstances) -> Floats:
    """That some candidate wrote each text: its best score against a bar that the facts move."""
    slope, bar = (np.exp(priors.curve(name, case.facts)) for name in ("slope", "bar"))
    log_odds: Floats = slope * case.signs["score"] - bar + priors.curve("signs", case.signs)
    return log_odds


def prior(candidates: int, closed: bool) -> float:
    return (1 if closed else 1 - STRANGER_PRIOR) / candidates
