"""What every attribution method is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol, Self

import numpy as np

from aatui.engine.arrays import Bools, Floats, Ints, offsets, sizes_of
from aatui.engine.attribution.settings import Settings
from aatui.engine.job import Job
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language

NOBODY = -1


@dataclass(frozen=True, eq=False)
class Texts:
    """Texts and their analysis, a row each."""

    texts: tuple[str, ...]
    analysis: Analysis


@dataclass(frozen=True, eq=False)
class Known(Texts):
    """Texts by author, in an order that depends on their content and not on any name."""

    labels: Ints  # each text's author, from 0
    language: Language
    impostors: Texts | None = None  # by other people; never given for a closed set

    @property
    def candidates(self) -> int:
        return int(self.labels.max()) + 1


@dataclass(frozen=True, eq=False)
class Scores:
    """A method's findings on some texts. Every array has a row for each text."""

    scores: Floats  # text × author, higher being nearer
    cosines: Floats  # text × modality × author
    choices: Ints  # an author, or NOBODY
    votes: Ints | None = None  # text × modality: an author, or NOBODY for "unknown"
    chances: Floats | None = None  # text × author; what is short of one is nobody's
    ranked_by_votes: bool = False
    undecided: Bools | None = None  # where NOBODY means "can't tell" and not "none of these"
    cautions: dict[int, str] = field(default_factory=dict)  # by row: why little can be said

    @classmethod
    def join(cls, parts: Sequence["Scores"]) -> "Scores":
        firsts = offsets(sizes_of([part.scores for part in parts])).tolist()
        cautions = {
            first + row: caution
            for first, part in zip(firsts, parts, strict=False)
            for row, caution in part.cautions.items()
        }
        arrays: dict[str, Any] = {
            name: np.concatenate([getattr(part, name) for part in parts])
            for name, value in vars(parts[0]).items()
            if isinstance(value, np.ndarray)
        }
        return replace(parts[0], **arrays, cautions=cautions)


class Method(Protocol):
    """A fitted method.

    It is a frozen dataclass of arrays, numbers, strings, tuples and other such dataclasses, so
    that it can be saved without pickle. A text's scores never depend on the texts beside it.
    """

    @classmethod
    def offered(cls, settings: Settings) -> tuple[str, ...]:
        """Its modalities or feature families, before any is switched off."""

    @classmethod
    def fit(cls, known: Known, settings: Settings, modalities: tuple[str, ...], job: Job) -> Self:
        """Reports a stage for each modality, under the modality's name."""

    def score(self, texts: Texts, job: Job) -> Scores: ...

    def notes(self) -> tuple[str, ...]:
        """Sentences on how it was fitted that the user should see."""
