"""The default method: weighs one author against several, and finds who wrote what."""

import numpy as np

from aatui.engine.arrays import Floats
from aatui.engine.clustering.levels import solve
from aatui.engine.clustering.method import Grouping, Rows
from aatui.engine.clustering.similarity import delta_vectors
from aatui.engine.errors import AatuiError
from aatui.engine.job import Job


def group(rows: Rows, authors: int | None, job: Job) -> Grouping:
    # A row of nothing but control characters goes with the row before it.
    filled = rows.analysis.lengths > 0
    units = np.maximum(np.cumsum(filled) - 1, 0)
    if (authors or 1) > filled.sum():
        raise AatuiError(f"Too few paragraphs have any text for {authors} authors.")
    found = solve(rows, list(np.flatnonzero(filled)[:, None]), authors, job)

    def vectors() -> Floats:
        return np.hstack([found.vectors()[units], delta_vectors(rows.analysis, rows.language)])

    changes = 1 - found.same(np.roll(units, 1), units) if rows.ordered else None
    return Grouping(
        found.labels[units], vectors, None, found.confidence[units], changes, found.one_author
    )
