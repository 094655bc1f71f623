"""From a method's scores to verdicts."""

from collections.abc import Sequence

import numpy as np

from aatui.engine.arrays import Ints
from aatui.engine.attribution.method import NOBODY, Scores
from aatui.engine.attribution.result import Attribution, Ranking, Verdict
from aatui.engine.corpus.document import Document


def tally(votes: Ints, candidates: int) -> Ints:
    """Text × author, with a last column for the "unknown" votes."""
    counts = np.zeros((len(votes), candidates + 1), np.int32)
    for ballots in votes.T:
        counts[np.arange(len(votes)), ballots] += 1
    return counts


def verdicts(
    documents: Sequence[Document],
    words: Ints,
    found: Scores,
    authors: tuple[str, ...],
    modalities: tuple[str, ...],
) -> list[Attribution]:
    orders = np.argsort(-found.scores, axis=1, kind="stable")
    if found.ranked_by_votes and found.votes is not None:
        counts = np.take_along_axis(tally(found.votes, len(authors)), orders, axis=1)
        orders = np.take_along_axis(orders, np.argsort(-counts, axis=1, kind="stable"), axis=1)
    names = (*authors, None)
    results = []
    for row, (document, choice) in enumerate(zip(documents, found.choices.tolist(), strict=True)):
        chances = None if found.chances is None else found.chances[row]
        votes = None
        if found.votes is not None:
            votes = dict(zip(modalities, map(names.__getitem__, found.votes[row]), strict=True))
        verdict: Verdict = "attributed"
        if choice == NOBODY:
            verdict = "none" if found.undecided is None or not found.undecided[row] else "undecided"
        probability = None
        if chances is not None:
            probability = float(max(1 - chances.sum(), 0) if choice == NOBODY else chances[choice])
        ranking = Ranking(
            authors, modalities, orders[row], found.scores[row], found.cosines[row], votes, chances
        )
        reason = found.cautions.get(row)
        results.append(
            Attribution(
                document, verdict, names[choice], probability, int(words[row]), ranking, reason
            )
        )
    return results
