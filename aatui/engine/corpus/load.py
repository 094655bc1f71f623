"""The one loader behind the app, the commands and the Python API."""

import csv
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import chardet

from aatui.engine.corpus.document import Corpus, Document
from aatui.engine.errors import AatuiError
from aatui.engine.job import Job


@dataclass(frozen=True)
class Columns:
    author: str | None = None
    text: str | None = None
    name: str | None = None


def make_document(name: str, text: str, author: str | None = None) -> Document:
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    return Document(name, text, author) if text.strip() else Document(name, "", author, "empty")


def _read(path: Path, author: str | None = None) -> Document:
    data = path.read_bytes()
    found = chardet.detect(
        data,
        max_bytes=len(data) or 1,
        prefer_superset=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
    )
    return make_document(str(path), data.decode(found["encoding"] or "utf-8", "replace"), author)


def _files(path: Path) -> list[Path]:
    if not path.exists():
        raise AatuiError(f"{path} does not exist.")
    return sorted(p for p in path.rglob("*") if p.is_file()) if path.is_dir() else [path]


def load_corpus(
    path: str | Path, *, columns: Columns | None = None, job: Job | None = None
) -> Corpus:
    root, questioned = Path(path), tuple[Document, ...]()
    if (root / "known").is_dir() and (root / "unknown").is_dir():
        root, questioned = root / "known", load_texts([root / "unknown"])
    known = tuple(_read(file, file.relative_to(root).parts[0]) for file in _files(root))
    return Corpus(known, questioned, "a folder per author")


def load_texts(
    paths: Iterable[str | Path], *, columns: Columns | None = None, job: Job | None = None
) -> tuple[Document, ...]:
    return tuple(_read(file) for path in paths for file in _files(Path(path)))


def load_answer_key(path: str | Path) -> dict[str, str | None]:
    rows = list(csv.reader(_read(Path(path)).text.splitlines()))[1:]
    return {row[0]: None if row[1].lower() in ("", "none") else row[1] for row in rows}
