"""Words and tables of plain strings that the terminal and the HTML page both show."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from aatui.engine.attribution.result import VERDICTS, Attribution

if TYPE_CHECKING:
    from aatui.engine.clustering.result import Clustering


@dataclass(frozen=True)
class Sheet:
    """A titled table. `align` has `<` or `>` for each column."""

    title: str
    headings: Sequence[str]
    align: str
    rows: Sequence[Sequence[str]]
    note: str = ""


def chance(probability: float | None) -> str:
    """Never 100% or 0%, which no method can know."""
    if probability is None:
        return "-"
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def tally(results: Sequence[Attribution]) -> str:
    counts = Counter(result.verdict for result in results)
    parts = (f"{counts[verdict]:,} {verdict}" for verdict in VERDICTS if counts[verdict])
    return f"{counted(len(results), 'text')}: {', '.join(parts)}."


def letter(cluster: int) -> str:
    """A, B, ... Z, AA, AB, ... for clusters from 1."""
    rest, last = divmod(cluster - 1, 26)
    return (letter(rest) if rest else "") + chr(ord("A") + last)


def spans(numbers: Iterable[int]) -> str:
    """As "1-4, 9"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), lambda x: x[1] - x[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else f"{run[0]}" for run in runs)


def opening(text: str, size: int) -> str:
    words = " ".join(text[: 4 * size].split())
    return words if len(words) <= size else f"{words[: max(size - 3, 0)].rstrip()}..." * bool(size)


def cluster_finding(clustering: Clustering) -> str:
    unit = "file" if clustering.whole_files else "paragraph"
    finding = f"{counted(clustering.authors, 'author')} in {counted(len(clustering.items), unit)}"
    finding += f", by the {clustering.method} method."
    if clustering.one_author is not None:
        finding += f" Chance that one person wrote it all: {chance(clustering.one_author)}."
    return finding


def shared_folder(names: Iterable[str]) -> str:
    """The folder, with its last separator, that every path starts with; often empty."""
    paths = [name.partition("#")[0] for name in names] or [""]
    first, last = min(paths), max(paths)
    while not last.startswith(folder := first[: first.rfind(os.sep) + 1]):
        first = folder[:-1]
    return folder
