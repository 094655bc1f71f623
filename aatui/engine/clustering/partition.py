"""From the chance that each pair of rows shares an author to one grouping of them all."""

import numpy as np

from aatui.engine.arrays import Bools, Floats, Ints

_SWEEPS = 4


def partition(same: Floats, strong: Bools, authors: int | None = None) -> Ints:
    """The grouping, into `authors` or else two or more, with the best expected adjusted Rand index.

    Only `strong` rows found clusters, unless there are too few of them for `authors`.
    """
    if strong.sum() < (authors or 2):
        if authors is None:
            return np.zeros(len(same), np.int64)
        strong = np.ones(len(same), bool)
    same = same * (1 - np.eye(len(same)))
    among = same[np.ix_(strong, strong)]
    founded = _improved(among, _merged(among, authors))
    members = np.eye(founded.max() + 1)[founded]
    labels: Ints = np.argmax(same[:, strong] @ members / members.sum(0), axis=1)
    labels[strong] = founded
    return labels


def belonging(same: Floats, labels: Ints) -> Floats:
    """The mean chance that a row shares an author with another of its cluster.

    For a row that is alone, the chance that it does not with the nearest other row.
    """
    others = ~np.eye(len(same), dtype=bool)
    mates = (labels[:, None] == labels) & others
    together = (same * mates).sum(1) / np.maximum(mates.sum(1), 1)
    chances: Floats = np.where(mates.any(1), together, 1 - (same * others).max(1))
    return chances


def _expected_rand(agreed: Floats, joined: Floats, same: Floats) -> Floats:
    """`joined` pairs are put together, and their chances add up to `agreed`."""
    expected = same.sum() / 2
    by_luck = joined * expected / (len(same) * (len(same) - 1) / 2)
    index: Floats = (agreed - by_luck) / ((joined + expected) / 2 - by_luck + 1e-9)
    return index


def _merged(same: Floats, authors: int | None) -> Ints:
    """The best cut of the average-linkage tree."""
    labels, sums, sizes = np.arange(len(same)), same.copy(), np.ones(len(same))
    np.fill_diagonal(sums, -np.inf)
    cuts, steps = [labels], [(0.0, 0.0)]
    for _ in range(len(same) - (authors or 2)):
        kept, lost = divmod(int(np.argmax(sums / sizes / sizes[:, None])), len(same))
        steps.append((sums[kept, lost], sizes[kept] * sizes[lost]))
        sums[kept] = sums[:, kept] = sums[kept] + sums[lost]
        sums[lost] = sums[:, lost] = -np.inf
        sizes[kept] += sizes[lost]
        cuts.append(np.where(cuts[-1] == lost, kept, cuts[-1]))
    agreed, joined = np.cumsum(steps, axis=0).T
    best = -1 if authors else np.argmax(_expected_rand(agreed, joined, same))
    return np.unique(cuts[best], return_inverse=True)[1]


def _improved(same: Floats, labels: Ints) -> Ints:
    """Moves single rows while that helps. No cluster is emptied."""
    members = np.eye(labels.max() + 1)[labels]
    for _ in range(_SWEEPS if members.shape[1] > 1 else 0):
        before = labels.copy()
        for row in range(len(labels)):
            if members[:, labels[row]].sum() > 1:
                members[row] = 0
                sizes, pulls = members.sum(0), same @ members
                agreed = (pulls * members).sum() / 2 + pulls[row]
                joined = (sizes * (sizes - 1)).sum() / 2 + sizes
                labels[row] = np.argmax(_expected_rand(agreed, joined, same))
                members[row, labels[row]] = 1
        if np.array_equal(before, labels):
            break
    return labels
