"""The substructure browser."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from rich.text import Text
from textual.containers import Container, Horizontal
from textual.widget import Widget

from aatui.engine.job import Job
from aatui.engine.output import write_new
from aatui.reports.wording import counted
from aatui.ui.case import Substructures
from aatui.ui.dialogs.write import ask_path
from aatui.ui.keys import key
from aatui.ui.look import ACCENT, FAINT, hint, named, plain, shortener
from aatui.ui.screens.page import FILTER, NEXT_PANE, ZOOM, Page
from aatui.ui.views.status import nothing_open
from aatui.ui.widgets.pane import Pane
from aatui.ui.widgets.rows import Cells, Column, Rows

if TYPE_CHECKING:
    from aatui.engine.graph.substructure import Substructure

_INVITATION = """\
 Substructures are the patterns of words that best compress an author's texts.
 Press `Enter` to mine them with the graph method. Your verdicts stay as they are."""
_LONGEST = 160


class GraphPage(Page):
    BINDINGS = [  # noqa: RUF012
        key("enter", "mine", "Mine each author's substructures", "Mine"),
        NEXT_PANE,
        key("w", "write", "Export every author's substructures as GraphML", "Export all"),
        FILTER,
        ZOOM,
    ]

    def body(self) -> Iterable[Widget]:
        self._authors = Rows[str]("Authors", lambda a: (named(a),), moved=self._list, id="authors")
        figures = Column("Saves", 6, right=True), Column("Found", 6, right=True)
        columns = Column("No.", 4), *figures, Column("Word stems", 999, 1)
        self._patterns = Rows("Substructures", _cells, columns, moved=self._draw)
        self._patterns.empty = " No pattern recurs in this author's texts."
        self._drawing = Pane()
        yield Container(Horizontal(self._authors, self._patterns), self._drawing, id="split")

    def entered(self) -> None:
        if self._trained and not self._found:
            self.action_mine()

    @property
    def _trained(self) -> bool:
        """Whether the verdicts come from the graph method, so that the mining is done already."""
        run = self.case.run
        return bool(run and run.training == self.case.mining)

    @property
    def _found(self) -> Substructures:
        mined = self.case.mined == self.case.mining
        return self.case.substructures if mined else {}

    def show(self) -> list[Text] | None:
        if self.case.source is None:
            return nothing_open(self.desk)
        if not (found := self._found):
            return [hint(" Mining…" if "mine" in self.desk.jobs.running else _INVITATION)]
        if self.changed(found):
            self._authors.show(list(found))
        return None

    def _list(self) -> None:
        self._patterns.show(self.case.substructures.get(self._authors.current or "", ()), 0)

    def _draw(self) -> None:
        one = self._patterns.current
        self._drawing.title = f"{one.author} S{one.number}" if one else "Drawing"
        self._drawing.say(*(_drawn(one) if one else ()))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "mine":
            idle = "mine" not in self.desk.jobs.running
            return bool(self.case.source) and idle and not self._found
        return bool(self._found) if action == "write" else super().check_action(action, parameters)

    def action_mine(self) -> None:
        case, training = self.case, self.case.mining
        last = case.run.model if case.run else None
        trained = last if self._trained else None

        def work(job: Job) -> Substructures:
            from aatui.engine.attribution.model import train
            from aatui.engine.graph.substructure import substructures

            model = trained or train(
                training.known,
                training.settings,
                impostors=training.impostors,
                job=job,
                analyser=last.analyser if last else None,
            )
            return substructures(model, job)

        def done(found: Substructures) -> None:
            case.mined, case.substructures = training, found

        self.desk.jobs.start("mine", "Mining", work, done)

    async def action_write(self) -> None:
        found = self._found

        def write(path: str, overwrite: bool, job: Job) -> None:
            from aatui.engine.graph.substructure import graphml

            with write_new(path, overwrite=overwrite) as file:
                file.write(graphml(one for own in found.values() for one in own))

        title = f"Export the substructures of all {len(found):,} authors to one GraphML file"
        await ask_path(self.desk, title, "substructures.graphml", write)


def _cells(one: Substructure) -> Cells:
    words = " ".join(label for _, label in one.graph.nodes(data="label"))
    return f"S{one.number}", f"{one.compression:.2%}", f"{one.instances:,}", words


def _drawn(one: Substructure) -> Iterator[Text]:
    yield from (plain(line, ACCENT) for line in one.drawing.splitlines())
    yield Text(f"Saves {one.compression:.2%} of the bits, in {counted(one.instances, 'instance')}.")
    short = shortener(place.document for place in one.occurrences)
    for place in one.occurrences:
        match = place.match
        if len(match) > _LONGEST:  # Words that only share a paragraph can lie far apart.
            match = f"{match[: _LONGEST // 2]} … {match[-_LONGEST // 2 :]}"
        source = plain(f"{short(place.document)}: ", "bold")
        context = plain(f"…{place.before}", FAINT), plain(f"{place.after}…", FAINT)
        yield Text.assemble("\n", source, context[0], plain(match, "underline"), context[1])
