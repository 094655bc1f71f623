"""Sub-profiles learned by one ridge regression over all modalities.

An author's sub-profile is the direction that sets that author's pools apart from all the others,
and that ignores whatever varies within an author, such as the share of dialogue.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from aatui.engine.arrays import Bools, Floats, Ints, offsets, sizes_of, unit_rows
from aatui.engine.job import Job, Stage

_PENALTY = 0.1
# An author known from little text has a noisy mean. At full weight in the centre, that noise would
# push every text away from them, so authors count nearly in proportion to their text.
_CENTRE_POWER = 0.85
_TINY = 1e-9
_BATCH = 512


@dataclass(frozen=True, eq=False)
class Profiles:
    centres: tuple[Floats, ...]  # by modality: the average text
    directions: tuple[Floats, ...]  # by modality: author × feature, at unit length
    shares: Floats  # each modality's weight in the fused cosine; they add up to one

    def offsets(self, modality: int, vectors: Floats) -> Floats:
        """Where texts lie from the centre. A text with none of the features lies nowhere."""
        offsets: Floats = vectors - self.centres[modality]
        offsets[~vectors.any(axis=1)] = 0
        return offsets

    def cosines(self, vectors: Sequence[Floats]) -> Floats:
        """Text × modality × author."""
        cosines = []
        for modality, directions in enumerate(self.directions):
            offsets = self.offsets(modality, vectors[modality]).astype(directions.dtype, copy=False)
            norms = np.sqrt(np.maximum(np.einsum("ij,ij->i", offsets, offsets), _TINY))
            cosines.append(offsets @ directions.T / norms[:, None])
        return np.stack(cosines, axis=1).astype(np.float32)

    def fuse(self, cosines: Floats) -> Floats:
        fused: Floats = (cosines * self.shares[:, None]).sum(axis=1)
        return fused


class Ridge:
    """Holds the pools' inner products, from which any subset of them can be fitted quickly."""

    def __init__(self, labels: Ints, tokens: Ints) -> None:
        self.labels, self.tokens = labels, tokens
        self.pools: list[Floats] = []
        self._gains: list[float] = []
        self._kernel = np.zeros((len(labels), len(labels)))
        self._weight = 0.0

    def add(self, pools: Floats, weight: float, products: Floats) -> None:
        """Adds a modality: its pools' vectors, and `pools @ pools.T`."""
        balance = _balance(self.labels)
        variance = float(balance @ products.diagonal() - balance @ products @ balance)
        self._gains.append(weight / variance if variance > 1e-6 else 0)
        self.pools.append(pools)
        self._kernel += self._gains[-1] * products
        self._weight += weight

    def fit(self, subsets: Sequence[Bools], job: Job, stage: Stage | None = None) -> list[Profiles]:
        """For each subset of the pools, profiles of the authors who have a pool in it, in order."""
        mixes = job.collect(self._mixes, subsets, stage)
        # Stacked, the subsets share each pass over a modality's pools.
        stacked, cuts = np.vstack(mixes), offsets(sizes_of(mixes))[1:-1]
        mixed = [np.empty((len(stacked), pools.shape[1]), np.float32) for pools in self.pools]

        def mix(step: tuple[int, int]) -> None:
            modality, rows = step[0], slice(step[1], step[1] + _BATCH)
            np.matmul(stacked[rows], self.pools[modality], out=mixed[modality][rows])

        job.collect(mix, list(product(range(len(mixed)), range(0, len(stacked), _BATCH))), None)
        return list(job.map(self._profiles, zip(*(np.split(m, cuts) for m in mixed), strict=True)))

    def _mixes(self, kept: Bools) -> Floats:
        """How the pools add up to the centre, and then to each author's direction."""
        authors, labels = np.unique(self.labels[kept], return_inverse=True)
        balance = _balance(labels)
        kernel = self._kernel[np.ix_(kept, kept)]
        means = kernel @ balance
        kernel += balance @ means - means - means[:, None]
        kernel[np.diag_indices(len(labels))] += _PENALTY * self._weight
        dual = np.linalg.solve(kernel, np.eye(len(authors))[labels] - 1 / len(authors))
        dual -= balance[:, None] * dual.sum(axis=0)

        centre = balance * np.bincount(labels, self.tokens[kept])[labels] ** _CENTRE_POWER
        mixes = np.zeros((len(authors) + 1, len(kept)), np.float32)
        mixes[:, kept] = np.vstack([centre / centre.sum(), dual.T])
        return mixes

    def _profiles(self, by_modality: Sequence[Floats]) -> Profiles:
        centres, directions, shares = [], [], []
        for mixed, gain in zip(by_modality, self._gains, strict=True):
            centre, own = mixed[0], mixed[1:]
            # The factor that turns this modality's cosine back into its part of the regression.
            reach = np.sqrt(max(1 - centre @ centre, 0))
            shares.append(gain * reach * np.linalg.norm(own, axis=1).mean() + _TINY)
            own[:] = unit_rows(own)  # in place, or every fold's directions would be held twice
            centres.append(centre)
            directions.append(own)
        return Profiles(
            tuple(centres), tuple(directions), np.divide(shares, sum(shares), dtype="f")
        )


def _balance(labels: Ints) -> Floats:
    """Weights under which every author counts alike."""
    sizes = np.bincount(labels)
    return 1 / (sizes[labels] * len(sizes))
