"""The text as characters, with each run of white space as one space."""

import numpy as np

from aatui.engine.arrays import Ints, code_points, hash_strings, offsets, ranges
from aatui.engine.modalities.streams import Stream
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language
from aatui.engine.text.lexicon import Alphabet, Lexicon

SPACE = "␣"


def characters(analysis: Analysis, language: Language) -> Stream:
    alphabet, bounds = analysis.lexicon.table(_spellings)
    starts = bounds.take(analysis.types) + ~analysis.spaced
    lengths = bounds[1:].take(analysis.types) - starts
    return Stream(alphabet, ranges(starts, lengths), offsets(lengths), joiner="")


def _spellings(lexicon: Lexicon) -> tuple[Alphabet, Ints]:
    """Every type spelled out after a space, and where each starts. A symbol is a place in this."""
    spelled = " ".join(["", *lexicon.plain])
    points = code_points(spelled)
    present = np.bincount(points) > 0
    keys = hash_strings(SPACE if point == 32 else chr(point) for point in np.flatnonzero(present))
    alphabet = Alphabet(spelled.replace(" ", SPACE), keys[(np.cumsum(present) - 1).take(points)])
    return alphabet, np.append(np.flatnonzero(points == 32), len(points))
