"""Takes the gap between two authors' fused cosines apart, feature by feature and token by token.

The gap is linear in a text's vector, so each feature has an exact share of it. A feature that the
text has is credited to the tokens where it occurs. One that it lacks is credited to all alike.
"""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from aatui.engine.arrays import Floats, Ints
from aatui.engine.attribution.ensemble.method import Ensemble
from aatui.engine.attribution.ensemble.space import Space
from aatui.engine.attribution.ensemble.usage import Usage, per_thousand_words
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
    authors: tuple[str, ...],
    chosen: tuple[int | None, int | None],
    usage: Callable[[int], Usage],
    job: Job,
) -> Evidence:
    """`chosen` are the labels of the author and the rival. None is for the nearest."""
    reader, profiles = method.reader, method.exact_profiles
    passages, owners = reader.passages(text)
    vectors = list(job.map(lambda space: reader.means(space, passages, owners), reader.spaces))
    scores = profiles.fuse(profiles.cosines(vectors))[0, : len(authors)]
    nearest = (
        label for label in np.argsort(-scores, kind="stable").tolist() if label not in chosen
    )
    author, rival = (next(nearest) if label is None else label for label in chosen)
    sides = usage(author), usage(rival)

    def take_apart(index: int) -> tuple[float, Floats, list[Feature]]:
        space = reader.spaces[index]
        offset = profiles.offsets(index, vectors[index])[0].astype(np.float64)
        gap = profiles.directions[index][author] - profiles.directions[index][rival]
        weights = profiles.shares[index] * offset * gap / max(np.linalg.norm(offset), 1e-9)
        family = MODALITIES[space.modality]
        found = token_ranges(family, passages, reader.language, space.vocabulary, job)
        counts = np.bincount(found[0], minlength=len(weights))
        rates = [per_thousand_words(counts, passages), *(side.rates(space, job) for side in sides)]
        texts = [passages, *(side.rows for side in sides)]
        features = _heaviest(space, weights, offset, np.stack(rates), texts, reader.language)
        return float(weights.sum()), _by_token(found, counts, weights, len(text.types)), features

    shares, by_token, features = zip(*job.map(take_apart, range(len(vectors))), strict=True)
    spans = text.spans(0, document.text)
    return Evidence(
        document,
        authors[author],
        authors[rival],
        sum(shares),
        dict(zip(method.modalities, shares, strict=True)),
        tuple(sorted(chain(*features), key=lambda feature: -abs(feature.weight))),
        *spans,
        np.sum(by_token, axis=0),
        _windows(method, document, text, spans, authors, (author, rival), job),
    )


def _by_token(found: Ints, counts: Ints, weights: Floats, tokens: int) -> Floats:
    columns, starts, stops = found
    each = (weights / np.maximum(counts, 1)).take(columns) / (stops - starts)
    steps = np.bincount(starts, each, tokens + 1) - np.bincount(stops, each, tokens + 1)
    by_token: Floats = np.cumsum(steps)[:-1] + weights[counts == 0].sum() / tokens
    return by_token


def _heaviest(
    space: Space,
    weights: Floats,
    offset: Floats,
    rates: Floats,
    texts: Sequence[Analysis],
    language: Language,
) -> list[Feature]:
    """`rates` and `texts` are those of the questioned text, the author and the rival.

    The regression weights some features only to cancel the noise in others. Their rates would
    seem to contradict their weights, so they count in the sums but are not listed.
    """
    listed = np.where(weights * offset * (rates[1] - rates[2]) > 0, weights, 0)
    order = np.argsort(-listed, kind="stable")
    first, last = order[:_FEATURES_PER_SIDE], order[-_FEATURES_PER_SIDE:]
    columns = np.union1d(first[listed[first] > 0], last[listed[last] < 0])
    keys, rates = space.vocabulary.keys[columns], rates[:, columns]
    names: dict[int, str] = {}
    sources = (rates > 0).argmax(axis=0)
    for source, text in enumerate(texts):
        own = keys[sources == source]
        found = feature_names(MODALITIES[space.modality], text, language, own)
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
    results = verdicts(
        [document] * len(rows), rows.word_counts(), found, authors, method.modalities
    )
    gaps = (found.scores[:, sides[0]] - found.scores[:, sides[1]]).tolist()
    starts, stops = spans[0][rows.bounds[:-1]].tolist(), spans[1][rows.bounds[1:] - 1].tolist()
    return tuple(
        Window(start, stop, gap, result.verdict, result.author, result.probability)
        for start, stop, gap, result in zip(starts, stops, gaps, results, strict=True)
    )
