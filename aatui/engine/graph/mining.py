"""From a word graph to its most representative words, by rounds of SUBDUE."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Ints
from aatui.engine.graph.paragraphs import WordGraph
from aatui.engine.graph.subdue import discover
from aatui.engine.job import Job

_SPARE_SEEDS = 4
_ROUNDS = 3
_LEADERS = 10  # of each round, kept even if they bring no new word
_EXAMPLES = 5


@dataclass(frozen=True)
class Mined:
    """A substructure by name. A vertex `S3` is an instance of the third one mined."""

    vertices: tuple[str, ...]
    edges: tuple[tuple[int, int, str], ...]
    compression: float  # the share of the graph's bits that it saves
    instances: int
    examples: tuple[tuple[int, int], ...]  # the first and last token of its tightest instances


def mine(source: WordGraph, wanted: int, job: Job) -> tuple[list[str], list[Mined]]:
    """Up to `wanted` words, best first, and the substructures that they came from.

    While words are short, the graph is compressed by its best substructure and searched again.
    """
    graph, names = source.graph, list(source.label_names)
    home: Ints = np.arange(len(source.tokens))  # the vertex that each word is, or is now part of
    words: dict[str, None] = {}
    mined: list[Mined] = []
    for _ in range(_ROUNDS):
        found = discover(graph, job, seeds=wanted + _SPARE_SEEDS)
        extents, before = _extents(home, source.tokens, len(graph.labels)), len(words)
        names.append(f"S{len(mined) + 1}")
        for rank, discovery in enumerate(found):
            pattern = discovery.pattern
            own = {names[label]: None for label in pattern.labels if source.is_word(label)}
            if rank >= _LEADERS and (len(words) >= wanted or own.keys() <= words.keys()):
                continue
            words |= own
            mined.append(
                Mined(
                    tuple(names[label] for label in pattern.labels),
                    tuple((s, t, source.tag_names[tag]) for s, t, tag in pattern.edges),
                    1 - discovery.bits / graph.bits,
                    len(discovery.instances),
                    _tightest(discovery.instances.vertices, extents),
                )
            )
        if len(words) >= wanted or len(words) == before:
            break
        graph, moved = graph.compress(found[0].instances.vertices, found[0].instances.edges)
        home = moved.take(home)
    return list(words)[:wanted], mined


def _extents(home: Ints, tokens: Ints, vertices: int) -> tuple[Ints, Ints]:
    """The first and last token within each vertex. A hub's range is empty."""
    firsts, lasts = np.full(vertices, tokens.max(initial=0)), np.zeros(vertices, np.int64)
    np.minimum.at(firsts, home, tokens)
    np.maximum.at(lasts, home, tokens)
    return firsts, lasts


def _tightest(instances: Ints, extents: Sequence[Ints]) -> tuple[tuple[int, int], ...]:
    firsts, lasts = extents[0][instances].min(axis=1), extents[1][instances].max(axis=1)
    chosen = np.argsort(lasts - firsts, kind="stable")[:_EXAMPLES]
    return tuple(zip(firsts[chosen].tolist(), lasts[chosen].tolist(), strict=True))
