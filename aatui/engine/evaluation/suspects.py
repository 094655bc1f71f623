"""Known texts that look mislabelled."""

from collections.abc import Sequence
from statistics import median

from aatui.engine.evaluation.result import Case, Suspect

_LEAST_CHANCE = 0.8


def find_suspects(cases: Sequence[Case]) -> list[Suspect]:
    """Texts that another author wins by more than a true author usually wins.

    Most misses are near ones, and say only that the method is not perfect.
    """
    usual, missed = [], []
    for case in cases:
        ranking = case.result.ranking
        if ranking is None or case.truth is None or case.truth not in ranking.authors:
            continue
        best, second = ranking.order[:2]
        if ranking.best == case.truth:
            usual.append(float(ranking.scores[best] - ranking.scores[second]))
        elif ranking.chances is None or ranking.chances[best] >= _LEAST_CHANCE:
            lead = float(ranking.scores[best] - ranking.scores[ranking.authors.index(case.truth)])
            missed.append(Suspect(case.result, case.truth, ranking.best, lead))
    # A method that is wrong more often than right is no judge of labels.
    if 2 * len(usual) <= len(cases):
        return []
    clear = median(usual)
    return sorted((one for one in missed if one.lead > clear), key=lambda one: -one.lead)
