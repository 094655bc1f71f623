"""How alike each pair of rows is, in some thirty ways, for the network to weigh."""

import re
from dataclasses import dataclass
from functools import partial

import numpy as np

from aatui.engine.arrays import Bools, Floats, Keys
from aatui.engine.clustering.background import AXES, Background
from aatui.engine.clustering.traits import traits
from aatui.engine.modalities.characters import characters
from aatui.engine.modalities.counting import Counts, count_block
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
_LETTER_PAIRS = Family("letter pairs", characters, (2,))
_LETTER_RUNS = Family("letter runs", characters, (4,))
_TOKEN_PAIRS = Family("word pairs", tokens, (2,))
_FRAMES = Family("frames", partial(masked_words, kept=30), (2, 3))
_MARKS = Family("marks", _marks, (1, 2))


@dataclass(frozen=True, eq=False)
class Evidence:
    rows: Floats  # row × trait
    pairs: Floats  # pair × likeness, for the pairs of `np.triu_indices`


class _Table:
    """A family's counts. N-grams of one row only are kept apart, since they link no rows."""

    def __init__(self, counts: Counts) -> None:
        self.size = len(counts.bounds) - 1
        self.keys, self._columns, self.spread = np.unique(
            counts.keys, return_inverse=True, return_counts=True
        )
        self._rows = np.repeat(np.arange(self.size), np.diff(counts.bounds))
        self._counts = counts.counts
        self.totals = np.bincount(self._columns, counts.counts, len(self.keys))
        self.lengths = self.row_sums(np.ones(len(self.keys)))
        self.idf = np.log((self.size + 1) / self.spread)
        self._shared = self.spread > 1
        kept = self._shared[self._columns]
        columns = (np.cumsum(self._shared) - 1)[self._columns[kept]]
        self._roots = np.zeros((self.size, np.count_nonzero(self._shared)), np.float32)
        self._roots[self._rows[kept], columns] = np.sqrt(counts.counts[kept])

    def row_sums(self, values: Floats | Bools) -> Floats:
        """Adds up a value for each n-gram, as often as it occurs in each row."""
        return np.bincount(self._rows, self._counts * values[self._columns], self.size).astype(
            float
        )

    def products(self, weights: Floats) -> Floats:
        """Dot products of the rows' weighted root counts."""
        weighted = self._roots * weights[self._shared].astype(np.float32)
        products: Floats = (weighted @ weighted.T).astype(float)
        np.fill_diagonal(products, self.row_sums(weights**2))
        return products

    def commonest(self, top: int) -> Floats:
        """Row × n-gram: the roots of the rates of the commonest."""
        columns = np.argsort(-self.totals[self._shared], kind="stable")[:top]
        return self._roots[:, columns] / np.sqrt(np.maximum(self.lengths, 1))[:, None]

    def dispersion(self, top: int) -> Floats:
        """The log of how much further apart two rows' rates are than chance would put them."""
        noise = 0.25 / np.maximum(self.lengths, 1)
        rates = self.commonest(top)
        expected = (noise[:, None] + noise) * max(rates.shape[1], 1)
        return np.log(0.1 + _squared_distances(rates) / expected)

    def delta(self, top: int) -> Floats:
        """Cosine Delta."""
        rates = self.commonest(top)
        scores = (rates - rates.mean(0)) / (rates.std(0) + 1e-6)
        return _cosines(scores @ scores.T)


def plain_glyphs(analysis: Analysis) -> Analysis:
    joined = _DASHES.sub("-", "\n".join(analysis.lexicon.forms).translate(_QUOTES))
    return Analysis(Lexicon(joined.split("\n")), analysis.types, analysis.spaced, analysis.bounds)


def gather(analysis: Analysis, language: Language, background: Background | None) -> Evidence:
    """`background` is None for any language but English."""
    size = len(analysis)
    counts = count_block(TOKENS, analysis, language)
    words = _Table(counts)
    letters, runs, pairs, frames, marks = (
        _Table(count_block(family, analysis, language))
        for family in (_LETTER_PAIRS, _LETTER_RUNS, _TOKEN_PAIRS, _FRAMES, _MARKS)
    )
    names, rarity = _names(analysis, words.keys), _rarity(analysis, words, background)
    rare = rarity > 4
    # How much commoner a word is here than anywhere else.
    keyness = np.maximum(rarity + np.log(np.minimum(300 * words.totals / words.totals.sum(), 1)), 0)
    places = background.place(counts) if background else np.zeros((size, AXES))

    products = [table.products(table.idf) for table in (words, letters, runs, pairs, frames, marks)]
    products += [words.products(rarity**power) for power in (0, 0.5, 1)]
    links = [words.products(names * words.idf), words.products((names & rare).astype(float))]
    links += [words.products(np.sqrt(keyness) * scale) for scale in (1.0, ~names * words.idf)]
    cosines = _cosines(np.array(products))
    axes = np.array([places[:, :top] @ places[:, :top].T for top in (4, 10, AXES)])
    deltas = np.array([words.delta(100), words.delta(1000), runs.delta(2000)])
    centred = _cosines(_centred(np.concatenate([cosines, axes])))
    likeness = np.concatenate(
        [
            4 * np.sqrt(cosines),
            _standardised(np.concatenate([centred, deltas[1:]])),
            np.log1p(links) / 2,
            2 * np.sqrt(_cosines(np.array(links))),
            3 * deltas,
            2 * _cosines(axes[1:]),
            [np.log1p(_squared_distances(places[:, :top])) / 2 for top in (10, AXES)],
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


def _rarity(analysis: Analysis, words: _Table, background: Background | None) -> Floats:
    """Without a background, a guess: rare words are long, and are not everywhere in the text."""
    if background:
        return background.rarity(words.keys).astype(float)
    lengths = np.zeros(len(words.keys))
    present = np.unique(analysis.types)
    lexicon = analysis.lexicon
    lengths[np.searchsorted(words.keys, lexicon.lower.keys[present])] = lexicon.lengths[present]
    guess: Floats = np.minimum(0.8 * lengths - 0.7, 6) * np.sqrt(words.idf / np.log(words.size + 1))
    return guess


def _cosines(products: Floats) -> Floats:
    norms = np.sqrt(np.maximum(np.diagonal(products, axis1=-2, axis2=-1), 1e-9))
    return products / norms[..., None] / norms[..., None, :]


def _centred(products: Floats) -> Floats:
    """The products that the vectors would have with their mean taken away."""
    halfway = products - products.mean(-1, keepdims=True)
    centred: Floats = halfway - halfway.mean(-2, keepdims=True)
    return centred


def _standardised(matrices: Floats) -> Floats:
    values = matrices[:, *np.triu_indices(matrices.shape[1], 1)]
    mean, spread = values.mean(1)[:, None, None], values.std(1)[:, None, None]
    scores: Floats = np.clip((matrices - mean) / (spread + 0.01), -6, 6)
    return scores


def _squared_distances(vectors: Floats) -> Floats:
    squares = (vectors**2).sum(1)
    distances: Floats = np.maximum(squares[:, None] + squares - 2 * vectors @ vectors.T, 0)
    return distances
