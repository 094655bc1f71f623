"""What the tagger knows of a word type: its spelling, its shape, and how it starts and ends."""

import numpy as np
import regex

from aatui.engine.arrays import Keys, code_points, combined, factorize, hash_strings
from aatui.engine.text.lexicon import Lexicon

# How many of the features a neighbour contributes; the word itself contributes them all.
NEIGHBOUR_FEATURES = 4
_AFFIXES = (-2, -3, -1, -4, 1, 3)  # in characters; a suffix is negative
_SHAPES = {"x": regex.compile(r"\p{Ll}"), "X": regex.compile(r"\p{Lu}"), "d": regex.compile(r"\d")}


def word_features(lexicon: Lexicon) -> Keys:
    """Feature × type, with a last type that stands for the edge of the sentence."""
    keys = [
        np.append(lexicon.lower.keys, np.uint32(0)),
        hash_strings(_shapes([*lexicon.plain, ""])),
        *_affixes([*lexicon.lower.names, ""]),
    ]
    salted: Keys = np.stack(keys) + hash_strings(map(str, range(len(keys))))[:, None]
    return salted


def _shapes(words: list[str]) -> list[str]:
    """Each run of small letters, of capitals or of digits as one sign: `McCoy-22` is `XxXx-d`."""
    points = code_points("\n".join(words))
    present = np.flatnonzero(np.bincount(points))
    signs = "".join(map(chr, present))
    for sign, pattern in _SHAPES.items():
        signs = pattern.sub(sign, signs)
    sign_of = np.zeros(points.max(initial=0) + 1, np.uint32)
    sign_of[present] = code_points(signs)
    shapes = sign_of.take(points)
    repeats = np.isin(shapes[1:], code_points("".join(_SHAPES))) & (shapes[1:] == shapes[:-1])
    return np.delete(shapes, np.flatnonzero(repeats)).tobytes().decode("utf-32-le").split("\n")


def _affixes(words: list[str]) -> list[Keys]:
    """Words far outnumber affixes, so each affix is cut from only one of the words that have it."""
    points = code_points("\n".join([*words, ""]))
    stops = np.flatnonzero(points == ord("\n"))
    starts = np.append(0, stops[:-1] + 1)
    keys = []
    for size in _AFFIXES:
        # Past either end of its word, a position stays on the line feed there.
        steps = range(size) if size > 0 else range(size, 0)
        places = (np.clip((stops if size < 0 else starts) + s, starts - 1, stops) for s in steps)
        numbers, examples = factorize(combined(map(points.take, places)))
        cut = slice(size) if size > 0 else slice(size, None)
        keys.append(hash_strings([words[word][cut] for word in examples.tolist()]).take(numbers))
    return keys
