"""A graph for each paragraph: its words in a chain, all joined to a hub."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Ints, ranges
from aatui.engine.graph.labelled import LabelledGraph
from aatui.engine.job import Job
from aatui.engine.modalities import syntax
from aatui.engine.modalities.words import is_stop_word
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language
from aatui.engine.text.lexicon import Alphabet

HUB = "¶"
SPOKE = "has"


@dataclass(frozen=True, eq=False)
class WordGraph:
    """The words are the first vertices, and the hubs follow. Label 0 is HUB; tag 0 is SPOKE."""

    graph: LabelledGraph
    label_names: list[str]
    tag_names: list[str]
    tokens: Ints  # each word's position in the analysis

    def is_word(self, label: int) -> bool:
        return 0 < label < len(self.label_names)


class GraphBuilder:
    """Makes the graphs of chosen paragraphs of an analysis."""

    def __init__(
        self, analysis: Analysis, language: Language, stems: Alphabet, stop_words: bool, job: Job
    ) -> None:
        self._types, self._stems = analysis.types, stems
        self._kept = ~analysis.lexicon.is_punctuation
        if not stop_words:
            self._kept &= ~is_stop_word(analysis.lexicon, language)
        streams = list(job.map(lambda block: syntax.tags(block, language), analysis.blocks))
        self._tags = np.concatenate([stream.symbols for stream in streams])
        self._tag_alphabet = streams[0].alphabet

    def build(self, starts: Ints, stops: Ints) -> WordGraph:
        """Paragraph `p` is the tokens `starts[p]:stops[p]`, in rising order."""
        tokens = ranges(starts, stops - starts)
        tokens = tokens[self._kept.take(self._types.take(tokens))]
        _, paragraphs = np.unique(np.searchsorted(starts, tokens, "right"), return_inverse=True)
        labels, label_names = _numbered(self._stems, self._types.take(tokens))
        tags, tag_names = _numbered(self._tag_alphabet, self._tags.take(tokens))
        words = np.arange(len(tokens))
        followed = np.flatnonzero(np.diff(paragraphs) == 0)
        graph = LabelledGraph(
            np.append(labels, np.zeros(paragraphs.max(initial=-1) + 1, int)),
            np.append(len(words) + paragraphs, followed),
            np.append(words, followed + 1),
            np.append(np.zeros_like(words), tags[followed + 1]),
            len(label_names) + 1,
            len(tag_names) + 1,
        )
        return WordGraph(graph, [HUB, *label_names], [SPOKE, *tag_names], tokens)


def _numbered(alphabet: Alphabet, symbols: Ints) -> tuple[Ints, list[str]]:
    """Numbers from 1 in the order of the keys, which no other text can change; and their names."""
    present = np.flatnonzero(np.bincount(symbols))
    _, examples, inverse = np.unique(alphabet.keys[present], return_index=True, return_inverse=True)
    numbers = np.zeros(len(alphabet.keys), np.int64)
    numbers[present] = inverse + 1
    return numbers.take(symbols), [alphabet.names[symbol] for symbol in present[examples].tolist()]
