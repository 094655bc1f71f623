"""How alike a clustering's items are: every pair, and on a plane."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from rich.text import Text
from textual.geometry import Size

from aatui.engine.clustering.result import Clustering
from aatui.reports.wording import opening
from aatui.ui.look import FAINT, fit, plain, shortener
from aatui.ui.views.clusters import Runs, mark, run_marks

_SHADES = " ░▒▓█"
_FILE_NAME = 18


def similarity(clustering: Clustering, size: Size) -> Iterator[Text]:
    """Shaded by rank, as the cosines themselves lie close together."""
    items, whole = clustering.items, clustering.whole_files
    digits = len(str(len(items)))
    room = max(size.width - (3 * digits + 4) - whole * _FILE_NAME, 1)
    runs = Runs(clustering, min(len(items), room))
    side, members = runs.count, runs.members()
    cell = min(room // side, 4)
    cosines = clustering.similarity(side)
    apart = cosines[~np.eye(side, dtype=bool)] if side > 1 else cosines
    levels = np.searchsorted(np.quantile(apart, [0.35, 0.6, 0.8, 0.93]), cosines)
    labels = list(_labels(clustering, members))
    margin = max(label.cell_len for label in labels) + 1
    unit, span = "Files" if whole else "Paragraphs", f"{apart.min():.2f} to {apart.max():.2f}"
    yield fit(Text(f"{unit} by number. Fuller is more alike: cosine {span}", FAINT), size.width)
    ruler = _ruler([run[0] + 1 for run in members], cell)
    yield fit(Text(" " * margin + ruler, FAINT), size.width)
    for label, row in zip(labels, levels.tolist(), strict=True):
        shades = "".join(_SHADES[level] * cell for level in row)
        yield Text.assemble(fit(label, margin - 1, right=not whole), " ", shades)


def _labels(clustering: Clustering, rows: Sequence[Sequence[int]]) -> Iterator[Text]:
    items = clustering.items
    short, digits = shortener(item.name for item in items), len(str(len(items)))
    for row, own in zip(rows, run_marks(clustering, rows), strict=True):
        numbers = f"{row[0] + 1}-{row[-1] + 1}" if len(row) > 1 else f"{row[0] + 1:>{digits}}"
        named = clustering.whole_files and len(row) == 1
        name = fit(short(items[row[0]].name), _FILE_NAME - 1, tail=True) + " " if named else ""
        yield Text.assemble((f"{numbers} ", FAINT), name, own)


def _ruler(numbers: Sequence[int], cell: int) -> str:
    """Each column's number starts above it, as often as there is room."""
    step = next(n for n in (1, 2, 5, 10) if n * cell > len(str(numbers[-1])))
    return "".join(str(number).ljust(step * cell) for number in numbers[::step]).rstrip()


def scatter(clustering: Clustering, selected: int, size: Size) -> Iterator[Text]:
    items, whole = clustering.items, clustering.whole_files

    def label(index: int) -> Text:
        own = mark(clustering, items[index].cluster, weak=items[index].weak)
        return own if whole else own + Text(items[index].name, FAINT)

    lit = Text.assemble("[", label(selected), "]")
    lit.stylize("reverse")
    widest = max(len(label(index)) for index in range(len(items))) + 2
    width, height = max(size.width - widest, 1), max(size.height - 1, 1)
    spots = (clustering.positions + 1) / 2 * (width - 1, height - 1)
    cells = [(round(x) + 1, height - 1 - round(y)) for x, y in spots.tolist()]
    rows: dict[int, dict[int, int]] = defaultdict(dict)
    left, top = cells[selected][0] - 1, cells[selected][1]
    for index, (x, y) in enumerate(cells):
        if y != top or not left <= x < left + len(lit):
            rows[y][x] = index
    rows[top][left] = selected
    for y in range(height):
        line, places = Text(), sorted(rows[y])
        for x, following in zip(places, [*places[1:], size.width + 1], strict=False):
            index = rows[y][x]
            drawn = lit if index == selected else label(index)
            # A number that touches another point would be read as that point's.
            crowded = x + len(drawn) >= following or (x == len(line) and not whole)
            if crowded and index != selected:
                drawn = drawn[:1]
            line.append(" " * (x - len(line))).append(drawn)
        yield line
    item = items[selected]
    name = shortener(other.name for other in items)(item.name) if whole else opening(item.text, 40)
    yield fit(Text.assemble(lit, plain(f" {name}"), (" · j and k move", FAINT)), size.width)
