"""Marks, spacing and capitals, with each word reduced to its shape."""

import numpy as np

from aatui.engine.arrays import Ints
from aatui.engine.modalities.characters import SPACE
from aatui.engine.modalities.streams import Stream
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language
from aatui.engine.text.lexicon import Alphabet, Lexicon

_SHAPES = ("word", "Word", "WORD", "123")


def punctuation(analysis: Analysis, language: Language) -> Stream:
    alphabet, shapes = analysis.lexicon.table(_shapes)
    return Stream(alphabet, shapes.take(analysis.types) + analysis.spaced, joiner="")


def _shapes(lexicon: Lexicon) -> tuple[Alphabet, Ints]:
    """Each shape has two symbols: the second is for a token with a space before it."""
    capitals = lexicon.flags(str.isupper) & lexicon.is_capitalised & (lexicon.lengths > 1)
    shapes = np.where(lexicon.is_number, 3, lexicon.is_capitalised.astype(int) + capitals)
    marks = np.flatnonzero(lexicon.is_punctuation | lexicon.is_clitic)
    shapes[marks] = len(_SHAPES) + np.arange(len(marks))
    names = [*_SHAPES, *(lexicon.plain[mark] for mark in marks)]
    return Alphabet([space + name for name in names for space in ("", SPACE)]), 2 * shapes
