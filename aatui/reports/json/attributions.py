"""Attributions as JSON, and as PAN's answers."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import numpy as np

from aatui.engine.arrays import Floats
from aatui.engine.attribution.result import Attribution, Ranking
from aatui.reports.json.stream import DIGITS, Record, document, dumps, rounded
from aatui.reports.report import AttributionReport

if TYPE_CHECKING:
    from aatui.engine.attribution.evidence import Evidence

_PAN_NOBODY = "<UNK>"


def write(report: AttributionReport) -> Iterator[bytes]:
    model = report.model
    head = {"settings": asdict(model.settings), "notes": model.notes}
    return document(head, report.notices, _records(report))


def write_pan(report: AttributionReport) -> Iterator[bytes]:
    """The answers file of PAN 2018 and 2019, which has one word for "none" and "can't tell"."""
    answers = (
        {
            "unknown-text": PurePath(result.document.name).name,
            "predicted-author": result.author or _PAN_NOBODY,
        }
        for result in report.results
    )
    yield b"[\n" + b",\n".join(map(dumps, answers)) + b"\n]\n"


def verdict(result: Attribution) -> Record:
    return {
        "document": result.document.name,
        "verdict": result.verdict,
        "author": result.author,
        "probability": rounded(result.probability),
        "words": result.words,
    }


def record(result: Attribution, top: int | None) -> Record:
    ranking: Record = {"ranking": [], "modalities": {}}
    return {
        **verdict(result),
        "reading": result.reading,
        "reason": result.reason,
        **(ranking if result.ranking is None else _ranking(result.ranking, top)),
    }


def _records(report: AttributionReport) -> Iterator[Record]:
    for result in report.results:
        entry = record(result, report.top)
        if report.evidence and result.document in report.evidence:
            entry["evidence"] = _evidence(report.evidence[result.document])
        yield entry


def _ranking(ranking: Ranking, top: int | None) -> Record:
    """Straight from the arrays: a large job has millions of these numbers."""
    order = ranking.order[:top]
    names = [ranking.authors[author] for author in order.tolist()]
    votes = ranking.votes or {}
    tally = dict.fromkeys(names, 0) if votes else {}
    for name in votes.values():
        if name in tally:
            tally[name] += 1
    chances = [None] * len(names) if ranking.chances is None else _listed(ranking.chances[order])
    scores, cosines = _listed(ranking.scores[order]), _listed(ranking.cosines[:, order])
    return {
        "ranking": [
            {"author": name, "score": score, "votes": tally.get(name), "probability": chance}
            for name, score, chance in zip(names, scores, chances, strict=True)
        ],
        "modalities": {
            modality: {"vote": votes.get(modality), "cosines": dict(zip(names, row, strict=True))}
            for modality, row in zip(ranking.modalities, cosines, strict=True)
        },
    }


def _evidence(evidence: "Evidence") -> Record:
    return {
        "author": evidence.author,
        "rival": evidence.rival,
        "difference": evidence.difference,
        "modalities": evidence.modalities,
        "features": [
            {name: value for name, value in asdict(feature).items() if name != "key"}
            for feature in evidence.features
        ],
        "windows": [asdict(window) for window in evidence.windows],
        "tokens": {
            "starts": evidence.token_starts.tolist(),
            "stops": evidence.token_stops.tolist(),
            "weights": evidence.token_weights.tolist(),
        },
    }


def _listed(values: Floats) -> Any:
    return values.astype(np.float64).round(DIGITS).tolist()
