"""Streams of one part of each word, such as its suffix or its vowels."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from aatui.engine.arrays import Bools, Ints
from aatui.engine.modalities.streams import Stream
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.lexicon import Alphabet, Lexicon

# Words in lower case to the part of each, which is empty for a word that has none.
Parts: TypeAlias = Callable[[list[str]], list[str]]


def part_stream(analysis: Analysis, parts: Parts) -> Stream:
    alphabet, symbols, has_part = analysis.lexicon.table(_table, parts)
    return Stream(alphabet, symbols.take(analysis.types)).where(has_part.take(analysis.types))


def _table(lexicon: Lexicon, parts: Parts) -> tuple[Alphabet, Ints, Bools]:
    found = parts(list(lexicon.lower.names))
    number = {name: index for index, name in enumerate(dict.fromkeys(["", *found]))}
    symbols = np.fromiter(map(number.__getitem__, found), np.int32, len(found))
    return Alphabet(list(number)), symbols, lexicon.is_word & (symbols > 0)
