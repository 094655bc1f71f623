"""A feature's occurrences in context."""

from collections.abc import Sequence

import numpy as np

from aatui.engine.arrays import KeyIndex, evenly
from aatui.engine.attribution.evidence import Feature, Occurrence
from aatui.engine.corpus.document import Document
from aatui.engine.job import Job
from aatui.engine.modalities.occurrences import token_ranges
from aatui.engine.modalities.table import MODALITIES
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language

_CONTEXT_TOKENS = 16


def concordance(
    feature: Feature,
    documents: Sequence[Document],
    rows: Analysis,
    language: Language,
    limit: int,
    job: Job,
) -> tuple[Occurrence, ...]:
    """At most `limit`, spread through the documents, which `rows` is the analysis of."""
    family, index = MODALITIES[feature.modality], KeyIndex(np.array([feature.key], np.uint32))
    found = token_ranges(family, rows, language, index, job)[1:]
    occurrences = []
    for start, stop in found.T[evenly(found.shape[1], limit)].tolist():
        row = int(np.searchsorted(rows.bounds, start, "right")) - 1
        first = max(start - _CONTEXT_TOKENS, rows.bounds[row])
        last = min(stop + _CONTEXT_TOKENS, rows.bounds[row + 1])
        before = _spell(rows, first, start) + " " * int(rows.spaced[start])
        match, after = _spell(rows, start, stop).lstrip(), _spell(rows, stop, last)
        occurrences.append(Occurrence(documents[row].name, before.lstrip(), match, after))
    return tuple(occurrences)


def _spell(rows: Analysis, start: int, stop: int) -> str:
    tokens = zip(rows.spaced[start:stop].tolist(), rows.types[start:stop].tolist(), strict=True)
    return "".join(" " * spaced + rows.lexicon.forms[form] for spaced, form in tokens)
