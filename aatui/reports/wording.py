"""Words and tables of plain strings that the app and the reports share. No NumPy is imported."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aatui.engine.attribution.result import Attribution, Ranking
    from aatui.engine.clustering.result import Clustering
    from aatui.engine.corpus.document import Document, Notice

BY_THEM, BY_NONE = "By them", "By none"
PROVES_NOTHING = "This text is also among the known, so its result proves nothing."
# The signs in features' names, each under a piece of text that shows it is in use.
FEATURE_SIGNS = {
    "␣": "␣ is a space",
    "▪": "▪ is a masked word",
    " word": "[3–4 words] is a run before a mark",
}


@dataclass(frozen=True)
class Sheet:
    """A titled table. `align` has `<` or `>` for each column."""

    title: str
    headings: Sequence[str]
    align: str
    rows: Sequence[Sequence[str]]
    note: str = ""


def sheet_of(title: str, columns: Iterable[tuple[str, str, Sequence[str]]]) -> Sheet:
    """From each column's heading, alignment and cells. A column of only dashes is left out."""
    headings, align, cells = zip(*(c for c in columns if set(c[2]) != {"-"}), strict=True)
    return Sheet(title, headings, "".join(align), list(zip(*cells, strict=True)))


def chance(probability: float | None) -> str:
    """Never 100% or 0%, which no method can know."""
    if probability is None:
        return "-"
    return ">99%" if probability > 0.99 else "<1%" if probability < 0.01 else f"{probability:.0%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def chances(result: Attribution) -> tuple[float | None, float | None]:
    """That the nearest author wrote it, and that no candidate did, whatever the verdict."""
    ranking = result.ranking
    if ranking is None or ranking.chances is None:
        return None, None
    return float(ranking.chances[ranking.order[0]]), max(1 - float(ranking.chances.sum()), 0)


def reading_with_chances(result: Attribution) -> str:
    nearest, nobody = chances(result)
    if result.ranking is None or nearest is None:
        return result.reading
    said = f"{result.reading} Chance that {result.ranking.best} wrote it: {chance(nearest)}"
    return f"{said}." if result.author else f"{said}; that no candidate did: {chance(nobody)}."


def among_the_known(notices: Iterable[Notice]) -> set[str]:
    """The names of the texts that `PROVES_NOTHING` is to be said of."""
    return {name for n in notices if n.kind == "questioned-known" for name in n.documents}


def nearest_name(result: Attribution) -> str:
    """In brackets where it is not the answer."""
    return result.author or (f"({result.ranking.best})" if result.ranking else "")


def shown_ranking(result: Attribution) -> Ranking | None:
    """The modalities vote on any text at all, so on one that cannot be judged the votes go."""
    ranking = result.ranking
    return replace(ranking, votes=None) if ranking and result.reason else ranking


def lead(ranking: Ranking) -> float:
    best, second = ranking.scores[ranking.order[:2]].tolist()
    return float(best - second)


def certainty(result: Attribution) -> tuple[bool, float]:
    """Sorts the undecided first, and then by the chance that the verdict is right."""
    nearest, nobody = chances(result)
    return result.verdict != "undecided", (nobody if result.verdict == "none" else nearest) or 0


def letter(cluster: int) -> str:
    """A, B, ... Z, AA, AB, ... for clusters from 1."""
    rest, last = divmod(cluster - 1, 26)
    return (letter(rest) if rest else "") + chr(ord("A") + last)


def cluster_name(clustering: Clustering, cluster: int) -> str:
    """Files' own names often start with an author's initial, so their groups have numbers."""
    return f"#{cluster}" if clustering.whole_files else letter(cluster)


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
        what = "every file" if clustering.whole_files else "it all"
        finding += f" Chance that one person wrote {what}: {chance(clustering.one_author)}."
    return finding


def left_out(documents: Iterable[Document], clustering: Clustering) -> list[tuple[str, str]]:
    """The name of each file that is in no group, and why."""
    grouped = {item.name for item in clustering.items}
    return [
        (d.name, f"{d.name} was left out: {(d.problem or 'it has no words').rstrip('.')}.")
        for d in documents
        if clustering.whole_files and d.name not in grouped
    ]


def shared_folder(names: Iterable[str]) -> str:
    """The folder, with its last separator, that every path starts with; often empty."""
    paths = [name.partition("#")[0] for name in names] or [""]
    first, last = min(paths), max(paths)
    while not last.startswith(folder := first[: first.rfind(os.sep) + 1]):
        first = folder[:-1]
    return folder
