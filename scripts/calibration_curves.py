"""Fitting the ensemble's calibration curves to scored problems."""

from dataclasses import dataclass

import numpy as np
from problems import Problem
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

from aatui.engine.arrays import Floats, Ints
from aatui.engine.attribution.ensemble.circumstances import circumstances, signs
from aatui.engine.attribution.ensemble.judge import Judge, Measures
from aatui.engine.attribution.ensemble.priors import STRANGER_PRIOR, Priors
from aatui.engine.attribution.known import has_words
from aatui.engine.attribution.method import NOBODY
from aatui.engine.attribution.model import train
from aatui.engine.text.analysis import analyse

PENALTY = 3e-4
TEXTS_PER_PROBLEM = 80


@dataclass(frozen=True)
class Scored:
    suite: str
    name: str
    closed: bool
    judge: Judge
    truth: Ints
    cosines: Floats
    scores: Floats
    measures: Measures

    def facts(self) -> dict[str, Floats]:
        return circumstances(self.judge.known_tokens, self.judge.record, self.measures.tokens)

    def signs(self) -> dict[str, Floats]:
        return signs(self.cosines, self.scores, self.judge.known_tokens)

    def weights(self) -> Floats:
        """Strangers get their prior share, and a problem with many texts does not dominate."""
        stranger = self.truth == NOBODY
        share = np.clip(stranger.mean(), 0.15, 0.7)
        weights = np.where(stranger, STRANGER_PRIOR / share, (1 - STRANGER_PRIOR) / (1 - share))
        return weights * min(TEXTS_PER_PROBLEM / len(weights), 1)


def score(problem: Problem) -> Scored:
    model = train(problem.known)
    method, questioned = model.method, list(filter(has_words, problem.questioned))
    rows = analyse([document.text for document in questioned])
    cosines = np.vstack([method.profiles.cosines(method.reader.vectors(b)) for b in rows.blocks])
    scores = method.profiles.fuse(cosines)
    truth = np.array([model.authors.index(d.author) if d.author else NOBODY for d in questioned])
    measures = method.judge.measure(rows, scores.argmax(axis=1))
    label = problem.suite, problem.name, problem.closed
    return Scored(*label, method.judge, truth, cosines, scores, measures)


def fit_curves(problems: list[Scored], weights: dict[str, float]) -> Priors:
    facts, others = table([p.facts() for p in problems]), table([p.signs() for p in problems])
    truth = np.concatenate([p.truth for p in problems])
    importance = np.concatenate([p.weights() for p in problems])
    widest = max(p.scores.shape[1] for p in problems)
    padding = [((0, 0), (0, widest - p.scores.shape[1])) for p in problems]
    scores = np.vstack(
        [
            np.pad(p.scores, pad, constant_values=-9)
            for p, pad in zip(problems, padding, strict=True)
        ]
    )
    own = truth != NOBODY
    design = matrix(facts)
    sharpness = fit_sharpness(design[own], scores[own], truth[own], importance[own])
    # A problem without strangers says nothing of where the bar lies.
    mixed = np.concatenate([np.full(len(p.truth), not p.closed) for p in problems])
    parts = design, matrix(others), others["score"], own, importance
    slope, bar, rest = fit_bar(*(part[mixed] for part in parts))
    curves = {"sharpness": sharpness, "slope": slope, "bar": bar, "signs": rest}
    return Priors(
        weights,
        {k: (round(v.min(), 4), round(v.max(), 4)) for k, v in (facts | others).items()},
        {
            name: dict(
                zip(
                    ["constant", *(others if name == "signs" else facts)],
                    terms.round(4).tolist(),
                    strict=True,
                )
            )
            for name, terms in curves.items()
        },
    )


def table(parts: list[dict[str, Floats]]) -> dict[str, Floats]:
    return {name: np.concatenate([part[name] for part in parts], dtype=float) for name in parts[0]}


def matrix(columns: dict[str, Floats]) -> Floats:
    return np.insert(np.column_stack(list(columns.values())), 0, 1, axis=1)


def solve(loss, start: Floats) -> Floats:
    def penalised(terms: Floats) -> tuple[float, Floats]:
        value, gradient = loss(terms)
        moved = terms - start
        return value + PENALTY * moved @ moved, gradient + 2 * PENALTY * moved

    return minimize(penalised, start, jac=True, method="L-BFGS-B", options={"maxiter": 300}).x


def fit_sharpness(facts: Floats, scores: Floats, truth: Ints, weights: Floats) -> Floats:
    own, weights = scores[np.arange(len(truth)), truth], weights / weights.sum()

    def loss(terms: Floats) -> tuple[float, Floats]:
        sharpness = np.exp(facts @ terms)
        logits = scores * sharpness[:, None]
        total = logsumexp(logits, axis=1)
        expected = (np.exp(logits - total[:, None]) * scores).sum(axis=1)
        slopes = weights * sharpness * (expected - own)
        return weights @ (total - own * sharpness), facts.T @ slopes

    return solve(loss, 3.5 * np.eye(facts.shape[1])[0])


def fit_bar(facts: Floats, others: Floats, best: Floats, own: Ints, weights: Floats) -> list:
    cuts, weights = [facts.shape[1], 2 * facts.shape[1]], weights / weights.sum()

    def loss(terms: Floats) -> tuple[float, Floats]:
        slope_terms, bar_terms, rest = np.split(terms, cuts)
        rise, bar = np.exp(facts @ slope_terms) * best, np.exp(facts @ bar_terms)
        log_odds = rise - bar + others @ rest
        errors = weights * (expit(log_odds) - own)
        gradient = [facts.T @ (errors * rise), -facts.T @ (errors * bar), others.T @ errors]
        return weights @ (np.logaddexp(0, log_odds) - own * log_odds), np.concatenate(gradient)

    return np.split(solve(loss, np.zeros(cuts[1] + others.shape[1])), cuts)
