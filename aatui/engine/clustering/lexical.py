"""K-means on the six lexical-syntactic feature families."""

from scipy import sparse

from aatui.engine.arrays import Ints, Sparse, offsets, sizes_of
from aatui.engine.clustering.kmeans import group_by_kmeans
from aatui.engine.clustering.method import Features, Grouping, Rows
from aatui.engine.job import Job
from aatui.engine.modalities.counting import Counts, count
from aatui.engine.modalities.lexical import FAMILIES
from aatui.engine.modalities.occurrences import feature_names
from aatui.engine.text.analysis import Analysis


def group(rows: Rows, authors: int | None, job: Job) -> Grouping:
    vocabularies, matrices = [], []
    for family in FAMILIES:
        counts = count(family, rows.analysis, rows.language, job)
        # A feature of one row alone says nothing about which rows belong together.
        vocabularies.append(counts.vocabulary(family.top, min_rows=2))
        matrices.append(counts.matrix(vocabularies[-1]))
    firsts = offsets(sizes_of(vocabularies))

    def name(columns: Ints) -> list[tuple[str, str]]:
        names: dict[int, tuple[str, str]] = {}
        for family, vocabulary, first in zip(FAMILIES, vocabularies, firsts[:-1], strict=True):
            own = columns[(columns >= first) & (columns < first + len(vocabulary))]
            keys = vocabulary.keys[own - first]
            found = feature_names(family, rows.analysis, rows.language, keys)
            names |= {column: (family.name, n) for column, n in zip(own, found, strict=True)}
        return [names[column] for column in columns]

    def recount(analysis: Analysis) -> Sparse:
        counted = (count(family, analysis, rows.language, job) for family in FAMILIES)
        return sparse.hstack(list(map(Counts.matrix, counted, vocabularies)), "csr")

    features = Features(sparse.hstack(matrices, "csr"), name)
    return group_by_kmeans(features, rows.analysis, recount, authors, job)
