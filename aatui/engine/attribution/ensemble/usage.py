"""How often some texts use each feature."""

from dataclasses import dataclass, field

import numpy as np

from aatui.engine.arrays import Floats, Ints
from aatui.engine.attribution.ensemble.space import Space
from aatui.engine.job import Job
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language


@dataclass(frozen=True, eq=False)
class Usage:
    rows: Analysis
    language: Language
    _rates: dict[str, Floats] = field(default_factory=dict, init=False, repr=False)

    def rates(self, space: Space, job: Job) -> Floats:
        if space.modality not in self._rates:
            parts = job.map(lambda b: space.counts(b, self.language).sum(axis=0), self.rows.blocks)
            self._rates[space.modality] = per_thousand_words(np.sum(list(parts), axis=0), self.rows)
        return self._rates[space.modality]


def per_thousand_words(counts: Floats | Ints, rows: Analysis) -> Floats:
    return counts.astype(np.float64) * 1000 / max(int(rows.table(Analysis.word_counts).sum()), 1)
