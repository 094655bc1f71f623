"""A part-of-speech tagger and a grammatical-relation labeller for English.

Both are linear over a window and keep no history. A token's scores are therefore a sum of table
rows, one for each neighbouring word type, which NumPy can gather for millions of tokens a second.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex

from aatui.engine.arrays import Bools, Ints, KeyIndex, Keys, hash_strings
from aatui.engine.text.lexicon import Alphabet, Lexicon

WEIGHTS = Path(__file__).with_name("tagger.npz")
TAG_WINDOW = (0, -2, -1, 1, 2)
RELATION_WINDOW = (0, -1, 1)
# How many of `word_features` a neighbour contributes; the word itself contributes them all.
NEIGHBOUR_FEATURES = 4
TAG_PAIRS = ((-2, -1), (-1, 0), (0, 1), (1, 2), (-3, 3))
_REACH = 3
_BATCH = 8192
_SHAPES = [
    (regex.compile(pattern), shape)
    for pattern, shape in [(r"\p{Ll}+", "x"), (r"\p{Lu}+", "X"), (r"\d+", "d")]
]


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
    tables = lexicon.table(_type_tables, path, "tag_words")
    return _best(tables, windows(types, starts, TAG_WINDOW, len(lexicon)))


def label(lexicon: Lexicon, types: Ints, starts: Bools, tags: Ints, path: Path = WEIGHTS) -> Ints:
    by_context = _layer(path, "relation_contexts")
    return _best(
        [*lexicon.table(_type_tables, path, "relation_words"), *by_context],
        windows(types, starts, RELATION_WINDOW, len(lexicon))
        + contexts(tags, starts, weights(path).tags.names),
    )


def word_features(lexicon: Lexicon) -> Keys:
    """Feature × type, with a last type that stands for the edge of the sentence."""
    lower = [*lexicon.lower.names, ""]
    shapes = "\n".join([*lexicon.plain, ""])
    for pattern, shape in _SHAPES:
        shapes = pattern.sub(shape, shapes)
    keys = [
        np.append(lexicon.lower.keys, np.uint32(0)),
        hash_strings(shapes.split("\n")),
        *(hash_strings([word[-size:] for word in lower]) for size in (2, 3, 1, 4)),
        *(hash_strings([word[:size] for word in lower]) for size in (1, 3)),
    ]
    salted: Keys = np.stack(keys) + hash_strings(map(str, range(len(keys))))[:, None]
    return salted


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


def _feature_rows(lexicon: Lexicon, path: Path) -> Ints:
    features = word_features(lexicon)
    return weights(path).features.find(features.ravel()).reshape(features.shape)


def _type_tables(lexicon: Lexicon, path: Path, layer: str) -> list[Ints]:
    rows = lexicon.table(_feature_rows, path)
    tables = []
    for position, by_feature in enumerate(_layer(path, layer)):
        table = np.zeros((rows.shape[1], by_feature.shape[1]), np.int16)
        for feature in rows[:NEIGHBOUR_FEATURES] if position else rows:
            table += by_feature.take(feature, axis=0)
        tables.append(table)
    return tables


def _best(tables: Sequence[Ints], rows: Sequence[Ints]) -> Ints:
    best = np.empty(len(rows[0]), np.uint8)
    for start in range(0, len(best), _BATCH):
        batch = slice(start, start + _BATCH)
        scores = tables[0].take(rows[0][batch], axis=0)
        for table, row in zip(tables[1:], rows[1:], strict=True):
            scores += table.take(row[batch], axis=0)
        # NumPy's argmax over short rows is five times faster in 32 bits than in 16.
        best[batch] = scores.astype(np.int32).argmax(axis=1)
    return best
