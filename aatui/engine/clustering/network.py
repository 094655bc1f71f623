"""The network that turns evidence on pairs into chances of common authorship.

It keeps a state for each row and for each pair. Every layer revises a pair by what is believed of
the rows that resemble its two ends, and of the runs of text that they lie in. Fitted on documents
of every layout, its outputs approximate the posterior over those layouts.

The same code is differentiated in training, where `xp` and the arrays are PyTorch's.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

Array: TypeAlias = Any

PASSAGE_WEIGHTS = Path(__file__).with_name("network.npz")
FILE_WEIGHTS = Path(__file__).with_name("file_network.npz")
LAYERS = 4
HEADS = 6
RUN_HEADS = 3


class Layout(NamedTuple):
    """The indices between rows, pairs and square matrices, for one number of rows."""

    first: Array
    second: Array
    square: Array  # the pair in each cell
    upper: Array  # each pair's cell
    lower: Array
    diagonal: Array  # the pair of each row with itself
    before: Array  # the pair of each row with the one before
    previous: Array
    following: Array
    means: Array  # row × pair: averages the pairs that a row is in
    places: Array  # row × 1 × measure
    gaps: Array  # pair × 1 × measure


@lru_cache(maxsize=64)
def layout(size: int) -> Layout:
    first, second = np.triu_indices(size)
    rows, square = np.arange(size), np.zeros((size, size), np.int64)
    square[first, second] = square[second, first] = np.arange(len(first))
    previous, following = np.maximum(rows - 1, 0), np.minimum(rows + 1, size - 1)
    means = np.zeros((size, len(first)), np.float32)
    means[rows[:, None], square] = (1 - np.eye(size)) / (size - 1)
    gap = second - first
    places = np.stack([2 * rows / (size - 1) - 1, rows == 0, rows == size - 1], 1)
    gaps = np.stack([gap == 0, gap == 1, gap == 2, np.log1p(gap) / 2, gap / size], 1)
    return Layout(
        *(first, second, square.ravel(), first * size + second, second * size + first),
        *(square[rows, rows], square[previous, rows], previous, following, means),
        places[:, None].astype(np.float32),
        gaps[:, None].astype(np.float32),
    )


def forward(
    weights: Mapping[str, Array], rows: Array, pairs: Array, flags: Array, at: Layout, xp: Any = np
) -> tuple[Array, Array]:
    """The log-odds that each pair has one author if the whole has several, and that it has one.

    `rows` is row × document × trait and `pairs` is pair × document × likeness. `flags` has, for
    each document, whether the rows are in order, whether they are paragraphs, and their log count.
    """

    def dense(name: str, *inputs: Array) -> Array:
        joined = xp.concatenate(inputs, axis=-1) if len(inputs) > 1 else inputs[0]
        flat = joined.reshape(-1, joined.shape[-1]) @ weights[name]
        return flat.reshape(*joined.shape[:-1], -1)

    def hidden(name: str, *inputs: Array) -> Array:
        return (dense(name, *inputs) + weights[f"{name} bias"]).clip(min=0)

    def take(array: Array, indices: Array) -> Array:
        return xp.take(array, indices, axis=0)

    def ends(name: str, state: Array) -> Array:
        """Which end comes first counts only if the rows are in order."""
        either, order = dense(name, state), dense(f"{name} order", state) * ordered
        return take(either + order, at.first) + take(either - order, at.second)

    def squares(values: Array) -> Array:
        cells = xp.permute_dims(take(values, at.square), (1, 2, 0))
        return cells.reshape(batch, -1, size, size)

    def cells(matrices: Array) -> Array:
        return xp.permute_dims(matrices.reshape(batch, -1, size * size), (2, 0, 1))

    def pooled(state: Array) -> Array:
        return xp.concatenate([state.mean(axis=0), xp.amax(state, axis=0), flags], axis=-1)

    size, batch = rows.shape[:2]
    ordered = flags[:, :1]
    row = hidden("rows", rows, rows - rows.mean(axis=0), at.places * ordered)
    own = dense("traits", row)
    left, right = take(own, at.first), take(own, at.second)
    pair = dense("pairs", pairs, abs(left - right), left * right, at.gaps * ordered)
    pair = pair + hidden("first", pair + ends("ends", row) + dense("flags", flags))

    for layer in range(LAYERS):
        before = take(pair, at.before) * ordered
        mean = (at.means @ pair.reshape(len(pair), -1)).reshape(size, batch, -1)
        around = before, take(before, at.following), take(pair, at.diagonal), mean
        whole = dense(f"{layer} whole", pooled(row))
        step = dense(f"{layer} row", row, *around) + whole + weights[f"{layer} row bias"]
        row = row + dense(f"{layer} row out", step.clip(min=0))

        # The chance that no break falls between the ends of each pair, at several scales.
        breaks = dense(f"{layer} breaks", before, row) + weights[f"{layer} breaks bias"]
        passed = xp.cumsum(xp.logaddexp(breaks, 0 * breaks), axis=0)
        run = xp.exp((take(passed, at.first) - take(passed, at.second)).clip(min=-20)) * ordered
        gates = xp.tanh(dense(f"{layer} gates", pair) + weights[f"{layer} gates bias"]) + 1
        gates = squares(xp.concatenate([gates * gates, run], axis=-1))
        gates = gates / (gates.sum(axis=-1, keepdims=True) + 0.1)
        one_way = gates @ squares(dense(f"{layer} values", pair))
        both_ways = take(cells(one_way @ gates.swapaxes(-1, -2)), at.upper)
        one_way = cells(one_way)
        there, back = take(one_way, at.upper), take(one_way, at.lower)
        step = dense(f"{layer} pair", pair, there + back, abs(there - back), both_ways, run)
        pair = pair + dense(f"{layer} pair out", (step + ends(f"{layer} ends", row)).clip(min=0))

    mean = (at.means @ pair.reshape(len(pair), -1)).reshape(size, batch, -1)
    row = hidden("last", row, mean, take(pair, at.diagonal), take(pair, at.before) * ordered)
    return dense("same", pair)[..., 0], dense("one", hidden("whole", pooled(row)))[..., 0]


def flags_for(size: int, ordered: bool, paragraphs: bool) -> Array:
    return np.array([ordered, paragraphs, np.log(size) - 3], np.float32)


@cache
def load(path: Path) -> dict[str, Array]:
    with np.load(path) as saved:
        return {name: saved[name].astype(np.float32) for name in saved.files}
