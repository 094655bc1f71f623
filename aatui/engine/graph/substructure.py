"""Each author's substructures, to browse and to export."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from io import BytesIO

import networkx as nx
import numpy as np

from aatui.engine.arrays import Ints
from aatui.engine.attribution.evidence import Occurrence
from aatui.engine.attribution.graph import Graph
from aatui.engine.attribution.model import Model
from aatui.engine.errors import AatuiError
from aatui.engine.graph.drawing import draw
from aatui.engine.graph.mining import Mined
from aatui.engine.job import Job

_CONTEXT = 60
_SPACE = re.compile(r"\s+")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, eq=False)
class Substructure:
    """Vertices and edges have a `label`. A vertex labelled `S3` is the author's number 3."""

    author: str
    number: int  # from 1, in the order found
    graph: nx.MultiDiGraph
    compression: float  # 1 - (I(S) + I(G|S)) / I(G): the share of the bits that it saves
    instances: int  # that share no vertex
    drawing: str
    occurrences: tuple[Occurrence, ...]  # a few of the instances


def substructures(model: Model, job: Job | None = None) -> dict[str, tuple[Substructure, ...]]:
    """By author, in order of name. Each round's come best first."""
    method, job = model.method, job or Job()
    if not isinstance(method, Graph):
        raise AatuiError("Only the graph method mines substructures; train with it first.")
    analysis = model.analyser([document.text for document in model.known], job)

    @cache
    def spans(row: int) -> tuple[Ints, Ints]:
        job.check()
        return analysis.spans(row, model.known[row].text)

    def occurrence(first: int, last: int) -> Occurrence:
        row = int(np.searchsorted(analysis.bounds, first, "right")) - 1
        document, origin = model.known[row], analysis.bounds[row]
        start, stop = spans(row)[0][first - origin], spans(row)[1][last - origin]
        cuts = (max(start - _CONTEXT, 0), start), (start, stop), (stop, stop + _CONTEXT)
        return Occurrence(document.name, *(_SPACE.sub(" ", document.text[a:b]) for a, b in cuts))

    found = {}
    for author, mined in zip(model.authors, method.mined, strict=True):
        found[author] = tuple(
            Substructure(
                author,
                number,
                _network(one),
                one.compression,
                one.instances,
                draw(one.vertices, one.edges),
                tuple(occurrence(*example) for example in one.examples),
            )
            for number, one in enumerate(mined, 1)
        )
        spans.cache_clear()
    return dict(sorted(found.items()))


def graphml(substructures: Iterable[Substructure]) -> bytes:
    """One graph with a component for each, as most readers take only a file's first graph."""
    whole = nx.MultiDiGraph()
    for index, one in enumerate(substructures, 1):
        for vertex, label in one.graph.nodes(data="label"):
            whole.add_node(
                f"s{index}v{vertex}",
                label=_NOT_XML.sub("\ufffd", label),
                author=_NOT_XML.sub("\ufffd", one.author),
                substructure=one.number,
                compression=one.compression,
                instances=one.instances,
            )
        for edge, (source, target, label) in enumerate(one.graph.edges(data="label")):
            # The key becomes the edge's id, which GraphML wants unique within the file.
            ends = f"s{index}v{source}", f"s{index}v{target}"
            whole.add_edge(*ends, f"s{index}e{edge}", label=_NOT_XML.sub("\ufffd", label))
    file = BytesIO()
    nx.write_graphml(whole, file)
    return file.getvalue()


def _network(mined: Mined) -> nx.MultiDiGraph:
    graph = nx.MultiDiGraph()
    graph.add_nodes_from((vertex, {"label": name}) for vertex, name in enumerate(mined.vertices))
    graph.add_edges_from((source, target, {"label": tag}) for source, target, tag in mined.edges)
    return graph
