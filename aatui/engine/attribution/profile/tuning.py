"""Picking shares and the threshold on a half-and-half split of the known texts."""

from collections.abc import Sequence

import numpy as np

from aatui.engine.arrays import Bools, Floats, Ints
from aatui.engine.attribution.method import NOBODY
from aatui.engine.attribution.profile.subprofiles import SubProfiles
from aatui.engine.attribution.profile.voting import vote
from aatui.engine.errors import WrongSettings

SHARES = (0.2, 0.4, 0.6, 0.8)
THRESHOLDS = (0.02, 0.04, 0.06, 0.08)


class Split:
    """Half of each author's texts to learn from, or half of the chunks of an only text."""

    def __init__(self, labels: Ints, owners: Ints, lengths: Ints) -> None:
        self._labels, self._lengths = labels, lengths
        self._learn: Bools = np.zeros(len(labels), bool)
        for label in np.unique(labels):
            rows = np.flatnonzero(labels == label)
            units = owners[rows] if owners[rows[0]] != owners[rows[-1]] else rows
            self._learn[rows] = units <= (units[0] + units[-1]) // 2
        if self._learn.all():
            raise WrongSettings(
                "There is too little known text to split in half; leave out --tune."
            )
        self._truth = labels[~self._learn]

    def cosines(self, values: Floats, share: float = 1) -> Floats:
        learn = self._learn
        profiles = SubProfiles.fit(values[learn], self._labels[learn], self._lengths[learn], share)
        return profiles.cosines(values[~learn])

    def best_share(self, values: Floats, default: float) -> float:
        def merit(share: float) -> tuple[float, float]:
            right = self.cosines(values, share).argmax(axis=1) == self._truth
            return right.mean(), -abs(share - default)

        return max(SHARES, key=merit)

    def best_threshold(self, by_modality: Sequence[Floats]) -> float:
        """Each text is tried as it is and, as a stranger's, with its author's cosine removed."""
        cosines = np.stack(by_modality, axis=1)
        absent = cosines.copy()
        absent[np.arange(len(absent)), :, self._truth] = -1

        def merit(threshold: float) -> tuple[float, float]:
            named = vote(cosines, threshold).choices == self._truth
            refused = vote(absent, threshold).choices == NOBODY
            return named.mean() + refused.mean(), threshold

        return max(THRESHOLDS, key=merit)
