"""Runs of bytes, told apart without making a Python object of each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aatui.engine.arrays import Ints, factorize, offsets, ranges

# Runs are read eight bytes at a time, so this must follow the last one.
PADDING = b" " * 8
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_MIX = np.uint64(0xD6E8FEB86659FD93)


class Spellings(NamedTuple):
    """Distinct runs. In `data`, each is ended by a line feed, which `sizes` leave out."""

    data: bytes
    sizes: Ints
    hashes: NDArray[np.uint64]

    @property
    def starts(self) -> Ints:
        return offsets(self.sizes + 1)[:-1]

    def strings(self) -> list[str]:
        return self.data.decode().split("\n")[:-1]


def distinct(data: bytes, starts: Ints, sizes: Ints) -> tuple[Spellings, Ints]:
    """The distinct runs in padded data, and each run's index among them."""
    return _gathered(data, starts, sizes, _hash(data, starts, sizes))


def merged(parts: Sequence[Spellings]) -> tuple[Spellings, list[Ints]]:
    """The distinct runs of them all, and for each part the new indices of its own."""
    data, sizes, hashes = zip(*parts, strict=True)
    every = Spellings(b"".join(data), np.concatenate(sizes), np.concatenate(hashes))
    spellings, numbers = _gathered(every.data, every.starts, every.sizes, every.hashes)
    return spellings, np.split(numbers, np.cumsum([len(own) for own in sizes])[:-1])


def _gathered(
    data: bytes, starts: Ints, sizes: Ints, hashes: NDArray[np.uint64]
) -> tuple[Spellings, Ints]:
    numbers, examples = factorize(hashes)
    sizes = sizes.take(examples)
    spelled = np.frombuffer(data, np.uint8).take(ranges(starts.take(examples), sizes + 1))
    spelled[np.cumsum(sizes + 1) - 1] = ord("\n")
    return Spellings(spelled.tobytes(), sizes, hashes.take(examples)), numbers


def _hash(data: bytes, starts: Ints, sizes: Ints) -> NDArray[np.uint64]:
    eights: NDArray[np.uint64] = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    hashes = eights[starts]
    hashes &= _MASKS.take(sizes, mode="clip")
    longer = np.flatnonzero(sizes > 8)
    for done in range(8, 40, 8):
        left = sizes[longer] - done
        mixed = hashes[longer] * _MIX
        mixed ^= mixed >> np.uint64(32)
        hashes[longer] = mixed * _MIX + (
            eights[starts[longer] + done] & _MASKS.take(left, mode="clip")
        )
        longer = longer[left > 8]
    for run in longer:
        hashes[run] = hash(data[starts[run] : starts[run] + sizes[run]]) % (1 << 64)
    return hashes
