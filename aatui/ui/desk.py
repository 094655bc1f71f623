"""Opening texts and training on them: the work that several screens can start."""

from __future__ import annotations

import time
from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any

from rich.text import Text

from aatui.engine.corpus.document import Document, Notice
from aatui.engine.errors import AatuiError, NoOpenSet
from aatui.engine.job import Job
from aatui.reports.wording import counted
from aatui.ui.case import Case, Failure, Run, Training
from aatui.ui.failure import describe
from aatui.ui.jobs import Jobs
from aatui.ui.look import ERROR, plain
from aatui.ui.triage import entries

if TYPE_CHECKING:
    from textual.app import App

    from aatui.engine.storage.source import Source

Texts = tuple[Document, ...]

_READING_SECONDS = 2


class Desk:
    """The engine is imported on the jobs' threads, so that no frame waits for it."""

    def __init__(self, app: App[Any], case: Case, changed: Callable[[], object]) -> None:
        self.app, self.case, self.changed = app, case, changed
        self.jobs = Jobs(changed, self.fail)
        self.arrival: Awaitable[None] | None = None  # the mounting of the latest screen
        self.starting = False  # texts were named at the start, and wait for the first frame
        self.visits = 0  # how often the screen has been changed
        self.message: Text | None = None
        self._said_at = 0.0

    @property
    def busy(self) -> bool:
        """Whether texts are being opened or trained on."""
        return self.starting or any(k.startswith(("open", "train")) for k in self.jobs.running)

    def say(self, message: str | Text) -> None:
        """Shown in the status line until the user has had time to read it and presses a key."""
        self._said_at = time.monotonic()
        self.message = plain(message, "bold") if isinstance(message, str) else message
        self.changed()

    def unsay(self) -> None:
        if time.monotonic() - self._said_at > _READING_SECONDS:
            self.message = None

    def fail(self, error: Exception) -> None:
        cure = " Press m and then c." * isinstance(error, NoOpenSet)
        self.say(plain(f"Error: {describe(error)}{cure}", ERROR))

    def go(self, page: str, *, only_from: str | None = None) -> None:
        """With `only_from`, a user who has moved on is left where they are."""
        if only_from and (self.app.current_mode != only_from or self.app.screen.is_modal):
            return
        self.arrival = self.app.switch_mode(page)
        self.visits += 1
        self.message = self.message if only_from else None

    def cancel(self) -> None:
        if self.busy:
            self.case.failure = Failure("Cancelled.")
        self.jobs.cancel(*self.jobs.running)
        self.say("Cancelled.")

    def open(
        self,
        known: str | None = None,
        questioned: Sequence[str] = (),
        impostors: str | None = None,
        *,
        train: bool = False,
        keep_settings: bool = False,
    ) -> None:
        """Reads whichever is given. If any cannot be read, the case stays as it was."""
        case = self.case

        def read(job: Job) -> tuple[Source | None, Texts, Texts]:
            from aatui.engine.corpus.load import load_texts
            from aatui.engine.storage.source import open_known

            return (
                open_known(known, columns=case.columns, job=job) if known else None,
                load_texts(questioned, columns=case.columns, job=job) if questioned else (),
                load_texts([impostors], columns=case.columns, job=job) if impostors else (),
            )

        def opened(found: tuple[Source | None, Texts, Texts]) -> None:
            source, texts, others = found
            before = case.texts + case.pasted if case.source else ()
            if source:
                self._adopt(source, known, keep_settings)
            if questioned:
                case.texts, case.questioned_paths = texts, questioned
            if impostors:
                case.impostors, case.impostor_path = others, impostors
            case.findings = None
            case.revise()
            case.marked &= {*case.texts, *case.pasted}
            if source and (kept := set(before).intersection(case.questioned)) and not questioned:
                earlier = counted(len(kept), "questioned text")
                self.say(f"Kept the {earlier} from before. Press u to open others.")
            if (train or case.as_saved) and case.questioned:
                case.stages = case.stages if train else {}
                self.train(fresh=False)
            else:
                self.go("corpus", only_from="training")
                self.check()

        def failed(error: Exception) -> None:
            self._failed(error)
            self.go("corpus", only_from="training")

        self.jobs.cancel("train", "check")
        case.failure, stages = None, None
        if train:
            stages = case.stages = {}
            case.modalities = ()
        kind = f"open {'known' if known else 'questioned' if questioned else 'impostors'}"
        self.jobs.start(kind, "Opening", read, opened, failed=failed, stages=stages)

    def _adopt(self, source: Source, path: str | None, keep_settings: bool) -> None:
        case = self.case
        if source.saved and not keep_settings:
            case.settings = source.settings
        if source.impostors or not case.impostor_path:
            case.impostors, case.impostor_path = source.impostors, None
        if source.corpus.questioned or not case.questioned_paths:
            case.texts, case.questioned_paths = source.corpus.questioned, ()
        case.source, case.known_path = source, path
        case.left_out, case.relabelled = set(), {}
        case.evaluation, case.evaluations = None, {}
        case.run, case.earlier, case.listed, case.selected = None, [], (), None
        self.jobs.cancel("evaluate", "evidence", "mine")

    def check(self) -> None:
        case = self.case
        known, opened = case.training.known, case.source is not None
        others = case.questioned + tuple(d for d in case.impostors if d.problem)

        def work(job: Job) -> Any:
            from aatui.engine.attribution.known import roster
            from aatui.engine.corpus.checks import check_corpus

            found = check_corpus(known, others, job)
            try:
                roster(known)
            except AatuiError as error:
                return (Notice("too-few-authors", str(error)), *found) if opened else found
            return found

        self.jobs.start("check", "Checking", work, lambda found: setattr(case, "findings", found))

    def train(self, *, fresh: bool = True, select: Document | None = None) -> None:
        """Fits only if the known texts or settings changed, and judges only what is new."""
        case = self.case
        source, training, questioned, last = case.source, case.training, case.questioned, case.run
        if source is None:
            self.say(f"The method will be {training.settings.method}. Now open the known texts.")
            return
        kept = last if last and last.training == training else None
        earlier = case.rivals_for(training)
        labels = {run_label(run, training): run.entries for run in earlier}

        def work(job: Job) -> Run:
            from aatui.engine.attribution.model import active_modalities

            case.modalities = active_modalities(training.settings)
            model = kept.model if kept else None
            model = model or source.model(
                training.settings,
                known=training.known,
                impostors=training.impostors,
                job=job,
                analyser=last.model.analyser if last else None,
                questioned=questioned,
            )
            results = {e.result.document: e.result for e in kept.entries} if kept else {}
            new = [document for document in questioned if document not in results]
            results.update(zip(new, model.attribute(new, job), strict=True))
            listed = entries([results[document] for document in questioned], labels)
            return Run(training, questioned, model, listed)

        def trained(run: Run) -> None:
            case.run, case.earlier, case.selected = run, earlier, select or case.selected
            if self.app.current_mode not in ("training", "results", "evidence"):
                self.say("The verdicts are ready on screen 3.")
            self.go("results", only_from="training")
            # After the verdicts are drawn, so that they do not wait for it.
            self.app.call_after_refresh(self.check)

        def failed(error: Exception) -> None:
            self._failed(error)
            self.check()

        case.failure = None
        if fresh and not kept:
            case.stages, case.modalities = {}, ()
        stages = None if kept else case.stages
        label = "Attributing" if kept or case.as_saved else "Training"
        self.jobs.start("train", label, work, trained, failed=failed, stages=stages)
        if fresh:
            self.go("results" if kept else "training")
        else:
            self.go("training", only_from="corpus")

    def paste(self, text: str) -> None:
        from aatui.engine.corpus.load import make_document

        document = make_document(f"pasted text {len(self.case.pasted) + 1}", text)
        self.case.pasted += (document,)
        self.case.revise()
        self.train(select=document)

    def _failed(self, error: Exception) -> None:
        self.case.failure = Failure(describe(error), type(error))
        # The training screen offers the cure itself.
        if not (self.app.current_mode == "training" and isinstance(error, NoOpenSet)):
            self.fail(error)


def run_label(run: Run, current: Training) -> str:
    """A method's name stands for a run only if the known texts were the same."""
    method = run.training.settings.method
    rival = method != current.settings.method and run.training.known == current.known
    return method if rival else "before"
