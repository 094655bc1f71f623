"""Learning how much each modality should count, from questioned texts with known answers."""

import numpy as np
from problems import Problem
from scipy.optimize import minimize, minimize_scalar
from scipy.special import logsumexp

from aatui.engine.arrays import Floats
from aatui.engine.attribution.ensemble.learning import learn
from aatui.engine.attribution.ensemble.ridge import Ridge
from aatui.engine.attribution.known import prepare, roster
from aatui.engine.job import Job
from aatui.engine.modalities.table import MODALITIES
from aatui.engine.text.analyser import Analyser
from aatui.engine.text.analysis import analyse

# Neighbouring modalities can stand in for each other, so the weights are pulled towards even.
PENALTY = 0.003
ITERATIONS = 6
MOST_TEXTS = 80


class Lesson:
    """A problem that has been counted once, and can be solved again under any weights."""

    def __init__(self, problem: Problem) -> None:
        cast = roster(problem.known)
        known = prepare(cast, (), Analyser(), Job())
        even = dict.fromkeys(MODALITIES, 1.0)
        learning = learn(known.analysis, known.labels, known.language, even, Job())
        questioned = [document for document in problem.questioned if document.author][:MOST_TEXTS]
        rows = analyse([document.text for document in questioned])
        self.ridge, self.vectors = learning.ridge, learning.reader.vectors(rows)
        self.products = [pools @ pools.T for pools in self.ridge.pools]
        self.truth = np.array([cast.authors.index(document.author) for document in questioned])
        self.sharpness = (rows.lengths[:, None] / 1000) ** 0.2

    def logits(self, weights: Floats) -> Floats:
        ridge = Ridge(self.ridge.labels, self.ridge.tokens)
        for parts in zip(self.ridge.pools, weights, self.products, strict=True):
            ridge.add(*parts)
        (profiles,) = ridge.fit([np.ones(len(ridge.labels), bool)], Job())
        return profiles.fuse(profiles.cosines(self.vectors)) * self.sharpness


def suite_loss(lessons: list[Lesson], weights: Floats) -> float:
    """The mean log loss, at the sharpness that suits these lessons best."""
    solved = [(lesson.logits(weights), lesson.truth) for lesson in lessons]

    def loss(sharpness: float) -> float:
        return np.concatenate(
            [
                logsumexp(sharpness * logits, axis=1) - sharpness * logits[range(len(truth)), truth]
                for logits, truth in solved
            ]
        ).mean()

    return minimize_scalar(loss, bounds=(1, 300), options={"xatol": 0.01}).fun


def fit_weights(suites: list[list[Problem]]) -> dict[str, float]:
    """A suite counts by its number of texts."""
    lessons = [[Lesson(problem) for problem in suite] for suite in suites]
    sizes = [sum(len(lesson.truth) for lesson in suite) for suite in lessons]

    def loss(logs: Floats) -> float:
        losses = list(Job().map(lambda suite: suite_loss(suite, np.exp(logs)), lessons))
        return np.average(losses, weights=sizes) + PENALTY * logs @ logs

    options = {"maxiter": ITERATIONS, "eps": 0.02}
    weights = np.exp(
        minimize(loss, np.zeros(len(MODALITIES)), method="L-BFGS-B", options=options).x
    )
    return dict(zip(MODALITIES, (weights / weights.sum()).round(3).tolist(), strict=True))
