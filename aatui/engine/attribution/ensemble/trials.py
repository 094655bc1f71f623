"""Known texts scored by profiles that never saw them, or never saw their author."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Bools, Floats, Ints, evenly
from aatui.engine.attribution.ensemble.design import FOLDS
from aatui.engine.attribution.ensemble.learning import Learning
from aatui.engine.attribution.ensemble.reader import Reader
from aatui.engine.attribution.ensemble.ridge import Profiles
from aatui.engine.job import Job, Stage
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.chunks import chunks_of

_PROBE_TOKENS = 1000
_PROBES = 200


@dataclass(frozen=True, eq=False)
class Fold:
    held: Bools  # for each known text
    authors: Ints  # the candidates that remain
    profiles: Profiles
    strangers: bool  # whether the held texts' authors are gone too


@dataclass(frozen=True, eq=False)
class Trial:
    fold: Fold
    rows: Ints
    cosines: Floats

    @property
    def scores(self) -> Floats:
        return self.fold.profiles.fuse(self.cosines)


def fit_folds(learning: Learning, candidates: int, job: Job, stage: Stage | None) -> list[Fold]:
    """The first fold holds nothing out. Labels from `candidates` up are impostors, who stay in."""
    design = learning.design
    labels, pool_texts = design.text_labels, design.pool_texts
    real = labels < candidates
    plans = [(real & (design.text_folds == fold), False) for fold in range(FOLDS)]
    if candidates > 2:
        plans += [(real & (labels % FOLDS == fold), True) for fold in range(FOLDS)]

    plans = [(np.zeros(len(labels), bool), False), *(plan for plan in plans if plan[0].any())]
    fitted = learning.ridge.fit([~held[pool_texts] for held, _ in plans], job, stage)
    return [
        Fold(held, np.unique(labels[~held]), profiles, strangers)
        for (held, strangers), profiles in zip(plans, fitted, strict=True)
    ]


def probes(known: Analysis) -> tuple[Analysis, Ints]:
    """Passages spread through the known texts, and the text that each came from."""
    passages, owners = chunks_of(known, _PROBE_TOKENS)
    chosen = evenly(len(passages), _PROBES)
    return passages.take(chosen), owners[chosen]


def try_rows(
    reader: Reader, folds: Sequence[Fold], rows: Analysis, owners: Ints, job: Job
) -> list[Trial]:
    """Scores each row in the folds that hold out the text it came from."""
    firsts = rows.block_bounds

    def work(block: int) -> list[Floats]:
        vectors = reader.vectors(rows.blocks[block])
        texts = owners[firsts[block] : firsts[block + 1]]
        return [fold.profiles.cosines([v[fold.held[texts]] for v in vectors]) for fold in folds]

    by_fold = zip(*job.map(work, range(len(rows.blocks))), strict=True)
    trials = [
        Trial(fold, np.flatnonzero(fold.held[owners]), np.concatenate(parts))
        for fold, parts in zip(folds, by_fold, strict=True)
    ]
    return [trial for trial in trials if len(trial.rows)]
