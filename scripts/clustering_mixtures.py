"""Training documents: real texts left whole, or mixed in the ways that real documents are."""

import math
from collections import defaultdict
from collections.abc import Sequence
from random import Random

from clustering_sources import Example, Work

_GENRES = {"novel": 0.62, "fan fiction": 0.22, "news": 0.13, "essay": 0.03}
_LAYOUTS = {
    "untouched": 0.27,
    "scattered": 0.03,
    "shuffled": 0.25,
    "many": 0.07,
    "intrusion": 0.2,
    "runs": 0.1,
    "change": 0.08,
}
# Few distinct sizes, so that documents of one size can be stacked into a batch.
SIZES = {2: 1, 3: 2, 4: 3, 5: 3, 6: 3, 7: 3, 8: 3, 10: 4, 12: 6, 14: 7, 17: 9, 20: 14, 24: 12}
SIZES |= {28: 10, 33: 8, 40: 5, 48: 3, 64: 2, 96: 0.7, 128: 0.3}
_TEXT_SIZES = {2: 2, 3: 2, 4: 3, 6: 3, 8: 4, 12: 5, 17: 5, 24: 5, 33: 4, 48: 3, 64: 1.5, 96: 0.8}
_TEXT_WORDS, _FILE_WORDS = 130_000, 350_000
_FILE_GENRES = {"novel": 0.45, "fan fiction": 0.27, "news": 0.22, "essay": 0.06}

Row = tuple[str, str]  # a text and its author


