"""From known texts to a regression that is ready to solve, one modality at a time."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from aatui.engine.arrays import Floats, Ints
from aatui.engine.attribution.ensemble.design import Design
from aatui.engine.attribution.ensemble.reader import Reader
from aatui.engine.attribution.ensemble.ridge import Ridge
from aatui.engine.attribution.ensemble.space import Space
from aatui.engine.job import Job, Stage
from aatui.engine.modalities.counting import count
from aatui.engine.modalities.table import MODALITIES
from aatui.engine.text.analysis import Analysis
from aatui.engine.text.language import Language


@dataclass(frozen=True, eq=False)
class Learning:
    design: Design
    reader: Reader
    ridge: Ridge


def learn(
    analysis: Analysis, labels: Ints, language: Language, weights: Mapping[str, float], job: Job
) -> Learning:
    design = Design.of(analysis, labels)
    sample, owners = design.sample
    steps = len(sample.blocks) + len(design.chunks.blocks) + 1

    def train(turn: tuple[int, str]) -> tuple[Space, Floats, Floats]:
        place, name = turn
        with job.stage(name, steps) as stage:
            space = Space.fit(name, count(MODALITIES[name], sample, language, job, stage), owners)
            stage.features = len(space.vocabulary)
            # Two that need tags then share the tagging, instead of one waiting behind the other.
            pools = pool_vectors(design, space, language, stage, backwards=place % 2 == 1)
            return space, pools, pools @ pools.T

    ridge = Ridge(labels[design.pool_texts], np.bincount(design.pools, design.chunks.lengths))
    spaces = []
    for space, pools, products in job.map(train, enumerate(weights)):
        spaces.append(space)
        ridge.add(pools, weights[space.modality], products)
    return Learning(design, Reader(language, tuple(spaces)), ridge)


def pool_vectors(
    design: Design, space: Space, language: Language, stage: Stage, *, backwards: bool
) -> Floats:
    blocks = list(zip(design.chunks.block_bounds[:-1], design.chunks.blocks, strict=True))
    pools = np.zeros((design.pools[-1] + 1, len(space.vocabulary)), np.float32)
    for first, block in reversed(blocks) if backwards else blocks:
        touched, part = design.pooled(first, *space.roots(block, language))
        pools[touched] += part
        stage.advance()
    pools *= space.weights
    return pools
