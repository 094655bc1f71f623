"""How the profiles did on the user's own held-out texts and held-out authors."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Floats, Ints
from aatui.engine.attribution.ensemble.trials import Trial

# An author's own mean score leans on everyone's as if on this many passages.
_LEANING = 3


@dataclass(frozen=True, eq=False)
class Record:
    texts: int  # that could be held out
    own_scores: Floats  # by author: the mean score of their own held-out passages
    stranger_score: float | None  # the mean best score of a held-out author's passages
    tokens: float = 0  # the mean length of the passages tried
    own_spread: float = 0  # of the scores for the passage's own author
    other_spread: float = 0  # of the scores for authors who did not write the passage

    @classmethod
    def of(cls, trials: list[Trial], labels: Ints, lengths: Ints, authors: int) -> "Record":
        """`labels` and `lengths` are those of the rows that were tried."""
        own = [trial for trial in trials if not trial.fold.strangers]
        tops = [trial.scores.max(axis=1) for trial in trials if trial.fold.strangers]
        stranger_score = float(np.concatenate(tops).mean()) if tops else None
        if not own:
            return cls(0, np.zeros(authors), stranger_score)
        rows, scores = np.concatenate([t.rows for t in own]), np.vstack([t.scores for t in own])
        is_own = labels[rows, None] == np.arange(authors)
        totals = (scores * is_own).sum(axis=0) + _LEANING * scores[is_own].mean()
        return cls(
            sum(int(trial.fold.held.sum()) for trial in own),
            totals / (is_own.sum(axis=0) + _LEANING),
            stranger_score,
            float(lengths[rows].mean()),
            float(scores[is_own].std()),
            float(np.sqrt(np.mean(scores[~is_own] ** 2))),
        )

    def trust(self, half: int) -> float:
        """From 0 towards 1 as more texts are held out; one half at `half` texts."""
        return self.texts / (self.texts + half)
