"""Judges the groups that were found in the windows of a long document."""

from collections.abc import Sequence

import numpy as np

from aatui.engine.arrays import Ints
from aatui.engine.clustering.judge import PASSAGE_TOKENS, Judgement, joined, judge
from aatui.engine.job import Job
from aatui.engine.text.analysis import Analysis

PASSAGES = 16  # long passages are judged less well when there are more at once
_GOLDEN = 0.618  # steps of this share of a circle keep neighbours apart


def judge_groups(analysis: Analysis, groups: Sequence[Ints], shortest: int, job: Job) -> Judgement:
    """A few large groups are cut into passages of at least `shortest` rows.

    That shows the network how much one writer varies.
    """
    size = sum(map(len, groups)) / PASSAGES
    cuts = [max(1, min(round(len(group) / size), len(group) // shortest)) for group in groups]
    passages = [p for g, cut in zip(groups, cuts, strict=True) for p in np.array_split(g, cut)]
    shares = np.repeat(np.eye(len(groups)) / cuts, cuts, axis=0)

    def ask(order: Ints) -> Judgement:
        rows = joined(analysis, [passages[place] for place in order], PASSAGE_TOKENS)
        found = judge(rows, job, ordered=True, paragraphs=False)
        return Judgement(shares[order].T @ found.same @ shares[order], found.one)

    # Reading order shows a short intrusion best, but there one lasting change of author passes
    # for a book's own drift. With the passages dealt out of order, it does not.
    places = np.arange(len(passages))
    return min(ask(places), ask(np.argsort(places * _GOLDEN % 1)), key=lambda found: found.one)
