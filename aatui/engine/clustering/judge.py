"""Asks the network about a handful of rows, each of them one or more rows of the whole."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Floats, Ints, offsets, ranges, sizes_of
from aatui.engine.clustering import background, network
from aatui.engine.clustering.evidence import gather, plain_glyphs
from aatui.engine.clustering.file_evidence import gather_files
from aatui.engine.job import Job
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language
from aatui.engine.text.lexicon import Lexicon

MAX_ROWS = 128  # the most that the networks have been taught on
# Longer rows are read in evenly spaced excerpts.
PASSAGE_TOKENS, FILE_TOKENS = 8_000, 120_000
_EXCERPT = 500
# On authors that they have not seen, the networks' log-odds are a little too large.
TRUST = 0.85


@dataclass(frozen=True, eq=False)
class Judgement:
    same: Floats  # row × row: the chance of one author for the two, if the whole has several
    one: float  # the log-odds that the whole has one author


def judge(analysis: Analysis, job: Job, *, ordered: bool, paragraphs: bool) -> Judgement:
    size, language = len(analysis), Language.of(analysis)
    if size == 1:
        return Judgement(np.ones((1, 1)), np.inf)
    if ordered:
        evidence = gather(analysis, language, background.load() if language.english else None)
    else:
        evidence = gather_files(analysis, language, job)
    weights = network.load(network.PASSAGE_WEIGHTS if ordered else network.FILE_WEIGHTS)
    inputs = evidence.rows[:, None], evidence.pairs[:, None]
    flags, layout = network.flags_for(size, ordered, paragraphs), network.layout(size)
    same, one = (TRUST * odds for odds in network.forward(weights, *inputs, flags[None], layout))
    return Judgement(chance(same[layout.square, 0].reshape(size, size)), float(one[0]))


def chance(log_odds: Floats | float) -> Floats:
    chances: Floats = (1 + np.tanh(np.asarray(log_odds, float) / 2)) / 2
    return chances


def joined(analysis: Analysis, groups: Sequence[Ints], limit: int) -> Analysis:
    """A row for each group of rows, with a lexicon of just the words that they use."""
    lengths = analysis.lengths
    parts = [_excerpts(ranges(analysis.bounds[rows], lengths[rows]), limit) for rows in groups]
    tokens = np.concatenate(parts)
    types = analysis.types.take(tokens)
    used = np.zeros(len(analysis.lexicon), bool)
    used[types] = True
    lexicon = Lexicon([analysis.lexicon.forms[number] for number in np.flatnonzero(used).tolist()])
    numbers = np.cumsum(used, dtype=np.int32) - 1
    bounds = offsets(sizes_of(parts))
    return plain_glyphs(
        Analysis(lexicon, numbers.take(types), analysis.spaced.take(tokens), bounds)
    )


def _excerpts(tokens: Ints, limit: int) -> Ints:
    if len(tokens) <= limit:
        return tokens
    starts = np.linspace(0, len(tokens) - _EXCERPT, limit // _EXCERPT).astype(np.int64)
    return tokens[ranges(starts, np.full(len(starts), _EXCERPT))]
