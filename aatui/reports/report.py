"""What a report holds, whatever format it is written in."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from aatui.engine.attribution.evidence import Evidence
    from aatui.engine.attribution.model import Model
    from aatui.engine.attribution.result import Attribution
    from aatui.engine.clustering.result import Clustering
    from aatui.engine.corpus.document import Document, Notice
    from aatui.engine.evaluation.result import Evaluation


@dataclass(frozen=True, eq=False)
class AttributionReport:
    """The HTML page works out whatever `evidence` and `evaluation` it is not given."""

    model: Model
    results: Sequence[Attribution]
    notices: Sequence[Notice] = ()
    top: int | None = None  # how many candidates to list for each text
    evidence: Mapping[Document, Evidence] = field(default_factory=dict)
    evaluation: Evaluation | None = None
    explain: bool = False  # in a terminal, show each text's scores as well as its verdict


@dataclass(frozen=True, eq=False)
class ClusterReport:
    clusterings: Sequence[Clustering]
    notices: Sequence[Notice] = ()
    skipped: Sequence[tuple[str, str]] = ()  # each document that was not grouped, and why
    explain: bool = False  # list the features that set each cluster apart
    documents: Sequence[Document] = ()  # what was read, for the HTML page's hashes
    model: Model | None = None  # what the clusters were attributed with


@dataclass(frozen=True, eq=False)
class EvaluationReport:
    evaluations: Sequence[Evaluation]  # one for each method compared
    notices: Sequence[Notice] = ()
    known: Sequence[Document] = ()  # for the HTML page's hashes


Report: TypeAlias = AttributionReport | ClusterReport | EvaluationReport
