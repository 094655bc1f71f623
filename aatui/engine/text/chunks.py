"""Cutting texts into chunks of about equal length."""

import numpy as np

from aatui.engine.arrays import Ints, places
from aatui.engine.text.analysis import Analysis


def chunks(analysis: Analysis, pieces: Ints) -> tuple[Analysis, Ints]:
    """Cuts row `r` into `pieces[r]` equal chunks. Also gives the row that each came from."""
    owners = np.repeat(np.arange(len(analysis)), pieces)
    origins, lengths, parts = analysis.bounds[owners], analysis.lengths[owners], pieces[owners]
    starts, stops = (origins + lengths * (places(pieces) + step) // parts for step in (0, 1))
    return analysis.select(starts, stops), owners


def chunks_of(analysis: Analysis, size: float) -> tuple[Analysis, Ints]:
    """Chunks as near to `size` tokens as each row allows."""
    return chunks(analysis, np.maximum(np.round(analysis.lengths / size), 1).astype(np.int64))
