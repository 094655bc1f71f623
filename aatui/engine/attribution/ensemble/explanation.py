"""Takes the gap between two authors' fused cosines apart, feature by feature and token by token.

The gap is linear in a text's vector, so each feature has an exact share of it. A feature that the
text has is credited to the tokens where it occurs. One that it lacks is credited to all alike.
"""

from collections.abc import Sequence

import numpy as np

from aatui.engine.arrays import Floats, Ints, KeyIndex, offsets
from aatui.engine.attribution.ensemble.method import Ensemble
from aatui.engine.attribution.ensemble.space import Space
from aatui.engine.attribution.evidence import Evidence, Feature, Window
from aatui.engine.attribution.method import Texts
from aatui.engine.attribution.result import Attribution
from aatui.engine.attribution.verdicts import verdicts
from aatui.engine.corpus.document import Document
from aatui.engine.job import Job
from aatui.engine.modalities.counting import count_dense
from aatui.engine.modalities.occurrences import feature_names, locate
from aatui.engine.modalities.table import MODALITIES
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.chunks import chunks
from aatui.engine.text.language import Language

_FEATURES_PER_SIDE = 10
_WINDOW_TOKENS = 600
_WINDOWS = (3, 100)


def explain(
    method: Ensemble,
    document: Document,
    text: Analysis,
    sides: dict[int, Analysis],
    authors: tuple[str, ...],
    job: Job,
) -> Evidence:
    """`sides` holds the known texts of the author and then of the rival, by label."""
    author, rival = sides
    profiles, language = method.exact_profiles, method.reader.language
    passages, _ = method.reader.passages(text)
    vectors = method.reader.vectors(text)
    token_weights, modalities, features = np.zeros(len(text.types)), {}, []
    for index, space in enumerate(method.reader.spaces):
        job.check()
        offset = profiles.offsets(index, vectors[index])[0].astype(np.float64)
        gap = profiles.directions[index][author] - profiles.directions[index][rival]
        weights = profiles.shares[index] * offset * gap / max(np.linalg.norm(offset), 1e-9)
        modalities[space.modality] = float(weights.sum())
        token_weights += _by_token(space, passages, language, weights)
        features += _heaviest(space, weights, [passages, *sides.values()], language, job)
    starts, stops = text.spans(0, document.text)
    windows = [
        Window(
            int(starts[first]),
            int(stops[stop - 1]),
            gap,
            result.verdict,
            result.author,
            result.probability,
        )
        for first, stop, gap, result in _windows(method, document, text, authors, author, rival)
    ]
    return Evidence(
        document,
        authors[author],
        authors[rival],
        sum(modalities.values()),
        modalities,
        tuple(sorted(features, key=lambda feature: -abs(feature.weight))),
        starts,
        stops,
        token_weights,
        tuple(windows),
    )


def _by_token(space: Space, passages: Analysis, language: Language, weights: Floats) -> Floats:
    family, blocks = MODALITIES[space.modality], passages.blocks
    found = [locate(family, block, language, space.vocabulary) for block in blocks]
    origins = offsets(np.array([len(block.types) for block in blocks]))
    starts, stops = np.hstack([np.add(f.tokens(), o) for f, o in zip(found, origins, strict=False)])
    columns = np.concatenate([occurrences.columns for occurrences in found])
    counts = np.bincount(columns, minlength=len(weights))
    each = weights[columns] / counts[columns] / (stops - starts)
    size = len(passages.types)
    steps = np.bincount(starts, each, size + 1) - np.bincount(stops, each, size + 1)
    by_token: Floats = np.cumsum(steps)[:-1] + weights[counts == 0].sum() / size
    return by_token


def _heaviest(
    space: Space, weights: Floats, sources: Sequence[Analysis], language: Language, job: Job
) -> list[Feature]:
    """`sources` are the text, the author's texts and the rival's."""
    order = np.argsort(-weights, kind="stable")
    first, last = order[:_FEATURES_PER_SIDE], order[-_FEATURES_PER_SIDE:]
    columns = np.union1d(first[weights[first] > 0], last[weights[last] < 0])
    family, index = MODALITIES[space.modality], KeyIndex(space.vocabulary.keys[columns])
    names, rates = [""] * len(index), []
    for source in sources:
        parts = job.map(lambda rows: count_dense(family, rows, language, index), source.blocks)
        counts = np.vstack(list(parts)).sum(axis=0)
        rates.append((1000 * counts / max(source.word_counts().sum(), 1)).tolist())
        unnamed = [place for place, name in enumerate(names) if not name and counts[place]]
        found = feature_names(family, source, language, index.keys[unnamed])
        for place, name in zip(unnamed, found, strict=True):
            names[place] = name
    rows = zip(index.keys.tolist(), names, weights[columns].tolist(), *rates, strict=True)
    # A feature that none of the three has cannot be shown, and says little.
    return [Feature(space.modality, *row) for row in rows if row[1]]


def _windows(
    method: Ensemble,
    document: Document,
    text: Analysis,
    authors: tuple[str, ...],
    author: int,
    rival: int,
) -> list[tuple[int, int, float, Attribution]]:
    pieces: Ints = np.minimum(text.lengths // _WINDOW_TOKENS, _WINDOWS[1])
    if pieces[0] < _WINDOWS[0]:
        return []
    rows, _ = chunks(text, pieces)
    found = method.score(Texts((), rows), Job())
    names = tuple(space.modality for space in method.reader.spaces)
    results = verdicts([document] * len(rows), rows.word_counts(), found, authors, names)
    gaps = (found.scores[:, author] - found.scores[:, rival]).tolist()
    return list(zip(rows.bounds[:-1], rows.bounds[1:], gaps, results, strict=True))
