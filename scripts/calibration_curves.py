"""Fitting the ensemble's calibration curves to scored problems."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from problems import DRAWN, Problem
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

from aatui.engine.arrays import Floats, Ints
from aatui.engine.attribution.ensemble.calibration import Caution
from aatui.engine.attribution.ensemble.circumstances import Circumstances
from aatui.engine.attribution.ensemble.priors import STRANGER_PRIOR, Priors
from aatui.engine.attribution.known import has_words
from aatui.engine.attribution.method import NOBODY
from aatui.engine.attribution.model import train
from aatui.engine.text.analysis import analyse

PENALTY = 3e-4
TEXTS_PER_PROBLEM = 80
REAL_WEIGHT = 2


@dataclass(frozen=True)
class Scored:
    suite: str
    drawn: bool
    closed: bool
    truth: Ints
    case: Circumstances
    caution: Caution

    def weights(self) -> Floats:
        """Strangers get their prior share. Real problems count alike, and above drawn ones."""
        stranger = self.truth == NOBODY
        share = np.clip(stranger.mean(), 0.15, 0.7)
        weights = np.where(stranger, STRANGER_PRIOR / share, (1 - STRANGER_PRIOR) / (1 - share))
        each = TEXTS_PER_PROBLEM / len(weights)
        return weights * (min(each, 1) if self.drawn else REAL_WEIGHT * each)


def score(problem: Problem) -> Scored:
    model = train(problem.known)
    method, questioned = model.method, list(filter(has_words, problem.questioned))
    rows = analyse([document.text for document in questioned])
    cosines = np.vstack([method.profiles.cosines(method.reader.vectors(b)) for b in rows.blocks])
    scores = method.profiles.fuse(cosines)
    truth = np.array([model.authors.index(d.author) if d.author else NOBODY for d in questioned])
    _, tokens = method.judge.lengths(rows)
    case = method.judge.circumstances(cosines, scores, tokens, np.arange(len(model.authors)))
    drawn = problem.name == DRAWN
    return Scored(problem.suite, drawn, problem.closed, truth, case, method.judge.caution)


def fit_curves(problems: list[Scored], weights: dict[str, float]) -> Priors:
    cases = [problem.case for problem in problems]
    facts, others = table([c.facts for c in cases]), table([c.signs for c in cases])
    truth = np.concatenate([p.truth for p in problems])
    importance = np.concatenate([p.weights() for p in problems])
    widest = max(case.scores.shape[1] for case in cases)
    scores = np.vstack([padded(case.scores, widest) for case in cases])
    own = truth != NOBODY
    design = matrix(facts)
    sharpness = fit_sharpness(design[own], scores[own], truth[own], importance[own])
    # A problem without strangers says nothing of where the bar lies.
    mixed = np.concatenate([np.full(len(p.truth), not p.closed) for p in problems])
    parts = design, matrix(others), others["score"], own, importance
    slope, bar, rest = fit_bar(*(part[mixed] for part in parts))
    curves = {
        "sharpness": named(sharpness, facts),
        "slope": named(slope, facts),
        "bar": named(bar, facts),
        "signs": named(rest, others),
    }
    limits = {k: (round(v.min(), 4), round(v.max(), 4)) for k, v in (facts | others).items()}
    return Priors(weights, limits, curves)


def padded(scores: Floats, width: int) -> Floats:
    return np.pad(scores, ((0, 0), (0, width - scores.shape[1])), constant_values=-9)


def named(terms: Floats, columns: dict[str, Floats]) -> dict[str, float]:
    return dict(zip(["constant", *columns], terms.round(4).tolist(), strict=True))


def table(parts: list[dict[str, Floats]]) -> dict[str, Floats]:
    return {name: np.concatenate([part[name] for part in parts], dtype=float) for name in parts[0]}


def matrix(columns: dict[str, Floats]) -> Floats:
    return np.insert(np.column_stack(list(columns.values())), 0, 1, axis=1)


def solve(loss: Callable[[Floats], tuple[float, Floats]], start: Floats) -> Floats:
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
