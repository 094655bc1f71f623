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

    def train(name: str) -> tuple[Space, Floats, Floats]:
        with job.stage(name, steps) as stage:
            space = Space.fit(name, count(MODALITIES[name], sample, language, job, stage), owners)
            stage.features = len(space.vocabulary)
            pools = pool_vectors(design, space, language, job, stage)
            return space, pools, pools @ pools.T

    ridge = Ridge(labels[design.pool_texts], np.bincount(design.pools, design.chunks.lengths))
    spaces = []
    for space, pools, products in job.overlap(train, weights):
        spaces.append(space)
        ridge.add(pools, weights[space.modality], products)
    return Learning(design, Reader(language, tuple(spaces)), ridge)


def pool_vectors(
    design: Design, space: Space, language: Language, job: Job, stage: Stage
) -> Floats:
    blocks = design.chunks.blocks
    firsts = design.chunks.block_bounds

    def work(block: int) -> tuple[slice, Floats]:
        touched, part = design.pooled(firsts[block], *space.roots(blocks[block], language))
        part *= space.weights
        return touched, part

    pools = np.zeros((design.pools[-1] + 1, len(space.vocabulary)), np.float32)
    for touched, part in job.map(work, range(len(blocks))):
        pools[touched] += part
        stage.advance()
    return pools
