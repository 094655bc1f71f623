"""Support vector machines with a polynomial kernel, each class against the rest."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from aatui.engine.arrays import Bools, Floats, Ints
from aatui.engine.job import Job
from aatui.engine.waiting import wait_for

DEGREE = 2
COST = 10.0
_BATCH = 256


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
            fit = wait_for(_fitter, job)
            machines = job.map(lambda label: fit(kernel, labels == label), range(classes))
            for label, machine in enumerate(machines):
                stage.advance()
                coefficients[machine.support_, label] = machine.dual_coef_[0]
                intercepts[label] = machine.intercept_[0]
        used = coefficients.any(axis=1)
        return cls(vectors[used], coefficients[used], intercepts)

    def decide(self, vectors: Floats, job: Job) -> Floats:
        """Text × class: the decision values, which are positive on the class's side."""
        values = _kernel(vectors, self.support, job) @ self.coefficients + self.intercepts
        return values.astype(np.float32)


def _fitter() -> Callable[[Floats, Bools], Any]:
    from sklearn import config_context
    from sklearn.svm import SVC

    def fit(kernel: Floats, members: Bools) -> Any:
        with config_context(assume_finite=True):  # or the kernel is scanned for every class
            return SVC(C=COST, kernel="precomputed", class_weight="balanced").fit(kernel, members)

    return fit


def _kernel(left: Floats, right: Floats, job: Job) -> Floats:
    """(x·y + 1)². Double precision keeps a text's figures the same in any batch."""
    kernel, columns = np.empty((len(left), len(right))), right.astype(np.float64).T

    def fill(start: int) -> None:
        # Of a symmetric kernel, only half is worked out.
        rows, first = slice(start, start + _BATCH), start if left is right else 0
        part = (left[rows].astype(np.float64) @ columns[:, first:] + 1) ** DEGREE
        kernel[rows, first:] = part
        if left is right:
            kernel[first:, rows] = part.T

    job.collect(fill, range(0, len(left), _BATCH), None)
    return kernel
