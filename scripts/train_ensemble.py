"""Learn the ensemble's modality weights and calibration curves from benchmark suites.

    python scripts/train_ensemble.py --genre SUITE... --genre SUITE...

Give the suites of each genre after a `--genre` of their own. Each genre is then left out of the
fitting of the curves in turn, and scored, to show how well they carry over.
"""

import argparse
import json
import random
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from calibration_curves import Scored, fit_curves, score
from modality_weights import fit_weights
from problems import Problem, draw, read_suite, thin

from aatui.engine.attribution.ensemble.calibration import author_chances, nameable
from aatui.engine.attribution.ensemble.priors import PRIORS, Priors, shipped_priors
from aatui.engine.attribution.method import NOBODY
from aatui.engine.job import Job
from aatui.engine.text.analysis import analyse
from aatui.engine.text.language import Language

DRAWS_PER_SUITE = 36
THINNED_PER_SUITE = 12
# Larger problems are too slow to solve again for every trial of the weights.
LESSON_CHARACTERS = 1_500_000
LESSONS_PER_SUITE = 16


def is_english(problem: Problem) -> bool:
    return Language.of(analyse([problem.known[0].text])).english


def drawn_problems(genres: list[list[list[Problem]]]) -> list[Problem]:
    """English problems also get a few strangers from other genres."""
    rng, drawn = random.Random(0), []
    for genre in genres:
        others = [p for other in genres if other is not genre for suite in other for p in suite]
        outsiders = [d for p in filter(is_english, others) for d in p.questioned[:20]]
        for suite in genre:
            for problem in rng.choices(suite, k=DRAWS_PER_SUITE):
                drawn.append(draw(problem, outsiders if is_english(problem) else [], rng))
    suites = [suite for genre in genres for suite in genre]
    return drawn + [
        thin(p, rng) for suite in suites for p in rng.choices(suite, k=THINNED_PER_SUITE)
    ]


def save(priors: Priors) -> None:
    PRIORS.write_text(json.dumps(asdict(priors), indent=1) + "\n", encoding="utf-8")
    shipped_priors.cache_clear()


def report(priors: Priors, problems: list[Scored]) -> str:
    rows = []
    for p in problems:
        chances = author_chances(priors, p.case, p.caution, p.case.scores.shape[1], p.closed)
        named = p.closed | nameable(chances)
        answers = np.where(named, chances.argmax(axis=1), NOBODY)
        stated = np.where(named, chances.max(axis=1), 1 - chances.sum(axis=1))
        rows.append([stated, answers == p.truth, named, p.truth == NOBODY])
    stated, right, named, stranger = np.hstack(rows)
    error = np.abs(np.bincount((stated * 10).astype(int), stated - right)).sum() / len(stated)
    line = f"accuracy {right.mean():.3f}, calibration error {error:.3f}"
    return line + (f", strangers named {named[stranger > 0].mean():.3f}" if stranger.any() else "")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--genre", type=Path, nargs="+", action="append", required=True)
    parser.add_argument("--keep-weights", action="store_true", help="fit only the curves")
    arguments = parser.parse_args()
    genres = [[list(read_suite(folder)) for folder in genre] for genre in arguments.genre]
    suites = [suite for genre in genres for suite in genre]
    real, drawn = [problem for suite in suites for problem in suite], drawn_problems(genres)

    if not arguments.keep_weights:
        small = [p for p in real + drawn if sum(len(d.text) for d in p.known) < LESSON_CHARACTERS]
        lessons = [[p for p in small if p.suite == s[0].suite][:LESSONS_PER_SUITE] for s in suites]
        save(replace(shipped_priors(), weights=fit_weights(lessons)))
    weights = shipped_priors().weights
    print("weights", weights)

    scored = list(Job().map(score, real + drawn))
    save(fit_curves(scored, weights))
    for genre in genres if len(genres) > 1 else []:
        names = [suite[0].suite for suite in genre]
        priors = fit_curves([p for p in scored if p.suite not in names], weights)
        for name in names:
            unseen = [p for p in scored if p.suite == name and not p.drawn]
            print(f"{name}, with its genre left out: {report(priors, unseen)}")


if __name__ == "__main__":
    main()
