"""The figures of an evaluation."""

from dataclasses import dataclass, field
from math import sqrt

from aatui.engine.arrays import Ints
from aatui.engine.attribution.result import Attribution
from aatui.engine.attribution.settings import Settings

_Z = 1.959964  # for 95%


@dataclass(frozen=True)
class Rate:
    count: int
    total: int

    @property
    def value(self) -> float | None:
        return self.count / self.total if self.total else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        if not self.total:
            return 0.0, 1.0
        centre = self.count + _Z**2 / 2
        reach = _Z * sqrt(self.count * (self.total - self.count) / self.total + _Z**2 / 4)
        scale = self.total + _Z**2
        return max((centre - reach) / scale, 0.0), min((centre + reach) / scale, 1.0)

    def __str__(self) -> str:
        return "-" if self.value is None else f"{self.value:.1%}"


@dataclass(frozen=True, eq=False)
class Case:
    """A result and the true author, who is None if not a candidate."""

    result: Attribution
    truth: str | None

    @property
    def right(self) -> bool:
        """A stranger's text is right when it gets no name, as PAN scores it. A skip is a miss."""
        return self.result.verdict != "skipped" and self.result.author == self.truth


@dataclass(frozen=True)
class AuthorFigures:
    author: str
    recall: Rate  # of the author's texts, those given to the author
    precision: Rate  # of the texts given to the author, those that are the author's
    f1: float | None  # None for an author with no text to test
    mistaken_for: str | None  # the wrong name most often given


@dataclass(frozen=True, eq=False)
class Confusion:
    """True authors in rows and answers in columns. Both begin with the candidates, by name."""

    rows: tuple[str, ...]  # then "(stranger)", if there are any
    columns: tuple[str, ...]  # then whichever of "(none)", "(undecided)" and "(skipped)" occur
    counts: Ints
    cells: dict[tuple[int, int], tuple[Attribution, ...]] = field(repr=False)

    def texts(self, row: int, column: int) -> tuple[Attribution, ...]:
        """The results behind a cell."""
        return self.cells.get((row, column), ())


@dataclass(frozen=True)
class CalibrationBin:
    """The verdicts whose probability lies from `low` up to `high`."""

    low: float
    high: float
    stated: float  # their mean probability
    observed: Rate


@dataclass(frozen=True)
class LengthBand:
    low: int
    high: int | None  # in words, and exclusive
    accuracy: Rate
    nearest: Rate

    @property
    def label(self) -> str:
        return f"{self.low:,}+" if self.high is None else f"{self.low:,}-{self.high - 1:,}"


@dataclass(frozen=True, eq=False)
class Suspect:
    """A known text that, when held out, clearly goes to an author other than its label's."""

    result: Attribution
    labelled: str
    resembles: str
    lead: float  # of that author's score over the labelled author's


@dataclass(frozen=True, eq=False)
class Evaluation:
    settings: Settings | None
    design: str  # how it was measured, in a sentence or two
    cases: tuple[Case, ...] = field(repr=False)
    accuracy: Rate  # "none" and "undecided" are misses where a candidate wrote the text
    nearest: Rate  # of the candidates' texts, those whose author ranks first, whatever the verdict
    wrong_names: Rate  # of the cases that were given a name, those given a wrong one
    strangers_named: Rate  # of the texts by no candidate, those given a name; may be 0 of 0
    macro_f1: float | None
    verdicts: dict[str, int]
    authors: tuple[AuthorFigures, ...]
    modalities: dict[str, Rate]  # as `nearest`, by each modality's cosines alone
    confusion: Confusion
    calibration: tuple[CalibrationBin, ...]  # the bins that are not empty
    calibration_error: float | None
    calibration_strangers: Rate  # of the texts behind the bins, those by no candidate
    lengths: tuple[LengthBand, ...]  # the bands that are not empty
    suspects: tuple[Suspect, ...]  # clearest first

    @property
    def method(self) -> str:
        return self.settings.method if self.settings else "answers"
