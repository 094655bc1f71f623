"""Clusterings as JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain

from aatui.engine.clustering.result import Clustering, Item
from aatui.reports.json.attributions import record
from aatui.reports.json.stream import Record, document, rounded
from aatui.reports.report import ClusterReport


def write(report: ClusterReport) -> Iterator[bytes]:
    grouped = (_clustering(clustering, report.explain) for clustering in report.clusterings)
    skipped = (
        {"document": name, "authors": 0, "reason": reason, "clusters": [], "paragraphs": []}
        for name, reason in report.skipped
    )
    return document({}, report.notices, chain(grouped, skipped))


def _clustering(clustering: Clustering, explain: bool) -> Record:
    clusters: list[Record] = []
    for cluster in clustering.clusters:
        entry: Record = {"cluster": cluster.number, "size": cluster.size, "words": cluster.words}
        if cluster.attribution:
            entry["attribution"] = record(cluster.attribution, None)
        if explain:
            entry["features"] = [asdict(f) for f in clustering.features[cluster.number - 1]]
        clusters.append(entry)
    head = {
        "document": clustering.name,
        "method": clustering.method,
        "authors": clustering.authors,
        "one_author": rounded(clustering.one_author),
        "clusters": clusters,
    }
    if clustering.whole_files:
        return head | {"documents": [{"document": i.name} | _item(i) for i in clustering.items]}
    return head | {
        "paragraphs": [_item(i) | {"change": rounded(i.change)} for i in clustering.items]
    }


def _item(item: Item) -> Record:
    return {
        "cluster": item.cluster,
        "confidence": rounded(item.confidence),
        "words": item.words,
        "weak": item.weak,
    }
