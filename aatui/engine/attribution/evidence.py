"""The reasons for a verdict. A positive weight favours the author, a negative one the rival."""

from dataclasses import dataclass

from aatui.engine.arrays import Floats, Ints
from aatui.engine.attribution.result import Verdict
from aatui.engine.corpus.document import Document


@dataclass(frozen=True)
class Feature:
    """A feature's share of the score difference, and its rates per 1,000 words."""

    modality: str
    key: int
    name: str
    weight: float
    rate: float
    author_rate: float
    rival_rate: float


@dataclass(frozen=True)
class Window:
    """The verdict on the characters `start:stop` of a long text, taken alone."""

    start: int
    stop: int
    difference: float
    verdict: Verdict
    author: str | None
    probability: float | None


@dataclass(frozen=True)
class Occurrence:
    """A feature in context. White space is single spaces."""

    document: str
    before: str
    match: str
    after: str


@dataclass(frozen=True, eq=False)
class Evidence:
    """`modalities` and `token_weights` each add up to `difference`, the gap between the scores."""

    document: Document
    author: str
    rival: str
    difference: float
    modalities: dict[str, float]
    features: tuple[Feature, ...]  # each modality's heaviest for each side; heaviest first
    token_starts: Ints  # positions in `document.text`
    token_stops: Ints
    token_weights: Floats
    windows: tuple[Window, ...]  # none for a short text
