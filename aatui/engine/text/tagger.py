"""A part-of-speech tagger and a grammatical-relation labeller for English.

Both are linear over a window and keep no history. A token's scores are therefore a sum of table
rows, one for each neighbouring word type, which NumPy can gather for millions of tokens a second.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from aatui.engine.arrays import Bools, Ints, KeyIndex, combined, factorize
from aatui.engine.text.lexicon import Alphabet, Lexicon
from aatui.engine.text.shortlists import Shortlists
from aatui.engine.text.word_features import NEIGHBOUR_FEATURES, word_features

WEIGHTS = Path(__file__).with_name("tagger.npz")
TAG_WINDOW = (0, -2, -1, 1, 2)
RELATION_WINDOW = (0, -1, 1)
TAG_PAIRS = ((-2, -1), (-1, 0), (0, 1), (1, 2), (-3, 3))
_REACH = 3
_BATCH = 4096


class Weights(NamedTuple):
    features: KeyIndex
    tags: Alphabet
    relations: Alphabet


@cache
def weights(path: Path = WEIGHTS) -> Weights:
    with np.load(path, allow_pickle=False) as file:
        return Weights(
            KeyIndex(file["features"]),
            Alphabet(file["tags"].tolist()),
            Alphabet(file["relations"].tolist()),
        )


@cache
def _layer(path: Path, name: str) -> Ints:
    """Window position or context × feature × class. Most jobs never unpack the relations' two."""
    with np.load(path, allow_pickle=False) as file:
        layer: Ints = file[name]
    return layer


def tag(lexicon: Lexicon, types: Ints, starts: Bools, path: Path = WEIGHTS) -> Ints:
    rows = _word_rows(lexicon, types, starts, TAG_WINDOW, path)
    best, doubtful = lexicon.table(_shortlists, path).best(rows[0], rows[1:])
    tables = lexicon.table(_word_tables, path, "tag_words")
    best[doubtful] = _best(tables, [row.take(doubtful) for row in rows])
    return best


def label(lexicon: Lexicon, types: Ints, starts: Bools, tags: Ints, path: Path = WEIGHTS) -> Ints:
    return _best(
        [*lexicon.table(_word_tables, path, "relation_words"), *_layer(path, "relation_contexts")],
        _word_rows(lexicon, types, starts, RELATION_WINDOW, path)
        + contexts(tags, starts, weights(path).tags.names),
    )


def windows(values: Ints, starts: Bools, shifts: Sequence[int], edge: int) -> list[Ints]:
    """For each shift, the value that many tokens away, or `edge` outside the sentence."""
    padded = np.full(len(values) + 2 * _REACH, edge, np.intp)
    padded[_REACH:-_REACH] = values
    openings = np.flatnonzero(starts) + _REACH
    near: list[Ints] = []
    for shift in shifts:
        shifted = np.roll(padded, -shift)
        for step in range(-shift, 0) if shift > 0 else range(-shift):
            shifted[openings + step] = edge
        near.append(shifted[_REACH:-_REACH])
    return near


def contexts(tags: Ints, starts: Bools, names: Sequence[str]) -> list[Ints]:
    """Pairs of nearby tags, and whether verbs come earlier and later in the sentence."""
    size = len(names) + 1
    shifts = range(-_REACH, _REACH + 1)
    near = dict(zip(shifts, windows(tags, starts, shifts, len(names)), strict=True))
    verbs = np.array([name.startswith("V") for name in names]).take(tags)
    before = np.cumsum(verbs) - verbs
    sentence = np.cumsum(starts) - 1
    at_start = np.append(before[starts], verbs.sum())
    earlier = np.minimum(before - at_start[sentence], 2)
    later = at_start[sentence + 1] > before + verbs
    pairs = [near[left] * size + near[right] for left, right in TAG_PAIRS]
    return [*pairs, (earlier * 2 + later) * size + near[0]]


class _Words(NamedTuple):
    """Types that look alike to their neighbours are one kind, and share a row of a table."""

    features: Ints  # feature × type: a row of the weights
    kinds: Ints  # by type
    examples: Ints  # by kind: one of its types


def _words(lexicon: Lexicon, path: Path) -> _Words:
    keys = word_features(lexicon)
    features = weights(path).features.find(keys.ravel()).reshape(keys.shape)
    return _Words(features, *factorize(combined(features[:NEIGHBOUR_FEATURES])))


def _word_rows(
    lexicon: Lexicon, types: Ints, starts: Bools, window: Sequence[int], path: Path
) -> list[Ints]:
    """Each token's row in each of the word tables."""
    kinds, types = lexicon.table(_words, path).kinds, types.astype(np.intp)
    return [types, *windows(kinds.take(types), starts, window[1:], kinds[-1])]


def _word_tables(lexicon: Lexicon, path: Path, layer: str) -> list[Ints]:
    """Type × class for the word itself, then kind × class for each neighbour."""
    words = lexicon.table(_words, path)
    tables = []
    for position, by_feature in enumerate(_layer(path, layer)):
        rows = words.features[:NEIGHBOUR_FEATURES, words.examples] if position else words.features
        table = np.zeros((rows.shape[1], by_feature.shape[1]), np.int16)
        for feature in rows:
            table += by_feature.take(feature, axis=0)
        tables.append(table)
    return tables


def _shortlists(lexicon: Lexicon, path: Path) -> Shortlists:
    return Shortlists.of(lexicon.table(_word_tables, path, "tag_words"), weights(path).tags.names)


def _best(tables: Sequence[Ints], rows: Sequence[Ints]) -> Ints:
    best, classes = np.empty(len(rows[0]), np.uint8), tables[0].shape[1]
    countdown = np.arange(classes, 0, -1, dtype=np.uint8)[:, None]
    for start in range(0, len(best), _BATCH):
        batch = slice(start, start + _BATCH)
        scores = tables[0].take(rows[0][batch], axis=0)
        for table, row in zip(tables[1:], rows[1:], strict=True):
            scores += table.take(row[batch], axis=0)
        # `argmax` is slow over short rows. Of equal scores, it too would take the first.
        by_class = scores.T.copy()
        winners = (by_class == by_class.max(axis=0)).view(np.uint8)
        best[batch] = classes - (winners * countdown).max(axis=0)
    return best
