"""Finds paragraphs as a reader would.

Blank lines decide where they are what the document uses. Where they are absent, or only set off
headings and chapters, the lines decide: one paragraph to a line, or hard-wrapped with indented
openings, or hard-wrapped with nothing but a short last line.
"""

import re
from itertools import pairwise

Span = tuple[int, int]

_CLOSERS = "\"'”’»«“)]_*」』） "
_STOPS = frozenset(".!?…:—-。！？।॥؟۔;")
_WIDEST_WRAP = 200
# Blocks this long on average, or pieces of blocks this long, are not a stanza or a list.
_CHAPTER = 4000
_PROSE = 200
_SAMPLE = 2000
_GAP = re.compile(r"\n(?:[^\S\n]*+\n)+")


def ends_sentence(line: str) -> bool:
    bare = line.rstrip(_CLOSERS)
    return bare[-1:] in _STOPS and (bare[-1] not in "-—;" or len(bare) < len(line))


def paragraph_spans(text: str) -> list[Span]:
    """The start and end of each paragraph, without the white space around it."""
    blocks = _blocks(text)
    lines = [text[start:end].split("\n") for start, end in blocks]
    pairs = [pair for block in lines for pair in pairwise(block)]
    # Even if every line opened a paragraph, blank lines would be the rule.
    if len(pairs) < max(2 * (len(blocks) - 1), 1):
        return [_trimmed(text, *block) for block in blocks]
    sample = pairs[:: len(pairs) // _SAMPLE + 1]
    wrapping = _Wrapping(sample)
    openings = sum(wrapping.breaks(*pair) for pair in sample) * len(pairs) / len(sample)
    if len(blocks) > 1 and _blank_lines_decide(blocks, openings):
        return [_trimmed(text, *block) for block in blocks]
    spans = []
    for (start, end), block in zip(blocks, lines, strict=True):
        position = start
        for line, following in pairwise(block):
            position += len(line) + 1
            if wrapping.breaks(line, following):
                spans.append(_trimmed(text, start, position))
                start = position
        spans.append(_trimmed(text, start, end))
    return spans


def _blocks(text: str) -> list[Span]:
    """Runs of lines that are not blank, with the first line's indent."""
    end = len(text.rstrip())
    if not end:
        return []
    start = text.rfind("\n", 0, len(text) - len(text.lstrip())) + 1
    edges = [start, *(edge for gap in _GAP.finditer(text, start, end) for edge in gap.span()), end]
    return list(zip(edges[::2], edges[1::2], strict=True))


def _trimmed(text: str, start: int, end: int) -> Span:
    while text[start].isspace():
        start += 1
    while text[end - 1].isspace():
        end -= 1
    return start, end


def _blank_lines_decide(blocks: list[Span], openings: float) -> bool:
    if openings < 2 * (len(blocks) - 1):
        return True
    sizes = [end - start for start, end in blocks]
    total = sum(sizes)
    under_a_title = total - max(sizes) < min(_PROSE, total / 10)
    chapters = sum(size for size in sizes if size > _CHAPTER) > total / 2
    return not (under_a_title or chapters or total / (openings + len(blocks)) > _PROSE)


class _Wrapping:
    """How a document's lines were broken, learned from pairs of neighbouring lines."""

    def __init__(self, pairs: list[tuple[str, str]]) -> None:
        # A line that stops in mid-sentence was broken because the next word did not fit.
        run_on = [(a, b) for a, b in pairs if not ends_sentence(a.rstrip()) and _continues(b)]
        reaches = sorted(_reach(*pair) for pair in run_on)
        usual = reaches[len(reaches) // 2] if reaches else 0
        full = [reach for reach in reaches if 0.8 * usual <= reach <= 1.25 * usual]
        lengths = [len(line.rstrip()) for line, _ in pairs]
        filled = len(full) * usual / sum(lengths)
        overlong = sum(length for length in lengths if length > 1.25 * usual) / sum(lengths)
        self._wrapped = 20 <= usual <= _WIDEST_WRAP and filled > 0.2 + overlong
        self._width = full[len(full) // 50] if full else 0
        self._margin = sorted(_indent(b) for _, b in run_on)[len(run_on) // 4] if run_on else 0
        indented = sum(_indent(b) > self._margin for _, b in pairs)
        self._indented = 2 * indented > sum(self._stops_short(*pair) for pair in pairs)

    def breaks(self, line: str, following: str) -> bool:
        if not self._wrapped:
            return True
        if self._indented:
            return _indent(following) > self._margin
        return self._stops_short(line, following)

    def _stops_short(self, line: str, following: str) -> bool:
        line = line.rstrip()
        if not ends_sentence(line):
            return _reach(line, following) < 0.7 * self._width and not _continues(following)
        # One speaker ends and another begins, even where the last line happens to be full.
        turn = line[-1] in "\"”’'»" and following.lstrip()[0] in "\"“‘'«"
        return turn or _reach(line, following) < self._width


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _continues(line: str) -> bool:
    first = line.lstrip()[0]
    return first.isalpha() and not first.isupper()


def _reach(line: str, following: str) -> int:
    """How long the line would be with the next word on it. Unspaced scripts break anywhere."""
    word = following.split(None, 1)[0]
    return len(line.rstrip()) + (1 if word[0] >= "\u2e80" else 1 + len(word))
