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
from aatui.reports.terminal.tree import TREE_KEY, tree_lines
from aatui.reports.wording import chance, left_out, opening
from aatui.ui.case import Grouping
from aatui.ui.dialogs.choice import Choice
from aatui.ui.dialogs.report import ask_report
from aatui.ui.grouping import ask_document, regroup
from aatui.ui.keys import key
from aatui.ui.look import FAINT, WARNING, hint, shortener
from aatui.ui.screens.page import FILTER, NEXT_PANE, TYPED_PATH, ZOOM, Page
from aatui.ui.views import clusters as view
from aatui.ui.views import maps
from aatui.ui.widgets.chrome import Note
from aatui.ui.widgets.deck import Deck
from aatui.ui.widgets.lines import Lines
from aatui.ui.widgets.pane import Pane
from aatui.ui.widgets.reader import Reader
from aatui.ui.widgets.rows import Cells, Column, Rows

_EMPTY = """\
 Clustering needs no known authors.

   `o`  Open a document, to see who wrote which paragraphs,
      or a folder, to group its files by author
   `s`  Try the sample newsletter, which has three authors"""


class _Map(Pane):
    """Moving in it moves the list's cursor, and so the point that is lit."""

    def __init__(self, rows: Rows[int]) -> None:
        super().__init__("Map", id="map")
        self._rows = rows

    def action_move(self, step: int) -> None:
        self._rows.action_move(step)

    def action_end(self, step: int) -> None:
        self._rows.action_end(step)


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
        key("enter", "read", "Read this text in full, or go back", "Read"),
        ZOOM,
        *TYPED_PATH,
    ]

    def body(self) -> Iterable[Widget]:
        self._short, self._marks = shortener(()), list[Text]()
        self._documents: object = None
        self._finding, self._strip = Note(), Note()
        self._list = Rows("List", self._cells, moved=self._moved)
        self._text, self._clusters, self._tree = Reader(id="text"), Pane("Clusters"), Pane("Tree")
        self._similarity, self._map = Pane("Similarity", pinned=2), _Map(self._list)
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
        self._strip.display = not whole
        self._list.columns = (
            Column("File" if whole else "No.", name, int(whole), right=not whole, tail=True),
            Column(
                "Group" if whole else "By",
                8 if any(item.weak for item in items) else 5 if whole else 2,
            ),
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
        self._similarity.show(partial(maps.similarity, found))
        self._tree.show(partial(_tree, found))
        self._list.show(range(len(items)))

    def _cells(self, index: int) -> Cells:
        if self.case.clustering is None or index >= len(self.case.clustering.items):
            return [""] * len(self._list.columns)
        item = self.case.clustering.items[index]
        change = "" if item.change is None else chance(item.change)
        return (
            self._short(item.name),
            view.mark(self.case.clustering, item.cluster) + Text(" weak" * item.weak, FAINT),
            chance(item.confidence),
            Text(change, WARNING if (item.change or 0) > 0.5 else FAINT),
            f"{item.words:,}",
            opening(item.text, 160),
        )

    def _moved(self) -> None:
        found, index, width = self.case.clustering, self._list.current, self.app.size.width
        if found is None or index is None:
            return
        item, runs = found.items[index], view.Runs(found, min(len(found.items), width))
        self._marks = self._marks if len(self._marks) == runs.count else runs.marks()
        self._strip.show(view.strip(self._marks, runs.of(index), width))
        self._text.title = self._short(item.name) if found.whole_files else f"Paragraph {item.name}"
        self._text.show(item.text)
        self._map.show(partial(maps.scatter, found, index))

    def on_resize(self) -> None:
        self._moved()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        found, grouping = self.case.clustering, self.case.grouping
        if found is None or grouping is None:
            return action in ("open", "sample", "path")
        if action == "authors":
            offered = {1: found.authors < len(found.items), -1: found.authors > 1}
            return offered.get(int(str(parameters[0])), grouping.authors is not None)
        others = {"sample": False, "change": found.authors > 1, "name": bool(self.case.run)}
        others |= {"path": False, "read": self.focused in (self._list, self._map, self._text)}
        return others[action] if action in others else super().check_action(action, parameters)

    def _panes(self) -> list[Lines]:
        """Tab goes from view to view. The text belongs to the list."""
        return [pane for pane in super()._panes() if pane is not self._text]

    def action_read(self) -> None:
        if self.focused is self._text:
            self.action_back()
        else:
            self.focus_pane(self._text)
            self.maximize(self._text, container=False)

    def action_back(self) -> None:
        super().action_back()
        if self.focused is self._text:
            self.focus_pane(self._list)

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

    async def action_open(self, typed: str = "") -> None:
        await ask_document(self.desk, typed)

    action_path = action_open

    async def action_method(self) -> None:
        if grouping := self.case.grouping:
            await Choice(
                "Clustering method",
                {name: (name, about) for name, about in METHODS.items()},
                lambda method: regroup(self.desk, replace(grouping, method=method)),
                current=grouping.method,
            ).open(self.app)

    async def action_write(self) -> None:
        grouping = self.case.grouping
        if grouping and (found := self.case.clustering):
            documents, model = grouping.documents, grouping.model
            skipped = left_out(documents, found)
            report = ClusterReport([found], (), skipped, True, documents=documents, model=model)
            await ask_report(self.desk, "clusters", "the clusters", report)


def _tree(clustering: Clustering, size: Size) -> list[Text]:
    lines, axis = tree_lines(clustering, size.width)
    return [Text(TREE_KEY, FAINT), axis, *(line for _, line in lines)]
