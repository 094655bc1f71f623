"""Porter stems, worked out once for each word type."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache

import numpy as np

from aatui.engine.arrays import KeyIndex, hash_strings
from aatui.engine.job import Job
from aatui.engine.modalities.counting import Counts, count
from aatui.engine.modalities.streams import Family, Stream
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language
from aatui.engine.text.lexicon import Alphabet, Lexicon
from aatui.engine.waiting import wait_for

_BATCH = 2000
_REMEMBERED = 200_000


def stems(lexicon: Lexicon, language: Language, job: Job) -> Alphabet:
    """Each type's stem. Porter's rules are for English, so other languages keep whole words."""
    if not language.english:
        return lexicon.lower
    stem, words = wait_for(_porter, job), lexicon.lower.names
    names: list[str] = []
    for start in range(0, len(words), _BATCH):
        job.check()
        names += map(stem, words[start : start + _BATCH])
    return Alphabet(names)


def count_stems(analysis: Analysis, language: Language, job: Job) -> Counts:
    alphabet = stems(analysis.lexicon, language, job)
    family = Family("stems", lambda block, _: Stream(alphabet, block.types))
    return count(family, analysis, language, job)


def stem_index(names: Iterable[str]) -> KeyIndex:
    """Picks these stems out of `count_stems`."""
    return KeyIndex(np.unique(hash_strings(names)))


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer

    return lru_cache(_REMEMBERED)(PorterStemmer().stem)
