"""One sub-profile for each author and modality, and a majority vote of the modalities."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from aatui.engine.arrays import Floats
from aatui.engine.attribution.method import Known, Scores, Texts
from aatui.engine.attribution.profile.features import FAMILIES, SHARES, Frequencies
from aatui.engine.attribution.profile.perplexity import Perplexities
from aatui.engine.attribution.profile.subprofiles import SubProfiles
from aatui.engine.attribution.profile.tuning import Split
from aatui.engine.attribution.profile.voting import vote
from aatui.engine.attribution.settings import Settings
from aatui.engine.errors import AatuiError
from aatui.engine.job import Job
from aatui.engine.modalities.syntax import STAND_IN_NOTE
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.chunks import chunks
from aatui.engine.text.language import Language

_CHUNK_TOKENS = 1000
_MOST_CHUNKS = 8


@dataclass(frozen=True, eq=False)
class Profile:
    language: Language
    frequencies: tuple[Frequencies, ...]
    perplexities: Perplexities | None
    subprofiles: tuple[SubProfiles, ...]
    threshold: float
    remarks: tuple[str, ...]

    @classmethod
    def offered(cls, settings: Settings) -> tuple[str, ...]:
        return (*FAMILIES, *([] if settings.closed else ["perplexity"]))

    @classmethod
    def fit(cls, known: Known, settings: Settings, modalities: tuple[str, ...], job: Job) -> Self:
        if not 0 <= settings.threshold <= 2:
            raise AatuiError("The threshold is a gap between cosines, so it must be from 0 to 2.")
        # Two texts for each author are too few to measure information gain or spread on.
        pieces = np.clip(known.analysis.lengths // _CHUNK_TOKENS, 1, _MOST_CHUNKS)
        rows, owners = chunks(known.analysis, pieces)
        labels, language = known.labels[owners], known.language
        split = Split(labels, owners, rows.lengths) if settings.tune else None
        frequencies, perplexities, subprofiles, shares, trials = [], None, [], [], []
        for name in modalities:
            steps = len(rows.blocks) * (len(FAMILIES[name]) if name in FAMILIES else 2)
            with job.stage(name, steps + 1) as stage:
                if name in FAMILIES:
                    features, values = Frequencies.fit(name, rows, language, job, stage)
                    frequencies.append(features)
                else:
                    perplexities, values = Perplexities.fit(rows, labels, language, job, stage)
                share = SHARES[name] if settings.closed else 1
                if split and settings.closed:
                    share = split.best_share(values, share)
                elif split:
                    trials.append(split.cosines(values))
                shares.append(f"{name} {share:.0%}")
                subprofiles.append(SubProfiles.fit(values, labels, rows.lengths, share))
                stage.features = len(subprofiles[-1].columns)

        threshold = 0 if settings.closed else settings.threshold
        remarks = [STAND_IN_NOTE] if "syntactic" in modalities and not language.english else []
        if split and settings.closed:
            remarks.append(f"Tuned shares of features: {', '.join(shares)}.")
        elif split:
            threshold = split.best_threshold(trials)
            remarks.append(f"Tuned threshold: {threshold}.")
        parts = tuple(frequencies), perplexities, tuple(subprofiles)
        return cls(language, *parts, float(threshold), tuple(remarks))

    def score(self, texts: Texts, job: Job) -> Scores:
        return vote(
            np.concatenate(job.run("scoring", self._cosines, texts.analysis.blocks)), self.threshold
        )

    def notes(self) -> tuple[str, ...]:
        return self.remarks

    def _cosines(self, rows: Analysis) -> Floats:
        extractors: list[Frequencies | Perplexities] = [*self.frequencies]
        if self.perplexities:
            extractors.append(self.perplexities)
        pairs = zip(extractors, self.subprofiles, strict=True)
        return np.stack([own.cosines(values(rows, self.language)) for values, own in pairs], axis=1)
