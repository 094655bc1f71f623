"""The facts about a corpus and a text that decide how far a given score can be trusted."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Floats, Ints
from aatui.engine.attribution.ensemble.trials import Trial

# With this many texts held out, their record counts for half and the shipped prior for half.
_HALF_TRUST = 4


@dataclass(frozen=True, eq=False)
class Record:
    """How the profiles did on the user's own held-out texts and held-out authors."""

    texts: int = 0
    tokens: float = 0  # the mean length of the passages tried
    own_score: float = 0
    other_spread: float = 0
    accuracy: float = 0
    stranger_score: float | None = None

    @classmethod
    def of(cls, trials: list[Trial], labels: Ints, owners: Ints, lengths: Ints) -> "Record":
        """The arrays have an entry for each row that was tried."""
        own = [trial for trial in trials if not trial.fold.strangers]
        tops = [trial.scores.max(axis=1) for trial in trials if trial.fold.strangers]
        stranger_score = float(np.concatenate(tops).mean()) if tops else None
        if not own:
            return cls(stranger_score=stranger_score)
        rows, scores = np.concatenate([t.rows for t in own]), np.vstack([t.scores for t in own])
        is_own = labels[rows, None] == np.arange(scores.shape[1])
        return cls(
            len(np.unique(owners[rows])),
            float(lengths[rows].mean()),
            float(scores[is_own].mean()),
            float(np.sqrt(np.mean(scores[~is_own] ** 2))),
            float(np.mean(scores.argmax(axis=1) == labels[rows])),
            stranger_score,
        )


def circumstances(known_tokens: Ints, record: Record, tokens: Floats) -> dict[str, Floats]:
    """By name, a value for each text. Each is near zero in an ordinary case."""
    length, amounts = np.log(tokens / 1000), np.log(known_tokens / 5000)
    trust = record.texts / (record.texts + _HALF_TRUST)
    stranger = record.stranger_score
    facts = {
        "length": length,
        "shortness": np.logaddexp(0, -length),
        "candidates": np.log(len(known_tokens) / 6),
        "few candidates": 1 / len(known_tokens),
        "known text": amounts.mean(),
        "unevenness": amounts.std(),
        "held-out texts": trust,
        "held-out length": trust * np.log(max(record.tokens, 1) / 700),
        "held-out own score": trust * np.log((max(record.own_score, 0) + 0.02) / 0.1),
        "held-out spread": trust * np.log((record.other_spread + 0.001) / 0.05),
        "held-out accuracy": trust * (record.accuracy - 0.7),
        "held-out authors' score": 0 if stranger is None else np.log((stranger + 0.001) / 0.08),
    }
    return {name: np.broadcast_to(value, len(tokens)) for name, value in facts.items()}


def signs(cosines: Floats, scores: Floats, known_tokens: Ints) -> dict[str, Floats]:
    """By name, for each text: what else speaks for or against the nearest author."""
    nearest = scores.argmax(axis=1)
    second, best = np.sort(scores, axis=1)[:, -2:].T
    amounts = np.log(known_tokens)
    return {
        "score": 10 * best,
        "margin": 10 * (best - second),
        "votes": (cosines.argmax(axis=2) == nearest[:, None]).mean(axis=1),
        "author's share of text": amounts[nearest] - amounts.mean(),
    }
