"""A tree of files, read a folder at a time."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from aatui.ui.look import KEY, plain
from aatui.ui.widgets.rows import Cells, Rows


@dataclass(frozen=True)
class Node:
    path: str  # as the user would type it; a folder's ends in a separator
    name: str
    depth: int

    @property
    def folder(self) -> bool:
        return self.path.endswith(os.sep)


def listing(typed: str, depth: int = 0) -> list[Node]:
    """What a partly typed path could go on to be. Hidden files need their dot typed."""
    folder, start = os.path.split(typed)
    try:
        with os.scandir(os.path.expanduser(folder or os.curdir)) as entries:  # noqa: PTH111
            names = [
                entry.name + os.sep * os.path.isdir(entry)  # noqa: PTH112
                for entry in entries
                if entry.name.startswith(start) and (start or not entry.name.startswith("."))
            ]
    except (OSError, ValueError):
        return []
    names.sort(key=lambda name: (not name.endswith(os.sep), name.casefold()))
    return [Node(typed.removesuffix(start) + name, name, depth) for name in names]


class FileTree(Rows[Node]):
    def __init__(self, moved: Callable[[], object] = lambda: None) -> None:
        super().__init__("Files", self._cells, moved=moved)
        self.empty = " Nothing here begins like that."
        self._roots: list[Node] = []
        self._open: dict[Node, list[Node]] = {}

    def complete(self, typed: str) -> None:
        self._roots, self._open = listing(typed), {}
        self.show(self._roots, 0)

    def unfold(self) -> None:
        node = self.current
        if node and node.folder and node not in self._open:
            self._open[node] = listing(node.path, node.depth + 1)
            self.show(list(self._walk(self._roots)))

    def fold(self) -> bool:
        """Closes the folder or steps to the one that holds it. False at the top of the tree."""
        node = self.current
        if node in self._open:
            del self._open[node]
            self.show(list(self._walk(self._roots)))
        elif node and node.depth:
            self.find(lambda other: node in self._open.get(other, ()))
        else:
            return False
        return True

    def _walk(self, nodes: list[Node]) -> Iterator[Node]:
        for node in nodes:
            yield node
            yield from self._walk(self._open.get(node, []))

    def _cells(self, node: Node) -> Cells:
        sign = ("- " if node in self._open else "+ ") if node.folder else "  "
        return (plain("  " * node.depth + sign + node.name, KEY if node.folder else ""),)
