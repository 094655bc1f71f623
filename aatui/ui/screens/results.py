"""The results screen."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import attrgetter

from rich.text import Text
from textual.containers import Container, Vertical
from textual.widget import Widget

from aatui.reports.display import literal
from aatui.reports.wording import (
    BY_NONE,
    BY_THEM,
    chance,
    counted,
    nearest_name,
    reading_with_chances,
)
from aatui.ui import triage
from aatui.ui.desk import run_label
from aatui.ui.keys import key
from aatui.ui.look import FAINT, KEY, VERDICT, WARNING, named, plain
from aatui.ui.screens.page import FILTER, METHOD, NEXT_PANE, PASTE, SAVE, TRAIN, WIDE, ZOOM, Page
from aatui.ui.triage import Entry
from aatui.ui.views.scores import scores
from aatui.ui.views.status import no_results
from aatui.ui.widgets.lines import Lines
from aatui.ui.widgets.pane import Pane
from aatui.ui.widgets.reader import Reader
from aatui.ui.widgets.rows import Cells, Column, Rows

COPY = key("y", "copy", "Copy the verdict to the clipboard", "Copy")
_ON_A_RESULT = ("evidence", "mark", "mark_all", "copy", "split")
_NO_NAME = {f"({verdict})" for verdict in VERDICT}
_NAMES = 26  # the room for both names beside all the other columns


class ResultsPage(Page):
    BACK = "corpus"
    BINDINGS = [  # noqa: RUF012
        TRAIN,
        key("enter", "evidence", "See the evidence for this verdict", "Why"),
        key("s", "sort", "Sort the list", "Sort"),
        FILTER,
        METHOD,
        PASTE,
        key(
            "w", "write", "Write a report (HTML, CSV or JSON) on all or the marked texts", "Report"
        ),
        key("space", "mark", "Mark this text, or unmark it", "Mark"),
        ZOOM,
        NEXT_PANE,
        COPY,
        SAVE,
        key("a", "mark_all", "Mark every text listed, or unmark them"),
        key("c", "split", "Cluster this text's paragraphs by author"),
    ]

    def body(self) -> Iterable[Widget]:
        self._order = "name"
        self._counted: Sequence[Entry] | None = None
        self._list = Rows("", self._cells, moved=self._moved, id="list")
        self._list.matcher = lambda query: triage.matcher(query, self.case.marked)
        self._list.filter_help, self._list.numbered = triage.FILTER_HELP, True
        self._scores = Pane(id="scores")
        self._text = Reader("Text", id="text")
        yield Container(self._list, Vertical(self._scores, self._text, id="detail"), id="split")

    def show(self) -> list[Text] | None:
        case = self.case
        if (words := no_results(self.desk)) or case.run is None:
            return words
        self._text.set_class(self.app.size.width < WIDE, "absent")
        current = self._list.current
        if self.changed(case.run, case.findings):
            self._fill(case.run.entries)
        elif case.selected and current and current.result.document != case.selected:
            self._select()
        return None

    def remark(self) -> str:
        return "" if self._order == "name" else f"by {self._order}"

    @property
    def _closed_set(self) -> bool:
        return bool(self.case.run and self.case.run.training.settings.closed)

    def _fill(self, entries: Sequence[Entry]) -> None:
        case, selected = self.case, self.case.selected
        voters = max(entry.voters for entry in entries)
        chances = any(entry.chance is not None for entry in entries)
        training = case.run.training if case.run else case.training
        runs = ", ".join(run_label(run, training) for run in case.earlier)
        authors = case.run.model.authors if case.run else ()
        name, author = (
            max(4, *(len(entry.name) for entry in entries)),
            max(5, *map(len, authors)) + 2,
        )
        # The length is in the title below as well, so it is the first to go.
        cramped = self.app.size.width < 100 and (runs or name + author > _NAMES)
        figure = BY_THEM if chances else "Lead"
        self._list.columns = (
            Column("", 1),
            Column("Text", name, 3, tail=True),
            Column("Verdict", 10),
            Column("Nearest", author, 3),
            Column(figure, 7 if chances or not voters else 0, right=True),
            Column(BY_NONE, 7 if chances and not self._closed_set else 0, right=True),
            Column("Votes", voters and max(voters, 5)),
            Column("Words", 0 if cramped else 7, right=True),
            Column(f"vs {runs}", 60 if runs else 0, 2),
        )
        rows = len(case.run.model.modalities) if case.run else 0
        self.query_one("#detail").styles.min_height = rows + 4 + chances
        self._list.show(sorted(entries, key=triage.ORDERS[self._order]))
        case.selected = selected
        self._select()

    def _select(self) -> None:
        """A text that was just pasted must show, whatever the filter."""
        wanted, rows = self.case.selected, self._list
        if self.case.pasted[-1:] == (wanted,) and not any(
            entry.result.document == wanted for entry in rows.shown
        ):
            rows.set_filter("")
        name = wanted.name if wanted else None
        rows.find(lambda entry: entry.result.document.name == name)

    def _cells(self, entry: Entry) -> Cells:
        result = entry.result
        author = named(nearest_name(result), "" if result.author else FAINT)
        figure = chance(entry.chance) if entry.chance is not None else f"{entry.lead:.3f}"
        against = entry.voters - entry.agreeing
        others = ", ".join(f"{run}: {answer}" for run, answer in entry.others)
        cell: Callable[[str, str], Text] = named
        if len(self.case.earlier) == 1 and entry.others:
            others = entry.others[0][1]
            cell = plain if others in _NO_NAME else named
        judged = result.ranking is not None
        return (
            Text("*", KEY) if result.document in self.case.marked else "",
            entry.name,
            Text(result.verdict, VERDICT[result.verdict]),
            author,
            Text(figure * judged, "" if result.author else FAINT),
            Text(chance(entry.nobody) * judged, "" if result.verdict == "none" else FAINT),
            Text.assemble(("•" * entry.agreeing, "green"), ("x" * against, WARNING)),
            f"{result.words:,}",
            cell(f"≠ {others}", WARNING) if others else Text("=" * entry.compared, FAINT),
        )

    def _moved(self) -> None:
        case, rows = self.case, self._list
        case.listed, entry = rows.shown, rows.current
        if rows.shown is not self._counted:
            self._counted = rows.shown
            counts = Counter[str](map(attrgetter("result.verdict"), rows.shown))
            self._counts = ", ".join(f"{counts[v]:,} {v}" for v in VERDICT if counts[v])
        self._retitle()
        self._text.show(entry.result.document.text if entry else "")
        if entry is None:
            self._scores.title = "Scores"
            self._scores.say()
            return
        case.selected = entry.result.document
        self._scores.title = f"{entry.name} · {counted(entry.result.words, 'word')}"
        self._scores.show(partial(scores, entry, case.notices, closed=self._closed_set))

    def _retitle(self) -> None:
        marked = f"{len(self.case.marked):,} marked" if self.case.marked else ""
        self._list.title = " · ".join(filter(None, (self._counts, marked))) or "Results"
        self._list.repaint()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        listed = bool(self.case.run and self.case.run.entries)
        if action in _ON_A_RESULT:
            return listed and self._list.current is not None
        if action == "filter":
            return listed and isinstance(self.focused, Lines)
        return listed if action in ("sort", "write") else super().check_action(action, parameters)

    async def action_filter(self) -> None:
        self.focus_pane(self._list)
        await super().action_filter()

    def action_evidence(self) -> None:
        self.desk.go("evidence")

    def action_mark(self) -> None:
        if self.case.selected:
            self.case.marked ^= {self.case.selected}
            self._list.action_move(1)

    def action_mark_all(self) -> None:
        listed, marked = {entry.result.document for entry in self._list.shown}, self.case.marked
        self.case.marked = marked - listed if listed <= marked else marked | listed
        self._retitle()

    def action_copy(self) -> None:
        if entry := self._list.current:
            copy_verdict(self, entry)

    def action_split(self) -> None:
        from aatui.ui.case import Grouping
        from aatui.ui.grouping import regroup

        if document := self.case.selected:
            regroup(self.desk, Grouping(document.name, (document,)))
            self.desk.go("cluster")

    async def action_sort(self) -> None:
        from aatui.ui.dialogs.choice import Choice

        def sort(order: str) -> None:
            self._order = order
            self._list.show(sorted(self._list.items, key=triage.ORDERS[order]), 0)

        options = {order: (order,) for order in triage.ORDERS}
        await Choice("Sort by", options, sort).open(self.app)

    async def action_write(self) -> None:
        from aatui.ui.dialogs.report import report_results

        await report_results(self.desk, self._list.items)


def copy_verdict(page: Page, entry: Entry) -> None:
    result = entry.result
    page.app.copy_to_clipboard(literal(f"{result.document.name}: {reading_with_chances(result)}"))
    page.desk.say("Sent the verdict to your terminal's clipboard.")
