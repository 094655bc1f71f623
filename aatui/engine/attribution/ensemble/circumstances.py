"""The facts about a corpus and a text that decide how far a given score can be trusted."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Floats, Ints
from aatui.engine.attribution.ensemble.record import Record

SOME_TEXTS = 4
PLENTY_OF_TEXTS = 200


@dataclass(frozen=True, eq=False)
class Circumstances:
    """Each entry has a value for each text, and is near zero in an ordinary case."""

    scores: Floats
    facts: dict[str, Floats]  # which hold whatever the scores are
    signs: dict[str, Floats]  # for or against the nearest author

    @classmethod
    def of(
        cls,
        cosines: Floats,
        scores: Floats,
        tokens: Floats,
        known: Ints,
        own: Floats,
        record: Record,
    ) -> "Circumstances":
        """`known` and `own` give each scored author's tokens and mean held-out score."""
        length, amounts = np.log(tokens / 1000), np.log(known / 5000)
        trust, stranger = record.trust(SOME_TEXTS), record.stranger_score
        usual = max(own.mean(), 0)
        facts = {
            "length": length,
            "shortness": np.logaddexp(0, -length),
            "candidates": np.log(len(known) / 6),
            "few candidates": 1 / len(known),
            "known text": amounts.mean(),
            "unevenness": amounts.std(),
            "some held out": trust,
            "plenty held out": record.trust(PLENTY_OF_TEXTS),
            "held-out length": trust * np.log(max(record.tokens, 1) / 700),
            "held-out own score": trust * np.log((usual + 0.02) / 0.1),
            "held-out spread": trust * np.log((record.other_spread + 0.001) / 0.05),
            "held-out steadiness": trust * np.log1p(usual / (record.own_spread + 0.01)),
            "held-out strangers": 0 if stranger is None else np.log(max(stranger, 0.001) / 0.08),
        }
        nearest = scores.argmax(axis=1)
        second, best = np.sort(scores, axis=1)[:, -2:].T
        expected = own[nearest].clip(0) * _growth(tokens) / _growth(max(record.tokens, 1))
        shortfall = ((expected - best) / (record.own_spread + 0.02)).clip(0, 6)
        signs = {
            "score": 10 * best,
            "margin": 10 * (best - second),
            "votes": (cosines.argmax(axis=2) == nearest[:, None]).mean(axis=1),
            "author's usual score": 10 * (own[nearest] - own.mean()),
            "shortfall": trust * shortfall / 2,
        }
        return cls(scores, {k: np.broadcast_to(v, len(scores)) for k, v in facts.items()}, signs)


def _growth(tokens: Floats | float) -> Floats:
    """A cosine grows with length as sampling noise falls away, and then levels off."""
    growth: Floats = np.sqrt(tokens / (tokens + 2500))
    return growth
