"""The text as grammar: tags and relations for English, and masked words for any language."""

from functools import cache

import numpy as np

from aatui.engine.modalities.streams import Stream, masked
from aatui.engine.text import tagger
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language
from aatui.engine.text.lexicon import Alphabet, Lexicon

STAND_IN_NOTE = (
    "The texts are not English, so the syntactic features are n-grams of frequent words with "
    "the rest masked, in place of part-of-speech tags and relations."
)
_MASKS = ("▪", "▪Cap", "▪123")
_TAG_STAND_INS = 50
_RELATION_STAND_INS = 15


def tags(analysis: Analysis, language: Language) -> Stream:
    if not language.english:
        return masked_words(analysis, language, _TAG_STAND_INS)
    return Stream(tagger.weights().tags, analysis.tags)


def relations(analysis: Analysis, language: Language) -> Stream:
    if not language.english:
        return masked_words(analysis, language, _RELATION_STAND_INS)
    return Stream(tagger.weights().relations, analysis.relations)


def tagged_relations(analysis: Analysis, language: Language) -> Stream:
    if not language.english:
        return masked_words(analysis, language, len(language.common_words))
    size = len(tagger.weights().tags.names)
    return Stream(_relation_tag_pairs(), analysis.relations.astype(np.int32) * size + analysis.tags)


def masked_words(analysis: Analysis, language: Language, kept: int = 200) -> Stream:
    """Punctuation and the `kept` commonest words. Other words show only their case."""
    return Stream(analysis.lexicon.table(_masked, language.common_words[:kept]), analysis.types)


def _masked(lexicon: Lexicon, common: tuple[str, ...]) -> Alphabet:
    keep = lexicon.among(common) | lexicon.is_punctuation
    return masked(lexicon.lower, keep, _MASKS, lexicon.is_capitalised + 2 * lexicon.is_number)


@cache
def _relation_tag_pairs() -> Alphabet:
    model = tagger.weights()
    return Alphabet([f"{r}/{t}" for r in model.relations.names for t in model.tags.names])
