"""The first paper's stylistic measures. Its totals are rates here, so that lengths compare."""

import unicodedata

import numpy as np

from aatui.engine.arrays import Bools, Floats, Ints
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.lexicon import Lexicon

_VOWELS = frozenset("aeiouæøœαεηιουωаеиоуыэюяі")


def measures(analysis: Analysis) -> Floats:
    """Row × measure. Each measure is the ratio of two counts."""
    lexicon, types = analysis.lexicon, analysis.types
    is_word, is_mark = lexicon.is_word.take(types), lexicon.is_punctuation.take(types)
    lengths = lexicon.lengths.take(types)
    words, marks = analysis.row_sums(is_word), analysis.row_sums(is_mark)
    sentences = analysis.row_sums(analysis.sentence_starts)

    doubled = is_mark & (lengths > 1)
    doubled[1:] |= is_mark[1:] & is_mark[:-1] & ~analysis.spaced[1:]
    places = np.flatnonzero(is_word)
    sentence = np.cumsum(analysis.sentence_starts)[places]
    openers = places[np.diff(sentence, prepend=0) > 0]
    capitals = np.zeros(len(types), bool)
    capitals[openers] = lexicon.is_capitalised[types[openers]]

    quotes, vowelless, clitics = (
        analysis.row_sums(flags.take(types))
        for flags in (lexicon.table(_quotes), lexicon.table(_vowelless), lexicon.is_clitic)
    )
    ratios: list[tuple[Ints, Ints]] = [
        (sentences, words),
        (analysis.lengths, sentences),
        (marks, sentences),
        (analysis.row_sums(lengths * is_word), words),
        (quotes, words),
        (vowelless, words),
        (clitics, words),
        (analysis.row_sums(doubled), marks),
        (analysis.row_sums(capitals), sentences),
    ]
    return np.stack([part / np.maximum(whole, 1) for part, whole in ratios], 1).astype(np.float32)


def _quotes(lexicon: Lexicon) -> Bools:
    return lexicon.among("\"'«»「」")


def _vowelless(lexicon: Lexicon) -> Bools:
    bare = (unicodedata.normalize("NFD", word) for word in lexicon.lower.names)
    lacking: Bools = np.fromiter(map(_VOWELS.isdisjoint, bare), bool, len(lexicon))
    return lacking & lexicon.is_word & ~lexicon.is_clitic
