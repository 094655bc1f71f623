"""The six lexical-syntactic feature families of Castillo et al. (2012)."""

from aatui.engine.modalities.affixes import prefixes, suffixes
from aatui.engine.modalities.streams import Family
from aatui.engine.modalities.syntax import tags
from aatui.engine.modalities.vowels import vowel_combinations, vowel_permutations
from aatui.engine.modalities.words import stop_words

FAMILIES: tuple[Family, ...] = (
    Family("prefixes", prefixes, top=300),
    Family("suffixes", suffixes, top=300),
    Family("stop-words", stop_words),
    Family("pos-trigrams", tags, orders=(3,), top=1000),
    Family("vowel-combinations", vowel_combinations, top=300),
    Family("vowel-permutations", vowel_permutations, top=300),
)
