"""Impostors as decoys: extra profiles that compete with the candidates, but are never named."""

import numpy as np

from aatui.engine.arrays import Bools, Ints, evenly, offsets
from aatui.engine.attribution.ensemble.familiarity import Familiarity
from aatui.engine.attribution.method import Known
from aatui.engine.text.analysis import Analysis, join
from aatui.engine.text.language import Language

_MOST_TRIED = 200
_MOST_DECOYS = 30
# Beside writing of another kind, any text of the candidates' kind looks like theirs. So a decoy
# may be only this many times as far from the candidates as they are from each other.
_FARTHEST = 1.25


def with_impostors(known: Known) -> tuple[Analysis, Ints]:
    """The rows to learn from, and their labels. Decoys' labels follow the candidates'."""
    if known.impostors is None:
        return known.analysis, known.labels
    amount = int(np.median(np.bincount(known.labels, known.analysis.lengths)))
    rows, decoys = _decoys(known.impostors.analysis, amount)
    rows, labels = join(known.analysis, rows), np.append(known.labels, known.candidates + decoys)
    near = np.flatnonzero(_near(rows, labels, known.candidates, known.language))
    if not len(near):
        return known.analysis, known.labels
    chosen = known.candidates + near[evenly(len(near), _MOST_DECOYS)]
    kept = np.flatnonzero((labels < known.candidates) | np.isin(labels, chosen))
    return rows.take(kept), np.unique(labels[kept], return_inverse=True)[1]


def _decoys(rows: Analysis, amount: int) -> tuple[Analysis, Ints]:
    """Each gets about as much text as a candidate: part of a long text, or several short ones."""
    lengths = np.minimum(rows.lengths, amount)
    starts = rows.bounds[:-1] + (rows.lengths - lengths) // 2
    _, decoys = np.unique(offsets(lengths)[:-1] // amount, return_inverse=True)
    kept = np.isin(decoys, evenly(decoys[-1] + 1, _MOST_TRIED))
    labels = np.unique(decoys[kept], return_inverse=True)[1]
    return rows.select(starts[kept], (starts + lengths)[kept]), labels


def _near(rows: Analysis, labels: Ints, candidates: int, language: Language) -> Bools:
    """For each decoy, judged by the squared Hellinger distance over the commonest words."""
    roots = np.sqrt(Familiarity.fit(rows, labels, language).rates)
    own = roots[:candidates]
    spread = own.var(axis=0).sum()
    distances = ((roots[candidates:] - own.mean(axis=0)) ** 2).sum(axis=1) + spread
    near: Bools = distances <= _FARTHEST * 2 * spread * candidates / (candidates - 1)
    return near
