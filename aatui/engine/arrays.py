"""Array types, and the few integer-array operations that NumPy lacks."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Keys: TypeAlias = NDArray[np.uint32]
Sparse: TypeAlias = Any  # scipy.sparse.csr_array, which has no type stubs

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def hash_strings(strings: Iterable[str]) -> Keys:
    """The same key for the same string in every run, so separate analyses can be compared."""
    return np.fromiter(map(crc32, map(str.encode, strings)), np.uint32)


def offsets(lengths: Ints | Bools) -> Ints:
    """Where each of a series of runs starts, and where the last one ends."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=bounds[1:])
    return bounds


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Every index in each `range(start, start + length)`, joined."""
    if not lengths.all():
        starts, lengths = starts[lengths > 0], lengths[lengths > 0]
    bounds = offsets(lengths)
    steps = np.ones(bounds[-1], np.int64)
    steps[:1] = starts[:1]
    steps[bounds[1:-1]] = starts[1:] - starts[:-1] - lengths[:-1] + 1
    return np.cumsum(steps, out=steps)


def places(lengths: Ints) -> Ints:
    """Each item's place in its run, from 0."""
    return ranges(np.zeros_like(lengths), lengths)


def evenly(size: int, most: int) -> Ints:
    """At most `most` indices below `size`, evenly spread."""
    count = min(size, max(most, 1))
    return (2 * np.arange(count) + 1) * size // (2 * max(count, 1))


def blocks(bounds: Ints, size: int) -> list[tuple[int, int]]:
    """Groups consecutive runs into `(first, stop)` batches of about `size` items."""
    cuts = np.searchsorted(bounds[:-1], np.arange(size, bounds[-1], size))
    return list(pairwise(sorted({0, *cuts.tolist(), len(bounds) - 1}))) or [(0, 0)]


def factorize(hashes: NDArray[np.uint64]) -> tuple[Ints, Ints]:
    """Numbers the distinct values: each item's number, and one item's index for each number.

    Like `np.unique`, but by a hash table, which is several times faster than its argsort.
    """
    owner = np.empty(len(hashes), np.int32)
    waiting = np.arange(len(hashes), dtype=np.int32)
    values = hashes
    while len(waiting):
        bits = min(len(waiting).bit_length() + 1, 20)
        values = values * _GOLDEN  # an odd factor, so distinct values stay distinct
        slots = (values >> np.uint64(64 - bits)).view(np.int64)
        table = np.empty(1 << bits, np.int32)
        table[slots] = np.arange(len(waiting), dtype=np.int32)
        winners = table.take(slots)
        owner[waiting] = waiting.take(winners)
        lost = np.flatnonzero(values.take(winners) != values)
        waiting, values = waiting[lost], values[lost]
    examples = np.flatnonzero(owner == np.arange(len(owner), dtype=np.int32))
    numbers = np.empty(len(owner), np.int32)
    numbers[examples] = np.arange(len(examples), dtype=np.int32)
    return numbers.take(owner), examples


def unit_rows(matrix: Floats) -> Floats:
    """Each row at length one, so that dot products are cosines. Zero rows stay zero."""
    norms = np.linalg.norm(matrix, axis=-1, keepdims=True)
    unit: Floats = matrix / np.where(norms > 0, norms, 1)
    return unit


@dataclass(frozen=True, eq=False)
class KeyIndex:
    """Finds hashed keys in a sorted set of them, by a table on their leading bits."""

    keys: Keys

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, keys: Keys) -> Ints:
        """Each key's position, or `len(self)` where it is absent."""
        shift, first, padded = self._table
        positions = first.take(keys >> shift, mode="wrap")
        found = padded.take(positions, mode="wrap")
        behind = np.flatnonzero(found < keys)
        while len(behind):
            positions[behind] += 1
            found[behind] = further = padded.take(positions[behind])
            behind = behind[further < keys[behind]]
        # Arithmetic, since `np.where` stumbles on a mask that it cannot predict.
        np.maximum(positions, (found != keys) * np.int32(len(self)), out=positions)
        return positions

    @cached_property
    def _table(self) -> tuple[int, Ints, Keys]:
        shift = 32 - min(len(self.keys).bit_length() + 4, 22)
        sizes = np.bincount(self.keys >> shift, minlength=1 << (32 - shift))
        return shift, offsets(sizes).astype(np.int32), np.append(self.keys, np.uint32(0xFFFFFFFF))
