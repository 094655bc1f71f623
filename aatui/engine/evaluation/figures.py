"""From results and their true authors to figures."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from aatui.engine.attribution.ensemble.priors import STRANGER_PRIOR
from aatui.engine.attribution.result import VERDICTS, Attribution
from aatui.engine.attribution.settings import Settings
from aatui.engine.evaluation.result import (
    AuthorFigures,
    CalibrationBin,
    Case,
    Confusion,
    Evaluation,
    LengthBand,
    Rate,
    Suspect,
)

_BINS = 10
_LENGTHS = (0, 50, 100, 250, 500, 1_000, 2_500, 5_000, 10_000)


def measure(
    cases: Sequence[Case],
    candidates: Iterable[str],
    design: str,
    settings: Settings | None,
    *,
    strangers: Sequence[Case] = (),
    excerpts: Sequence[Case] = (),
    suspects: Sequence[Suspect] = (),
) -> Evaluation:
    """Extra `strangers` count only towards calibration and `strangers_named`, and `excerpts` only
    towards the lengths, so that no text is counted twice in the accuracy.
    """
    names, pooled = sorted(candidates), [*cases, *strangers]
    authors = _authors(cases, names)
    scores = [author.f1 for author in authors if author.f1 is not None]
    verdicts = Counter(case.result.verdict for case in cases)
    mixed = [*cases, *_thinned(strangers, len(cases))]
    calibration = _calibration(mixed)
    return Evaluation(
        settings=settings,
        design=design,
        cases=tuple(cases),
        accuracy=_rate(case.right for case in cases),
        nearest=_nearest(cases),
        wrong_names=_rate(not case.right for case in cases if case.result.author is not None),
        strangers_named=_rate(c.result.author is not None for c in pooled if c.truth is None),
        macro_f1=sum(scores) / len(scores) if scores else None,
        verdicts={verdict: verdicts[verdict] for verdict in VERDICTS},
        authors=authors,
        modalities=_modalities(cases),
        confusion=_confusion(cases, names),
        calibration=calibration,
        calibration_error=_calibration_error(calibration),
        calibration_strangers=_rate(case.truth is None for case in mixed),
        lengths=_lengths([*cases, *excerpts]),
        suspects=tuple(suspects),
    )


def _rate(outcomes: Iterable[bool]) -> Rate:
    listed = list(outcomes)
    return Rate(sum(listed), len(listed))


def _nearest(cases: Sequence[Case]) -> Rate:
    return _rate(
        case.result.ranking is not None and case.result.ranking.best == case.truth
        for case in cases
        if case.truth is not None
    )


def _authors(cases: Sequence[Case], names: Sequence[str]) -> tuple[AuthorFigures, ...]:
    given = Counter(case.result.author for case in cases)
    answers = defaultdict[str | None, Counter[str | None]](Counter)
    for case in cases:
        answers[case.truth][case.result.author] += 1
    figures = []
    for name in names:
        own = answers[name]
        right, texts = own[name], own.total()
        wrong = sorted(answer for answer in own if answer is not None and answer != name)
        f1 = 2 * right / (texts + given[name]) if texts else None
        mistaken = max(wrong, key=own.__getitem__, default=None)
        figures.append(
            AuthorFigures(name, Rate(right, texts), Rate(right, given[name]), f1, mistaken)
        )
    return tuple(figures)


def _modalities(cases: Sequence[Case]) -> dict[str, Rate]:
    outcomes = defaultdict(list)
    for case in cases:
        ranking = case.result.ranking
        if ranking and case.truth is not None:
            picks = ranking.cosines.argmax(axis=1).tolist()
            for modality, pick in zip(ranking.modalities, picks, strict=True):
                outcomes[modality].append(ranking.authors[pick] == case.truth)
    return {modality: _rate(own) for modality, own in outcomes.items()}


def _confusion(cases: Sequence[Case], names: Sequence[str]) -> Confusion:
    place = {name: index for index, name in enumerate(names)}
    nameless = {case.result.verdict for case in cases} - {"attributed"}
    others = [verdict for verdict in VERDICTS if verdict in nameless]
    cells = defaultdict[tuple[int, int], list[Attribution]](list)
    for case in cases:
        author, verdict = case.result.author, case.result.verdict
        row = len(names) if case.truth is None else place[case.truth]
        column = len(names) + others.index(verdict) if author is None else place[author]
        cells[row, column].append(case.result)
    rows = (*names, "(stranger)") if any(case.truth is None for case in cases) else tuple(names)
    columns = (*names, *(f"({verdict})" for verdict in others))
    counts = np.zeros((len(rows), len(columns)), np.int64)
    for cell, results in cells.items():
        counts[cell] = len(results)
    return Confusion(rows, columns, counts, {cell: tuple(own) for cell, own in cells.items()})


def _thinned(strangers: Sequence[Case], others: int) -> list[Case]:
    """A probability holds for some share of strangers, so test it at the share that it assumes."""
    wanted = min(round(others * STRANGER_PRIOR / (1 - STRANGER_PRIOR)), len(strangers))
    return [strangers[step * len(strangers) // wanted] for step in range(wanted)]


def _calibration(cases: Sequence[Case]) -> tuple[CalibrationBin, ...]:
    bins = defaultdict(list)
    for case in cases:
        if (stated := case.result.probability) is not None:
            bins[min(int(stated * _BINS), _BINS - 1)].append((stated, case.right))
    return tuple(
        CalibrationBin(
            number / _BINS,
            (number + 1) / _BINS,
            sum(stated for stated, _ in own) / len(own),
            _rate(right for _, right in own),
        )
        for number, own in sorted(bins.items())
    )


def _calibration_error(bins: Sequence[CalibrationBin]) -> float | None:
    """The mean gap between stated and observed, each bin weighted by its verdicts."""
    if not bins:
        return None
    gaps = sum(abs(own.stated * own.observed.total - own.observed.count) for own in bins)
    return gaps / sum(own.observed.total for own in bins)


def _lengths(cases: Sequence[Case]) -> tuple[LengthBand, ...]:
    bands = defaultdict(list)
    for case in cases:
        bands[bisect_right(_LENGTHS, case.result.words) - 1].append(case)
    ends = (*_LENGTHS[1:], None)
    return tuple(
        LengthBand(_LENGTHS[band], ends[band], _rate(case.right for case in own), _nearest(own))
        for band, own in sorted(bands.items())
    )
