"""The cluster screen."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.containers import Vertical
from textual.geometry import Size
from textual.widget import Widget

from aatui import sample
from aatui.engine.clustering.result import Clustering
from aatui.engine.clustering.settings import METHODS
from aatui.reports.report import ClusterReport
from aatui.reports.terminal.tree import tree_lines
from aatui.reports.wording import chance, opening
from aatui.ui.case import Grouping
from aatui.ui.dialogs.choice import Choice
from aatui.ui.dialogs.path import PathDialog
from aatui.ui.dialogs.write import ask_report
from aatui.ui.grouping import left_out, regroup
from aatui.ui.keys import key
from aatui.ui.look import FAINT, WARNING, hint, shortener
from aatui.ui.screens.page import FILTER, NEXT_PANE, ZOOM, Page
from aatui.ui.views import clusters as view
from aatui.ui.widgets.chrome import Note
from aatui.ui.widgets.deck import Deck
from aatui.ui.widgets.pane import Pane
from aatui.ui.widgets.reader import Reader
from aatui.ui.widgets.rows import Cells, Column, Rows

_EMPTY = """\
 Clustering needs no known authors.

   `o`  Open a document, to see who wrote which paragraphs,
      or a folder, to group its files by author
   `s`  Try the sample newsletter, which has three authors"""


class ClusterPage(Page):
    BINDINGS = [  # noqa: RUF012
        key("o", "open", "Open a document to split, or a folder of files to group", "Open"),
        key("s", "sample", "Open the sample newsletter", "Sample"),
        replace(NEXT_PANE, description="View"),
        key("n", "change(1)", "To the next change of author", "Next change"),
        key("N", "change(-1)", "To the previous change of author"),
        key("plus,equals_sign", "authors(1)", "Ask for one more author", "More"),
        key("minus", "authors(-1)", "Ask for one author fewer", "Fewer"),
        key("0", "authors(0)", "Let the method find the number of authors", "Auto"),
        key("m", "method", "Choose the clustering method", "Method"),
        key("a", "name", "Attribute each cluster to the known authors, or stop", "Attribute"),
        key("w", "write", "Write the clusters as HTML, CSV or JSON", "Report"),
        FILTER,
        ZOOM,
    ]

    def body(self) -> Iterable[Widget]:
        self._short, self._marks = shortener(()), list[Text]()
        self._documents: object = None
        self._finding, self._strip = Note(), Note()
        self._list = Rows("Paragraphs", self._cells, moved=self._moved)
        self._text, self._clusters, self._tree = Reader(id="text"), Pane("Clusters"), Pane("Tree")
        self._similarity, self._map = Pane("Similarity"), Pane("Map", id="map")
        views: dict[str, Widget] = {"List": Vertical(self._list, self._text, id="items")}
        panes = self._clusters, self._similarity, self._map, self._tree
        self._deck = Deck(views | {str(pane.title): pane for pane in panes})
        yield from (self._finding, self._strip, self._deck)

    def show(self) -> list[Text] | None:
        case, found = self.case, self.case.clustering
        if found is None or case.grouping is None:
            return [hint(" Clustering…" if "cluster" in self.desk.jobs.running else _EMPTY)]
        if self.changed(found):
            self._fill(found, case.grouping)
        return None

    def _fill(self, found: Clustering, grouping: Grouping) -> None:
        whole, items = found.whole_files, found.items
        self._finding.show(view.finding(found, fixed=grouping.authors is not None))
        self._short, self._marks = shortener(item.name for item in items), []
        name = max(3, *(len(self._short(item.name)) for item in items))
        self._list.title = shortener([found.name])(found.name) or found.name
        self._list.columns = (
            Column("File" if whole else "No.", name, int(whole), right=not whole, tail=True),
            Column("By", 6 if any(item.weak for item in items) else 2),
            Column("Sure", 4 * any(item.confidence is not None for item in items), right=True),
            Column("Change", 6 * any(item.change is not None for item in items), right=True),
            Column("Words", 7 if whole else 5, right=True),
            Column("Opening", 999, 1),
        )
        self._deck.offer(self._tree, whole)
        self._map.set_class(not whole, "alone")
        if grouping.documents is not self._documents:
            self._documents = grouping.documents
            self._list.cursor, self._list.filter = 0, ""
            self.focus_pane(self._tree if whole else self._list)
        self._clusters.show(partial(view.clusters, found))
        self._similarity.show(partial(view.similarity, found))
        self._tree.show(partial(_tree, found))
        self._list.show(range(len(items)))

    def _cells(self, index: int) -> Cells:
        if self.case.clustering is None or index >= len(self.case.clustering.items):
            return [""] * len(self._list.columns)
        item = self.case.clustering.items[index]
        change = "" if item.change is None else chance(item.change)
        return (
            self._short(item.name),
            view.mark(item.cluster) + Text(" weak" * item.weak, FAINT),
            chance(item.confidence),
            Text(change, WARNING if (item.change or 0) > 0.5 else FAINT),
            f"{item.words:,}",
            opening(item.text, 160),
        )

    def _moved(self) -> None:
        found, index, width = self.case.clustering, self._list.current, self.app.size.width
        if found is None or index is None:
            return
        item, runs = found.items[index], view.Runs(found.items, min(len(found.items), width))
        self._marks = self._marks if len(self._marks) == runs.count else runs.marks()
        self._strip.show(view.strip(self._marks, runs.of(index), width))
        self._text.title = self._short(item.name) if found.whole_files else f"Paragraph {item.name}"
        self._text.show(item.text)
        self._map.show(partial(view.scatter, found, index))

    def on_resize(self) -> None:
        self._moved()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        found, grouping = self.case.clustering, self.case.grouping
        if found is None or grouping is None:
            return action in ("open", "sample")
        if action == "authors":
            offered = {1: found.authors < len(found.items), -1: found.authors > 1}
            return offered.get(int(str(parameters[0])), grouping.authors is not None)
        others = {"sample": False, "change": found.authors > 1, "name": bool(self.case.run)}
        return others[action] if action in others else super().check_action(action, parameters)

    def action_sample(self) -> None:
        regroup(self.desk, Grouping(str(sample.MIXED)))

    def action_change(self, step: int) -> None:
        if found := self.case.clustering:
            shown, items = self._list.shown, found.items
            ahead = range(self._list.cursor + step, len(shown) if step > 0 else 0, step)
            starts = (n for n in ahead if items[shown[n]].cluster != items[shown[n - 1]].cluster)
            if (place := next(starts, None)) is None:
                self.desk.say("There is no further change of author.")
            else:
                self._list.go(place)

    def action_authors(self, step: int) -> None:
        if self.case.grouping and self.case.clustering:
            authors = self.case.clustering.authors + step if step else None
            regroup(self.desk, replace(self.case.grouping, authors=authors))

    def action_name(self) -> None:
        if grouping := self.case.grouping:
            regroup(self.desk, replace(grouping, named=not grouping.named))
            self.focus_pane(self._clusters)

    async def action_open(self) -> None:
        last = self.case.grouping or Grouping(self.case.known_path or "")
        await PathDialog(
            "A document to split by author, or a folder of files to group",
            last.path,
            lambda path: regroup(self.desk, Grouping(path, method=last.method)),
        ).open(self.app)

    async def action_method(self) -> None:
        if grouping := self.case.grouping:
            await Choice(
                "Clustering method",
                {name: (name, about) for name, about in METHODS.items()},
                lambda method: regroup(self.desk, replace(grouping, method=method)),
                current=grouping.method,
            ).open(self.app)

    async def action_write(self) -> None:
        if self.case.grouping and (found := self.case.clustering):
            report = ClusterReport([found], (), left_out(self.case.grouping, found), explain=True)
            await ask_report(self.desk, "clusters", "the clusters", report)


def _tree(clustering: Clustering, size: Size) -> list[Text]:
    lines, axis = tree_lines(clustering, size.width)
    return [axis, *(line for _, line in lines)]
