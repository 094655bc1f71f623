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
from clustering_fitting import fit, report
from clustering_mixtures import Mixer, variant
from clustering_samples import Sample, cached, sample_of
from clustering_sources import FOLDS, Example, Work, read_examples, read_works

from aatui.engine.clustering import background, network

SHARD = {"document": 1400, "files": 100, "passages": 70}
SHARDS, LEFT_OUT_SHARDS = 4, 3
VARIANTS = {"pan17": 30, "pan22": 10}
# The share of English examples made without the background, as any other language is.
AS_FOREIGN = 0.2
STEPS, FURTHER_STEPS = 9000, 3000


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

        def samples() -> Iterator[Sample]:
            mixer = Mixer([w for w in self.works() if w.fold == fold], FOLDS * shard + fold)
            unseen = self.background(0, fold)
            for kind, count in SHARD.items():
                for _ in range(count):
                    foreign = fold and mixer.random.random() < AS_FOREIGN
                    yield sample_of(getattr(mixer, kind)(), None if foreign else unseen)

        return cached(self.folder / f"mixtures-{fold}-{shard}.npz", samples())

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
    data, first = Data(arguments.suites, arguments.cache), arguments.cache / "first-network.npz"
    training = data.training()
    if not first.exists():
        np.savez(first, **fit(training, STEPS))
    report(network.load(first), data.validation())
    weights = fit(training + data.rest(), FURTHER_STEPS, network.load(first))
    np.savez_compressed(network.FILE, **{k: w.astype(np.float16) for k, w in weights.items()})
    learn_background(data.works()).save(background.FILE)


if __name__ == "__main__":
    main()
