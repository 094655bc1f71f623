"""The tagger's short cut, which gives the same tags as scoring them all.

Each word type is scored on the seven tags of one shortlist, and on a ceiling that no other tag can
pass. Only where the ceiling wins, at about one token in six, must every tag be scored.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Ints

# Tags that compete for the same words. The choice moves the speed, and never a tag.
_SHORTLISTS = (
    "NN NNP JJ CD VB VBG RB",
    "VBD VBN VB VBP MD JJ NN",
    "NNS VBZ NNP NNPS POS PRP PRP$",
    "IN TO DT WDT PDT RB RP",
    ", . `` '' HYPH NFP $",
    "CC EX WP WRB PRP$ RB :",
    "JJR JJS RBR RBS JJ RB NN",
    "IN UH JJ RB NN NNP VB",
)
_LANES = 8
_LOWEST = -500
_DOUBTFUL = 255
_BATCH = 32_768


@dataclass(frozen=True, eq=False)
class Shortlists:
    """Scores are times eight, and the word's own carry their lane, so a maximum names its lane."""

    lists: Ints  # each type's shortlist
    own: Ints  # type × lane
    neighbours: tuple[Ints, ...]  # by position: (kind of neighbour, shortlist) × lane
    tags: Ints  # shortlist × lane

    @classmethod
    def of(cls, tables: Sequence[Ints], names: Sequence[str]) -> "Shortlists":
        """`tables` are row × tag: the word's own, then its neighbours'."""
        # A tie goes to the higher lane: to the ceiling, and then to the earlier tag.
        listed = [np.sort(_filled(names, wanted.split()))[::-1] for wanted in _SHORTLISTS]
        own, *neighbours = (_narrowed(table, listed) for table in tables)
        lists = own[:, -1].argmin(axis=0)
        chosen = own[lists, :, np.arange(len(lists))]
        chosen += np.arange(_LANES, dtype=np.int16)
        return cls(
            lists,
            chosen,
            tuple(table.reshape(-1, table.shape[2]).T.reshape(-1, _LANES) for table in neighbours),
            np.array([[*tags, _DOUBTFUL] for tags in listed], np.uint8),
        )

    def best(self, types: Ints, neighbours: Sequence[Ints]) -> tuple[Ints, Ints]:
        """Each token's tag, and the tokens whose tag is not on their shortlist or may not be."""
        best = np.empty(len(types), np.uint8)
        for start in range(0, len(best), _BATCH):
            batch = slice(start, start + _BATCH)
            lists, scores = self.lists.take(types[batch]), self.own.take(types[batch], axis=0)
            for table, kinds in zip(self.neighbours, neighbours, strict=True):
                scores += table.take(kinds[batch] * len(_SHORTLISTS) + lists, axis=0)
            # Along the flat array, since NumPy is slow to reduce many short rows.
            top = scores.ravel()
            top = np.maximum(top[:-4], top[4:])
            top = np.maximum(top[:-2], top[2:])
            lanes = np.maximum(top[::_LANES], top[1::_LANES]) & (_LANES - 1)
            best[batch] = self.tags.take(lists * _LANES + lanes)
        return best, np.flatnonzero(best == _DOUBTFUL)


def _filled(names: Sequence[str], wanted: list[str]) -> Ints:
    """Weights from another treebank may have other tags, which then fill the list."""
    return np.resize(np.argsort([name not in wanted for name in names], kind="stable"), _LANES - 1)


def _narrowed(table: Ints, listed: list[Ints]) -> Ints:
    """Shortlist × lane × row."""
    by_tag = np.ascontiguousarray(table.T) * _LANES
    narrow = np.empty((len(listed), _LANES, len(table)), np.int16)
    for lanes, tags in zip(narrow, listed, strict=True):
        lanes[:-1] = by_tag[tags]
        lanes[-1] = np.delete(by_tag, tags, axis=0).max(axis=0, initial=_LOWEST * _LANES)
    return narrow
