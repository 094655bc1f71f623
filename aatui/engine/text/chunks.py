"""Cutting texts into chunks of about equal length."""

import numpy as np

from aatui.engine.arrays import Ints, ranges
from aatui.engine.text.analysis import Analysis


def chunks(analysis: Analysis, pieces: Ints) -> tuple[Analysis, Ints]:
    """Cuts row `r` into `pieces[r]` equal chunks. Also gives the row that each came from."""
    owners = np.repeat(np.arange(len(analysis)), pieces)
    places = ranges(np.zeros_like(pieces), pieces)
    origins, lengths, parts = analysis.bounds[owners], analysis.lengths[owners], pieces[owners]
    starts, stops = (origins + lengths * (places + step) // parts for step in (0, 1))
    return analysis.select(starts, stops), owners
