"""Cross-validation by whole document, for any method."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from aatui.engine.attribution.ensemble import Ensemble
from aatui.engine.attribution.ensemble.cross_validation import cross_validate
from aatui.engine.attribution.ensemble.design import FOLDS
from aatui.engine.attribution.known import Roster, read, roster
from aatui.engine.attribution.model import Model, train
from aatui.engine.attribution.result import Attribution
from aatui.engine.attribution.settings import Settings
from aatui.engine.corpus.document import Document
from aatui.engine.errors import AatuiError
from aatui.engine.job import Job
from aatui.engine.text.analyser import Analyser

_FOLDS = 3


@dataclass(frozen=True)
class HeldOut:
    """Results on known texts. The truth is in each result's `document.author`."""

    results: tuple[Attribution, ...]
    strangers: tuple[Attribution, ...]  # with the text's own author taken off the candidates
    excerpts: tuple[Attribution, ...]  # shorter cuts of the held-out texts
    design: str


def held_out(
    known: Sequence[Document],
    settings: Settings,
    *,
    impostors: Sequence[Document] = (),
    job: Job | None = None,
    analyser: Analyser | None = None,
    model: Model | None = None,
) -> HeldOut:
    job, analyser = job or Job(), analyser or (model.analyser if model else Analyser())
    cast = roster(known)
    sizes = Counter(document.author for document in cast.documents)
    if max(sizes.values()) < 2:
        raise AatuiError("Evaluation holds out whole texts, so some author needs at least two.")
    if settings.method == "ensemble":
        method = _trained(model, cast, settings, impostors) or (
            train(known, settings, impostors=impostors, job=job, analyser=analyser).method
        )
        assert isinstance(method, Ensemble)
        texts = read(cast.documents, analyser, job).analysis
        own, others, excerpts = map(tuple, cross_validate(method, cast, texts, job))
        return HeldOut(own, others, excerpts, _design(min(FOLDS, max(sizes.values()))))
    read(cast.documents, analyser, job)

    def judge(held: list[Document]) -> tuple[Attribution, ...]:
        left_out = set(map(id, held))
        rest = [document for document in cast.documents if id(document) not in left_out]
        fitted = train(rest, settings, impostors=impostors, job=job.quiet(), analyser=analyser)
        return fitted.attribute(held, job.quiet())

    spare = [document for document in cast.documents if sizes[document.author] > 1]
    folds = min(_FOLDS, max(sizes.values()))
    results: list[Attribution] = []
    strangers: list[Attribution] = []
    with job.stage("cross-validating", folds + 1) as stage:
        for fold in range(folds):
            results += judge(spare[fold::folds])
            stage.advance()
        if not settings.closed and len(sizes) > 2:
            absent = set(cast.authors[1::3])
            held = [document for document in cast.documents if document.author in absent]
            strangers += judge(held)
    return HeldOut(tuple(results), tuple(strangers), (), _design(folds))


def _trained(
    model: Model | None, cast: Roster, settings: Settings, impostors: Sequence[Document]
) -> Ensemble | None:
    """The model's ensemble, if it is the one that training would give and still has its folds."""
    if model and isinstance(model.method, Ensemble) and model.method.folds:
        same = (model.roster, model.settings, model.impostors) == (cast, settings, tuple(impostors))
        return model.method if same else None
    return None


def _design(folds: int) -> str:
    return f"Whole texts were held out in {folds} folds, each judged by the rest."
