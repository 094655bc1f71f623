"""How alike each pair of whole texts is.

Two books by one author share no names and no subject, so this evidence is all Delta and its kin.
It is relative to the collection and needs no knowledge of the language.
"""

import numpy as np

from aatui.engine.arrays import Floats
from aatui.engine.clustering.evidence import (
    FRAMES,
    LETTER_RUNS,
    MARKS,
    TOKEN_PAIRS,
    TOKENS,
    Evidence,
)
from aatui.engine.clustering.likeness import cosines, squared_distances, standardised, z_scores
from aatui.engine.job import Job
from aatui.engine.modalities.counting import count
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language

# For each family, how many of its commonest n-grams each Delta is taken over.
_DELTAS = {
    TOKENS: (100, 400, 1500, 5000),
    TOKEN_PAIRS: (300, 2500),
    LETTER_RUNS: (3000,),
    FRAMES: (600,),
    MARKS: (40,),
}
# The longest text that the network has been taught on.
_LONG = 30_000


def gather_files(analysis: Analysis, language: Language, job: Job) -> Evidence:
    size = len(analysis)
    deltas, others = [], []
    for family, tops in _DELTAS.items():
        counts = count(family, analysis, language, job)
        matrix = counts.matrix(counts.vocabulary(tops[-1], min_rows=2)).toarray()
        matrix = matrix[:, np.argsort(-matrix.sum(0), kind="stable")]
        totals = np.maximum(counts.totals(), 1)
        rates = np.sqrt(matrix / totals[:, None], dtype=np.float32)
        scores, spread = z_scores(rates), (matrix > 0).mean(0, dtype=np.float32)
        # The last is culled: n-grams that few texts have belong to a subject.
        for part in (*(scores[:, :top] for top in tops), scores * spread):
            deltas.append(cosines(part @ part.T))
        subject = rates * np.log((1 + 1 / size) / spread)
        others += [4 * np.sqrt(cosines(subject @ subject.T)), _excess(rates[:, : tops[0]], totals)]
    stack = np.array(deltas)
    overall = stack[:-2].mean(0)
    likeness = np.concatenate(
        [
            3 * stack,
            standardised(stack),
            others,
            standardised(np.array(others)),
            *(_neighbourhood(matrix) for matrix in (overall, stack[2], stack[4])),
        ]
    )
    first, second = np.triu_indices(size)
    likeness = likeness[:, first, second].T * (first != second)[:, None]
    lengths = np.log(np.minimum(analysis.lengths, _LONG))[:, None] - 7.5
    return Evidence(lengths.astype(np.float32), likeness.astype(np.float32))


def _excess(rates: Floats, totals: Floats) -> Floats:
    """The log of the distance between two rows' root rates, less what their lengths explain."""
    noise = np.minimum(0.25 / totals[:, None], (rates**2).mean(0)).sum(1)
    excess = squared_distances(rates) - noise[:, None] - noise
    scaled: Floats = np.arcsinh(excess / 0.01) - 1.5
    return scaled


def _neighbourhood(similarity: Floats) -> Floats:
    """How each of a pair ranks among the other's neighbours, and where trees join the two."""
    from scipy.cluster.hierarchy import cophenet, linkage
    from scipy.spatial.distance import squareform

    ranks = np.log((similarity[:, None] > similarity[..., None]).sum(-1).clip(1))
    distances = np.sqrt(np.maximum(1 - squareform(similarity, checks=False), 0))
    ward, average = (squareform(cophenet(linkage(distances, m))) for m in ("ward", "average"))
    nearer, further = np.minimum(ranks, ranks.T), np.maximum(ranks, ranks.T)
    return np.array([nearer - 1.5, further - 1.5, 3 * np.log(ward + 0.05), 6 * (average - 1)])
