"""Substructures as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from aatui.engine.corpus.document import Notice
from aatui.engine.graph.substructure import Substructure
from aatui.reports.json.stream import Record, document, rounded


def write(
    found: Mapping[str, Sequence[Substructure]], notices: Sequence[Notice]
) -> Iterator[bytes]:
    authors = ({"author": a, "substructures": list(map(_record, own))} for a, own in found.items())
    return document({}, notices, authors)


def _record(one: Substructure) -> Record:
    return {
        "number": one.number,
        "vertices": [label for _, label in one.graph.nodes(data="label")],
        "edges": [
            {"source": source, "target": target, "tag": tag}
            for source, target, tag in one.graph.edges(data="label")
        ],
        "compression": rounded(one.compression),
        "instances": one.instances,
        "occurrences": [asdict(occurrence) for occurrence in one.occurrences],
    }
