"""Streams of symbols read off an analysis. Every counted feature is an n-gram of some stream."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Bools, Ints, hash_strings, offsets
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language
from aatui.engine.text.lexicon import Alphabet


@dataclass(frozen=True, eq=False)
class Stream:
    """Token `t` gave `symbols[starts[t]:starts[t + 1]]`, or just `symbols[t]` without `starts`."""

    alphabet: Alphabet
    symbols: Ints
    starts: Ints | None = None
    joiner: str = " "

    def where(self, keep: Bools) -> "Stream":
        """Of a stream with one symbol for each token, the symbols of the kept tokens."""
        return Stream(self.alphabet, self.symbols[keep], offsets(keep), self.joiner)


@dataclass(frozen=True)
class Family:
    """The n-grams of some orders in one stream. `top` keeps only so many of the commonest."""

    name: str
    stream: Callable[[Analysis, Language], Stream]
    orders: tuple[int, ...] = (1,)
    top: int | None = None
    description: str = ""


def masked(alphabet: Alphabet, keep: Bools, masks: Sequence[str], which: Ints) -> Alphabet:
    """The alphabet with each symbol that is not kept renamed to `masks[which[symbol]]`."""
    names = np.where(keep, np.array(alphabet.names, object), np.array(masks, object)[which])
    return Alphabet(names.tolist(), np.where(keep, alphabet.keys, hash_strings(masks)[which]))
