"""The text with its subject masked: function words stay, and other words show only their class."""

import numpy as np

from aatui.engine.arrays import Ints, hash_strings
from aatui.engine.modalities.streams import Stream, masked
from aatui.engine.modalities.words import is_stop_word
from aatui.engine.text import tagger
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language
from aatui.engine.text.lexicon import Alphabet, Lexicon


def skeleton(analysis: Analysis, language: Language) -> Stream:
    """A word's class is its tag in English. Elsewhere its last letter stands in."""
    lexicon = analysis.lexicon
    if not language.english:
        return Stream(lexicon.table(_endings, language), analysis.types)
    kept = lexicon.table(_kept_types, language).take(analysis.types)
    return Stream(lexicon.table(_tags_then_words), np.maximum(kept, analysis.tags))


def _endings(lexicon: Lexicon, language: Language) -> Alphabet:
    keep = is_stop_word(lexicon, language) | lexicon.is_punctuation
    endings = [f"▪{word[-1]}" for word in lexicon.lower.names]
    which = np.where(lexicon.is_capitalised, len(lexicon), np.arange(len(lexicon)))
    return masked(lexicon.lower, keep, [*endings, "▪Cap"], which)


def _kept_types(lexicon: Lexicon, language: Language) -> Ints:
    """A kept type's symbol, which is above every tag's, or else zero."""
    keep = is_stop_word(lexicon, language) | lexicon.is_punctuation
    return (np.arange(len(lexicon)) + len(tagger.weights().tags.names)) * keep


def _tags_then_words(lexicon: Lexicon) -> Alphabet:
    tags = [f"▪{tag}" for tag in tagger.weights().tags.names]
    return Alphabet(
        [*tags, *lexicon.lower.names], np.append(hash_strings(tags), lexicon.lower.keys)
    )
