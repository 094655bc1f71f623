"""An evaluation's figures, with bars beside those that are rates."""

from collections.abc import Iterator, Mapping, Sequence

from rich.text import Text
from textual.geometry import Size

from aatui.engine.evaluation.result import AuthorFigures, Evaluation, Rate
from aatui.reports import evaluation_sheets as sheets
from aatui.reports.terminal.table import Table
from aatui.reports.wording import chance
from aatui.ui.look import FAINT, bar, fit, named, plain
from aatui.ui.widgets.pane import Part
from aatui.ui.widgets.rows import Cells, Column

AUTHOR_COLUMNS = (
    Column("Author", 30, 1),
    Column("Texts", 5, right=True),
    Column("Recall", 15),
    Column("Precision", 9, right=True),
    Column("F1", 5, right=True),
    Column("Mistaken for", 30, 1),
)


def summary(evaluation: Evaluation, compared: Sequence[Evaluation], size: Size) -> Iterator[Part]:
    yield from (plain(sheets.headline(evaluation), "bold"), plain(evaluation.design, FAINT), Text())
    if len(compared) > 1:
        yield from (Table(sheets.comparison_sheet(compared)), Text())
    yield from (Table(sheets.summary_sheet(evaluation)), Text())
    yield from _bars("True author nearest, by one modality alone", evaluation.modalities, size)


def plots(evaluation: Evaluation, size: Size) -> Iterator[Part]:
    bands = {band.label: band.accuracy for band in evaluation.lengths}
    yield from _bars("Right verdicts, by length in words", bands, size)
    if note := sheets.lengths_note(evaluation):
        yield Text(note, FAINT)
    yield Text()
    if evaluation.calibration_error is None:
        yield Text("This method gives no probabilities to check.", FAINT)
    else:
        bins = {f"said {chance(b.stated)}": b.observed for b in evaluation.calibration}
        yield from _bars("Calibration: how often it was right", bins, size)
        yield Text(f"Expected calibration error: {evaluation.calibration_error:.3f}", FAINT)
    yield Text()
    nearest = {band.label: band.nearest for band in evaluation.lengths}
    yield from _bars("True author ranked first, by length in words", nearest, size)


def _bars(title: str, rates: Mapping[str, Rate], size: Size) -> Iterator[Text]:
    """Every bar runs from 0 to 100%."""
    label = max(13, *map(len, rates), 0) + 1
    width = min(max(size.width - label - 29, 4), 60)
    yield Text(title, "bold")
    yield Text(f"{'':{label}}0{'100%':>{width + 1}}{'':7}{'95% range':>10}{'Texts':>8}", FAINT)
    for name, rate in rates.items():
        low, high = rate.interval
        yield Text.assemble(
            fit(name, label),
            ("│", FAINT),
            bar(rate.value or 0, width),
            ("│", FAINT),
            f"{rate!s:>7}",
            (f"{f'{low:.0%}–{high:.0%}':>10}{rate.total:>8,}", FAINT),
        )


def author_cells(figures: AuthorFigures) -> Cells:
    return (
        named(figures.author),
        f"{figures.recall.total:,}",
        Text(f"{figures.recall!s:>6} ") + bar(figures.recall.value or 0, 8),
        str(figures.precision),
        "-" if figures.f1 is None else f"{figures.f1:.2f}",
        named(figures.mistaken_for or ""),
    )
