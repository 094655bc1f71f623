"""A feature in context: in the questioned text and in both authors, side by side."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from rich.text import Text
from textual.containers import Horizontal
from textual.geometry import Size
from textual.widget import Widget

from aatui.engine.attribution.evidence import Evidence, Feature, Occurrence
from aatui.engine.attribution.model import Model
from aatui.engine.job import Job
from aatui.ui.desk import Desk
from aatui.ui.dialogs.dialog import Dialog
from aatui.ui.keys import key
from aatui.ui.look import FAINT, named, plain, shortener
from aatui.ui.views.evidence import side
from aatui.ui.widgets.chrome import Note
from aatui.ui.widgets.pane import Pane

_LIMIT = 40


class Occurrences(Dialog):
    DEFAULT_CLASSES = "large full"
    BINDINGS = [  # noqa: RUF012
        key("tab,l,right", "app.focus_next", "To the next column", "Column"),
        key("shift+tab,h,left", "app.focus_previous", "To the previous column"),
        key("q,enter", "leave", "Close this"),
    ]

    def __init__(self, desk: Desk, model: Model, evidence: Evidence, feature: Feature) -> None:
        super().__init__()
        self._desk, self._model, self._evidence, self._feature = desk, model, evidence, feature
        self._panes = Pane("This text"), Pane(), Pane()
        self._panes[1].title, self._panes[2].title = named(evidence.author), named(evidence.rival)

    def body(self) -> Iterable[Widget]:
        feature, evidence = self._feature, self._evidence
        favoured = evidence.author if feature.weight >= 0 else evidence.rival
        heading = Text.assemble(
            plain(feature.name, "reverse"),
            plain(f" ({feature.modality}) points to "),
            plain(favoured, side(feature.weight)),
        )
        return Note(heading), Horizontal(*self._panes)

    def on_mount(self) -> None:
        for pane in self._panes:
            pane.say("Looking…")
        self._desk.jobs.start("occurrences", "Finding occurrences", self._find, self._found)

    def on_unmount(self) -> None:
        self._desk.jobs.cancel("occurrences")

    def _find(self, job: Job) -> list[Sequence[Occurrence]]:
        model, evidence = self._model, self._evidence
        known = (
            [d for d in model.known if d.author == a] for a in (evidence.author, evidence.rival)
        )
        groups = [[evidence.document], *known]
        return [model.occurrences(self._feature, documents, _LIMIT) for documents in groups]

    def _found(self, found: list[Sequence[Occurrence]]) -> None:
        feature = self._feature
        rates = feature.rate, feature.author_rate, feature.rival_rate
        for pane, occurrences, rate in zip(self._panes, found, rates, strict=True):
            pane.show(partial(_column, occurrences, rate))


def _column(occurrences: Sequence[Occurrence], rate: float, size: Size) -> Iterator[Text]:
    yield Text(f"{rate:.2f} per 1,000 words", "bold")
    short, source = shortener(o.document for o in occurrences), None
    if not occurrences:
        yield Text("None found.", FAINT)
    for occurrence in occurrences:
        yield Text() if occurrence.document == source else plain(short(occurrence.document), FAINT)
        source = occurrence.document
        reach = max(size.width - len(occurrence.match) // 2 - 5, 8)
        before, after = (
            _within(occurrence.before[::-1], reach)[::-1],
            _within(occurrence.after, reach),
        )
        yield Text.assemble(
            plain(before.lstrip()), plain(occurrence.match, "reverse"), plain(after)
        )


def _within(context: str, reach: int) -> str:
    """Its start, up to the last whole word."""
    if len(context) <= reach:
        return context
    return context[: reach + 1].rpartition(" ")[0] or context[:reach]
