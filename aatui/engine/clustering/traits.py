"""Measures of each row by itself: its length, its sentences, its marks and its small words."""

import numpy as np

from aatui.engine.arrays import Bools, Floats, Ints
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.lexicon import Lexicon

# Marks are classed by their first character.
_MARKS = (".", ",", ";", ":", "?", "!", '"', "'", "-", "()", "/", "[]{}<>=\\|")
_ENGLISH = (
    "i me my myself 'm",
    "we us our",
    "you your yourself",
    "he him his",
    "she her",
    "they them their",
    "it its",
    "this these",
    "that those",
    "was were had did",
    "is are has does am",
    "will 'll can may should might need",
    "would could shall must",
    "not never no",
    "n't 're 've 'd 's",
    "the",
    "a an",
    "and",
    "but however yet though although",
    "so then thus therefore hence also now finally another additionally otherwise",
    "of",
    "which whom whose upon",
    "if when as since because",
    "how what why where do any anyone",
    "said asked says replied cried",
    "try use see check make sure just probably",
    "thanks thank please help trying tried want know question",
    "edit update ps note here",
    "yes well there",
)
_KINDS = len(_MARKS) + 5
_ELLIPSIS, _OTHER_MARK, _NUMBER, _CAPITAL, _LOWER = range(len(_MARKS), _KINDS)


def traits(analysis: Analysis, english: bool) -> Floats:
    """Row × trait, each of the order of one. Those of English words are zero in other languages."""
    lexicon, types, lengths = analysis.lexicon, analysis.types, analysis.lengths
    rows = np.repeat(np.arange(len(analysis)), lengths)
    firsts, lasts = analysis.bounds[:-1], analysis.bounds[1:] - 1
    size = lengths[:, None] + 5.0

    def tally(classes: Ints, width: int, weights: Floats | None = None) -> Floats:
        cells = np.bincount(rows * width + classes, weights, len(analysis) * width)
        return cells.reshape(-1, width).astype(float)

    kinds = lexicon.table(_kinds).take(types)
    classes = lexicon.table(_english_classes).take(types)
    starts, marks = analysis.sentence_starts, kinds <= _OTHER_MARK
    sentences = np.bincount(rows, starts, len(analysis))
    sentence_lengths = np.diff(np.append(np.flatnonzero(starts), len(types)))
    squares = np.bincount(rows[starts], sentence_lengths**2, len(analysis))
    letters = np.minimum(lexicon.lengths.take(types) // 3, 4)
    after_mark = np.append(False, marks[:-1])
    habits = np.select(
        [
            marks & analysis.spaced & (kinds < 6),
            starts & (kinds == _LOWER),
            ~starts & (kinds == _CAPITAL) & ~after_mark,
            ~marks & ~analysis.spaced & after_mark,
            lexicon.table(_shouted).take(types),
        ],
        range(1, 6),
    )
    speech = np.cumsum(kinds == _MARKS.index('"'))
    quoted = (speech - np.append(0, speech)[firsts][rows]) % 2
    opener = np.minimum(firsts + marks[firsts], lasts)
    words = np.hstack(
        [
            5 * np.sqrt(tally(classes, len(_ENGLISH) + 1)[:, :-1] / size),
            np.eye(len(_ENGLISH) + 1)[classes[opener], :-1],
        ]
    )
    return np.column_stack(
        [
            np.log(lengths) - 4,
            np.minimum(15 / lengths, 2),
            np.log(lengths / sentences) - 3,
            np.log(squares * sentences / lengths**2),
            tally(quoted, 2)[:, 1] / lengths,
            5 * np.sqrt(tally(kinds, _KINDS)[:, :-1] / size),
            5 * np.sqrt(tally(habits, 6)[:, 1:] / size),
            5 * (np.sqrt(tally(letters, 5, 1.0 - marks) / size) - [0.5, 0.6, 0.4, 0.2, 0.1]),
            np.eye(_KINDS)[kinds[firsts]][:, [6, 7, 8, _NUMBER, _LOWER]],
            np.eye(_KINDS)[kinds[lasts]][:, [0, 3, 4, 5, 6, _ELLIPSIS, _CAPITAL, _LOWER]],
            words * english,
        ]
    )


def _kinds(lexicon: Lexicon) -> Ints:
    kinds = np.select([lexicon.is_number, lexicon.is_capitalised], [_NUMBER, _CAPITAL], _LOWER)
    for mark in np.flatnonzero(lexicon.is_punctuation):
        form = lexicon.plain[mark]
        found = (kind for kind, glyphs in enumerate(_MARKS) if form[0] in glyphs)
        kinds[mark] = _ELLIPSIS if form.startswith("..") else next(found, _OTHER_MARK)
    return kinds


def _english_classes(lexicon: Lexicon) -> Ints:
    classes = {word: k for k, words in enumerate(_ENGLISH) for word in words.split()}
    return np.array([classes.get(word, len(_ENGLISH)) for word in lexicon.lower.names])


def _shouted(lexicon: Lexicon) -> Bools:
    return lexicon.flags(str.isupper) & (lexicon.lengths > 1)
