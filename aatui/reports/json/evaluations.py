"""Evaluations as JSON."""

from collections.abc import Iterator
from dataclasses import asdict

from aatui.engine.evaluation.result import Evaluation, Rate
from aatui.reports.json.attributions import verdict
from aatui.reports.json.stream import Record, document, rounded
from aatui.reports.report import EvaluationReport


def write(report: EvaluationReport) -> Iterator[bytes]:
    return document({}, report.notices, map(_record, report.evaluations))


def _record(evaluation: Evaluation) -> Record:
    confusion = evaluation.confusion
    return {
        "method": evaluation.method,
        "settings": asdict(evaluation.settings) if evaluation.settings else None,
        "design": evaluation.design,
        "accuracy": _rate(evaluation.accuracy),
        "nearest": _rate(evaluation.nearest),
        "wrong_names": _rate(evaluation.wrong_names),
        "strangers_named": _rate(evaluation.strangers_named),
        "macro_f1": rounded(evaluation.macro_f1),
        "verdicts": evaluation.verdicts,
        "authors": [
            {
                "author": own.author,
                "recall": _rate(own.recall),
                "precision": _rate(own.precision),
                "f1": rounded(own.f1),
                "mistaken_for": own.mistaken_for,
            }
            for own in evaluation.authors
        ],
        "modalities": {name: _rate(rate) for name, rate in evaluation.modalities.items()},
        "confusion": {
            "rows": confusion.rows,
            "columns": confusion.columns,
            "counts": confusion.counts.tolist(),
        },
        "calibration_error": rounded(evaluation.calibration_error),
        "calibration_strangers": _rate(evaluation.calibration_strangers),
        "calibration": [
            {"low": b.low, "high": b.high, "stated": rounded(b.stated), "right": _rate(b.observed)}
            for b in evaluation.calibration
        ],
        "lengths": [
            {
                "low": b.low,
                "high": b.high,
                "accuracy": _rate(b.accuracy),
                "nearest": _rate(b.nearest),
            }
            for b in evaluation.lengths
        ],
        "suspects": [
            {
                "document": suspect.result.document.name,
                "labelled": suspect.labelled,
                "resembles": suspect.resembles,
                "lead": rounded(suspect.lead),
            }
            for suspect in evaluation.suspects
        ],
        "texts": [
            verdict(case.result) | {"truth": case.truth, "right": case.right}
            for case in evaluation.cases
        ],
    }


def _rate(rate: Rate) -> Record:
    interval = [rounded(end) for end in rate.interval]
    return {"value": rounded(rate.value), **asdict(rate), "interval": interval}
