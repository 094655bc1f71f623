"""The modalities' votes and the majority."""

import numpy as np

from aatui.engine.arrays import Floats
from aatui.engine.attribution.method import NOBODY, Scores
from aatui.engine.attribution.verdicts import tally


def vote(cosines: Floats, threshold: float) -> Scores:
    """A modality says "unknown" when its two best cosines are closer than the threshold.

    Authors with equal votes are parted by their mean cosine. "Unknown" wins a tie with an author.
    """
    second, best = np.moveaxis(np.sort(cosines, axis=2)[:, :, -2:], 2, 0)
    votes = np.where(best - second < threshold, NOBODY, cosines.argmax(axis=2))
    counts, means = tally(votes, cosines.shape[2]), cosines.mean(axis=1)
    most = counts[:, :-1].max(axis=1)
    leaders = np.where(counts[:, :-1] == most[:, None], means, -np.inf).argmax(axis=1)
    choices = np.where(counts[:, NOBODY] >= most, NOBODY, leaders)
    return Scores(means, cosines, choices, votes, ranked_by_votes=True)
