"""Evaluation by cross-validation, and against an answer key."""

import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import PurePath

from aatui.engine.attribution.held_out import held_out
from aatui.engine.attribution.model import Model, active_modalities
from aatui.engine.attribution.result import Attribution
from aatui.engine.attribution.settings import Settings
from aatui.engine.corpus.document import Corpus, Document
from aatui.engine.errors import AatuiError
from aatui.engine.evaluation.figures import measure
from aatui.engine.evaluation.progress import Overall
from aatui.engine.evaluation.result import Case, Evaluation
from aatui.engine.evaluation.suspects import find_suspects
from aatui.engine.job import Job
from aatui.engine.text.analyser import Analyser

_NAMES_SHOWN = 5
_CAVEAT = (
    "Expect more errors on texts that are shorter, or of another subject or genre, than these."
)


def evaluate(
    known: Corpus | Sequence[Document],
    settings: Settings | None = None,
    *,
    impostors: Sequence[Document] = (),
    job: Job | None = None,
    analyser: Analyser | None = None,
    model: Model | None = None,
) -> Evaluation:
    """Cross-validates by whole document.

    A `model` only saves time: its analysis is reused, and its training if that was the same.
    """
    documents = known.known if isinstance(known, Corpus) else known
    settings = settings or Settings()
    job = Overall(job or Job(), _stages(settings))
    found = held_out(
        documents, settings, impostors=impostors, job=job, analyser=analyser, model=model
    )
    cases = [Case(result, result.document.author) for result in found.results]
    design = found.design
    if untested := len(documents) - len(cases):
        design += f" {_texts(untested)} could not be held out."
    return measure(
        cases,
        {document.author for document in documents if document.author is not None},
        f"{design} {_CAVEAT}",
        settings,
        strangers=[Case(result, None) for result in found.strangers],
        excerpts=[Case(result, result.document.author) for result in found.excerpts],
        suspects=find_suspects(cases),
    )


def _stages(settings: Settings) -> dict[str, int]:
    """Roughly how long each takes. Only the ensemble learns once, before its folds."""
    if settings.method != "ensemble":
        return {"cross-validating": 1}
    learning = dict.fromkeys(active_modalities(settings), 1)
    return learning | {"calibrating": 3, "cross-validating": len(learning)}


def score_answers(
    results: Sequence[Attribution],
    key: Mapping[str, str | None],
    settings: Settings | None = None,
) -> Evaluation:
    """Scores results against `key`, from a text's name to its author, or None for no candidate."""
    candidates = next((set(r.ranking.authors) for r in results if r.ranking), None)
    if candidates is None:
        raise AatuiError("None of the questioned texts could be judged.")
    matched: dict[str, Attribution] = {}
    for result in results:
        entry = next((name for name in _names(result.document.name) if name in key), None)
        if entry is not None and matched.setdefault(entry, result) is not result:
            raise AatuiError(
                f"The answer for {entry} could be meant for {matched[entry].document.name} "
                f"or for {result.document.name}."
            )
    if not matched:
        raise AatuiError("The answer key names none of the questioned texts.")
    cases = [Case(r, key[e] if key[e] in candidates else None) for e, r in matched.items()]
    design = f"{_texts(len(cases))} scored against an answer key."
    if unanswered := len(results) - len(cases):
        design += f" It has no answer for {_texts(unanswered)}."
    if unasked := len(key) - len(cases):
        design += f" It also answers {_texts(unasked)} not among the questioned."
    if others := sorted({name for e in matched if (name := key[e]) and name not in candidates}):
        shown = ", ".join(others[:_NAMES_SHOWN]) + (" and more" * (len(others) > _NAMES_SHOWN))
        design += f" These authors are not candidates, and count as strangers: {shown}."
    return measure(cases, candidates, design, settings)


def _names(document: str) -> tuple[str, ...]:
    """What a key may call a text, most exact first."""
    path = PurePath(unicodedata.normalize("NFC", document))
    if "#" in path.name:
        return document, path.name, path.name.partition("#")[2]
    return document, path.name, path.stem


def _texts(count: int) -> str:
    return f"{count:,} text{'s' * (count != 1)}"
