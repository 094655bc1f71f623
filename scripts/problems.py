"""Attribution problems read from benchmark suites, and smaller ones drawn from those.

A suite is a folder with a `suite.json` whose `problems` each give the `known` and `unknown`
folders and the `truth`, a map from file name to author or null.
"""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from aatui.engine.corpus.document import Document
from aatui.engine.corpus.load import load_corpus, load_texts

CANDIDATES = (2, 2, 3, 3, 4, 5, 8, 8, 14, 25, 40)
KNOWN_TEXTS = (1, 1, 2, 2, 3, 7, 7, 20, 50)
KNOWN_WORDS = (150, 500, 1500, 4000, 4000, 4000, 15_000, 40_000)
QUESTIONED_WORDS = (15, 40, 100, 200, 400, 800, 800, 1500, 3000, 6000, 20_000, 50_000)
QUESTIONED = 60
DRAWN = "drawn"


@dataclass(frozen=True)
class Problem:
    suite: str
    name: str
    closed: bool
    known: tuple[Document, ...]
    questioned: tuple[Document, ...]  # each with its true author, or None


def entries(folder: Path) -> list[dict]:
    return json.loads((folder / "suite.json").read_text("utf-8"))["problems"]


def read_suite(folder: Path) -> Iterator[Problem]:
    for entry in entries(folder):
        questioned = tuple(
            replace(document, author=entry["truth"][Path(document.name).name])
            for document in load_texts([folder / entry["unknown"]])
        )
        known = load_corpus(folder / entry["known"]).known
        yield Problem(folder.name, entry["name"], entry["closed"], known, questioned)


def excerpt(document: Document, words: int, rng: random.Random) -> Document:
    room = len(document.text) - 6 * words
    if room <= 0:
        return document
    start = rng.randrange(room)
    return replace(document, text=" ".join(document.text[start : start + 6 * words].split()[1:-1]))


def draw(problem: Problem, outsiders: list[Document], rng: random.Random) -> Problem:
    """Fewer candidates with less text. The authors left out, and a few outsiders, are strangers."""
    by_author = defaultdict(list)
    for document in problem.known:
        by_author[document.author].append(document)
    authors = rng.sample(sorted(by_author), min(rng.choice(CANDIDATES), max(len(by_author) - 1, 2)))
    uneven = rng.random() < 0.3
    known: list[Document] = []
    for author in authors:
        if uneven or not known:
            texts, words = rng.choice(KNOWN_TEXTS), rng.choice(KNOWN_WORDS)
        chosen = rng.sample(by_author[author], min(texts, len(by_author[author])))
        known += [excerpt(document, words, rng) for document in chosen]

    own = [document for document in problem.questioned if document.author in authors]
    strangers = [replace(d, author=None) for d in problem.questioned if d.author not in authors]
    questioned = [
        *(rng.choices(own, k=min(2 * QUESTIONED // 3, 4 * len(own))) if own else []),
        *rng.sample(strangers, min(QUESTIONED // 3, len(strangers))),
        *(replace(d, author=None) for d in rng.sample(outsiders, min(2, len(outsiders)))),
    ]
    cuts = tuple(excerpt(document, rng.choice(QUESTIONED_WORDS), rng) for document in questioned)
    return Problem(problem.suite, DRAWN, False, tuple(known), cuts)


def thin(problem: Problem, rng: random.Random) -> Problem:
    """Every text whole, but only some of the authors as candidates."""
    everyone = sorted({str(document.author) for document in problem.known})
    authors = rng.sample(everyone, rng.randint(2, max(2 * len(everyone) // 3, 2)))
    questioned = rng.sample(problem.questioned, min(2 * QUESTIONED, len(problem.questioned)))
    return Problem(
        problem.suite,
        DRAWN,
        False,
        tuple(document for document in problem.known if document.author in authors),
        tuple(d if d.author in authors else replace(d, author=None) for d in questioned),
    )
