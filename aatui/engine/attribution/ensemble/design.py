"""How the known texts are cut into the rows that the profiles are learned from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from aatui.engine.arrays import Floats, Ints, offsets, places, runs
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.chunks import chunks_of

FOLDS = 4
NEVER_HELD_OUT = -1
# Short chunks show how a style varies within an author; they grow only when there are plenty.
_CHUNK_TOKENS = (280, 1000)
_CHUNKS = 2000
_POOLS = 1200
_POOLS_PER_AUTHOR = (FOLDS, 60)
_SAMPLE_TOKENS = 450_000


@dataclass(frozen=True, eq=False)
class Design:
    """Texts are cut into chunks of one size, and an author's chunks are averaged into pools.

    Pools bound the size of the regression, and keep a prolific author from dominating it. Each
    lies within one fold of whole texts, so a fold can be held out without counting anything again.
    """

    chunks: Analysis
    owners: Ints  # each chunk's text
    pools: Ints  # each chunk's pool
    text_labels: Ints
    text_folds: Ints

    @classmethod
    def of(cls, analysis: Analysis, labels: Ints) -> "Design":
        rows, owners = chunks_of(analysis, np.clip(len(analysis.types) / _CHUNKS, *_CHUNK_TOKENS))
        texts = np.bincount(labels)
        folds = places(texts) * np.minimum(texts, FOLDS)[labels] // texts[labels]
        _, group_sizes = np.unique((labels * FOLDS + folds)[owners], return_counts=True)
        author_sizes = np.bincount(labels[owners])[labels[owners][offsets(group_sizes)[:-1]]]
        share = np.clip(_POOLS // len(texts), *_POOLS_PER_AUTHOR) / author_sizes
        pool_counts = np.clip(np.round(group_sizes * share).astype(int), 1, group_sizes)
        groups = np.repeat(np.arange(len(group_sizes)), group_sizes)
        pools = offsets(pool_counts)[groups]
        pools += places(group_sizes) * pool_counts[groups] // group_sizes[groups]
        return cls(rows, owners, pools, labels, np.where(texts[labels] > 1, folds, NEVER_HELD_OUT))

    @property
    def pool_texts(self) -> Ints:
        """A text from each pool, which gives the pool's author and fold."""
        return self.owners[runs(self.pools)[:-1]]

    @cached_property
    def sample(self) -> tuple[Analysis, Ints]:
        """Enough chunks to choose features on, and their texts. Each pool gives as many."""
        sizes = np.bincount(self.pools)
        most = max(int(_SAMPLE_TOKENS / max(self.chunks.lengths.mean(), 100)), len(sizes))
        if most >= len(self.chunks):
            return self.chunks, self.owners
        chosen = np.flatnonzero(places(sizes) < most // len(sizes))
        return self.chunks.take(chosen), self.owners[chosen]

    def pooled(self, first: int, rows: Floats, scales: Floats) -> tuple[slice, Floats]:
        """What the chunks from `first` on, each scaled, add to the means of their pools."""
        pools = self.pools[first : first + len(rows)]
        touched = np.arange(pools[0], pools[-1] + 1)
        sizes = np.diff(np.searchsorted(self.pools, np.append(touched, touched[-1] + 1)))
        shares = ((touched[:, None] == pools) * scales / sizes[:, None]).astype(np.float32)
        return slice(touched[0], touched[-1] + 1), shares @ rows
