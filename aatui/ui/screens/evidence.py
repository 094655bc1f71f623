"""The evidence screen."""

from collections.abc import Iterable

from rich.text import Text
from textual.containers import Container
from textual.widget import Widget

from aatui.engine.attribution.evidence import Evidence, Feature
from aatui.reports.wording import PROVES_NOTHING, among_the_known, reading_with_chances
from aatui.ui.dialogs.choice import Choice
from aatui.ui.keys import key
from aatui.ui.look import VERDICT, WARNING, fit, plain
from aatui.ui.screens.page import FILTER, METHOD, NEXT_PANE, PASTE, TRAIN, WIDE, ZOOM, Page
from aatui.ui.screens.results import COPY, copy_verdict
from aatui.ui.triage import Entry
from aatui.ui.views import evidence as view
from aatui.ui.views.status import no_results
from aatui.ui.widgets.chrome import Note
from aatui.ui.widgets.course import Course
from aatui.ui.widgets.reader import Reader
from aatui.ui.widgets.rows import Cells, Rows

# Whether to list the features that are for the author, and those for the rival.
_SIDES = ((True, True), (True, False), (False, True))


class EvidencePage(Page):
    BACK = "results"
    BINDINGS = [  # noqa: RUF012
        TRAIN,
        key("enter", "occurrences", "See this feature in the text and in both authors", "Examples"),
        key("r", "rival", "Choose the rival", "Rival"),
        key("s", "side", "List the features for both sides, or for one", "Side"),
        key("n", "step(1)", "To the next text in the results", "Next text"),
        key("N", "step(-1)", "To the previous text in the results"),
        NEXT_PANE,
        ZOOM,
        FILTER,
        COPY,
        METHOD,
        PASTE,
        key("a", "author", "Make the case for another author"),
    ]

    def body(self) -> Iterable[Widget]:
        self._entry: Entry | None = None
        self._evidence: Evidence | None = None
        self._side = 0
        self._summary, self._text = Note(), Reader(id="text")
        self._features = Rows("Features", self._cells, moved=self._gloss, id="features")
        self._meaning, self._names = Note(), ("", "")
        self._course = Course(lambda window: self._text.go_to(window.start))
        split = Container(self._text, self._features, id="split")
        yield from (self._summary, split, self._meaning, self._course)

    def show(self) -> list[Text] | None:
        case = self.case
        if (words := no_results(self.desk)) or case.run is None:
            return words
        if self.changed(case.run, case.selected):
            entries = case.run.entries
            self._entry = next(
                (e for e in entries if e.result.document == case.selected), entries[0]
            )
            self._explain()
        elif self._features.empty.endswith("…") and "evidence" not in self.desk.jobs.running:
            self._features.empty = " There is no evidence yet. `r` chooses a rival and tries again."
            self._features.repaint()
        self._summarise()  # The checks may end after the evidence is shown.
        return None

    def _explain(self, author: str | None = None, rival: str | None = None) -> None:
        if not (self._entry and self.case.run):
            return
        model, result = self.case.run.model, self._entry.result
        self.desk.jobs.cancel("evidence")
        if result.ranking is None:
            self._features.empty = " This text was not judged. `n` goes to the next one."
        elif not model.explains:
            self._features.empty = " This method has no evidence by feature. `m` chooses another."
        else:
            self._features.empty = " Weighing the evidence…"
            self.desk.jobs.start(
                "evidence",
                "Weighing the evidence",
                lambda job: model.explain(result.document, author, rival, job),
                self._present,
            )
        self._present(None)

    def _present(self, evidence: Evidence | None) -> None:
        if self._entry is None:
            return
        self._evidence, result = evidence, self._entry.result
        self._summarise()
        self._text.title = self._entry.name
        self._text.show(result.document.text, view.shading(evidence) if evidence else None)
        self._course.show(evidence)
        self._course.set_class(not (evidence and evidence.windows), "absent")
        if evidence:
            self._name_sides()
            self._features.empty = " No feature favours this side. `s` shows the other."
        if self.focused in (None, self._blank) or (self.focused is self._course and not evidence):
            self.focus_pane(self._features)
        self._list_features()

    def _summarise(self) -> None:
        if self._entry is None:
            return
        result = self._entry.result
        lines = [plain(reading_with_chances(result), f"bold {VERDICT[result.verdict]}")]
        if result.document.name in among_the_known(self.case.notices):
            lines.append(plain(f"! {PROVES_NOTHING}", WARNING))
        if self._evidence:
            lines.append(view.sides(self._evidence))
        self._summary.show(Text("\n").join(lines))

    def _name_sides(self) -> None:
        if self._evidence:
            width = self.app.size.width
            self._names = view.side_names(self._evidence, width // 2 if width >= WIDE else width)
            self._features.columns = view.feature_columns(self._names)
            self._features.repaint()

    def on_resize(self) -> None:
        self._name_sides()

    def _gloss(self) -> None:
        self._meaning.show(fit(view.gloss(self._features.current), self.app.size.width))

    def _list_features(self) -> None:
        features = self._evidence.features if self._evidence else ()
        whose = ("both sides", "the author", "the rival")[self._side]
        self._features.title = f"Features for {whose} · rates per 1,000 words"
        self._features.show([f for f in features if _SIDES[self._side][f.weight < 0]], 0)

    def _cells(self, feature: Feature) -> Cells:
        return view.feature_cells(self._evidence, self._names, feature) if self._evidence else ()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        run = self.case.run
        entry = self._entry if run and run.entries else None
        if action in ("rival", "author"):
            return bool(entry and entry.result.ranking and run and run.model.explains)
        offered = {
            "occurrences": entry and self.focused is self._features and self._features.current,
            "side": entry and self._evidence,
            "step": run and len(run.entries) > 1,
            "copy": entry,
        }
        return (
            bool(offered[action]) if action in offered else super().check_action(action, parameters)
        )

    def action_side(self) -> None:
        self._side = (self._side + 1) % len(_SIDES)
        self._list_features()

    def action_step(self, step: int) -> None:
        run, listed = self.case.run, self.case.listed
        listed = listed if self._entry in listed else run.entries if run else ()
        if self._entry in listed:
            place = (listed.index(self._entry) + step) % len(listed)
            self.case.selected = listed[place].result.document

    def action_copy(self) -> None:
        if self._entry:
            copy_verdict(self, self._entry)

    def _candidates(self, but: str | None) -> dict[str, Cells]:
        ranking = self._entry.result.ranking if self._entry else None
        top = ranking.top() if ranking else []
        return {c.author: (c.author, f"score {c.score:z.3f}") for c in top if c.author != but}

    async def action_rival(self) -> None:
        author = self._evidence.author if self._evidence else next(iter(self._candidates(None)))
        await Choice(
            f"Set {author} against", self._candidates(author), lambda b: self._explain(author, b)
        ).open(self.app)

    async def action_author(self) -> None:
        await Choice("Make the case for", self._candidates(None), self._explain).open(self.app)

    async def action_occurrences(self) -> None:
        from aatui.ui.dialogs.occurrences import Occurrences

        if self.case.run and self._evidence and (feature := self._features.current):
            await Occurrences(self.desk, self.case.run.model, self._evidence, feature).open(
                self.app
            )
