"""A clustering, drawn. Every cluster has a name as well as a colour."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from rich.text import Text
from textual.geometry import Size

from aatui.engine.clustering.result import Clustering
from aatui.reports.terminal.tree import colour
from aatui.reports.wording import cluster_finding, cluster_name, counted, reading_with_chances
from aatui.ui.look import FAINT, fit, plain
from aatui.ui.triage import answer

_SHOWN = 8


def mark(clustering: Clustering, cluster: int, *, weak: bool = False) -> Text:
    name = cluster_name(clustering, cluster)
    return Text.assemble((name.lower() if weak else name, f"bold {colour(cluster)}"))


def finding(clustering: Clustering, *, fixed: bool) -> Text:
    said = cluster_finding(clustering) + " You fixed the number." * fixed
    line = plain(f"{PurePath(clustering.name).name or clustering.name}: {said}", "bold")
    for cluster in clustering.clusters[:_SHOWN]:
        if named := cluster.attribution:
            own = mark(clustering, cluster.number)
            line += Text.assemble("  ", own, plain(f": {answer(named)}"))
    return line


@dataclass(frozen=True)
class Runs:
    """The items in `count` even runs, as `Clustering.similarity` takes them."""

    clustering: Clustering
    count: int

    def of(self, index: int) -> int:
        return index * self.count // len(self.clustering.items)

    def members(self) -> list[list[int]]:
        runs: list[list[int]] = [[] for _ in range(self.count)]
        for index in range(len(self.clustering.items)):
            runs[self.of(index)].append(index)
        return runs

    def marks(self) -> list[Text]:
        return [own[-1:] for own in run_marks(self.clustering, self.members())]


def run_marks(clustering: Clustering, runs: Sequence[Sequence[int]]) -> list[Text]:
    """The rarest cluster in each run stands for it, so a short intrusion still shows."""
    items, sizes = clustering.items, {c.number: c.size for c in clustering.clusters}
    rarest = (
        min((items[n] for n in run), key=lambda i: (sizes[i.cluster], i.weak)) for run in runs
    )
    return [mark(clustering, item.cluster, weak=item.weak) for item in rarest]


def strip(marks: Sequence[Text], here: int, width: int) -> Text:
    cell = min(max(width // len(marks), 1), 3)
    line = Text()
    for place, own in enumerate(marks):
        drawn = f"[{own}]" if place == here and cell == 3 else own.plain.center(cell)
        line.append(drawn, f"{own.spans[0].style} {'underline' if place == here else 'reverse'}")
    return line


def clusters(clustering: Clustering, size: Size) -> Iterator[Text]:
    unit = "file" if clustering.whole_files else "paragraph"
    name = min(max(size.width - 44, 10), 36)
    for cluster, features in zip(clustering.clusters, clustering.features, strict=True):
        extent = f" {counted(cluster.size, unit)}, {counted(cluster.words, 'word')}"
        yield mark(clustering, cluster.number) + Text(extent, "bold")
        if named := cluster.attribution:
            yield plain(f"  {reading_with_chances(named)}")
        if features:
            yield Text(f"  {'Uses more, per 1,000 words':<{name}}    Here Elsewhere", FAINT)
        for f in features[:_SHOWN]:
            rates = f"{f.rate:8.1f}{f.elsewhere:10.1f}  "
            yield Text.assemble("  ", fit(f.name, name), rates, fit(plain(f.family, FAINT), 20))
        yield Text()
