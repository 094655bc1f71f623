"""Impostors as extra profiles that compete with the candidates, but are never named."""

import numpy as np

from aatui.engine.arrays import Ints, evenly
from aatui.engine.attribution.method import Known, Texts
from aatui.engine.text.analysis import Analysis, join

_MOST_PROFILES = 30


def with_impostors(known: Known) -> tuple[Analysis, Ints]:
    """The rows to learn from, and their labels. Impostors' labels follow the candidates'."""
    if known.impostors is None:
        return known.analysis, known.labels
    amount = int(np.median(np.bincount(known.labels, known.analysis.lengths)))
    rows, labels = _decoys(known.impostors, amount)
    return join(known.analysis, rows), np.append(known.labels, known.candidates + labels)


def _decoys(impostors: Texts, amount: int) -> tuple[Analysis, Ints]:
    """Each decoy gets about as much text as a candidate: part of a long text, or several short."""
    rows = impostors.analysis
    lengths = np.minimum(rows.lengths, amount)
    starts = rows.bounds[:-1] + (rows.lengths - lengths) // 2
    _, decoys = np.unique((np.cumsum(lengths) - lengths) // amount, return_inverse=True)
    kept = np.isin(decoys, evenly(decoys[-1] + 1, _MOST_PROFILES))
    labels = np.unique(decoys[kept], return_inverse=True)[1]
    return rows.select(starts[kept], (starts + lengths)[kept]), labels
