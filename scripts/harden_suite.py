"""Copy an attribution suite with e-mail-length questioned texts, or with uneven known texts.

python scripts/harden_suite.py short|uneven SUITE OUTPUT
"""

import random
import shutil
import sys
from pathlib import Path

from problems import entries, excerpt, read_suite

SHORT_WORDS = 150
KNOWN_TEXTS = (1, 2, 4, 7)


def main(kind: str, suite: Path, output: Path) -> None:
    rng = random.Random(0)
    shutil.copytree(suite, output)
    if kind == "short":
        for document in (d for problem in read_suite(output) for d in problem.questioned):
            Path(document.name).write_text(excerpt(document, SHORT_WORDS, rng).text, "utf-8")
        return
    for entry in entries(output):
        for author in sorted((output / entry["known"]).iterdir()):
            for path in sorted(author.iterdir())[rng.choice(KNOWN_TEXTS) :]:
                path.unlink()


if __name__ == "__main__":
    main(sys.argv[1], *map(Path, sys.argv[2:]))
