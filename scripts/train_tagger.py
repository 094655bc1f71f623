"""Train the part-of-speech tagger and the relation labeller on a CoNLL-U treebank.

python scripts/train_tagger.py TRAIN.conllu --test TEST.conllu
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

from aatui.engine.arrays import Bools, Ints, KeyIndex, Keys
from aatui.engine.text import tagger
from aatui.engine.text.lexicon import Lexicon
from aatui.engine.text.word_features import NEIGHBOUR_FEATURES, word_features

MIN_COUNT = 2


class Treebank(NamedTuple):
    lexicon: Lexicon
    types: Ints
    starts: Bools
    tags: list[str]
    relations: list[str]


def read(path: Path) -> Treebank:
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8-sig").split("\n")]
    rows = [row for row in rows if len(row) == 10 and row[0].isdigit()]
    number = {form: index for index, form in enumerate(dict.fromkeys(row[1] for row in rows))}
    return Treebank(
        Lexicon(list(number)),
        np.array([number[row[1]] for row in rows]),
        np.array([row[0] == "1" for row in rows]),
        [row[3] if row[4] == "_" else row[4] for row in rows],
        [row[7].split(":")[0] for row in rows],
    )


def frequent_features(treebank: Treebank) -> Keys:
    features = word_features(treebank.lexicon)
    keys, counts = np.unique(features[:, treebank.types], return_counts=True)
    return np.union1d(keys[counts >= MIN_COUNT], features[:, -1])


def one_hot(columns: Ints, width: int) -> sparse.csr_array:
    """A row for each token, with a one in each of its columns."""
    count, tokens = columns.shape
    bounds = np.arange(tokens + 1, dtype=np.int32) * count
    ones = np.ones(columns.size)
    return sparse.csr_array((ones, columns.T.ravel().astype(np.int32), bounds), (tokens, width))


def word_columns(treebank: Treebank, index: KeyIndex, window: tuple[int, ...]) -> list:
    features = word_features(treebank.lexicon)
    rows = index.find(features.ravel()).reshape(features.shape)
    near = tagger.windows(treebank.types, treebank.starts, window, len(treebank.lexicon))
    return [
        one_hot((rows[:NEIGHBOUR_FEATURES] if shift else rows)[:, types], len(index) + 1)
        for shift, types in zip(window, near, strict=True)
    ]


def fit(parts: list, labels: list[str]) -> tuple[list[str], list[Ints]]:
    """Class names, and for each part of the input its weights as feature × class bytes."""
    svm = LinearSVC(C=0.1, dual=True, tol=0.05, fit_intercept=False, random_state=0)
    svm.fit(sparse.hstack(parts, "csr"), labels)
    quantised = np.round(svm.coef_.T * 127 / np.abs(svm.coef_).max()).astype(np.int8)
    return list(svm.classes_), np.split(quantised, np.cumsum([p.shape[1] for p in parts])[:-1])


def train(treebank: Treebank, output: Path) -> None:
    index = KeyIndex(frequent_features(treebank))
    tags, tag_words = fit(word_columns(treebank, index, tagger.TAG_WINDOW), treebank.tags)
    gold = np.searchsorted(tags, treebank.tags)
    words = word_columns(treebank, index, tagger.RELATION_WINDOW)
    contexts = [
        one_hot(values[None], (len(tags) + 1) * max(len(tags) + 1, 6))
        for values in tagger.contexts(gold, treebank.starts, tags)
    ]
    relations, relation_weights = fit(words + contexts, treebank.relations)
    np.savez_compressed(
        output,
        features=index.keys,
        tags=tags,
        relations=relations,
        tag_words=tag_words,
        relation_words=relation_weights[: len(words)],
        relation_contexts=relation_weights[len(words) :],
    )


def accuracy(treebank: Treebank, path: Path) -> tuple[float, float]:
    """Given gold tokens and sentences. Relations are labelled from our own tags."""
    model = tagger.weights(path)
    tags = tagger.tag(*treebank[:3], path)
    relations = tagger.label(*treebank[:3], tags, path)
    return (
        float(np.mean(np.take(model.tags.names, tags) == treebank.tags)),
        float(np.mean(np.take(model.relations.names, relations) == treebank.relations)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("--test", type=Path, nargs="*", default=[])
    parser.add_argument("--output", type=Path, default=tagger.WEIGHTS)
    arguments = parser.parse_args()
    train(read(arguments.train), arguments.output)
    for path in arguments.test:
        tags, relations = accuracy(read(path), arguments.output)
        print(f"{path.name}: XPOS {tags:.2%}, relations {relations:.2%}")


if __name__ == "__main__":
    main()
