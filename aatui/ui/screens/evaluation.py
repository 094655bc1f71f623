"""The evaluation screen."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.widget import Widget

from aatui.engine.attribution.settings import METHODS
from aatui.engine.evaluation.result import Evaluation, Suspect
from aatui.reports.report import EvaluationReport
from aatui.ui import evaluating
from aatui.ui.case import Case
from aatui.ui.dialogs.choice import Choice
from aatui.ui.dialogs.path import PathDialog
from aatui.ui.dialogs.report import ask_report
from aatui.ui.dialogs.texts import Texts
from aatui.ui.keys import key
from aatui.ui.look import FAINT, WARNING, hint, named, plain, shortener
from aatui.ui.screens.page import FILTER, METHOD, NEXT_PANE, TRAIN, ZOOM, Page
from aatui.ui.views import evaluation as view
from aatui.ui.views.status import method_and_set, nothing_open
from aatui.ui.widgets.chrome import Note
from aatui.ui.widgets.deck import Deck
from aatui.ui.widgets.heat import HeatMap
from aatui.ui.widgets.pane import Pane
from aatui.ui.widgets.rows import Cells, Column, Rows


class EvaluationPage(Page):
    BACK = "results"
    BINDINGS = [  # noqa: RUF012
        replace(NEXT_PANE, description="Next view"),
        key("enter", "texts", "Read the texts behind this", "Texts"),
        key("x", "leave_out", "Leave this text out, or take it back", "Leave out"),
        key("r", "relabel", "Give this text to the author it resembles, or undo that", "Relabel"),
        key("e", "evaluate", "Cross-validate the corpus and method as they are now", "Evaluate"),
        key("c", "compare", "Evaluate another method, and compare", "Compare"),
        key("a", "answers", "Score the verdicts against an answer key", "Answer key"),
        key("w", "write", "Write these figures as HTML, CSV or JSON", "Report"),
        FILTER,
        TRAIN,
        METHOD,
        ZOOM,
    ]

    def body(self) -> Iterable[Widget]:
        self._heading, self._short = Note(), shortener(())
        self._summary, self._plots = Pane("Summary"), Pane("Plots")
        self._matrix = HeatMap()
        self._shown: Evaluation | None = None
        self._authors = Rows("Authors", view.author_cells, view.AUTHOR_COLUMNS)
        names = (Column(title, 30, 2) for title in ("Labelled", "Resembles"))
        columns = Column("Text", 60, 3, tail=True), *names, Column("Lead", 5), Column("", 10)
        self._suspects = Rows("Mislabelled?", self._suspect_cells, columns)
        self._suspects.empty = " No known text looks mislabelled."
        panes = self._summary, self._plots, self._matrix, self._authors, self._suspects
        yield from (self._heading, Deck({str(pane.title): pane for pane in panes}))

    def entered(self) -> None:
        if self.case.source and not self.case.evaluation_is_current:
            evaluating.evaluate(self.desk, self.case.training)

    def show(self) -> list[Text] | None:
        case, evaluation = self.case, self.case.evaluation
        if case.source is None:
            return nothing_open(self.desk)
        if evaluation is None:
            if "evaluate" in self.desk.jobs.running:
                return [hint(" Judging each known text as if its author were unknown…")]
            return [
                hint(" Press `e` to measure how far this method can be trusted on this corpus.")
            ]
        if self.changed(evaluation, case.training, case.findings):
            settings = evaluation.settings
            heading = plain(f"Figures for {method_and_set(settings)}" if settings else "", FAINT)
            if not case.evaluation_is_current:
                heading = Text.assemble(
                    ("These figures predate your changes.", WARNING), hint(" `e` measures again.")
                )
            elif settings and _has_copies(case):
                heading += plain(" · copies among known texts may flatter them", WARNING)
            self._heading.show(heading)
            if evaluation is not self._shown:
                self._fill(evaluation)
        return None

    def _fill(self, evaluation: Evaluation) -> None:
        self._shown = evaluation
        self._summary.show(partial(view.summary, evaluation, self._compared))
        self._plots.show(partial(view.plots, evaluation))
        self._matrix.show(evaluation.confusion, len(evaluation.authors))
        self._authors.show(sorted(evaluation.authors, key=lambda a: a.recall.value or 0), 0)
        self._short = shortener(document.name for document in self.case.known)
        self._originals = {document.name: document for document in self.case.known}
        self._suspects.show(evaluation.suspects, 0)

    @property
    def _compared(self) -> list[Evaluation]:
        shown, measured = self.case.evaluation, list(self.case.evaluations.values())
        return measured if shown in measured else [shown] if shown else []

    def _suspect_cells(self, suspect: Suspect) -> Cells:
        document = self._originals[suspect.result.document.name]
        moved = self.case.author_of(document) != suspect.labelled
        state = "left out" if document in self.case.left_out else "relabelled" * moved
        figures = named(suspect.labelled), named(suspect.resembles), f"{suspect.lead:.3f}"
        return self._short(document.name), *figures, Text(state, WARNING)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        case, shown = self.case, self.case.evaluation
        suspect = self.focused is self._suspects and self._suspects.current
        author = self.focused is self._authors and self._authors.current
        measured = shown is not None and shown is case.evaluations.get(case.training.settings)
        offered = {
            "texts": suspect or author or self.focused is self._matrix,
            "leave_out": suspect,
            "relabel": suspect,
            "evaluate": case.source and not (measured and case.evaluation_is_current),
            "compare": case.source,
            "answers": case.run and case.run.entries,
            "write": shown,
        }
        return (
            bool(offered[action]) if action in offered else super().check_action(action, parameters)
        )

    def action_evaluate(self) -> None:
        evaluating.evaluate(self.desk, self.case.training)

    def action_leave_out(self) -> None:
        if suspect := self._suspects.current:
            self.case.toggle([self._originals[suspect.result.document.name]])
            self._suspects.repaint()

    def action_relabel(self) -> None:
        if suspect := self._suspects.current:
            document = self._originals[suspect.result.document.name]
            done = self.case.author_of(document) == suspect.resembles
            self.case.relabel([document], suspect.labelled if done else suspect.resembles)
            self._suspects.repaint()

    async def action_texts(self) -> None:
        if (evaluation := self.case.evaluation) is None:
            return
        matrix, row, column = evaluation.confusion, self._matrix.row, self._matrix.column
        title, results = (
            f"By {matrix.rows[row]}, given to {matrix.columns[column]}",
            matrix.texts(row, column),
        )
        if self.focused is self._suspects and (suspect := self._suspects.current):
            title, results = f"Labelled {suspect.labelled}", (suspect.result,)
        elif self.focused is self._authors and (figures := self._authors.current):
            title = f"By {figures.author}"
            results = tuple(c.result for c in evaluation.cases if c.truth == figures.author)
        if results:
            await Texts(title, results).open(self.app)
        else:
            self.desk.say("There are no texts behind this.")

    async def action_compare(self) -> None:
        def compare(method: str) -> None:
            evaluating.evaluate(self.desk, self.case.training_with(method))
            self.focus_pane(self._summary)

        options = {name: (name, about) for name, about in METHODS.items()}
        await Choice("Evaluate and compare", options, compare).open(self.app)

    async def action_answers(self) -> None:
        title = "Answer key: a table of document and author"
        near = next(iter(self.case.questioned_paths), self.case.known_path)
        await PathDialog(title, near, partial(evaluating.score, self.desk)).open(self.app)

    async def action_write(self) -> None:
        report = EvaluationReport(self._compared, self.case.notices, self.case.evaluated.known)
        await ask_report(self.desk, "evaluation", "the evaluation", report)


def _has_copies(case: Case) -> bool:
    known = {document.name for document in case.training.known}
    groups = (group for notice in case.notices for group in notice.groups)
    return any(len(known.intersection(group)) > 1 for group in groups)
