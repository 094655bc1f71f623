"""The tree of a clustering's items, drawn with a line for each."""

from dataclasses import dataclass

import numpy as np
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from aatui.engine.clustering.result import Clustering
from aatui.engine.clustering.similarity import Node
from aatui.reports.terminal.table import line
from aatui.reports.wording import cluster_name, shared_folder

COLOURS = ("cyan", "magenta", "green", "blue", "red", "yellow")
TREE_KEY = "#1, #2 and so on are the groups. The tree is cut where its lines are dotted."

# A cell's character is picked by the sides that a branch leaves it by.
_LEFT, _RIGHT, _UP, _DOWN = 1, 2, 4, 8
_CUT = 16
_BOX = " ───│┘└┴│┐┌┬│┤├┼" + " ···:┘└┴:┐┌┬:┤├┼"
_ASCII = " ---|+++|+++|+++" + " ...:+++:+++:+++"


@dataclass(frozen=True)
class Tree:
    clustering: Clustering

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines, axis = tree_lines(self.clustering, options.max_width, ascii_only=options.ascii_only)
        yield from (text for _, text in lines)
        yield from (axis, line(TREE_KEY, "dim"))


def colour(cluster: int) -> str:
    return COLOURS[(cluster - 1) % len(COLOURS)]


def tree_lines(
    clustering: Clustering, width: int, *, ascii_only: bool = False
) -> tuple[list[tuple[int, Text]], Text]:
    """Each item's index and line, from top to bottom, and then the axis."""
    root, items = clustering.tree, clustering.items
    folder = shared_folder(item.name for item in items)
    names = [line(item.name.removeprefix(folder)).plain for item in items]
    letters = len(cluster_name(clustering, clustering.authors)) + 1
    names_width = max(min(max(map(cell_len, names)), width * 3 // 5 - letters), 4)
    room = max(width - letters - names_width - 1, 4)
    cells, low = _branches(root, [item.cluster for item in items], room)
    glyphs, dots = (_ASCII, "...") if ascii_only else (_BOX, "…")
    lines = []
    for index, row in zip(root.leaves(), cells.tolist(), strict=True):
        name, cluster = names[index], items[index].cluster
        if cell_len(name) > names_width:
            name = name[-names_width:]
            while cell_len(dots + name) > names_width:
                name = name[1:]
            name = dots + name
        group = cluster_name(clustering, cluster)
        label = f"{group:{letters}}{name}{' ' * (names_width - cell_len(name))} "
        branches = "".join([glyphs[cell] for cell in row]).rstrip()
        lines.append((index, Text.assemble((label, colour(cluster)), branches, no_wrap=True)))
    scale = f"{low:.2f}{'cosine distance':^{max(room - 8, 0)}}{root.height:.2f}"
    return lines, Text(" " * (width - room) + scale if root.children else "", "dim", no_wrap=True)


def _branches(root: Node, clusters: list[int], width: int) -> tuple[np.ndarray, float]:
    """Each node runs along the row of its first leaf. The scale starts at the lowest fork."""
    forks, waiting = [], [(root, 0)]
    while waiting:
        node, row = waiting.pop()
        if node.children:
            forks.append((node, row))
            waiting += [(node.children[0], row), (node.children[1], row + node.children[0].size)]
    low = min((node.height for node, _ in forks), default=0.0)

    def column(node: Node) -> int:
        share = (node.height - low) / ((root.height - low) or 1)
        return 1 + round(share * (width - 2)) if node.children else 0

    # The groups do not come from the tree, so no one height parts them: each mixed fork is cut.
    changes = np.cumsum(np.diff([clusters[leaf] for leaf in root.leaves()], prepend=0) != 0)
    cells = np.zeros((root.size, width), np.uint8)
    for node, top in forks:
        at, bottom = column(node), top + node.children[0].size
        cut = _CUT if changes[top] != changes[top + node.size - 1] else 0
        for child, row in zip(node.children, (top, bottom), strict=True):
            cells[row, column(child) : at] |= _RIGHT | cut
            cells[row, column(child) + 1 : at + 1] |= _LEFT
        cells[top:bottom, at] |= _DOWN | cut
        cells[top + 1 : bottom + 1, at] |= _UP
    return cells, low
