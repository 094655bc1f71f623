"""The length of each run of words, and the mark that ends it."""

from itertools import pairwise

import numpy as np

from aatui.engine.arrays import hash_strings, offsets
from aatui.engine.modalities.streams import Stream
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language
from aatui.engine.text.lexicon import Alphabet, Lexicon

_SHORTEST = (0, 1, 2, 3, 5, 7, 11, 15, 22, 31, 45)
_RUNS = (
    *(
        f"[{low}{f'–{high - 1}' * (high > low + 1)} word{'s' * (low != 1)}]"
        for low, high in pairwise(_SHORTEST)
    ),
    f"[{_SHORTEST[-1]}+ words]",
)
_RUN_OF_LENGTH = np.searchsorted(_SHORTEST, np.arange(_SHORTEST[-1] + 1), "right") - 1


def rhythm(analysis: Analysis, language: Language) -> Stream:
    is_mark = analysis.lexicon.is_punctuation.take(analysis.types)
    marks, before = np.flatnonzero(is_mark), offsets(is_mark)
    lengths = np.diff(marks, prepend=-1) - 1
    firsts = before[analysis.bounds]
    marked = np.flatnonzero(np.diff(firsts))
    lengths[firsts[marked]] = marks[firsts[marked]] - analysis.bounds[marked]
    runs = _RUN_OF_LENGTH.take(lengths, mode="clip")
    symbols = np.column_stack([runs, analysis.types[marks] + len(_RUNS)]).ravel()
    return Stream(analysis.lexicon.table(_runs_then_marks), symbols, 2 * before)


def _runs_then_marks(lexicon: Lexicon) -> Alphabet:
    keys = np.append(hash_strings(_RUNS), lexicon.lower.keys)
    return Alphabet([*_RUNS, *lexicon.lower.names], keys)
