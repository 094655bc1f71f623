"""KNOWN, whether it is a corpus or a saved model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from aatui.engine.attribution.ensemble import Ensemble
from aatui.engine.attribution.known import Roster
from aatui.engine.attribution.method import Method
from aatui.engine.attribution.model import Model, train
from aatui.engine.attribution.settings import Settings
from aatui.engine.corpus.document import Corpus, Document
from aatui.engine.corpus.load import Columns, load_corpus
from aatui.engine.job import Job
from aatui.engine.storage.file import Saved, is_model_file, read_model
from aatui.engine.text.analyser import Analyser


@dataclass(frozen=True, eq=False)
class Source:
    corpus: Corpus
    saved: Saved | None = None

    @property
    def settings(self) -> Settings:
        """A saved model's settings, or else the defaults."""
        return self.saved.settings if self.saved else Settings()

    @property
    def impostors(self) -> tuple[Document, ...]:
        return self.saved.impostors if self.saved else ()

    def model(
        self,
        settings: Settings | None = None,
        *,
        known: Sequence[Document] | None = None,
        impostors: Sequence[Document] | None = None,
        job: Job | None = None,
        analyser: Analyser | None = None,
        questioned: Sequence[Document] = (),
    ) -> Model:
        """The saved fit if it is of these very texts and settings, or else a new one.

        Whatever is not given is the source's own.
        """
        settings, saved = settings or self.settings, self.saved
        known = self.corpus.known if known is None else tuple(known)
        impostors = self.impostors if impostors is None else tuple(impostors)
        method = _reusable(saved, settings, impostors) if saved and known == saved.known else None
        if method is not None:
            cast = Roster(known, tuple(dict.fromkeys(str(d.author) for d in known)))
            return Model(cast, impostors, settings, method, analyser or Analyser())
        return train(
            known, settings, impostors=impostors, job=job, analyser=analyser, questioned=questioned
        )


def open_known(
    path: str | Path, *, columns: Columns | None = None, job: Job | None = None
) -> Source:
    """Reads a corpus in any layout, or a saved model. Nothing is fitted until `Source.model`."""
    if is_model_file(path):
        return _saved(path)
    return Source(load_corpus(path, columns=columns, job=job))


def load_model(path: str | Path, job: Job | None = None) -> Model:
    """The model as it was saved, refitted from its texts if another release saved it."""
    return _saved(path).model(job=job)


def _saved(path: str | Path) -> Source:
    saved = read_model(path)
    return Source(Corpus(saved.known, layout="a saved model"), saved)


def _reusable(saved: Saved, settings: Settings, impostors: tuple[Document, ...]) -> Method | None:
    wanted, had = (
        () if settings.closed else impostors,
        () if saved.settings.closed else saved.impostors,
    )
    if wanted != had or replace(saved.settings, closed=settings.closed) != settings:
        return None
    if isinstance(saved.method, Ensemble):
        # It learns the same for an open set as for a closed one; only its last decision differs.
        return replace(saved.method, judge=replace(saved.method.judge, closed=settings.closed))
    return saved.method if settings == saved.settings else None
