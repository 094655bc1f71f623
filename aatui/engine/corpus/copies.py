"""Finds texts that are copies of each other, wholly or mostly, in linear time.

A text's fingerprints are the last words of each three sentences in a row. They do not depend on
wrapping, an edit spoils only the few around it, and an excerpt has the same ones as its source.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from aatui.engine.arrays import blocks, offsets, runs, sizes_of
from aatui.engine.job import Job

Link = tuple[int, int]  # two texts by index, the lower first

_SENTENCES = 3
_FEWEST_SHARED = 4
_SHARE = 0.5
# A fingerprint is compared with this many others like it: enough to chain any number of copies.
_NEIGHBOURS = 3
_BATCH = 1 << 20
_OTHER_STOPS = "。।۔։።"
_MIX = np.uint64(0x9E3779B97F4A7C15)
# Lower case for the bytes of letters and digits, and 0xFF, which UTF-8 never uses, for the rest.
_WORD_BYTES = bytes(
    byte if byte > 127 else ord(chr(byte).lower()) if chr(byte).isalnum() else 0xFF
    for byte in range(256)
)


def find_copies(texts: Sequence[str], job: Job) -> list[list[Link]]:
    """Groups of linked texts. Two are linked when half of the shorter one is in the longer."""
    if len(texts) < 2:
        return []
    keys = np.concatenate(list(_fingerprints(texts, job)))
    keys.sort()
    keys = keys[runs(keys)[:-1]]
    bits = np.uint64(len(texts).bit_length())
    prints = keys >> bits
    owners = (keys - (prints << bits)).astype(np.int64)
    counts = np.bincount(owners, minlength=len(texts))
    links = _overlaps(prints, owners, counts)
    # Texts of a few sentences have too few fingerprints, so they must match whole.
    first_with: dict[str, int] = {}
    for index in np.flatnonzero(counts < _FEWEST_SHARED).tolist():
        links.append((first_with.setdefault(squeezed(texts[index]), index), index))
    return _groups([(first, second) for first, second in links if first != second])


def squeezed(text: str) -> str:
    return "".join(text.split())


def _fingerprints(texts: Sequence[str], job: Job) -> Iterator[NDArray[np.uint64]]:
    """Each fingerprint has the index of its text in its low bits."""
    bits = np.uint64(len(texts).bit_length())

    def work(batch: tuple[int, int]) -> NDArray[np.uint64]:
        prints, owners = _batch_fingerprints(list(map(_encoded, texts[slice(*batch)])))
        return np.bitwise_or(prints >> bits << bits, (owners + batch[0]).astype(np.uint64))

    return job.map(work, blocks(offsets(sizes_of(texts)), _BATCH))


def _encoded(text: str) -> bytes:
    if not text.isascii():
        for stop in _OTHER_STOPS:
            text = text.replace(stop, ".") if stop in text else text
    return text.encode()


def _batch_fingerprints(batch: list[bytes]) -> tuple[NDArray[np.uint64], NDArray[np.intp]]:
    padding = b" " * 8
    data = padding.join([b"", *batch])
    stops = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("."))
    windows: NDArray[np.uint64] = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    before = windows[stops - 8].tobytes().translate(_WORD_BYTES)
    # Read backwards from the stop, and keep the bytes up to the first that is no part of a word.
    words = np.frombuffer(before, ">u8").astype(np.uint64)
    marks = (np.frombuffer(before, np.uint8) == 0xFF).view(">u8").astype(np.uint64)
    words &= (marks - np.uint64(1)) & ~marks
    # Initials and abbreviations say too little.
    long_enough = words >= 1 << 16
    words, stops = words[long_enough], stops[long_enough]
    owners = np.searchsorted(np.cumsum(sizes_of(batch) + 8), stops, side="right")
    count = max(len(words) - _SENTENCES + 1, 0)
    prints = np.zeros(count, np.uint64)
    for offset in range(_SENTENCES):
        prints = (prints ^ prints >> np.uint64(29) ^ words[offset : offset + count]) * _MIX
    within = owners[:count] == owners[_SENTENCES - 1 :]
    return prints[within], owners[:count][within]


def _overlaps(
    prints: NDArray[np.uint64], owners: NDArray[np.int64], counts: NDArray[np.intp]
) -> list[Link]:
    found = []
    for step in range(1, _NEIGHBOURS + 1):
        same = np.flatnonzero(prints[step:] == prints[:-step])
        found.append(owners[same] * len(counts) + owners[same + step])
    pairs, shared = np.unique(np.concatenate(found), return_counts=True)
    first, second = np.divmod(pairs, len(counts))
    needed = np.maximum(_SHARE * np.minimum(counts[first], counts[second]), _FEWEST_SHARED)
    enough = shared >= needed
    return list(zip(first[enough].tolist(), second[enough].tolist(), strict=True))


def _groups(links: list[Link]) -> list[list[Link]]:
    parent: dict[int, int] = {}

    def root(index: int) -> int:
        while parent.setdefault(index, index) != index:
            parent[index] = parent[parent[index]]
            index = parent[index]
        return index

    for first, second in links:
        parent[root(second)] = root(first)
    groups = defaultdict(list)
    for link in sorted(links):
        groups[root(link[0])].append(link)
    return list(groups.values())
