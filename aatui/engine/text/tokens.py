"""Tokens, by the conventions of the English Web Treebank.

NumPy cuts the bytes into pieces at white space and numbers the distinct ones. The token pattern
then reads each distinct piece once, however often it occurs.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from aatui.engine.arrays import Bools, Ints, blocks, factorize, offsets, ranges
from aatui.engine.job import Job

_LETTER = r"[\p{L}\p{M}\p{N}]"
_CLITIC = rf"['’](?i:s|re|ve|ll|d|m)(?!{_LETTER})"
_NOT = rf"(?i:n['’]t)(?!{_LETTER})"
_TOKEN = regex.compile(
    rf"""\n | [,;"]
    | (?i:can(?=not\b)|gon(?=na\b)|wan(?=na\b)|got(?=ta\b))
    | {_LETTER}++(?![.:@'’,/_+])
    | (?:https?://|www\.)\S*[\w/] | [\w.+]{{1,64}}@\w+(?:\.\w+)+
    | (?:\p{{L}}\.){{2,}} | (?:Mrs?|Ms|Messrs|Mme|Mlle|Dr|Prof|St|Jr|Sr|Inc|Corp|Ltd|Co|vs)\.
    | \d+(?:[.,:/]\d+)+
    | {_NOT} | (?<={_LETTER}){_CLITIC} | {_LETTER}{{1,12}}?(?={_NOT})
    | [Oo]['’](?!s\b){_LETTER}+
    | {_LETTER}++(?:(?!{_CLITIC})['’](?=\p{{L}}))?
    | [?!]+ | \.+ | -+ | \*+ | _+ | =+ | \S
    """,
    regex.VERBOSE,
)
# White space and control characters, as ranges of code points.
_BLANKS = np.array(
    [(0, 0x21), (0x7F, 0xA1), (0x1680, 0x1681), (0x2000, 0x200B), (0x2028, 0x202A),
     (0x202F, 0x2030), (0x205F, 0x2060), (0x3000, 0x3001)]
)  # fmt: skip
# Chinese and Japanese, which are written without spaces. Each character is a token.
_UNSPACED = np.array([(0x3001, 0xA000), (0xFF00, 0x10000)])
_BLOCK_BYTES = 1 << 20
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_MIX = np.uint64(0xD6E8FEB86659FD93)
_HYPHEN = ord("-")


class Tokens(NamedTuple):
    forms: list[str]
    types: Ints  # for each token, its index in `forms`
    spaced: Bools  # whether white space comes before it
    bounds: Ints  # where each text's tokens start and end


class _Pieces(NamedTuple):
    numbers: Ints
    spaced: Bools
    per_text: Ints
    hashes: NDArray[np.uint64]  # of each distinct piece
    spelling: NDArray[np.uint8]  # the distinct pieces, each ended by a line feed
    sizes: Ints


def tokenize(texts: Sequence[str], job: Job) -> Tokens:
    """All white space is alike, so the way a text is wrapped never changes its tokens."""
    batches = blocks(offsets(np.array([len(text) for text in texts], np.int64)), _BLOCK_BYTES)
    cuts = list(job.map(lambda batch: _cut(texts[batch[0] : batch[1]]), batches))
    numbers, examples = factorize(np.concatenate([cut.hashes for cut in cuts]))
    sizes = np.concatenate([cut.sizes for cut in cuts])
    spelling = np.concatenate([cut.spelling for cut in cuts])
    distinct = spelling[ranges(offsets(sizes)[examples], sizes[examples])].tobytes().decode()
    forms, piece_types, piece_bounds = _read(distinct, job)
    piece_sizes = np.diff(piece_bounds)

    def expand(item: tuple[_Pieces, Ints]) -> tuple[Ints, Bools, Ints]:
        cut, renumber = item
        pieces = renumber.take(cut.numbers)
        lengths = piece_sizes.take(pieces)
        starts = offsets(lengths)
        spaced = np.zeros(starts[-1], bool)
        spaced[starts[:-1]] = cut.spaced
        types = piece_types.take(ranges(piece_bounds.take(pieces), lengths))
        return types, spaced, np.diff(starts[offsets(cut.per_text)])

    renumbers = np.split(numbers, np.cumsum([len(cut.hashes) for cut in cuts])[:-1])
    parts = zip(*job.map(expand, zip(cuts, renumbers, strict=True)), strict=True)
    types, spaced, lengths = map(np.concatenate, parts)
    return Tokens(forms, types, spaced, offsets(lengths))


def visible_positions(text: str) -> Ints:
    """The positions of the characters that tokens are made of: all but white space and controls."""
    points = np.frombuffer(text.encode("utf-32-le"), np.uint32)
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
    # The padding lets three bytes before, and eight after, any piece be read.
    data = b"   ".join([b"", *encoded, b" " * 8])
    raw = np.frombuffer(data, np.uint8)
    (blank, singles), hyphen = _classes(raw), raw == _HYPHEN
    # Editors wrap lines at hyphens and between unspaced characters, so pieces end there too.
    edge = (blank[1:] != blank[:-1]) | (hyphen[1:] != hyphen[:-1])
    unspaced = np.zeros(len(raw), bool)
    edge[singles - 1] = edge[singles + 2] = unspaced[singles] = True
    starts = np.flatnonzero(edge & ~blank[1:]) + 1
    sizes = np.flatnonzero(edge & ~blank[:-1]) + 1 - starts
    text_bounds = np.searchsorted(starts, offsets(np.array([len(e) + 3 for e in encoded], int)))

    spaced = blank.take(starts - 1)
    dash, alone = hyphen.take(starts), unspaced.take(starts)
    spaced &= ~(dash & (sizes > 1) & ~blank.take(starts + sizes))
    spaced[1:] &= ~(dash[:-1] & ~spaced[:-1]) & ~alone[:-1] & ~alone[1:]
    spaced[text_bounds[text_bounds < len(starts)]] = True

    hashes = _hash(data, starts, sizes)
    numbers, examples = factorize(hashes)
    sizes = sizes[examples] + 1
    spelling = raw[ranges(starts[examples], sizes)]
    spelling[np.cumsum(sizes) - 1] = ord("\n")
    return _Pieces(numbers, spaced, np.diff(text_bounds), hashes[examples], spelling, sizes)


def _hash(data: bytes, starts: Ints, sizes: Ints) -> NDArray[np.uint64]:
    eights: NDArray[np.uint64] = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    hashes = eights[starts] & _MASKS.take(sizes, mode="clip")
    longer = np.flatnonzero(sizes > 8)
    for done in range(8, 40, 8):
        left = sizes[longer] - done
        mixed = hashes[longer] * _MIX
        mixed ^= mixed >> np.uint64(32)
        hashes[longer] = mixed * _MIX + (
            eights[starts[longer] + done] & _MASKS.take(left, mode="clip")
        )
        longer = longer[left > 8]
    for piece in longer:
        hashes[piece] = hash(data[starts[piece] : starts[piece] + sizes[piece]]) % (1 << 64)
    return hashes


def _read(pieces: str, job: Job) -> tuple[list[str], Ints, Ints]:
    """The distinct tokens in line-separated pieces, and each piece's run of them."""
    found: list[str] = []
    start = 0
    while start < len(pieces):
        job.check()
        stop = pieces.find("\n", start + 50_000) + 1 or len(pieces)
        found += _TOKEN.findall(pieces, start, stop, concurrent=False)
        start = stop
    number = {form: index - 1 for index, form in enumerate(dict.fromkeys(["\n", *found]))}
    types = np.fromiter(map(number.__getitem__, found), np.int32, len(found))
    ends = np.flatnonzero(types < 0)
    return list(number)[1:], types[types >= 0], np.append(0, ends - np.arange(len(ends)))
