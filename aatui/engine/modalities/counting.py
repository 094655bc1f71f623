"""The one n-gram counter. An n-gram is known by a 32-bit hash of its symbols."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from aatui.engine.arrays import Floats, Ints, KeyIndex, Keys, Sparse, offsets, run_sums, runs
from aatui.engine.job import Job, Stage
from aatui.engine.modalities.streams import Family, Stream
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language

_MULTIPLIER = np.uint32(0x9E3779B1)
# The key of an n-gram that would run past the end of its row.
NO_KEY = np.uint32(0)


@dataclass(frozen=True, eq=False)
class Counts:
    """Row `r` has the n-grams `keys[bounds[r]:bounds[r + 1]]`, each `counts` times."""

    keys: Keys
    counts: Floats
    bounds: Ints

    @classmethod
    def join(cls, parts: Sequence["Counts"]) -> "Counts":
        return cls(
            np.concatenate([part.keys for part in parts]),
            np.concatenate([part.counts for part in parts]),
            offsets(np.concatenate([np.diff(part.bounds) for part in parts])),
        )

    def vocabulary(self, top: int | None = None, min_rows: int = 1) -> KeyIndex:
        """The `top` commonest n-grams among those that occur in at least `min_rows` rows."""
        # Packed into one integer, each count follows its key through a plain sort.
        entries = self.keys.astype(np.uint64)
        entries <<= 32
        entries |= self.counts.astype(np.uint32)
        entries.sort()
        keys = (entries >> 32).astype(np.uint32)
        bounds = runs(keys)
        totals = run_sums(entries.view(np.int64) & 0xFFFFFFFF, bounds)
        kept = np.flatnonzero(np.diff(bounds) >= min_rows)
        return KeyIndex(keys[bounds[kept[_largest(totals[kept], top)]]])

    def widespread(self, top: int | None, min_rows: int) -> KeyIndex:
        """The `top` n-grams that occur in most rows, and in at least `min_rows`."""
        keys, rows = np.unique(self.keys, return_counts=True)
        keys, rows = keys[rows >= min_rows], rows[rows >= min_rows]
        return KeyIndex(keys[_largest(rows, top)])

    def matrix(self, vocabulary: KeyIndex) -> Sparse:
        """Rows × vocabulary."""
        from scipy import sparse

        columns = vocabulary.find(self.keys)
        kept = np.flatnonzero(columns < len(vocabulary))
        bounds = np.searchsorted(kept, self.bounds).astype(np.int32)
        shape = (len(self.bounds) - 1, len(vocabulary))
        return sparse.csr_array((self.counts.take(kept), columns.take(kept), bounds), shape)

    def totals(self) -> Floats:
        """How many n-grams each row has, in or out of any vocabulary."""
        return run_sums(self.counts.astype(np.int64), self.bounds).astype(np.float64)


def _largest(values: Ints, count: int | None) -> Ints:
    """The positions of the largest values, in order of position. Of equals, the first are kept."""
    if count is None or count >= len(values):
        return np.arange(len(values))
    least = np.partition(values, -count)[-count]
    chosen = values > least
    chosen[np.flatnonzero(values == least)[: count - np.count_nonzero(chosen)]] = True
    return np.flatnonzero(chosen)


def count(
    family: Family, analysis: Analysis, language: Language, job: Job, stage: Stage | None = None
) -> Counts:
    """Counts a family's n-grams in every row. The stage advances by one for each block."""
    parts = job.collect(lambda rows: count_block(family, rows, language), analysis.blocks, stage)
    return Counts.join(parts)


def count_block(family: Family, analysis: Analysis, language: Language) -> Counts:
    stream = family.stream(analysis, language)
    bounds = row_bounds(stream, analysis)
    keys = ngram_keys(stream, bounds, family.orders).ravel()
    bounds = bounds * len(family.orders)
    for start, stop in pairwise(bounds.tolist()):
        keys[start:stop].sort()
    edges = runs(keys, bounds)
    counts, firsts = np.diff(edges).astype(np.float32), edges[:-1]
    distinct = keys.take(firsts)
    real = distinct != NO_KEY
    return Counts(distinct[real], counts[real], np.searchsorted(firsts[real], bounds))


def count_dense(family: Family, rows: Analysis, language: Language, vocabulary: KeyIndex) -> Floats:
    """Rows × vocabulary. With the vocabulary known, nothing needs sorting."""
    stream = family.stream(rows, language)
    bounds, width = row_bounds(stream, rows), len(vocabulary) + 1
    cells = vocabulary.find(ngram_keys(stream, bounds, family.orders).ravel())
    firsts = np.arange(0, len(rows) * width, width, dtype=np.int32)
    cells += np.repeat(firsts, np.diff(bounds) * len(family.orders))
    # `np.add.at` is quicker alone, but holds the interpreter lock.
    counts = np.bincount(cells, minlength=len(rows) * width).astype(np.float32)
    return counts.reshape(len(rows), width)[:, :-1]


def row_bounds(stream: Stream, analysis: Analysis) -> Ints:
    return analysis.bounds if stream.starts is None else stream.starts[analysis.bounds]


def ngram_keys(stream: Stream, bounds: Ints, orders: Sequence[int]) -> Keys:
    """Position × order: the key of the n-gram that starts there."""
    symbols = stream.alphabet.keys.take(stream.symbols, mode="wrap")
    running, columns = symbols, {}
    for order in range(1, max(orders) + 1):
        if order > 1:
            running = running * _MULTIPLIER
            running[: 1 - order] += symbols[order - 1 :]
        if order in orders:
            # What runs past a row's end at one order does so at every higher order too.
            for back in range(1, order):
                running[bounds[bounds >= back] - back] = NO_KEY
            columns[order] = running
    return np.column_stack([columns[n] for n in orders]) if len(orders) > 1 else running[:, None]
