"""The default method: cuts the average-linkage tree of centred character n-gram cosines."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from aatui.engine.arrays import unit_rows
from aatui.engine.clustering.method import Grouping, Rows
from aatui.engine.job import Job
from aatui.engine.modalities.characters import characters
from aatui.engine.modalities.counting import count
from aatui.engine.modalities.streams import Family


def group(rows: Rows, authors: int | None, job: Job) -> Grouping:
    counts = count(Family("characters", characters, (3,)), rows.analysis, rows.language, job)
    vectors = unit_rows(np.sqrt(counts.matrix(counts.vocabulary(1000)).toarray()))
    vectors = unit_rows(vectors - vectors.mean(0))
    if len(vectors) == 1:
        return Grouping(np.zeros(1, int), lambda: vectors)
    return Grouping(fcluster(linkage(vectors, "ward"), authors or 2, "maxclust"), lambda: vectors)
