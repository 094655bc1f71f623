"""Groups any number of rows. Too many are grouped window by window, and then the groups are."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Bools, Floats, Ints, unit_rows
from aatui.engine.clustering.judge import (
    FILE_TOKENS,
    MAX_ROWS,
    PASSAGE_TOKENS,
    Judgement,
    chance,
    joined,
    judge,
)
from aatui.engine.clustering.method import Rows
from aatui.engine.clustering.partition import belonging, partition
from aatui.engine.clustering.passages import PASSAGES, judge_groups
from aatui.engine.clustering.settings import WEAK_WORDS
from aatui.engine.clustering.similarity import Space, delta_vectors
from aatui.engine.job import Job

_WINDOW = 64
# Log-odds added for one author. Most training documents are mixed, and most real ones are not.
_PRIOR = 1.2
# A level that leaves this share of its units apart has found all the groups that there are.
_SETTLED = 0.9
_CLOSER_LOOK, _CLEARLY_SEVERAL = 6, 0.15


@dataclass(frozen=True, eq=False)
class Solution:
    labels: Ints
    confidence: Floats
    one_author: float
    same: Callable[[Ints, Ints], Floats]  # the chance of one author for some pairs
    vectors: Callable[[], Floats]  # rows whose products are near those chances


def solve(
    rows: Rows, units: Sequence[Ints], authors: int | None, job: Job, level: int = 0
) -> Solution:
    """A unit is some rows that are taken to have one author."""
    strong = np.array([rows.words[unit].max() >= WEAK_WORDS for unit in units])
    limit = PASSAGE_TOKENS if rows.ordered else FILE_TOKENS

    def ask(window: Ints) -> Judgement:
        groups = [units[unit] for unit in window]
        if level and rows.ordered:
            return judge_groups(rows.analysis, groups, _WINDOW, job)
        analysis = joined(rows.analysis, groups, limit)
        judgement = judge(analysis, job, ordered=rows.ordered, paragraphs=rows.ordered)
        if not rows.ordered and len(window) > _CLOSER_LOOK:
            _look_closer(judgement.same, lambda group: ask(window[group]))
        return judgement

    most, width = (PASSAGES, PASSAGES) if level and rows.ordered else (MAX_ROWS, _WINDOW)
    if len(units) <= most:
        judgement, prior = ask(np.arange(len(units))), prior_odds(len(units), rows.ordered)
        if level and rows.ordered:
            sizes = np.bincount(partition(judgement.same, strong), [len(unit) for unit in units])
            prior = _long_prior(sizes)
        return _decide(judgement, strong, authors, prior)

    windows = np.array_split(_order(rows, units), -(-len(units) // width))
    with job.stage(f"comparing passages, round {level + 1}", len(windows)) as stage:
        judgements = []
        for judgement in job.map(ask, windows):
            judgements.append(judgement)
            stage.advance()
    parts = _decide_windows(
        judgements, [strong[window] for window in windows], authors, rows.ordered
    )

    pieces, places = np.empty((2, len(units)), np.int64)
    confidence, local = np.empty(len(units)), np.zeros((len(units), width))
    merged: list[Ints] = []
    for window, part in zip(windows, parts, strict=True):
        own = np.arange(len(window))
        pieces[window], places[window] = len(merged) + part.labels, own
        confidence[window], local[window, : len(own)] = (
            part.confidence,
            part.same(own[:, None], own),
        )
        for label in range(part.labels.max() + 1):
            merged.append(np.concatenate([units[unit] for unit in window[part.labels == label]]))

    settled = len(merged) == authors if authors else len(merged) > _SETTLED * len(units)
    if settled and len(merged) > most:
        above = _apart(len(merged))
    else:
        above = solve(rows, merged, authors, job, level + 1)

    def same(some: Ints, others: Ints) -> Floats:
        outer = above.same(pieces[some], pieces[others])
        inner = np.maximum(local[some, places[others]], above.one_author)
        return np.where(pieces[some] == pieces[others], inner, outer)

    confidence = confidence * above.confidence[pieces]
    if not above.labels.any():
        confidence = np.maximum(confidence, above.one_author)
    return Solution(
        above.labels[pieces], confidence, above.one_author, same, lambda: above.vectors()[pieces]
    )


def _look_closer(same: Floats, ask: Callable[[Ints], Judgement]) -> None:
    """Beside one very different writer the rest look alike, so each group is also judged alone."""
    labels = partition(same, np.ones(len(same), bool))
    for label in np.flatnonzero(np.bincount(labels) >= _CLOSER_LOOK):
        group = np.flatnonzero(labels == label)
        alone = ask(group)
        one = chance(alone.one)
        if one < _CLEARLY_SEVERAL:
            same[np.ix_(group, group)] *= one + (1 - one) * alone.same


def prior_odds(count: int, ordered: bool) -> float:
    """The log-odds added for one author, in a whole of `count` rows."""
    # Of the smallest collections of files in training, about half had one author already.
    return _PRIOR if ordered else min(_PRIOR, math.log(count / 2))


def _long_prior(sizes: Ints) -> float:
    """The more stretches of its size a document has, the likelier that one stands out by chance."""
    apart = max(sizes.sum() - sizes.max(), _WINDOW)
    return max(_PRIOR, math.log(sizes.sum() / apart))


def _order(rows: Rows, units: Sequence[Ints]) -> Ints:
    """Files have no order of their own, so similar ones are put side by side."""
    if rows.ordered:
        return np.arange(len(units))
    vectors = delta_vectors(joined(rows.analysis, units, FILE_TOKENS), rows.language)
    return np.array(Space.of(vectors).tree("ward").leaves())


def _decide(judgement: Judgement, strong: Bools, authors: int | None, prior: float) -> Solution:
    one = float(chance(judgement.one + prior)) if strong.sum() > 1 or authors else 1.0
    several = authors > 1 if authors else one < 0.5
    labels = partition(judgement.same, strong, authors) if several else np.zeros(len(strong), int)
    same = judgement.same if authors and several else one + (1 - one) * judgement.same
    np.fill_diagonal(same, 1)

    def vectors() -> Floats:
        values, axes = np.linalg.eigh(same)
        return unit_rows(axes * np.sqrt(np.maximum(values, 0)))

    return Solution(labels, belonging(same, labels), one, lambda a, b: same[a, b], vectors)


def _decide_windows(
    judgements: list[Judgement], strong: list[Bools], authors: int | None, ordered: bool
) -> list[Solution]:
    """Each window as it seems, unless that leaves too few groups for `authors`, or too many."""
    windows = list(zip(judgements, strong, strict=True))
    parts = [_decide(*window, None, _PRIOR * ordered) for window in windows]
    found, units = sum(part.labels.max() + 1 for part in parts), sum(map(len, strong))
    if authors is None or authors <= found <= _SETTLED * units:
        return parts
    total = authors if found < authors else max(authors, units // 2)
    quotas = map(len, np.array_split(np.arange(total), len(windows)))
    return [_decide(*window, quota, 0) for window, quota in zip(windows, quotas, strict=True)]


def _apart(count: int) -> Solution:
    def same(some: Ints, others: Ints) -> Floats:
        return np.equal(some, others).astype(float)

    return Solution(np.arange(count), np.ones(count), 0.0, same, lambda: np.zeros((count, 0)))
