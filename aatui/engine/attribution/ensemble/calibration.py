"""From fused cosines to the chance that each candidate, or none of them, wrote a text."""

from collections.abc import Mapping

import numpy as np

from aatui.engine.arrays import Floats
from aatui.engine.attribution.ensemble.priors import STRANGER_PRIOR, Priors

# No text is ever certain: this much of the chance stays where it was before reading.
DOUBT = 0.01


def closed_chances(priors: Priors, scores: Floats, facts: Mapping[str, Floats]) -> Floats:
    """Text × author, given that one of them is the author."""
    logits = scores * np.exp(priors.curve("sharpness", facts))[:, None]
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=1, keepdims=True)
    return chances


def candidate_chance(
    priors: Priors, facts: Mapping[str, Floats], signs: Mapping[str, Floats]
) -> Floats:
    """The chance that some candidate wrote each text: its best score against a moving bar."""
    slope, bar = (np.exp(priors.curve(name, facts)) for name in ("slope", "bar"))
    log_odds = slope * signs["score"] - bar + priors.curve("signs", signs)
    return np.exp(-np.logaddexp(0, -log_odds))


def among_candidates(chances: Floats, candidates: int, closed: bool) -> Floats:
    """Drops the impostors' columns, and restores the prior that their presence changed."""
    real = chances[:, :candidates]
    share = candidates / chances.shape[1]
    for_real = real / share
    for_nobody = (1 - real.sum(axis=1)) * STRANGER_PRIOR / (1 - (1 - STRANGER_PRIOR) * share)
    total = for_real.sum(axis=1) + (0 if closed else for_nobody)
    weighed: Floats = (1 - DOUBT) * for_real / total[:, None] + DOUBT * prior(candidates, closed)
    return weighed


def prior(candidates: int, closed: bool) -> float:
    return (1 if closed else 1 - STRANGER_PRIOR) / candidates