class Mixer:
    def __init__(self, works: Sequence[Work], seed: int) -> None:
        self.random = Random(seed)
        self.shelves: dict[str, dict[str, dict[str, list[Work]]]] = defaultdict(dict)
        for work in works:
            shelf = self.shelves[work.genre].setdefault(work.shelf, {})
            shelf.setdefault(work.author, []).append(work)

    def document(self, layout: str | None = None, genre: str | None = None) -> Example:
        """Rows are paragraphs."""
        while True:
            kind, size = layout or self._pick(_LAYOUTS), self._pick(SIZES)
            own = genre or self._pick({g: w for g, w in _GENRES.items() if g in self.shelves})
            if size < {"shuffled": 8, "many": 12, "intrusion": 8, "runs": 8}.get(kind, 2):
                continue
            if kind == "change" and size > 12 and self.random.random() < 0.6:
                continue
            for _ in range(6 if own == "novel" or size < 48 else 1):
                rows = getattr(self, f"_{kind}")(self._authors(own), size)
                if len(rows) == size:
                    return Example(f"{kind} {own}", *map(list, zip(*rows, strict=True)))

    def files(self) -> Example:
        """Rows are whole texts, or stand-ins for them. No two are cut from the same book."""
        random, size = self.random, self._pick(_TEXT_SIZES | {128: 0.4})
        genre = self._pick({g: w for g, w in _FILE_GENRES.items() if g in self.shelves})
        wanted = 1 if random.random() < 0.15 else max(2, round(size / self._between(1.3, 15)))
        authors, skew = self._authors(genre, wanted, 2 * size), random.uniform(0, 1)
        lots = [
            (random.random() ** (1 + skew * (k % 4)), w) for k, a in enumerate(authors) for w in a
        ]
        works = [work for _, work in sorted(lots, key=lambda lot: lot[0])]
        size = max((n for n in (*_TEXT_SIZES, 128) if n <= min(size, len(works))), default=0)
        if not size:
            return self.files()
        usual, spread = self._between(300, 2000), random.uniform(1, 3)
        if genre in ("novel", "essay"):
            usual = min(self._between(600, 40_000), _FILE_WORDS / size)
        rows, spare, pooling = [], works[size:], random.random() < 0.15
        for work in works[:size]:
            words = usual * self._between(1 / spread, spread)
            reach = random.choice([1, 100]) if genre == "novel" else 1
            parts = self._sections(work.paragraphs, min(8, len(work.paragraphs)), words / 8, reach)
            # Groups that were found in a large collection are compared again, as single texts.
            for other in [w for w in spare if w.author == work.author][
                : pooling * random.randint(0, 5)
            ]:
                spare.remove(other)
                parts.append(passage(other.paragraphs, words, random))
            rows.append((" ".join(p for part in parts for p in part), work.author))
        return Example(f"files {genre}", *map(list, zip(*rows, strict=True)), False, False)

    def passages(self) -> Example:
        """Rows are the successive passages of a long document, some of them short and odd."""
        random = self.random
        size, usual = self._pick(_TEXT_SIZES), self._between(800, 4000)
        usual = min(usual, _TEXT_WORDS / size)
        books = [own[0] for own in self._authors("novel") if len(own[0].paragraphs) > 15 * size]
        kind = self._pick({"untouched": 0.38, "intrusion": 0.22, "runs": 0.2, "shuffled": 0.2})
        if len(books) < 4:
            return self.passages()
        plan = [0] * size
        if kind == "runs":
            plan = self._run_plan(size, random.randint(2, min(4, size)))
        elif kind == "shuffled":
            count = random.randint(2, 4)
            usual /= count
            plan = [a for _ in range(size) for a in random.sample(range(count), count)][:size]
        elif kind == "intrusion":
            for place in random.sample(range(size), 1 + random.randint(0, size // 12)):
                plan[place] = random.randint(1, 2)
        rows, reach = [], random.choice([1, 1, 2, 100])
        streams = [self._sections(book.paragraphs, size, usual, reach) for book in books[:4]]
        for place, author in enumerate(plan):
            section = streams[author][place]
            if (kind == "intrusion" and author) or random.random() < 0.08:
                tries = [passage(section, self._between(40, 700), random) for _ in range(4)]
                # A passage that was wrongly cut out of its context is one that stood out there.
                section = tries[0] if author else min(tries, key=lambda t: _overlap(t, section))
            elif kind == "shuffled":
                # Groups found among shuffled paragraphs are uneven, and hold some strays.
                section = passage(section, usual * self._between(0.08, 2), random)
                other = streams[random.choice(plan)][place]
                strays = int(len(section) * random.uniform(0, 0.7) ** 2 + random.random() / 2)
                section = section + other[: min(strays, len(section) - 1)]
            rows.append((" ".join(section), books[author].author))
        return Example(f"passages {kind}", *map(list, zip(*rows, strict=True)), True, False)

    def _untouched(self, authors: list[list[Work]], size: int) -> list[Row]:
        return self._stretch(authors[0][0], size, self._minimum(0.6))

    def _scattered(self, authors: list[list[Work]], size: int) -> list[Row]:
        """One author, but a compilation."""
        if self.random.random() < 0.5:
            return self._sample(authors[0][:1], size, self._minimum(0.2), 20)
        cut, minimum = self.random.randint(1, size - 1), self._minimum(0.5)
        first, second = authors[0][0], self.random.choice(authors[0])
        return self._stretch(first, cut, minimum) + self._stretch(second, size - cut, minimum)

    def _shuffled(self, authors: list[list[Work]], size: int) -> list[Row]:
        count = self.random.randint(2, min(4, size // 4))
        works = [own[: 1 if own[0].genre == "novel" else 3] for own in authors[:count]]
        return self._mixed(works, size, self.random.choice([3, 10, 30]))

    def _many(self, authors: list[list[Work]], size: int) -> list[Row]:
        count = self.random.randint(4, min(12, size // 2))
        return self._mixed(authors[:count], size, 2)

    def _intrusion(self, authors: list[list[Work]], size: int) -> list[Row]:
        length = self.random.randint(1, max(2, min(size // 3, 12)))
        start = self.random.randint(1, size - length)
        return self._planned(authors, [0] * start + [1] * length + [0] * (size - start - length))

    def _runs(self, authors: list[list[Work]], size: int) -> list[Row]:
        return self._planned(authors, self._run_plan(size, self.random.choice([2, 2, 3, 3, 4, 5])))

    def _change(self, authors: list[list[Work]], size: int) -> list[Row]:
        cut = self.random.randint(1, size - 1)
        return self._planned(authors, [0] * cut + [1] * (size - cut))

    def _run_plan(self, size: int, count: int) -> list[int]:
        runs = self.random.randint(count, max(count, min(size // 3, 10)))
        cuts = {*self.random.sample(range(1, size), runs - 1)}
        plan, fresh = [0], 1
        for place in range(1, size):
            author = plan[-1]
            if place in cuts:
                others = [a for a in range(fresh) if a != author]
                new = fresh < count and (not others or self.random.random() < 0.7)
                author, fresh = (fresh, fresh + 1) if new else (self.random.choice(others), fresh)
            plan.append(author)
        return plan

    def _planned(self, authors: list[list[Work]], plan: list[int]) -> list[Row]:
        """Each author's paragraphs keep their order."""
        if max(plan) >= len(authors):
            return []
        minimum, host = self._minimum(0.35), authors[0][0]
        works = [own[0] for own in authors[: max(plan) + 1]]
        if host.genre != "novel" and self.random.random() < 0.6:
            rivals = [work for own in authors[1:] for work in own[:2]]
            nearest = max(rivals, key=lambda work: _overlap(work.paragraphs, host.paragraphs))
            works[1] = nearest
        streams = [self._stretch(work, plan.count(a), minimum) for a, work in enumerate(works)]
        if sum(map(len, streams)) < len(plan):
            return []
        return [streams[author].pop(0) for author in plan]

    def _mixed(self, authors: list[list[Work]], size: int, evenness: float) -> list[Row]:
        shares = [self.random.gammavariate(evenness, 1) for _ in authors]
        plan = [*range(len(authors))]
        plan += self.random.choices(plan, shares, k=size - len(plan))
        minimum, reach = self._minimum(0.12), self._between(1, 1000)
        rows = [
            row
            for author, works in enumerate(authors)
            for row in self._sample(works, plan.count(author), minimum, reach)
        ]
        self.random.shuffle(rows)
        return rows

    def _sample(self, works: list[Work], size: int, minimum: int, reach: float) -> list[Row]:
        """Paragraphs of some length, from a stretch `reach` times as long as is needed."""
        pool = [p for work in works for p in work.paragraphs]
        span = min(len(pool), round(4 * size * reach))
        start = self.random.randint(0, len(pool) - span)
        pool = self.random.sample(pool[start : start + span], min(span, 12 * size))
        kept = [p for p in pool if min(minimum, 45) <= p.count(" ") + 1 <= 400]
        return [(paragraph, works[0].author) for paragraph in kept[:size]]

    def _stretch(self, work: Work, size: int, minimum: int) -> list[Row]:
        """Consecutive paragraphs, the short ones joined up to `minimum` words."""
        needed = size * (1 + minimum // 20)
        start = self.random.randint(0, max(0, len(work.paragraphs) - needed))
        rows, text = [], ""
        for paragraph in work.paragraphs[start : start + 4 * needed]:
            text = f"{text} {paragraph}".lstrip()
            if text.count(" ") + 1 >= minimum:
                rows.append((text, work.author))
                text = ""
        return rows[:size]

    def _sections(
        self, paragraphs: list[str], size: int, words: float, reach: int
    ) -> list[list[str]]:
        span = passage(paragraphs, size * words * reach, self.random)
        span = span if len(span) >= size else paragraphs
        parts = [span[k * len(span) // size : (k + 1) * len(span) // size] for k in range(size)]
        return [passage(part, words * self._between(0.6, 1.8), self.random) for part in parts]

    def _authors(self, genre: str, count: int = 12, works: int = 6) -> list[list[Work]]:
        """Some authors of one shelf and some of their works, both in random order."""
        shelf = self.random.choice(list(self.shelves[genre].values()))
        if genre == "novel":
            shelves = list(self.shelves[genre].values())
            shelf = self.random.choices(shelves, [sum(map(len, s.values())) for s in shelves])[0]
        authors = self.random.sample(list(shelf.values()), min(len(shelf), count))
        return [self.random.sample(own, min(len(own), works)) for own in authors]

    def _minimum(self, natural: float) -> int:
        return (
            0 if self.random.random() < natural else self.random.choice([20, 30, 40, 40, 60, 100])
        )

    def _between(self, low: float, high: float) -> float:
        return math.exp(self.random.uniform(math.log(low), math.log(high)))

    def _pick(self, weights: dict):
        return self.random.choices(list(weights), list(weights.values()))[0]


def passage(paragraphs: list[str], words: float, random: Random) -> list[str]:
    """Consecutive paragraphs of about so many words."""
    probe = paragraphs[:: len(paragraphs) // 50 + 1]
    count = math.ceil(words * len(probe) / sum(p.count(" ") + 1 for p in probe))
    start = random.randint(0, max(0, len(paragraphs) - count))
    return paragraphs[start : start + count]


def _overlap(some: list[str], others: list[str]) -> float:
    own = set(" ".join(some).split())
    theirs = set(" ".join(p for p in others if p not in some).split())
    return len(own & theirs) / math.sqrt(len(own) * len(theirs) + 1)
