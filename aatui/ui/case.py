"""Everything that the user has opened, chosen and found. It outlives a failure of the screen."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from aatui.engine.attribution.settings import Settings
from aatui.engine.corpus.document import Columns, Document, Notice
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
    failure: str | None = None  # why the last attempt to open or train came to nothing
    run: Run | None = None
    earlier: list[Run] = field(default_factory=list)  # the runs that `run` is compared with
    marked: set[Document] = field(default_factory=set)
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

    def lacks_open_set(self, method: str) -> bool:
        return method == "delta" or (method in ("lexical", "graph") and not self.impostors)

    def training_with(self, method: str) -> Training:
        """`settings.closed` stays the user's own word, so it holds again for the next method."""
        settings = self.settings
        if method != settings.method:
            settings = replace(settings, method=method, without=(), tune=False)
        settings = replace(settings, closed=settings.closed or self.lacks_open_set(method))
        return Training(self.training.known, settings, self.impostors)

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
        """The latest run of each other method on the same texts, and this method's last try."""
        if self.run is None or self.run.training == training:
            return self.earlier
        latest = {run.training.settings.method: run for run in (*self.earlier, self.run)}
        latest = {m: r for m, r in latest.items() if r is self.run or m != training.settings.method}
        return [
            run
            for method, run in latest.items()
            if method == training.settings.method or run.training.known == training.known
        ]
