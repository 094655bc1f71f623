"""Each word without its consonants."""

import re
import unicodedata

from aatui.engine.modalities.streams import Stream
from aatui.engine.modalities.word_parts import part_stream
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language

# Latin, Greek and Cyrillic, once accents are taken off.
_NOT_VOWELS = re.compile("[^\naeiouæœøıαεηιουωаеиоуыэюяіє]+")
_REPEAT = re.compile(r"(.)(?=\1)")


def vowel_permutations(analysis: Analysis, language: Language) -> Stream:
    """The vowels in order: *between* gives `eee`."""
    return part_stream(analysis, _permutations)


def vowel_combinations(analysis: Analysis, language: Language) -> Stream:
    """The same with adjacent repeats merged: *between* gives `e`."""
    return part_stream(analysis, _combinations)


def _permutations(words: list[str]) -> list[str]:
    return _vowel_lines(words).splitlines()


def _combinations(words: list[str]) -> list[str]:
    return _REPEAT.sub("", _vowel_lines(words)).splitlines()


def _vowel_lines(words: list[str]) -> str:
    return _NOT_VOWELS.sub("", unicodedata.normalize("NFD", "\n".join([*words, ""])))
