"""Array types, and the few integer-array operations that NumPy lacks."""

from collections.abc import Iterable, Sequence, Sized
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
_SCRAMBLE = np.uint32(0x85EBCA6B)
_CROWDED = np.uint32(0xFFFFFFFF)


def hash_strings(strings: Iterable[str]) -> Keys:
    """The same key for the same string in every run, so separate analyses can be compared."""
    # Unlike `map`, a comprehension lets other threads, and so the app, have a turn.
    return np.array([crc32(string.encode()) for string in strings], np.uint32)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def sizes_of(items: Sequence[Sized]) -> Ints:
    return np.fromiter(map(len, items), np.int64, len(items))


def offsets(lengths: Ints | Bools) -> Ints:
    """Where each of a series of runs starts, and where the last one ends."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    bounds[1:] = lengths  # `cumsum` is slow to convert other types as it goes
    return np.cumsum(bounds, out=bounds)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Every index in each `range(start, start + length)`, joined."""
    if not lengths.all():
        starts, lengths = starts[lengths > 0], lengths[lengths > 0]
    bounds = offsets(lengths)
    steps = np.ones(bounds[-1], np.int64)
    steps[:1] = starts[:1]
    steps[bounds[1:-1]] = starts[1:] - starts[:-1] - lengths[:-1] + 1
    return np.cumsum(steps, out=steps)


def run_sums(values: Ints | Bools, bounds: Ints) -> Ints:
    """The total of each `values[bounds[r]:bounds[r + 1]]`."""
    sums, filled = np.zeros(len(bounds) - 1, np.int64), np.diff(bounds) > 0
    sums[filled] = np.add.reduceat(values, bounds[:-1][filled], dtype=np.int64)
    return sums


def places(lengths: Ints) -> Ints:
    """Each item's place in its run, from 0."""
    return ranges(np.zeros_like(lengths), lengths)


def runs(values: Ints, breaks: Ints | None = None) -> Ints:
    """Where each run of equal values starts, and where the last one ends. None spans a break."""
    opens = np.ones(len(values) + 1, bool)
    np.not_equal(values[1:], values[:-1], out=opens[1:-1])
    if breaks is not None:
        opens[breaks] = True
    return np.flatnonzero(opens)


def evenly(size: int, most: int) -> Ints:
    """At most `most` indices below `size`, evenly spread."""
    count = min(size, max(most, 1))
    return (2 * np.arange(count) + 1) * size // (2 * max(count, 1))


def blocks(bounds: Ints, size: int) -> list[tuple[int, int]]:
    """Groups consecutive runs into `(first, stop)` batches of about `size` items."""
    cuts = np.searchsorted(bounds[:-1], np.arange(size, bounds[-1], size))
    return list(pairwise(sorted({0, *cuts.tolist(), len(bounds) - 1}))) or [(0, 0)]


def combined(columns: Iterable[Ints]) -> NDArray[np.uint64]:
    """One hash for each item's values, taken across the columns."""
    hashes: Any = 0
    for column in columns:
        hashes = (hashes + column.astype(np.uint64)) * _GOLDEN
    return np.asarray(hashes)


def factorize(hashes: NDArray[np.uint64]) -> tuple[Ints, Ints]:
    """Numbers the distinct values: each item's number, and one item's index for each number.

    Like `np.unique`, but by a hash table, which is several times faster than its argsort. Numbers
    mostly follow first occurrence, which keeps frequent values together in the processor's cache.
    """
    bits = min(max(len(hashes).bit_length() - 1, 8), 20)
    values = hashes * _GOLDEN  # an odd factor, so distinct values stay distinct
    slots = (values >> np.uint64(64 - bits)).view(np.int64)
    table = np.full(1 << bits, -1, np.int32)
    table[slots[::-1]] = np.arange(len(slots) - 1, -1, -1, dtype=np.int32)
    examples = np.sort(table.take(np.flatnonzero(table >= 0))).astype(np.intp)
    table[slots.take(examples)] = np.arange(len(examples), dtype=np.int32)
    numbers = table.take(slots)
    lost = np.flatnonzero(values.take(examples).take(numbers) != values)
    if len(lost):
        others, firsts = factorize(values.take(lost))
        numbers[lost] = others + len(examples)
        examples = np.append(examples, lost.take(firsts))
    return numbers, examples


def unit_rows(matrix: Floats) -> Floats:
    """Each row at length one, so that dot products are cosines. Zero rows stay zero."""
    norms = np.linalg.norm(matrix, axis=-1, keepdims=True)
    unit: Floats = matrix / np.where(norms > 0, norms, 1)
    return unit


@dataclass(frozen=True, eq=False)
class KeyIndex:
    """Finds hashed keys in a set of them, mostly with one look in a table.

    A key's leading bits choose its slot. The slot holds the key's other bits above its position,
    so taking those bits away leaves the position, or a larger number if the key is another.
    """

    keys: Keys

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, keys: Keys) -> Ints:
        """Each key's position, or `len(self)` where it is absent."""
        bits, slots, crowd, positions = self._table
        found = slots.take(keys >> (32 - bits), mode="wrap")
        crowded = np.flatnonzero(found == _CROWDED)
        found ^= keys << bits
        found.clip(np.uint32(0), np.uint32(len(self)), out=found)
        if len(crowded):
            found[crowded] = positions.take(crowd.find(keys.take(crowded) * _SCRAMBLE))
        return found.view(np.int32)

    @cached_property
    def _table(self) -> tuple[int, Keys, "KeyIndex", Keys]:
        """Keys that share a slot are scrambled into an index of their own."""
        needed = len(self).bit_length() + 1
        bits = max(min(needed + 4, 22), needed)
        places, positions = self.keys >> (32 - bits), np.arange(len(self) + 1, dtype=np.uint32)
        entries = self.keys << bits | positions[:-1]
        slots = np.full(1 << bits, len(self), np.uint32)
        slots[places] = entries
        slots[places[slots[places] != entries]] = _CROWDED
        shared = slots[places] == _CROWDED
        crowd = KeyIndex(self.keys[shared] * _SCRAMBLE)
        return bits, slots, crowd, positions[np.append(shared, True)]
