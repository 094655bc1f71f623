"""New training documents made by altering others."""

import re
from dataclasses import replace
from itertools import pairwise
from random import Random

from clustering_mixtures import SIZES
from clustering_sources import Example

from aatui.engine.text.language import ENGLISH_STOP_WORDS

_WORD = re.compile(r"[^\W\d]{3,}")
_NAME = re.compile(r"(?<=[a-z] )[A-Z][^\W\d]{2,}")


def on_one_subject(example: Example, random: Random) -> Example:
    """Deals the same names and subject words to every row, so that only style can part them."""
    whole = " ".join(example.texts)
    names = [name for name in _NAME.findall(whole) if name.lower() not in ENGLISH_STOP_WORDS]
    named, share = {*names}, random.uniform(0.05, 0.4)

    def is_subject(word: str) -> bool:
        return len(word) > 4 and word.islower() and word not in ENGLISH_STOP_WORDS

    words = [*filter(is_subject, _WORD.findall(whole))]
    subject = random.sample(words, min(len(words), random.randint(20, 200)))

    def deal(match: re.Match[str]) -> str:
        if match[0] in named:
            return random.choice(names)
        swapped = is_subject(match[0]) and random.random() < share
        return random.choice(subject) if swapped else match[0]

    texts = [_WORD.sub(deal, text) for text in example.texts]
    return replace(example, kind=f"one subject {example.kind.split()[0]}", texts=texts)


def variant(example: Example, random: Random) -> Example:
    """Part of a real mixed document: a stretch of one in runs, or a sample of a shuffled one."""
    rows = list(zip(example.texts, example.authors, strict=True))
    changes = sum(a != b for a, b in pairwise(example.authors))
    if changes > len(rows) / 4 and len(rows) > 10:
        authors = sorted({*example.authors})
        kept = random.sample(authors, min(len(authors), random.choice([1, 2, 3, 4, *[99] * 8])))
        rows = [row for row in rows if row[1] in kept]
        size = max((n for n in SIZES if n <= len(rows)), default=0)
        rows = random.sample(rows, size if size < 17 else random.choice([14, 17, size, size]))
    elif random.random() < 0.8:
        start, stop = (random.randint(0, len(rows) // 3) for _ in range(2))
        rows = rows[start : len(rows) - stop]
        if changes and random.random() < 0.15:
            author = random.choice(rows)[1]
            rows = [row for row in rows if row[1] == author]
        if len(rows) > 4 and random.random() < 0.3:
            del rows[random.randrange(len(rows))]
    if len(rows) < 2:
        return example
    return Example(example.kind, *map(list, zip(*rows, strict=True)))
