"""Texts of known authorship, read from attribution suites, to make training documents from."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from aatui.engine.corpus.load import load_texts
from aatui.engine.text.paragraphs import paragraph_spans

# The genre of each suite. Only the French problems of the last two hold books not seen before.
GENRES = {
    "novels": "novel",
    "pan12": "novel",
    "pan18": "fan fiction",
    "pan19": "fan fiction",
    "c50": "news",
    "federalist": "essay",
    "excerpts": "novel",
    "strangers": "novel",
}
FOLDS = 4
LEFT_OUT_LANGUAGES = ("fr", "pl")
# Editions differ in these glyphs, and the model must not learn to rely on that.
_GLYPHS = str.maketrans({"«": '"', "»": '"', "`": "'", "_": None})
_DASH = re.compile(r" ?(?:[—–―]+|--+) ?")


@dataclass(frozen=True)
class Work:
    """A book, story or article. Authors of one `shelf` are surely different people."""

    shelf: str
    genre: str
    language: str
    author: str
    paragraphs: list[str]

    @property
    def fold(self) -> int:
        """Fold 0 is left out: two languages, the essays and a quarter of the other English."""
        if self.language in LEFT_OUT_LANGUAGES or self.genre == "essay":
            return 0
        if self.genre == "fan fiction":
            return 1 + crc32(self.shelf.encode()) % (FOLDS - 1)
        return crc32(self.author.encode()) % FOLDS


@dataclass(frozen=True)
class Example:
    """Rows of text, each with its author, or None where the answer key has none."""

    kind: str
    texts: list[str]
    authors: list[str | None]
    ordered: bool = True
    paragraphs: bool = True  # False where each row is a file or a long passage


def paragraphs_of(path: Path) -> list[str]:
    text = load_texts([path])[0].text
    return [" ".join(text[start:stop].split()) for start, stop in paragraph_spans(text)]


def problems_of(suite: Path) -> list[dict]:
    return json.loads((suite / "suite.json").read_text())["problems"]


def read_works(suites: Path) -> list[Work]:
    works, seen = [], set()
    books = defaultdict(list)
    for name, genre in GENRES.items():
        for problem in problems_of(suites / name):
            language = problem["name"][3:] if problem["name"][:2].isdigit() else "en"
            if "sources" in problem and name != "novels" and language == "en":
                continue
            for path, author in _files(suites / name, problem):
                paragraphs = [_plain(paragraph) for paragraph in paragraphs_of(path)]
                paragraphs = [paragraph for paragraph in paragraphs if paragraph]
                mark = " ".join(paragraphs[:20])
                if mark in seen or len(paragraphs) < 3:
                    continue
                seen.add(mark)
                sources = problem.get("sources", {})
                book = sources.get(f"{path.parent.name}/{path.name}") or sources.get(path.name)
                if book and language != "en":
                    books[language, book] += paragraphs
                elif author and not sources:
                    shelf = genre if genre != "fan fiction" else f"{name}/{problem['known']}"
                    author = f"{problem['known']}/{author}"
                    works.append(Work(shelf, genre, language, author, paragraphs))
    for (language, book), paragraphs in books.items():
        author = book.split("_")[0]
        works.append(Work(language, "novel", language, author, list(dict.fromkeys(paragraphs))))
    return works


def read_examples(suite: Path) -> list[Example]:
    """The documents of a clustering suite, as they are."""
    return [
        Example(suite.name, paragraphs_of(suite / problem["document"]), problem["truth"])
        for problem in problems_of(suite)
    ]


def _files(suite: Path, problem: dict) -> list[tuple[Path, str | None]]:
    known = [(path, path.parent.name) for path in sorted((suite / problem["known"]).glob("*/*"))]
    asked = [(suite / problem["unknown"] / file, a) for file, a in problem["truth"].items()]
    return known + asked


def _plain(paragraph: str) -> str:
    return _DASH.sub(" - ", paragraph.translate(_GLYPHS)).strip()
