"""Cross-validation of the ensemble, by the folds that calibrated it."""

from dataclasses import replace

import numpy as np

from aatui.engine.arrays import Ints, evenly
from aatui.engine.attribution.ensemble.method import Ensemble
from aatui.engine.attribution.ensemble.trials import Fold, try_rows
from aatui.engine.attribution.known import Roster
from aatui.engine.attribution.result import Attribution
from aatui.engine.attribution.verdicts import verdicts
from aatui.engine.job import Job
from aatui.engine.text.analysis import Analysis

_EXCERPT_TOKENS = (80, 200, 450, 900, 1800, 4000)
_TOKENS_PER_LENGTH = 150_000
_EXCERPTS_PER_LENGTH = 200


def cross_validate(
    method: Ensemble, cast: Roster, known: Analysis, job: Job
) -> tuple[list[Attribution], list[Attribution], list[Attribution]]:
    """Results on held-out texts, on held-out authors' texts, and on excerpts of held-out texts."""
    reader, folds, judge = method.reader, method.folds, method.judge

    def results(folds: list[Fold], rows: Analysis, owners: Ints) -> list[list[Attribution]]:
        own: list[Attribution] = []
        strangers: list[Attribution] = []
        for trial in try_rows(reader, folds, rows, owners, job):
            fold, tried = trial.fold, rows.take(trial.rows)
            ruling = replace(judge, closed=False) if fold.strangers else judge
            found = ruling.decide(tried, trial.cosines, trial.scores, fold.authors)
            documents = [cast.documents[text] for text in owners[trial.rows]]
            authors = tuple(cast.authors[a] for a in fold.authors if a < judge.candidates)
            judged = verdicts(documents, tried.word_counts(), found, authors, method.modalities)
            (strangers if fold.strangers else own).extend(judged)
        return [own, strangers]

    with job.stage("cross-validating", 2) as stage:
        own, strangers = results(folds, known, np.arange(len(known)))
        stage.advance()
        text_folds = [fold for fold in folds if not fold.strangers]
        return own, strangers, results(text_folds, *_excerpts(known))[0]


def _excerpts(texts: Analysis) -> tuple[Analysis, Ints]:
    """Cuts of each length from the middle of texts that are at least twice as long."""
    owners, lengths = [], []
    for length in _EXCERPT_TOKENS:
        long = np.flatnonzero(texts.lengths >= 2 * length)
        most = min(_EXCERPTS_PER_LENGTH, _TOKENS_PER_LENGTH // length)
        owners.append(long[evenly(len(long), most)])
        lengths.append(np.full(len(owners[-1]), length))
    rows, sizes = np.concatenate(owners), np.concatenate(lengths)
    starts = texts.bounds[rows] + (texts.lengths[rows] - sizes) // 2
    return texts.select(starts, starts + sizes), rows
