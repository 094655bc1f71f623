"""An evaluation as tables of plain strings."""

from collections.abc import Sequence

import numpy as np

from aatui.engine.evaluation.result import Evaluation, Rate
from aatui.reports.wording import Sheet, chance, counted, shared_folder

_RATE = ("Rate", "Texts", "95% interval")
_MISTAKES = 10


def headline(evaluation: Evaluation) -> str:
    accuracy, strangers = evaluation.accuracy, evaluation.strangers_named
    words = (
        f"Right on {accuracy.count:,} of {counted(accuracy.total, 'text')}: "
        f"{accuracy}, with a 95% interval of {_interval(accuracy)}."
    )
    unnamed = accuracy.total - accuracy.count - evaluation.wrong_names.count
    if unnamed:
        words += (
            f" The misses are {counted(evaluation.wrong_names.count, 'wrong name')} and "
            f"{counted(unnamed, 'text')} given no name: 'undecided' and 'none' count as misses."
        )
    if evaluation.wrong_names.total:
        words += f" Of the names given, {evaluation.wrong_names} were wrong."
    if strangers.total:
        words += f" Of the strangers' texts, {strangers} were given a name."
    return words


def strangers_note(evaluation: Evaluation) -> str:
    if any(case.truth is None for case in evaluation.cases):
        return "Strangers' texts are those by no candidate."
    if evaluation.strangers_named.total:
        return "Strangers' texts are known texts, judged again with their author held out."
    return ""


def lengths_note(evaluation: Evaluation) -> str:
    whole = len(evaluation.cases)
    excerpts = sum(band.accuracy.total for band in evaluation.lengths) - whole
    cut = f"These count {counted(whole, 'whole text')} and {counted(excerpts, 'excerpt')} of them."
    return cut if excerpts else ""


def summary_sheet(evaluation: Evaluation) -> Sheet:
    rates = {
        "Right verdict": evaluation.accuracy,
        "True author ranked first": evaluation.nearest,
        "Names given that were wrong": evaluation.wrong_names,
        "Strangers' texts given a name": evaluation.strangers_named,
    }
    rows = [(name, *_cells(rate)) for name, rate in rates.items() if rate.total]
    verdicts = ", ".join(f"{n:,} {verdict}" for verdict, n in evaluation.verdicts.items() if n)
    note = f"Verdicts: {verdicts}. Macro F1: {_figure(evaluation.macro_f1)}."
    if evaluation.accuracy.count + evaluation.wrong_names.count < evaluation.accuracy.total:
        note += " A candidate's text that gets no name is not a right verdict."
    note = f"{note} {strangers_note(evaluation)}".strip()
    return Sheet("Overall", ("Measure", *_RATE), "<>>>", rows, note)


def comparison_sheet(evaluations: Sequence[Evaluation]) -> Sheet:
    rows = [
        (
            e.method + "*" * bool(e.settings and e.settings.closed),
            str(e.accuracy),
            _interval(e.accuracy),
            *map(str, (e.nearest, e.wrong_names, e.strangers_named)),
            _figure(e.macro_f1),
        )
        for e in evaluations
    ]
    headings = ("Method", "Right", "95% interval", "First", "Misnamed", "Strangers", "Macro F1")
    note = (
        "First: the true author ranked first. Misnamed: names given that were wrong. "
        "Strangers: texts by no candidate that were given a name."
    )
    note += " *: as a closed set." * any(row[0].endswith("*") for row in rows)
    return Sheet("Methods compared", headings, "<>>>>>>", rows, note)


def detail_sheets(evaluation: Evaluation) -> list[Sheet]:
    """By author, modality, length and probability, and the suspects. Some may have no rows."""
    authors = [
        (
            a.author,
            f"{a.recall.total:,}",
            str(a.recall),
            str(a.precision),
            _figure(a.f1),
            a.mistaken_for or "-",
        )
        for a in evaluation.authors
    ]
    modalities = [(name, *_cells(rate)) for name, rate in evaluation.modalities.items()]
    lengths = [(b.label, *_cells(b.accuracy), str(b.nearest)) for b in evaluation.lengths]
    bins = [
        (f"{b.low:.0%}-{b.high:.0%}", chance(b.stated), *_cells(b.observed))
        for b in evaluation.calibration
    ]
    folder = shared_folder(case.result.document.name for case in evaluation.cases)
    suspects = [
        (s.result.document.name.removeprefix(folder), s.labelled, s.resembles, f"{s.lead:.3f}")
        for s in evaluation.suspects
    ]
    return [
        Sheet(
            "By author",
            ("Author", "Texts", "Recall", "Precision", "F1", "Mistaken for"),
            "<>>>><",
            authors,
        ),
        Sheet("True author nearest, by one modality", ("Modality", *_RATE), "<>>>", modalities),
        Sheet(
            "Right verdicts by length",
            ("Words", *_RATE, "Ranked first"),
            "<>>>>",
            lengths,
            lengths_note(evaluation),
        ),
        Sheet(
            "Calibration",
            ("Stated", "Mean", "Right", *_RATE[1:]),
            "<>>>>",
            bins,
            f"Expected calibration error: {_figure(evaluation.calibration_error)}, "
            f"with {evaluation.calibration_strangers} of the texts being strangers'.",
        ),
        Sheet(
            "Known texts that look mislabelled",
            ("Document", "Labelled", "Resembles", "Lead"),
            "<<<>",
            suspects,
            "Each goes to another author by more than a true author usually wins. Check them.",
        ),
    ]


def mistake_sheet(evaluation: Evaluation) -> Sheet:
    """The confusion matrix in brief, for when it is too large to draw."""
    confusion, candidates = evaluation.confusion, len(evaluation.authors)
    counts = confusion.counts.copy()
    counts[np.diag_indices(candidates)] = 0
    counts[candidates:, candidates:] = 0
    worst = np.argsort(-counts, axis=None, kind="stable")[:_MISTAKES].tolist()
    cells = [divmod(cell, len(confusion.columns)) for cell in worst]
    rows = [
        (confusion.rows[row], confusion.columns[column], f"{counts[row, column]:,}")
        for row, column in cells
        if counts[row, column]
    ]
    note = "The whole confusion matrix is in the JSON report, and in the app."
    return Sheet("Commonest mistakes", ("True author", "Answer", "Texts"), "<<>", rows, note)


def _cells(rate: Rate) -> tuple[str, str, str]:
    return str(rate), f"{rate.count:,} of {rate.total:,}", _interval(rate)


def _interval(rate: Rate) -> str:
    low, high = rate.interval
    return f"{low:.1%}-{high:.1%}"


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"
