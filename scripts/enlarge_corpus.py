"""Make a corpus with ten times the authors and texts of another, for timing only.

    python scripts/enlarge_corpus.py PROBLEM OUTPUT

PROBLEM holds `known/`. Each new author is a pair of the old ones, and each new text a draw of
their sentences, as long as one of their texts.
"""

import random
import re
import sys
from itertools import combinations
from pathlib import Path

import aatui

TIMES = 10


def main(problem: Path, output: Path) -> None:
    rng, corpus = random.Random(0), aatui.load_corpus(problem / "known")
    texts = {
        author: [re.split(r"(?<=[.?!])\s+", d.text) for d in corpus.known if d.author == author]
        for author in corpus.authors
    }
    pairs = rng.sample(list(combinations(corpus.authors, 2)), TIMES * len(corpus.authors))
    for number, (first, second) in enumerate(pairs):
        sentences = [sentence for text in texts[first] + texts[second] for sentence in text]
        for folder in (output / "known" / f"author{number}", output / "unknown"):
            folder.mkdir(parents=True, exist_ok=True)
            for index, model in enumerate(texts[first]):
                text = "\n".join(rng.sample(sentences, len(model)))
                (folder / f"{number}-{index}.txt").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
