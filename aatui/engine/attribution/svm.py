"""Support vector machines with a polynomial kernel, each class against the rest."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from aatui.engine.arrays import Floats, Ints
from aatui.engine.job import Job
from aatui.engine.waiting import wait_for

DEGREE = 2
COST = 10.0
_BATCH = 128


@dataclass(frozen=True, eq=False)
class Svm:
    """scikit-learn fits it. What is kept is arrays, so scoring needs only NumPy."""

    support: Floats  # support vector × feature
    coefficients: Floats  # support vector × class
    intercepts: Floats

    @classmethod
    def fit(cls, vectors: Floats, labels: Ints, job: Job) -> "Svm":
        classes = int(labels.max()) + 1
        coefficients, intercepts = np.zeros((len(labels), classes)), np.zeros(classes)
        with job.stage("fitting the SVM", classes + 1) as stage:
            # Every class shares the one kernel matrix, which libsvm would work out afresh for each.
            kernel = _kernel(vectors, vectors, job)
            for label in range(classes):
                stage.advance()
                machine = wait_for(partial(_machine, kernel, labels == label), job)
                coefficients[machine.support_, label] = machine.dual_coef_[0]
                intercepts[label] = machine.intercept_[0]
        used = coefficients.any(axis=1)
        return cls(vectors[used], coefficients[used], intercepts)

    def decide(self, vectors: Floats, job: Job) -> Floats:
        """Text × class: the decision values, which are positive on the class's side."""
        values = _kernel(vectors, self.support, job) @ self.coefficients + self.intercepts
        return values.astype(np.float32)


def _machine(kernel: Floats, members: Ints) -> Any:
    from sklearn.svm import SVC

    return SVC(C=COST, kernel="precomputed", class_weight="balanced").fit(kernel, members)


def _kernel(left: Floats, right: Floats, job: Job) -> Floats:
    """(x·y + 1)². Double precision keeps a text's figures the same in any batch."""
    kernel, columns = np.empty((len(left), len(right))), right.astype(np.float64).T
    for start in range(0, len(left), _BATCH):
        job.check()
        rows = slice(start, start + _BATCH)
        kernel[rows] = (left[rows].astype(np.float64) @ columns + 1) ** DEGREE
    return kernel
