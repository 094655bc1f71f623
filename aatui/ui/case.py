"""Everything that the user has opened, chosen and found. It outlives a failure of the screen."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from aatui.engine.attribution.settings import Settings
from aatui.engine.corpus.document import Columns, Document, Notice
from aatui.reports.wording import counted
from aatui.ui.jobs import Stages

if TYPE_CHECKING:
    from aatui.engine.attribution.model import Model
    from aatui.engine.clustering.result import Clustering
    from aatui.engine.evaluation.result import Evaluation
    from aatui.engine.graph.substructure import Substructure
    from aatui.engine.storage.source import Source
    from aatui.ui.triage import Entry

Substructures = Mapping[str, Sequence["Substructure"]]  # by author


@dataclass(frozen=True)
class Training:
    """What a model is made from."""

    known: tuple[Document, ...] = ()
    settings: Settings = field(default_factory=Settings)
    impostors: tuple[Document, ...] = ()

    def same_texts(self, other: Training) -> bool:
        return (self.known, self.impostors) == (other.known, other.impostors)

    def closed(self) -> Training:
        return replace(self, settings=replace(self.settings, closed=True))


@dataclass(frozen=True, eq=False)
class Run:
    """A model and its verdicts."""

    training: Training
    questioned: tuple[Document, ...]
    model: Model
    entries: Sequence[Entry]


@dataclass(frozen=True)
class Grouping:
    """What is to be clustered, and how."""

    path: str
    documents: tuple[Document, ...] = ()
    method: str = "style"
    authors: int | None = None
    named: bool = False  # attribute each cluster to the known authors
    model: Model | None = None  # what they were attributed with


@dataclass(frozen=True)
class Failure:
    message: str
    kind: type[Exception] = Exception  # not the error itself, which would keep the job's memory


@dataclass(eq=False)
class Case:
    settings: Settings = field(default_factory=Settings)
    columns: Columns | None = None
    known_path: str | None = None
    questioned_paths: Sequence[str] = ()
    impostor_path: str | None = None

    source: Source | None = None
    texts: tuple[Document, ...] = ()  # the questioned texts that were read from files
    pasted: tuple[Document, ...] = ()
    impostors: tuple[Document, ...] = ()
    findings: tuple[Notice, ...] | None = None  # of the checks, once they have run
    left_out: set[Document] = field(default_factory=set)
    relabelled: dict[Document, str] = field(default_factory=dict)

    # These two follow from the above, through `revise`.
    training: Training = field(default_factory=Training)
    questioned: tuple[Document, ...] = ()

    stages: Stages = field(default_factory=dict)
    modalities: tuple[str, ...] = ()  # those being trained, for bars that have yet to start
    failure: Failure | None = None  # why the last attempt to open or train came to nothing
    run: Run | None = None
    earlier: list[Run] = field(default_factory=list)  # the runs that `run` is compared with
    marked: set[Document] = field(default_factory=set)
    exported: set[Document] = field(default_factory=set)  # the marks as last written to a report
    listed: Sequence[Entry] = ()  # the results as they are sorted and filtered
    selected: Document | None = None
    evaluation: Evaluation | None = None  # the one on show
    evaluated: Training = field(default_factory=Training)  # the case as it was at the time
    evaluations: dict[Settings, Evaluation] = field(default_factory=dict)  # all on those texts
    mined: Training | None = None  # what the substructures were mined from
    substructures: Substructures = field(default_factory=dict)
    grouping: Grouping | None = None
    clustering: Clustering | None = None

    @property
    def known(self) -> tuple[Document, ...]:
        """The known texts as they were read."""
        return self.source.corpus.known if self.source else ()

    @property
    def notices(self) -> tuple[Notice, ...]:
        return (self.findings or ()) + (self.source.corpus.notices if self.source else ())

    @property
    def stale(self) -> bool:
        run = self.run
        return bool(run and (run.training, run.questioned) != (self.training, self.questioned))

    @property
    def evaluation_is_current(self) -> bool:
        return self.evaluation is not None and self.evaluated == self.training

    def evaluation_of(self, training: Training) -> Evaluation | None:
        same = training.same_texts(self.evaluated)
        return self.evaluations.get(training.settings) if same else None

    def author_of(self, document: Document) -> str | None:
        return self.relabelled.get(document, document.author)

    @property
    def as_saved(self) -> bool:
        """Whether a saved model is open, with nothing changed that would refit it."""
        saved = self.source.saved if self.source else None
        return bool(
            saved and self.training == Training(saved.known, saved.settings, saved.impostors)
        )

    @property
    def unsaved(self) -> list[str]:
        """What quitting would lose, and no file holds."""
        marks = len(self.marked) if self.marked != self.exported else 0
        counts = {"pasted text": len(self.pasted), "mark": marks}
        return [counted(count, noun) for noun, count in counts.items() if count]

    @property
    def mining(self) -> Training:
        """Mining names no author, and is the same in an open set, which would need impostors."""
        training = self.training_with("graph")
        return training if self.impostors else training.closed()

    def training_with(self, method: str) -> Training:
        settings = self.settings
        if method != settings.method:
            settings = replace(settings, method=method, without=(), tune=False)
        return Training(self.training.known, settings, self.impostors)

    def remember(self, training: Training, evaluation: Evaluation) -> None:
        """Figures are kept for each choice of settings, for as long as the texts stay the same."""
        if not training.same_texts(self.evaluated):
            self.evaluated, self.evaluation, self.evaluations = training, None, {}
        self.evaluations[training.settings] = evaluation

    def revise(self) -> None:
        """Applies the edits."""
        known = tuple(
            replace(d, author=self.relabelled[d]) if d in self.relabelled else d
            for d in self.known
            if d not in self.left_out
        )
        self.training = Training(known)
        self.training = self.training_with(self.settings.method)
        self.questioned = tuple(d for d in self.texts + self.pasted if d not in self.left_out)

    def toggle(self, documents: Sequence[Document]) -> None:
        """Leaves the texts out or, if all are out already, takes them back."""
        if self.left_out.issuperset(documents):
            self.left_out.difference_update(documents)
        else:
            self.left_out.update(documents)
        self.revise()

    def relabel(self, documents: Sequence[Document], author: str) -> None:
        for document in documents:
            self.relabelled[document] = author
            if author == document.author:
                del self.relabelled[document]
        self.revise()

    def rivals_for(self, training: Training) -> list[Run]:
        """The other methods on these texts and this method's last try, or else the last run."""
        last = self.run
        if last is None or last.training == training:
            return self.earlier

        def comparable(run: Run) -> bool:
            if run.training.settings.method == training.settings.method:
                return run is last
            return run.training.known == training.known

        latest = {run.training.settings.method: run for run in (*self.earlier, last)}
        return list(filter(comparable, latest.values())) or [last]
