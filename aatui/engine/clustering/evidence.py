"""How alike each pair of paragraphs or passages is, in some forty ways."""

import re
from dataclasses import dataclass
from functools import partial

import numpy as np

from aatui.engine.arrays import Bools, Floats, Keys
from aatui.engine.clustering.background import AXES, Background
from aatui.engine.clustering.likeness import (
    Table,
    centred,
    cosines,
    squared_distances,
    standardised,
)
from aatui.engine.clustering.traits import traits
from aatui.engine.modalities.characters import characters
from aatui.engine.modalities.counting import count_block
from aatui.engine.modalities.streams import Family, Stream
from aatui.engine.modalities.syntax import masked_words
from aatui.engine.modalities.words import tokens
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language
from aatui.engine.text.lexicon import Lexicon

# Like curly quotes, these differ between editions of one text.
_QUOTES = str.maketrans({"«": '"', "»": '"', "`": "'"})
_DASHES = re.compile("[-–—―]+")


def _marks(analysis: Analysis, language: Language) -> Stream:
    return tokens(analysis, language).where(analysis.lexicon.is_punctuation.take(analysis.types))


TOKENS = Family("words and marks", tokens)
LETTER_PAIRS = Family("letter pairs", characters, (2,))
LETTER_RUNS = Family("letter runs", characters, (4,))
TOKEN_PAIRS = Family("word pairs", tokens, (2,))
FRAMES = Family("frames", partial(masked_words, kept=30), (2, 3))
MARKS = Family("marks", _marks, (1, 2))


@dataclass(frozen=True, eq=False)
class Evidence:
    rows: Floats  # row × trait
    pairs: Floats  # pair × likeness, for the pairs of `np.triu_indices`


def plain_glyphs(analysis: Analysis) -> Analysis:
    joined = _DASHES.sub("-", "\n".join(analysis.lexicon.forms).translate(_QUOTES))
    return Analysis(Lexicon(joined.split("\n")), analysis.types, analysis.spaced, analysis.bounds)


def gather(analysis: Analysis, language: Language, background: Background | None) -> Evidence:
    """`background` is None for any language but English."""
    size = len(analysis)
    counts = count_block(TOKENS, analysis, language)
    words = Table(counts)
    letters, runs, pairs, frames, marks = (
        Table(count_block(family, analysis, language))
        for family in (LETTER_PAIRS, LETTER_RUNS, TOKEN_PAIRS, FRAMES, MARKS)
    )
    names, rarity = _names(analysis, words.keys), _rarity(analysis, words, background)
    rare = rarity > 4
    # How much commoner a word is here than anywhere else.
    keyness = np.maximum(rarity + np.log(np.minimum(300 * words.totals / words.totals.sum(), 1)), 0)
    places = background.place(counts) if background else np.zeros((size, AXES))

    products = [table.products(table.idf) for table in (words, letters, runs, pairs, frames, marks)]
    products += [words.products(rarity**power) for power in (0, 0.5, 1)]
    links = [
        words.products(np.where(names, words.idf, 0)),
        words.products((names & rare).astype(float)),
    ]
    links += [words.products(np.sqrt(keyness * k)) for k in (1.0, ~names * words.idf**2)]
    raw = cosines(np.array(products))
    axes = np.array([places[:, :top] @ places[:, :top].T for top in (4, 10, AXES)])
    deltas = np.array([words.delta(100), words.delta(1000), runs.delta(2000)])
    relative = cosines(centred(np.concatenate([raw, axes])))
    likeness = np.concatenate(
        [
            4 * np.sqrt(raw),
            standardised(np.concatenate([relative, deltas[1:]])),
            np.log1p(links) / 2,
            2 * np.sqrt(cosines(np.array(links))),
            3 * deltas,
            2 * cosines(axes[1:]),
            [np.log1p(squared_distances(places[:, :top])) / 2 for top in (10, AXES)],
            [words.dispersion(60), words.dispersion(300), letters.dispersion(200)],
            [marks.dispersion(20)],
        ]
    )
    first, second = np.triu_indices(size)
    likeness = likeness[:, first, second].T * (first != second)[:, None]

    shared = words.spread > 1
    kinds = (
        names,
        names & shared,
        names & rare,
        names & rare & shared,
        rare,
        rare & shared,
        shared,
    )
    shares = [5 * np.sqrt(words.row_sums(kind) / (words.lengths + 5)) for kind in kinds]
    shares[-1] -= 4
    variety = np.log(np.diff(counts.bounds) / words.lengths)
    mean_rarity = words.row_sums(rarity) / words.lengths - 2
    own = [traits(analysis, background is not None), *shares, variety, mean_rarity]
    own.append(np.full(size, background is not None))
    return Evidence(np.column_stack(own).astype(np.float32), likeness.astype(np.float32))


def _names(analysis: Analysis, keys: Keys) -> Bools:
    """Which words are never in lower case, and have a capital even inside a sentence."""
    lexicon, types = analysis.lexicon, analysis.types
    capital = lexicon.is_capitalised.take(types)
    inside = np.append(False, ~lexicon.is_punctuation.take(types[:-1]))
    lower, named = (lexicon.lower.keys[np.unique(types[k])] for k in (~capital, capital & inside))
    return np.isin(keys, named) & ~np.isin(keys, lower)


def _rarity(analysis: Analysis, words: Table, background: Background | None) -> Floats:
    """Without a background, a guess: rare words are long, and are not everywhere in the text."""
    if background:
        return background.rarity(words.keys).astype(float)
    lengths = np.zeros(len(words.keys))
    present = np.unique(analysis.types)
    lexicon = analysis.lexicon
    lengths[np.searchsorted(words.keys, lexicon.lower.keys[present])] = lexicon.lengths[present]
    guess: Floats = np.minimum(0.8 * lengths - 0.7, 6) * np.sqrt(words.idf / np.log(words.size + 1))
    return guess
