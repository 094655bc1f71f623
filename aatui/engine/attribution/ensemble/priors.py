"""The shipped modality weights and calibration curves."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from aatui.engine.arrays import Floats

PRIORS = Path(__file__).with_name("priors.json")
# The chance, before reading a text, that no candidate wrote it.
STRANGER_PRIOR = 1 / 3
# For a modality that is in the table but has not been through the training script yet.
_UNTRAINED_WEIGHT = 0.05


@dataclass(frozen=True)
class Priors:
    weights: dict[str, float]  # by modality
    limits: dict[str, tuple[float, float]]  # the range that each fact had in training
    curves: dict[str, dict[str, float]]  # linear functions of the facts

    def weight(self, modality: str) -> float:
        return self.weights.get(modality, _UNTRAINED_WEIGHT)

    def curve(self, name: str, facts: Mapping[str, Floats]) -> Floats:
        """Facts are held to their trained range, as a straight line is not safe beyond it."""
        terms = self.curves[name]
        total = np.full(len(next(iter(facts.values()))), terms["constant"])
        for fact, values in facts.items():
            if fact in terms:
                total += terms[fact] * np.clip(values, *self.limits[fact])
        return total


@cache
def shipped_priors() -> Priors:
    return Priors(**json.loads(PRIORS.read_text(encoding="utf-8")))
