"""Training a method on known texts, and attributing questioned texts with it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from aatui.engine.attribution.concordance import concordance
from aatui.engine.attribution.ensemble import Ensemble
from aatui.engine.attribution.ensemble.explanation import explain
from aatui.engine.attribution.ensemble.usage import Usage
from aatui.engine.attribution.evidence import Evidence, Feature, Occurrence
from aatui.engine.attribution.known import Roster, has_words, prepare, read, roster
from aatui.engine.attribution.method import Method
from aatui.engine.attribution.methods import method_class
from aatui.engine.attribution.result import Attribution
from aatui.engine.attribution.settings import Settings
from aatui.engine.attribution.verdicts import verdicts
from aatui.engine.corpus.document import Corpus, Document
from aatui.engine.errors import AatuiError
from aatui.engine.job import Job
from aatui.engine.text.analyser import Analyser
from aatui.engine.text.analysis import Analysis

_NO_WORDS = "It has no words."


@dataclass(frozen=True, eq=False)
class Model:
    roster: Roster
    impostors: tuple[Document, ...]
    settings: Settings
    method: Method
    analyser: Analyser = field(default_factory=Analyser, repr=False)
    _usages: dict[int, Usage] = field(default_factory=dict, init=False, repr=False)

    @property
    def known(self) -> tuple[Document, ...]:
        return self.roster.documents

    @property
    def authors(self) -> tuple[str, ...]:
        return self.roster.authors

    @property
    def modalities(self) -> tuple[str, ...]:
        return active_modalities(self.settings)

    @property
    def notes(self) -> tuple[str, ...]:
        return self.method.notes()

    @property
    def explains(self) -> bool:
        return isinstance(self.method, Ensemble)

    def attribute(
        self, documents: Sequence[Document], job: Job | None = None
    ) -> tuple[Attribution, ...]:
        """A result for every document, in order. One that cannot be judged is skipped."""
        job = job or Job()
        usable = [has_words(document) for document in documents]
        judged = [document for document, use in zip(documents, usable, strict=True) if use]
        results = []
        if judged:
            with job.stage("reading questioned texts"):
                texts = read(judged, self.analyser, job)
            found = self.method.score(texts, job)
            words = texts.analysis.word_counts()
            results = verdicts(judged, words, found, self.authors, self.modalities)
        remaining = iter(results)
        return tuple(
            next(remaining) if use else Attribution(d, "skipped", reason=d.problem or _NO_WORDS)
            for d, use in zip(documents, usable, strict=True)
        )

    def explain(
        self,
        document: Document,
        author: str | None = None,
        rival: str | None = None,
        job: Job | None = None,
    ) -> Evidence:
        """Why the text is nearer one author than another: by default, the nearest two."""
        method, job = self._ensemble(), (job or Job()).quiet()
        if not has_words(document):
            raise AatuiError(f"There is no evidence to show for {document.name}: it was skipped.")
        for name in (author, rival):
            if name is not None and name not in self.authors:
                raise AatuiError(f"{name} is not one of the candidates.")
        if author is not None and author == rival:
            raise AatuiError("The rival must be another author.")
        first, second = (None if n is None else self.authors.index(n) for n in (author, rival))
        text, usage = self._read([document], job), partial(self._usage, job=job)
        return explain(method, document, text, self.authors, (first, second), usage, job)

    def occurrences(
        self,
        feature: Feature,
        documents: Sequence[Document],
        limit: int = 20,
        job: Job | None = None,
    ) -> tuple[Occurrence, ...]:
        """A feature of some evidence, in context, in any documents."""
        job, language = job or Job(), self._ensemble().reader.language
        return concordance(feature, documents, self._read(documents, job), language, limit, job)

    def _usage(self, author: int, job: Job) -> Usage:
        if author not in self._usages:
            rows = self._read([d for d in self.known if d.author == self.authors[author]], job)
            self._usages[author] = Usage(rows, self._ensemble().reader.language)
        return self._usages[author]

    def _read(self, documents: Sequence[Document], job: Job) -> Analysis:
        return read(documents, self.analyser, job).analysis

    def _ensemble(self) -> Ensemble:
        if not isinstance(self.method, Ensemble):
            raise AatuiError(f"The {self.settings.method} method gives no evidence; use ensemble.")
        return self.method


def train(
    known: Corpus | Sequence[Document],
    settings: Settings | None = None,
    *,
    impostors: Sequence[Document] = (),
    job: Job | None = None,
    analyser: Analyser | None = None,
    questioned: Sequence[Document] = (),
) -> Model:
    """Pass an earlier model's `analyser` to reuse its analysis of the same texts.

    Nothing is learned from the `questioned` texts. Giving them only makes attributing them quicker.
    """
    settings, job, analyser = settings or Settings(), job or Job(), analyser or Analyser()
    modalities = active_modalities(settings)
    cast = roster(known.known if isinstance(known, Corpus) else known)
    with job.stage("reading known texts"):
        prepared = prepare(cast, () if settings.closed else impostors, analyser, job, questioned)
    method = method_class(settings.method).fit(prepared, settings, modalities, job)
    return Model(cast, tuple(impostors), settings, method, analyser)


def offered_modalities(settings: Settings) -> tuple[str, ...]:
    return method_class(settings.method).offered(settings)


def active_modalities(settings: Settings) -> tuple[str, ...]:
    offered = offered_modalities(settings)
    for name in settings.without:
        if name not in offered:
            raise AatuiError(
                f"The {settings.method} method has no modality called {name}; "
                f"it has {', '.join(offered)}."
            )
    active = tuple(name for name in offered if name not in settings.without)
    if not active:
        raise AatuiError("Every modality is switched off; leave at least one on.")
    return active
