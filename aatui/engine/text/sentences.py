"""Sentence boundaries, from punctuation alone so that line wrapping cannot move them."""

import numpy as np

from aatui.engine.arrays import Bools, Ints
from aatui.engine.text.lexicon import Lexicon

_STOP, _MAYBE_STOP, _CLOSER, _INITIAL = 1, 2, 3, 4


def sentence_starts(lexicon: Lexicon, types: Ints, spaced: Bools, bounds: Ints) -> Bools:
    """Which tokens open a sentence."""
    roles = np.append(lexicon.table(_roles).take(types), np.zeros(2, np.int8))
    stops = np.flatnonzero((roles == _STOP) | (roles == _MAYBE_STOP))
    is_first = np.zeros(len(roles), bool)
    is_first[bounds] = True
    stops = stops[(roles[stops - 1] != _INITIAL) | (roles[stops] != _STOP) | is_first[stops]]
    attached = np.append(~spaced, [False, False])
    nexts = stops + 1
    for _ in range(3):
        nexts += (roles[nexts] == _CLOSER) & attached[nexts]
    inside = nexts < len(types)
    stops, nexts = stops[inside], nexts[inside]
    # `"Why?" she asked` goes on, but a lower-case word after a plain full stop opens a sentence.
    sure = (roles[stops] == _STOP) & (nexts == stops + 1)
    following = types[nexts]
    lower = lexicon.starts_lower[following]
    apart = spaced[nexts] | lexicon.table(_wide_stops)[types[stops]]
    is_first[nexts[apart & (sure | ~lower)]] = True
    return is_first[: len(types)]


def _roles(lexicon: Lexicon) -> Ints:
    roles = np.zeros(len(lexicon), np.int8)
    marks = np.flatnonzero(lexicon.is_punctuation)
    roles[marks] = [_MAYBE_STOP * (lexicon.plain[mark][0] in ".?!؟？！") for mark in marks]
    roles[lexicon.among(".。।۔")] = _STOP
    roles[lexicon.among("\"')]»」』_*")] = _CLOSER
    roles[lexicon.is_capitalised & (lexicon.lengths == 1) & ~lexicon.among("i")] = _INITIAL
    return roles


def _wide_stops(lexicon: Lexicon) -> Bools:
    return lexicon.among("。？！")
