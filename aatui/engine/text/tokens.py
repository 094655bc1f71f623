"""Tokens, by the conventions of the English Web Treebank.

NumPy cuts the bytes into pieces at white space and numbers the distinct ones. The token pattern
then reads each distinct piece once, however often it occurs.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from aatui.engine.arrays import Bools, Ints, blocks, code_points, offsets, ranges, sizes_of
from aatui.engine.job import Job
from aatui.engine.text.spellings import PADDING, Spellings, distinct, merged

_LETTER = r"[\p{L}\p{M}\p{N}]"
_CLITIC = rf"['’](?i:s|re|ve|ll|d|m)(?!{_LETTER})"
_NOT = rf"(?i:n['’]t)(?!{_LETTER})"
_TOKEN = regex.compile(
    rf"""( [,;"]
    | (?i:can(?=not\b)|gon(?=na\b)|wan(?=na\b)|got(?=ta\b))
    | {_LETTER}++(?![.:@'’,/_+])
    | (?:https?://|www\.)\S*[\w/] | [\w.+]{{1,64}}@\w+(?:\.\w+)+
    | (?:\p{{L}}\.){{2,}} | (?:Mrs?|Ms|Messrs|Mme|Mlle|Dr|Prof|St|Jr|Sr|Inc|Corp|Ltd|Co|vs)\.
    | \d+(?:[.,:/]\d+)+
    | {_NOT} | (?<={_LETTER}){_CLITIC} | {_LETTER}{{1,12}}?(?={_NOT})
    | [Oo]['’](?!s\b){_LETTER}+
    | {_LETTER}++(?:(?!{_CLITIC})['’](?=\p{{L}}))?
    | [?!]+ | \.+ | -+ | \*+ | _+ | =+ | \S
    ) \n?""",
    regex.VERBOSE,
)
# At the end of a piece, these marks have no say in how the rest of it is read.
_CLOSING = np.isin(np.arange(256), list(b',;:!?)"'))
# White space and control characters, as ranges of code points.
_BLANKS = np.array(
    [(0, 0x21), (0x7F, 0xA1), (0x1680, 0x1681), (0x2000, 0x200B), (0x2028, 0x202A),
     (0x202F, 0x2030), (0x205F, 0x2060), (0x3000, 0x3001)]
)  # fmt: skip
# Chinese and Japanese, which are written without spaces. Each character is a token.
_UNSPACED = np.array([(0x3001, 0xA000), (0xFF00, 0x10000)])
_BLOCK_BYTES = 1 << 20
_PARTS_A_STEP = 2000
_HYPHEN = ord("-")


class Tokens(NamedTuple):
    forms: list[str]
    types: Ints  # for each token, its index in `forms`
    spaced: Bools  # whether white space comes before it
    bounds: Ints  # where each text's tokens start and end


class _Pieces(NamedTuple):
    spellings: Spellings
    numbers: Ints
    spaced: Bools
    per_text: Ints


def tokenize(texts: Sequence[str], job: Job) -> Tokens:
    """All white space is alike, so the way a text is wrapped never changes its tokens."""
    batches = blocks(offsets(sizes_of(texts)), _BLOCK_BYTES)
    cuts = list(job.map(lambda batch: _cut(texts[batch[0] : batch[1]]), batches))
    spellings, renumbers = merged([cut.spellings for cut in cuts])
    forms, piece_types, piece_bounds = _read(spellings, job)
    piece_sizes = np.diff(piece_bounds)

    def expand(item: tuple[_Pieces, Ints]) -> tuple[Ints, Bools, Ints]:
        cut, renumber = item
        pieces = renumber.astype(np.intp).take(cut.numbers)
        lengths = piece_sizes.take(pieces)
        starts = offsets(lengths)
        spaced = np.zeros(starts[-1], bool)
        spaced[starts[:-1]] = cut.spaced
        types = piece_types.take(ranges(piece_bounds.take(pieces), lengths))
        return types, spaced, np.diff(starts[offsets(cut.per_text)])

    parts = zip(*job.map(expand, zip(cuts, renumbers, strict=True)), strict=True)
    types, spaced, lengths = map(np.concatenate, parts)
    return Tokens(forms, types, spaced, offsets(lengths))


def visible_positions(text: str) -> Ints:
    """The positions of the characters that tokens are made of: all but white space and controls."""
    points = code_points(text)
    visible, odd = points > 32, np.flatnonzero(points >= 0x7F)
    visible[odd] = ~_within(points[odd], _BLANKS)
    return np.flatnonzero(visible)


def _within(points: Ints, spans: Ints) -> Bools:
    within: Bools = np.searchsorted(spans.ravel(), points, "right") % 2 == 1
    return within


def _classes(raw: NDArray[np.uint8]) -> tuple[Bools, Ints]:
    """Which bytes of UTF-8 are blank, and where each unspaced character starts."""
    blank = (raw <= 32) | (raw == 0x7F)
    leads = np.flatnonzero((raw >= 0xC2) & (raw < 0xF0))
    first, second, third = (raw[leads + step].astype(np.int32) for step in range(3))
    wide = first >= 0xE0
    points = (first & 0x1F) << 6 | second & 0x3F
    points = np.where(wide, points << 6 | third & 0x3F, points)
    spaces = _within(points, _BLANKS)
    blank[ranges(leads[spaces], 2 + wide[spaces])] = True
    return blank, leads[_within(points, _UNSPACED)]


def _cut(texts: Sequence[str]) -> _Pieces:
    encoded = [text.encode() for text in texts]
    data = b"   ".join([b"", *encoded, PADDING])
    raw = np.frombuffer(data, np.uint8)
    (blank, singles), hyphen = _classes(raw), raw == _HYPHEN
    # Editors wrap lines at hyphens and between unspaced characters, so pieces end there too.
    edge = (blank[1:] != blank[:-1]) | (hyphen[1:] != hyphen[:-1])
    unspaced = np.zeros(len(raw), bool)
    edge[singles - 1] = edge[singles + 2] = unspaced[singles] = True
    starts = np.flatnonzero(edge & ~blank[1:]) + 1
    sizes = np.flatnonzero(edge & ~blank[:-1]) + 1 - starts
    text_bounds = np.searchsorted(starts, offsets(sizes_of(encoded) + 3))

    spaced = blank.take(starts - 1)
    dash, alone = hyphen.take(starts), unspaced.take(starts)
    spaced &= ~(dash & (sizes > 1) & ~blank.take(starts + sizes))
    spaced[1:] &= ~(dash[:-1] & ~spaced[:-1]) & ~alone[:-1] & ~alone[1:]
    spaced[text_bounds[text_bounds < len(starts)]] = True

    return _Pieces(*distinct(data, starts, sizes), spaced, np.diff(text_bounds))


def _read(pieces: Spellings, job: Job) -> tuple[list[str], Ints, Ints]:
    """The distinct tokens in the pieces, and each piece's run of them.

    Closing marks are read apart, so that `word`, `word,` and `word!"` share one reading of `word`.
    """
    raw = np.frombuffer(b"\n" + pieces.data.replace("”".encode(), b'"""'), np.uint8)
    kept = np.flatnonzero(~_CLOSING.take(raw))
    starts = pieces.starts
    stops = starts + pieces.sizes
    cuts = kept.take(np.flatnonzero(raw.take(kept) == ord("\n"))[1:] - 1)
    halves = np.column_stack([starts, cuts]), np.column_stack([cuts - starts, stops - cuts])
    parts, numbers = distinct(pieces.data + PADDING, *map(np.ravel, halves))
    forms, types, bounds = _match(parts.strings(), job)
    sizes = np.diff(bounds).take(numbers)
    return forms, types.take(ranges(bounds.take(numbers), sizes)), offsets(sizes)[::2]


def _match(parts: list[str], job: Job) -> tuple[list[str], Ints, Ints]:
    number: defaultdict[str, int] = defaultdict(count().__next__)
    found: list[int] = []
    for start in range(0, len(parts), _PARTS_A_STEP):
        job.check()
        lines = "\n".join(parts[start : start + _PARTS_A_STEP])
        found += map(number.__getitem__, _TOKEN.findall(lines, concurrent=False))
    forms, types = list(number), np.array(found, np.int32)
    # Tokens leave no character out, so their lengths tell which part each is from.
    ends = offsets(sizes_of(forms).take(types))
    return forms, types, np.searchsorted(ends, offsets(sizes_of(parts)))
