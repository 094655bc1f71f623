"""The text as words."""

from aatui.engine.arrays import Bools
from aatui.engine.modalities.streams import Stream
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language
from aatui.engine.text.lexicon import Alphabet, Lexicon


def tokens(analysis: Analysis, language: Language) -> Stream:
    """Words, numbers and punctuation, in lower case."""
    return Stream(analysis.lexicon.lower, analysis.types)


def cased_tokens(analysis: Analysis, language: Language) -> Stream:
    return Stream(analysis.lexicon.table(_cased), analysis.types)


def words(analysis: Analysis, language: Language) -> Stream:
    return tokens(analysis, language).where(~analysis.lexicon.is_punctuation.take(analysis.types))


def content_words(analysis: Analysis, language: Language) -> Stream:
    keep = analysis.lexicon.is_word & ~is_stop_word(analysis.lexicon, language)
    return tokens(analysis, language).where(keep.take(analysis.types))


def stop_words(analysis: Analysis, language: Language) -> Stream:
    keep = is_stop_word(analysis.lexicon, language)
    return tokens(analysis, language).where(keep.take(analysis.types))


def is_stop_word(lexicon: Lexicon, language: Language) -> Bools:
    return lexicon.table(Lexicon.among, language.stop_words)


def _cased(lexicon: Lexicon) -> Alphabet:
    return Alphabet(lexicon.plain)
