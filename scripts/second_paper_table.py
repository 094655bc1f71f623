"""Prints the lexical and graph methods' correct answers on the eight PAN 2012 problems.

Each suite folder holds a suite.json that lists its problems and their answers.
"""

import argparse
from collections import Counter
from pathlib import Path

from problems import entries, read_suite
from scipy.optimize import linear_sum_assignment
from sklearn.metrics.cluster import contingency_matrix

from aatui.engine.attribution.model import train
from aatui.engine.attribution.settings import Settings
from aatui.engine.clustering.cluster import cluster
from aatui.engine.corpus.document import Document
from aatui.engine.corpus.load import load_texts


def attributed(suite: Path, impostors: tuple[Document, ...], method: str) -> dict[str, int]:
    correct = {}
    for problem in read_suite(suite):
        model = train(problem.known, Settings(method, problem.closed), impostors=impostors)
        results = model.attribute(problem.questioned)
        correct[problem.name] = sum(result.author == result.document.author for result in results)
    return correct


def matched(suite: Path, method: str, *, given: bool) -> dict[str, int]:
    """Paragraphs that agree under the best pairing of clusters with authors."""
    correct = Counter[str]()
    for problem in entries(suite):
        (document,) = load_texts([suite / problem["document"]])
        authors = len(set(problem["truth"]) - {None}) if given else None
        items = cluster(document, authors=authors, method=method).items
        pairs = zip(problem["truth"], (item.cluster for item in items), strict=True)
        table = contingency_matrix(*zip(*(p for p in pairs if p[0] is not None), strict=True))
        letter = problem["name"].removeprefix("12")[0]
        correct[letter] += int(table[linear_sum_assignment(-table)].sum())
    return dict(correct)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("attribution", type=Path, help="the suite of problems A to D, I and J")
    parser.add_argument("paragraphs", type=Path, help="the suite of problems E and F")
    parser.add_argument("impostors", type=Path, help="a folder of texts by other people")
    arguments = parser.parse_args()
    impostors = load_texts([arguments.impostors])
    for method in ("graph", "lexical"):
        print(method, attributed(arguments.attribution, impostors, method))
        print(method, "K given", matched(arguments.paragraphs, method, given=True))
        print(method, "K chosen", matched(arguments.paragraphs, method, given=False))


if __name__ == "__main__":
    main()
