"""Takes the gap between two authors' fused cosines apart, feature by feature and token by token.

The gap is linear in a text's vector, so each feature has an exact share of it. A feature that the
text has is credited to the tokens where it occurs. One that it lacks is credited to all alike.
"""

from collections.abc import Sequence

import numpy as np

from aatui.engine.arrays import Floats, Ints
from aatui.engine.attribution.ensemble.method import Ensemble
from aatui.engine.attribution.ensemble.space import Space
from aatui.engine.attribution.ensemble.usage import Usage
from aatui.engine.attribution.evidence import Evidence, Feature, Window
from aatui.engine.attribution.method import Texts
from aatui.engine.attribution.verdicts import verdicts
from aatui.engine.corpus.document import Document
from aatui.engine.job import Job
from aatui.engine.modalities.occurrences import feature_names, token_ranges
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
    sides: dict[int, Usage],
    authors: tuple[str, ...],
    job: Job,
) -> Evidence:
    """`sides` holds the known texts of the author and then of the rival, by label."""
    author, rival = sides
    profiles, language = method.exact_profiles, method.reader.language
    passages, _ = method.reader.passages(text)
    vectors, usage = method.reader.vectors(text), Usage(passages, language)
    token_weights, modalities, features = np.zeros(len(text.types)), {}, []
    for index, space in enumerate(method.reader.spaces):
        job.check()
        offset = profiles.offsets(index, vectors[index])[0].astype(np.float64)
        gap = profiles.directions[index][author] - profiles.directions[index][rival]
        weights = profiles.shares[index] * offset * gap / max(np.linalg.norm(offset), 1e-9)
        modalities[space.modality] = float(weights.sum())
        token_weights += _by_token(space, passages, language, weights, job)
        features += _heaviest(space, weights, offset, [usage, *sides.values()], job)
    spans = text.spans(0, document.text)
    return Evidence(
        document,
        authors[author],
        authors[rival],
        sum(modalities.values()),
        modalities,
        tuple(sorted(features, key=lambda feature: -abs(feature.weight))),
        *spans,
        token_weights,
        _windows(method, document, text, spans, authors, (author, rival), job),
    )


def _by_token(
    space: Space, passages: Analysis, language: Language, weights: Floats, job: Job
) -> Floats:
    family = MODALITIES[space.modality]
    columns, starts, stops = token_ranges(family, passages, language, space.vocabulary, job)
    counts = np.bincount(columns, minlength=len(weights))
    each = weights[columns] / counts[columns] / (stops - starts)
    size = len(passages.types)
    steps = np.bincount(starts, each, size + 1) - np.bincount(stops, each, size + 1)
    by_token: Floats = np.cumsum(steps)[:-1] + weights[counts == 0].sum() / size
    return by_token


def _heaviest(
    space: Space, weights: Floats, offset: Floats, usages: Sequence[Usage], job: Job
) -> list[Feature]:
    """`usages` are those of the text, the author and the rival.

    The regression weights some features only to cancel the noise in others. Their rates would
    seem to contradict their weights, so they count in the sums but are not listed.
    """
    rates = np.stack([usage.rates(space, job) for usage in usages])
    listed = np.where(weights * offset * (rates[1] - rates[2]) > 0, weights, 0)
    order = np.argsort(-listed, kind="stable")
    first, last = order[:_FEATURES_PER_SIDE], order[-_FEATURES_PER_SIDE:]
    columns = np.union1d(first[listed[first] > 0], last[listed[last] < 0])
    keys, rates = space.vocabulary.keys[columns], rates[:, columns]
    names: dict[int, str] = {}
    sources = (rates > 0).argmax(axis=0)
    for source, usage in enumerate(usages):
        own = keys[sources == source]
        found = feature_names(MODALITIES[space.modality], usage.rows, usage.language, own)
        names.update(zip(own.tolist(), found, strict=True))
    rows = zip(keys.tolist(), weights[columns].tolist(), *rates.tolist(), strict=True)
    return [Feature(space.modality, key, names[key], *figures) for key, *figures in rows]


def _windows(
    method: Ensemble,
    document: Document,
    text: Analysis,
    spans: tuple[Ints, Ints],
    authors: tuple[str, ...],
    sides: tuple[int, int],
    job: Job,
) -> tuple[Window, ...]:
    pieces: Ints = np.minimum(text.lengths // _WINDOW_TOKENS, _WINDOWS[1])
    if pieces[0] < _WINDOWS[0]:
        return ()
    rows, _ = chunks(text, pieces)
    found = method.score(Texts((), rows), job)
    names = tuple(space.modality for space in method.reader.spaces)
    results = verdicts([document] * len(rows), rows.word_counts(), found, authors, names)
    gaps = (found.scores[:, sides[0]] - found.scores[:, sides[1]]).tolist()
    starts, stops = spans[0][rows.bounds[:-1]].tolist(), spans[1][rows.bounds[1:] - 1].tolist()
    return tuple(
        Window(start, stop, gap, result.verdict, result.author, result.probability)
        for start, stop, gap, result in zip(starts, stops, gaps, results, strict=True)
    )
