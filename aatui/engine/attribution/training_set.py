"""What the SVM methods learn from: the known texts and, for an open set, an "unknown" class."""

from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Ints, places
from aatui.engine.attribution.method import Known
from aatui.engine.attribution.settings import Settings
from aatui.engine.errors import AatuiError, NeedsImpostors
from aatui.engine.text.analysis import Analysis

# The kernel matrix grows with the square of this, or of twice this with impostors.
MAX_TEXTS = 6000


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """The rows of `parts`, one after another. Impostors have the label after the last author's."""

    parts: tuple[Analysis, ...]
    labels: Ints
    words: Ints
    candidates: int
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, known: Known, settings: Settings) -> "TrainingSet":
        own = known.analysis
        if len(own) > MAX_TEXTS:
            raise AatuiError(
                f"The {settings.method} method takes up to {MAX_TEXTS:,} known texts, "
                f"and there are {len(own):,}."
            )
        if settings.closed:
            return cls((own,), known.labels, own.word_counts(), known.candidates)
        if known.impostors is None:
            raise NeedsImpostors(
                f"The {settings.method} method needs --impostors PATH, texts by other people, if "
                "the author may be none of the candidates, or --closed if it must be one of them."
            )
        others = passages(known.impostors.analysis, own.lengths)
        labels = np.append(known.labels, np.full(len(others), known.candidates))
        words = np.append(own.word_counts(), others.word_counts())
        shortfall = (
            f"The impostors fill only {len(others):,} of the {len(own):,} texts that the "
            '"unknown" class should have.'
        )
        notes = (shortfall,) if len(others) < len(own) else ()
        return cls((own, others), labels, words, known.candidates, notes)


def passages(impostors: Analysis, lengths: Ints) -> Analysis:
    """Up to one passage for each of `lengths`, spread over the impostors and never overlapping.

    They are no longer than the known texts, or length alone would mark the unknown class.
    """
    room = np.maximum(impostors.lengths // int(np.median(lengths)), 1)
    owners = np.repeat(np.arange(len(room)), room)
    # Every impostor gives a first passage before any gives a second.
    turns = places(room)
    owners = np.sort(owners[np.argsort(turns, kind="stable")[: len(lengths)]])
    pieces = np.bincount(owners)
    shares = impostors.lengths[owners] // pieces[owners]
    sizes = np.minimum(shares, lengths[: len(owners)])
    starts = impostors.bounds[owners] + shares * places(pieces)
    starts += (shares - sizes) // 2
    return impostors.select(starts, starts + sizes)
