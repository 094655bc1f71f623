"""The text as characters, with each run of white space as one space."""

from collections.abc import Sequence

import numpy as np

from aatui.engine.arrays import offsets, ranges
from aatui.engine.modalities.streams import Spelling, Stream
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language
from aatui.engine.text.lexicon import Alphabet, Lexicon

SPACE = "␣"


def characters(analysis: Analysis, language: Language) -> Stream:
    return spell(analysis, analysis.lexicon.table(_letters))


def spell(analysis: Analysis, spelling: Spelling) -> Stream:
    """Every spelling opens with a space, which is skipped where the token has none."""
    starts = spelling.bounds.take(analysis.types) + ~analysis.spaced
    lengths = spelling.bounds[1:].take(analysis.types) - starts
    symbols = spelling.symbols.take(ranges(starts, lengths))
    return Stream(spelling.alphabet, symbols, offsets(lengths), joiner="")


def spaced_spelling(forms: Sequence[str]) -> Spelling:
    points = np.frombuffer(" ".join(["", *forms]).encode("utf-32-le"), np.uint32)
    present = np.bincount(points) > 0
    names = [SPACE if point == 32 else chr(point) for point in np.flatnonzero(present)]
    bounds = np.append(np.flatnonzero(points == 32), len(points))
    return Spelling(Alphabet(names), (np.cumsum(present) - 1).take(points), bounds)


def _letters(lexicon: Lexicon) -> Spelling:
    return spaced_spelling(lexicon.plain)
