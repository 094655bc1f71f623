"""From an n-gram's key back to its name and its places in the text."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Ints, KeyIndex, Keys
from aatui.engine.job import Job
from aatui.engine.modalities.counting import ngram_keys, row_bounds
from aatui.engine.modalities.streams import Family, Stream
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language


@dataclass(frozen=True, eq=False)
class Occurrences:
    """Occurrence `i` is of feature `columns[i]`, and is `symbols[starts[i]:stops[i]]`."""

    stream: Stream
    columns: Ints
    starts: Ints
    stops: Ints

    def name(self, occurrence: int) -> str:
        symbols = self.stream.symbols[self.starts[occurrence] : self.stops[occurrence]]
        return self.stream.joiner.join(self.stream.alphabet.names[symbol] for symbol in symbols)

    def tokens(self) -> tuple[Ints, Ints]:
        """The range of tokens that each occurrence touches."""
        if self.stream.starts is None:
            return self.starts, self.stops
        sizes = np.diff(self.stream.starts)
        owners = np.repeat(np.arange(len(sizes)), sizes)
        return owners[self.starts], owners[self.stops - 1] + 1


def locate(family: Family, analysis: Analysis, language: Language, index: KeyIndex) -> Occurrences:
    stream = family.stream(analysis, language)
    columns = index.find(ngram_keys(stream, row_bounds(stream, analysis), family.orders).ravel())
    found = np.flatnonzero(columns < len(index))
    starts, orders = np.divmod(found, len(family.orders))
    return Occurrences(stream, columns[found], starts, starts + np.take(family.orders, orders))


def token_ranges(
    family: Family, analysis: Analysis, language: Language, index: KeyIndex, job: Job
) -> Ints:
    """Three rows, with an entry for each occurrence: its feature, first token and stop token."""
    parts, origin = [], 0
    for block in analysis.blocks:
        job.check()
        found = locate(family, block, language, index)
        parts.append(np.vstack([found.columns, np.add(found.tokens(), origin)]))
        origin += len(block.types)
    return np.hstack(parts)


def feature_names(family: Family, analysis: Analysis, language: Language, keys: Keys) -> list[str]:
    """Each key's name, read off its first occurrence. Empty for a key that does not occur."""
    index = KeyIndex(np.unique(keys))
    names: dict[int, str] = {}
    for block in analysis.blocks:
        if len(names) == len(index):
            break
        found = locate(family, block, language, index)
        for column, first in zip(*np.unique(found.columns, return_index=True), strict=True):
            names.setdefault(column, found.name(first))
    return [names.get(column, "") for column in index.find(keys)]
