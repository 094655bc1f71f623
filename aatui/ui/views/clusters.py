"""A clustering, drawn. Every cluster has a letter as well as a colour."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from rich.text import Text
from textual.geometry import Size

from aatui.engine.clustering.result import Clustering, Item
from aatui.reports.terminal.tree import colour
from aatui.reports.wording import cluster_finding, letter
from aatui.ui.look import FAINT, counted, fit, plain
from aatui.ui.triage import answer
from aatui.ui.views.scores import reading_with_chance

_SHADES = " ░▒▓█"
_SHOWN = 8


def mark(cluster: int, *, weak: bool = False) -> Text:
    name = letter(cluster)
    return Text.assemble((name.lower() if weak else name, f"bold {colour(cluster)}"))


def finding(clustering: Clustering, *, fixed: bool) -> Text:
    line = plain(cluster_finding(clustering) + " You fixed the number." * fixed, "bold")
    for cluster in clustering.clusters[:_SHOWN]:
        if named := cluster.attribution:
            line += Text.assemble("  ", mark(cluster.number), plain(f": {answer(named)}"))
    return line


@dataclass(frozen=True)
class Runs:
    """The items in `count` even runs, as `Clustering.similarity` takes them."""

    items: Sequence[Item]
    count: int

    def of(self, index: int) -> int:
        return index * self.count // len(self.items)

    def marks(self) -> list[Text]:
        """The rarest cluster in each run stands for it, so a short intrusion still shows."""
        sizes = Counter(item.cluster for item in self.items)
        runs = defaultdict(list)
        for index, item in enumerate(self.items):
            runs[self.of(index)].append(item)
        rarest = (min(run, key=lambda i: (sizes[i.cluster], i.weak)) for run in runs.values())
        return [mark(item.cluster, weak=item.weak)[-1:] for item in rarest]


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
        yield mark(cluster.number) + Text(extent, "bold")
        if named := cluster.attribution:
            yield plain(f"  {reading_with_chance(named)}")
        if features:
            yield Text(f"  {'Uses more, per 1,000 words':<{name}}    Here Elsewhere", FAINT)
        for f in features[:_SHOWN]:
            rates = f"{f.rate:8.1f}{f.elsewhere:10.1f}  "
            yield Text.assemble("  ", fit(f.name, name), rates, fit(plain(f.family, FAINT), 20))
        yield Text()


def similarity_side(clustering: Clustering, size: Size) -> int:
    return max(min(len(clustering.items), size.height - 2, size.width - 2), 1)


def similarity(clustering: Clustering, size: Size) -> list[Text]:
    """Shaded by rank, as the cosines themselves lie close together."""
    side = similarity_side(clustering, size)
    cosines, marks = clustering.similarity(side), Runs(clustering.items, side).marks()
    apart = cosines[~np.eye(side, dtype=bool)] if side > 1 else cosines
    levels = np.searchsorted(np.quantile(apart, [0.35, 0.6, 0.8, 0.93]), cosines)
    cell = min(max((size.width - 2) // side, 1), 3)
    lines = [Text("  ") + Text().join(fit(mark, cell) for mark in marks)]
    for own, row in zip(marks, levels.tolist(), strict=True):
        lines.append(Text.assemble(own, " ", "".join(_SHADES[level] * cell for level in row)))
    each = len(clustering.items) / side
    scale = f"; {each:.1f} to a line" if each > 1 else ""
    legend = f"Cosine {apart.min():.2f} to {apart.max():.2f}{scale}"
    return [*lines, fit(Text(legend, FAINT), size.width)]


def scatter(clustering: Clustering, selected: int, size: Size) -> Iterator[Text]:
    width, height = size.width, max(size.height - 1, 1)
    spots = (clustering.positions + 1) / 2 * (width - 1, height - 1)
    cells = [(round(x), height - 1 - round(y)) for x, y in spots.tolist()]
    rows: dict[int, dict[int, Item]] = defaultdict(dict)
    for index in (*range(len(cells)), selected):
        rows[cells[index][1]][cells[index][0]] = clustering.items[index]
    for y in range(height):
        line = Text()
        for x, item in sorted(rows[y].items()):
            line.append(" " * (x - len(line))).append(mark(item.cluster, weak=item.weak)[-1:])
        if y == cells[selected][1]:
            line.stylize("reverse", cells[selected][0], cells[selected][0] + 1)
        yield line
    yield fit(Text("Alike ones lie close. The axes mean nothing.", FAINT), width)
