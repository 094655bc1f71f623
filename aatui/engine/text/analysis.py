"""Texts analysed into integer arrays, which everything later is computed from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Bools, Ints, blocks, offsets, ranges, run_sums, sizes_of
from aatui.engine.job import Job
from aatui.engine.text import tagger
from aatui.engine.text.lexicon import Lexicon
from aatui.engine.text.paragraphs import paragraph_spans
from aatui.engine.text.sentences import sentence_starts
from aatui.engine.text.tables import Tables
from aatui.engine.text.tokens import tokenize, visible_positions

# Large enough that threads seldom wait for the interpreter lock, and small enough to cancel.
_BLOCK_TOKENS = 120_000
# However short, a row takes up room in a table of counts.
_TOKENS_PER_ROW = 250


@dataclass(eq=False)
class Analysis(Tables):
    """Rows of tokens, laid end to end. A row is a text, or a range that was selected from one.

    Row `r` is `types[bounds[r]:bounds[r + 1]]`. No row's analysis depends on another row.
    """

    lexicon: Lexicon
    types: Ints
    spaced: Bools
    bounds: Ints

    def __post_init__(self) -> None:
        super().__init__()

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @property
    def lengths(self) -> Ints:
        return np.diff(self.bounds)

    @property
    def sentence_starts(self) -> Bools:
        return self.table(_sentence_starts)

    @property
    def tags(self) -> Ints:
        """Each token's index in `tagger.weights().tags`. Meaningful for English only."""
        return self.table(_tags)

    @property
    def relations(self) -> Ints:
        """Each token's index in `tagger.weights().relations`. Meaningful for English only."""
        return self.table(_relations)

    @property
    def blocks(self) -> list["Analysis"]:
        """The rows in consecutive batches for threads to work on. Each keeps its own tags."""
        return self.table(_blocks) or [self]

    @property
    def block_bounds(self) -> Ints:
        """The row at which each block starts, and where the last one ends."""
        return offsets(sizes_of(self.blocks))

    def rows(self, first: int, stop: int) -> "Analysis":
        bounds = self.bounds[first : stop + 1]
        tokens = slice(bounds[0], bounds[-1])
        return Analysis(self.lexicon, self.types[tokens], self.spaced[tokens], bounds - bounds[0])

    def select(self, starts: Ints, stops: Ints) -> "Analysis":
        """A row for each range of tokens, such as the chunks or paragraphs of the texts."""
        bounds = offsets(stops - starts)
        if np.array_equal(starts, self.bounds[:-1]) and np.array_equal(bounds, self.bounds):
            return self
        joined = len(starts) > 0 and np.array_equal(starts[1:], stops[:-1])
        tokens = slice(starts[0], stops[-1]) if joined else ranges(starts, stops - starts)
        return Analysis(self.lexicon, self.types[tokens], self.spaced[tokens], bounds)

    def take(self, rows: Ints) -> "Analysis":
        return self.select(self.bounds[rows], self.bounds[rows + 1])

    def row_sums(self, values: Ints | Bools) -> Ints:
        """Adds up a value for each token, row by row."""
        return run_sums(values, self.bounds)

    def type_counts(self) -> Ints:
        counts = np.zeros(len(self.lexicon), np.int64)
        # Unlike `bincount`, this does not first copy the types into wider integers.
        np.add.at(counts, self.types, 1)
        return counts

    def word_counts(self) -> Ints:
        is_word = self.lexicon.is_word
        return np.concatenate([block.row_sums(is_word.take(block.types)) for block in self.blocks])

    def spans(self, row: int, text: str) -> tuple[Ints, Ints]:
        """Where each token of a row starts and ends in `text`, the text that the row came from."""
        sizes = self.lexicon.lengths.take(self.types[self.bounds[row] : self.bounds[row + 1]])
        characters, positions = offsets(sizes), visible_positions(text)
        return positions[characters[:-1]], positions[characters[1:] - 1] + 1

    def paragraph_bounds(self, row: int, text: str) -> Ints:
        """The token at which each paragraph of a row starts, and where the last one ends."""
        openings = [start for start, _ in paragraph_spans(text)]
        firsts = np.searchsorted(self.spans(row, text)[0], openings)
        return np.append(firsts + self.bounds[row], self.bounds[row + 1])


def _sentence_starts(rows: Analysis) -> Bools:
    return sentence_starts(rows.lexicon, rows.types, rows.spaced, rows.bounds)


def _tags(rows: Analysis) -> Ints:
    return tagger.tag(rows.lexicon, rows.types, rows.sentence_starts)


def _relations(rows: Analysis) -> Ints:
    return tagger.label(rows.lexicon, rows.types, rows.sentence_starts, rows.tags)


def _blocks(rows: Analysis) -> list[Analysis]:
    """Empty for a single block, since an analysis that held itself would not be freed at once."""
    batches = blocks(offsets(rows.lengths + _TOKENS_PER_ROW), _BLOCK_TOKENS)
    return [rows.rows(first, stop) for first, stop in batches] if len(batches) > 1 else []


def analyse(texts: Sequence[str], job: Job | None = None) -> Analysis:
    """A row for each text."""
    tokens = tokenize(texts, job or Job())
    return Analysis(Lexicon(tokens.forms), tokens.types, tokens.spaced, tokens.bounds)


def join(first: Analysis, second: Analysis) -> Analysis:
    """The rows of both. A form that both have becomes two types, with the same keys."""
    return Analysis(
        Lexicon(first.lexicon.forms + second.lexicon.forms),
        np.append(first.types, second.types + len(first.lexicon)),
        np.append(first.spaced, second.spaced),
        offsets(np.append(first.lengths, second.lengths)),
    )
