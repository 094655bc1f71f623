"""Learn the weights of the style clustering method. Needs PyTorch.

python scripts/train_clustering.py SUITES CACHE

SUITES holds the unpacked suites, a folder each. CACHE keeps whatever is slow to make, so a run that
was stopped goes on from there; empty it after changing the evidence. A first network is fitted
without some authors and languages and is scored on those. It is then fitted further on everything.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from clustering_background import learn_background
from clustering_fitting import Weights, fit, report
from clustering_mixtures import Mixer
from clustering_samples import Sample, cached, sample_of
from clustering_sources import FOLDS, Example, Work, read_examples, read_works
from clustering_variants import on_one_subject, variant

from aatui.engine.clustering import background, network

SHARD = {"document": 1400, "passages": 70}
SHARDS, LEFT_OUT_SHARDS = 6, 3
VARIANTS = {"pan17": 30, "pan22": 8}
# The share of English examples made without the background, as any other language is.
AS_FOREIGN = 0.2
ONE_SUBJECT = 1800
STEPS, ONE_SUBJECT_STEPS, FURTHER_STEPS = 6000, 1500, 1500
FILE_SHARD, FILE_SHARDS, LEFT_OUT_FILE_SHARDS = 500, 5, 2
FILE_STEPS, FURTHER_FILE_STEPS = 1200, 600


class Data:
    def __init__(self, suites: Path, folder: Path) -> None:
        self.suites, self.folder = suites, folder
        self.works: Callable[[], list[Work]] = cache(lambda: read_works(suites))

    def background(self, *without: int) -> background.Background:
        path = self.folder / f"background-without-{'-'.join(map(str, sorted({*without})))}.npz"
        if not path.exists():
            learn_background([w for w in self.works() if w.fold not in without]).save(path)
        return background.load(path)

    def mixtures(self, fold: int, shard: int) -> list[Sample]:
        """The background has not seen these authors, just as it will not have seen a user's."""

        def samples(kind: str) -> Iterator[Sample]:
            mixer = Mixer([w for w in self.works() if w.fold == fold], FOLDS * shard + fold)
            unseen = self.background(0, fold)
            for _ in range(SHARD[kind]):
                foreign = fold and mixer.random.random() < AS_FOREIGN
                yield sample_of(getattr(mixer, kind)(), None if foreign else unseen)

        parts = [
            cached(self.folder / f"{kind}-{fold}-{shard}.npz", samples(kind)) for kind in SHARD
        ]
        return [sample for part in parts for sample in part]

    def one_subject(self, fold: int) -> list[Sample]:
        def samples() -> Iterator[Sample]:
            mixer = Mixer([w for w in self.works() if w.fold == fold], 1000 + fold)
            for _ in range(ONE_SUBJECT):
                example = on_one_subject(mixer.document(), mixer.random)
                yield sample_of(example, self.background(0, fold))

        return cached(self.folder / f"one-subject-{fold}.npz", samples())

    def files(self, left_out: bool, shards: int) -> list[Sample]:
        def samples(shard: int) -> Iterator[Sample]:
            mixer = Mixer([w for w in self.works() if (w.fold == 0) == left_out], shard)
            yield from (sample_of(mixer.files(), None) for _ in range(FILE_SHARD))

        paths = (self.folder / f"files-{left_out}-{shard}.npz" for shard in range(shards))
        return [sample for k, path in enumerate(paths) for sample in cached(path, samples(k))]

    def real(self, suite: str, left_out: bool, variants: int = 0) -> list[Sample]:
        def samples() -> Iterator[Sample]:
            random, examples = Random(0), read_examples(self.suites / suite)
            for number, example in enumerate(examples):
                if _left_out(suite, number) == left_out and len(example.texts) > 1:
                    made: list[Example] = [variant(example, random) for _ in range(variants)]
                    yield from (sample_of(one, self.background(0)) for one in made or [example])

        return cached(self.folder / f"{suite}-{left_out}-{variants}.npz", samples())

    def training(self) -> list[Sample]:
        parts = [self.mixtures(fold, k) for k in range(SHARDS) for fold in range(1, FOLDS)]
        parts += [self.real(suite, False, count) for suite, count in VARIANTS.items()]
        return [sample for part in parts for sample in part]

    def validation(self) -> list[Sample]:
        parts = [self.real(suite, True) for suite in (*VARIANTS, "pan12-paragraphs")]
        return [sample for part in (self.mixtures(0, 0), *parts) for sample in part]

    def rest(self) -> list[Sample]:
        parts = [self.mixtures(0, k) for k in range(LEFT_OUT_SHARDS)]
        parts += [self.real(suite, True, count) for suite, count in VARIANTS.items()]
        return [sample for part in parts for sample in part]


def _left_out(suite: str, number: int) -> bool:
    """Of pan17, the English reviews and all the Greek; of pan22, every other document."""
    return {"pan17": 10 <= number < 20 or number >= 40, "pan22": number % 2 == 0}.get(suite, True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", type=Path)
    parser.add_argument("cache", type=Path)
    arguments = parser.parse_args()
    arguments.cache.mkdir(exist_ok=True)
    data = Data(arguments.suites, arguments.cache)

    training = data.training()
    first = _kept(data.folder / "first-network.npz", training, STEPS)
    training += 2 * [sample for fold in range(1, FOLDS) for sample in data.one_subject(fold)]
    second = _kept(data.folder / "second-network.npz", training, ONE_SUBJECT_STEPS, first)
    report(second, data.validation() + data.one_subject(0))
    training += data.rest() + data.one_subject(0)
    _ship(network.PASSAGE_WEIGHTS, fit(training, FURTHER_STEPS, second))
    learn_background(data.works()).save(background.FILE)

    training, rest = data.files(False, FILE_SHARDS), data.files(True, LEFT_OUT_FILE_SHARDS)
    first = _kept(data.folder / "first-file-network.npz", training, FILE_STEPS)
    report(first, rest)
    _ship(network.FILE_WEIGHTS, fit(training + rest, FURTHER_FILE_STEPS, first))


def _kept(path: Path, training: list[Sample], steps: int, start: Weights | None = None) -> Weights:
    if not path.exists():
        np.savez(path, **fit(training, steps, start))
    return network.load(path)


def _ship(path: Path, weights: Weights) -> None:
    np.savez_compressed(path, **{name: w.astype(np.float16) for name, w in weights.items()})


if __name__ == "__main__":
    main()
