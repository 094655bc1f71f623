"""K-means on the words that SUBDUE finds in the document itself."""

import numpy as np

from aatui.engine.arrays import Ints, Sparse, hash_strings
from aatui.engine.clustering.kmeans import MOST_AUTHORS, group_by_kmeans
from aatui.engine.clustering.method import Features, Grouping, Rows
from aatui.engine.graph.mining import mine
from aatui.engine.graph.paragraphs import GraphBuilder
from aatui.engine.graph.stems import count_stems, stem_index, stems
from aatui.engine.job import Job
from aatui.engine.text.analysis import Analysis

_WORDS = 30 * MOST_AUTHORS


def group(rows: Rows, authors: int | None, job: Job) -> Grouping:
    analysis, language = rows.analysis, rows.language
    # Outside English the stop words are the commonest words, which in one document are all that
    # recur.
    builder = GraphBuilder(
        analysis, language, stems(analysis.lexicon, language, job), not language.english, job
    )
    words, _ = mine(builder.build(analysis.bounds[:-1], analysis.bounds[1:]), _WORDS, job)
    _, by_column = np.unique(hash_strings(words), return_index=True)

    def name(columns: Ints) -> list[tuple[str, str]]:
        return [("stems", words[index]) for index in by_column[columns]]

    def count(source: Analysis) -> Sparse:
        return count_stems(source, language, job).matrix(stem_index(words))

    return group_by_kmeans(Features(count(analysis), name), analysis, count, authors, job)
