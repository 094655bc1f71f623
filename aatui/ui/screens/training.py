"""The training screen."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

from aatui.engine.errors import NeedsImpostors, NoOpenSet
from aatui.engine.job import Progress
from aatui.ui.keys import key
from aatui.ui.look import ERROR, FAINT, bar, fit, hint, plain
from aatui.ui.screens.page import METHOD, SAVE, TRAIN, Page
from aatui.ui.views.status import nothing_open
from aatui.ui.widgets.pane import Pane

_NAME, _FIGURES = 26, 26
_CLOSED = (
    "`c` ticks 'closed set' and trains. Do so only if one of the candidates is certainly the "
    "author: every text then gets a name, even a stranger's."
)


class TrainingPage(Page):
    BACK = "corpus"
    BINDINGS = [  # noqa: RUF012
        key("enter", "results", "See the verdicts", "Results"),
        key("c", "closed", "Assert that a candidate is the author, and train", "Closed set"),
        TRAIN,
        METHOD,
        SAVE,
    ]

    def body(self) -> Iterable[Widget]:
        self._stages = Pane()
        yield self._stages

    def show(self) -> list[Text] | None:
        case = self.case
        if not (self.desk.busy or case.stages or case.failure or case.run):
            if case.source:
                return [hint(" Nothing is trained yet. `t` trains; `m` chooses the method first.")]
            return nothing_open(self.desk)
        self._stages.title = (
            f"{'Saved model' if case.as_saved else 'Training'}: {case.settings.method}"
        )
        self._stages.show(self._draw, keep_place=True)
        return None

    def _draw(self, size: Size) -> Iterator[Text]:
        case, stages, modalities = self.case, dict(self.case.stages), self.case.modalities
        if case.failure:
            yield plain(case.failure.message, ERROR)
            if issubclass(case.failure.kind, NoOpenSet):
                yield from (Text(), hint(_CLOSED))
                if case.failure.kind is NeedsImpostors:
                    yield hint("`1` and then `i` opens impostors instead.")
                yield hint("`m` chooses another method.")
                return
            yield hint("`t` tries again, `m` changes the method, and `1` shows the corpus.")
            yield Text()
        width = max(min(size.width - _NAME - _FIGURES, 60), 4)
        yield Text(f"{' Stage':<{_NAME + width}}{'Done':>6}{'Features':>11}{'Time':>8}", FAINT)
        # Two modalities train at once, but their bars keep the method's order.
        ordered = (stages[name] for name in modalities if name in stages)
        for progress in stages.values():
            yield _line(next(ordered) if progress.stage in modalities else progress, width)
        if self.desk.busy:
            for name in modalities:
                if name not in stages:
                    yield Text.assemble(fit(f" {name}", _NAME), "waiting", style=FAINT)
            yield from (Text(), hint(" `Ctrl+C` stops it. If you leave this screen, it goes on."))
        elif case.run and not case.failure:
            yield Text()
            yield from map(plain, case.run.model.notes)
            yield hint("Done. `Enter` shows the verdicts, and `5` how far they can be trusted.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "closed":
            return bool(self.case.failure and issubclass(self.case.failure.kind, NoOpenSet))
        if action == "results":
            return bool(self.case.run) and not self.desk.busy
        return super().check_action(action, parameters)

    def action_closed(self) -> None:
        self.case.settings = replace(self.case.settings, closed=True)
        self.case.revise()
        self.desk.train()

    def action_results(self) -> None:
        self.desk.go("results")


def _line(progress: Progress, width: int) -> Text:
    share = progress.done / progress.total
    features = "" if progress.features is None else f"{progress.features:,}"
    return Text.assemble(
        fit(f" {progress.stage}", _NAME - 1),
        " ",
        bar(share, width, "green" if share == 1 else "cyan"),
        f"{share:>6.0%}{features:>11}{progress.seconds:>6.1f} s",
    )
