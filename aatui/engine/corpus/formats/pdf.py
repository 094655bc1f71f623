"""The text layer of a PDF, put back into paragraphs from where its lines sit on the page."""

import re
import threading
import unicodedata
from collections import Counter
from contextlib import closing
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

import pypdfium2 as pdfium

from aatui.engine.corpus import limits
from aatui.engine.corpus.document import Unusable
from aatui.engine.job import Job
from aatui.engine.text.paragraphs import ends_sentence

_PDFIUM = threading.Lock()  # PDFium is not thread-safe.
# PDFium puts this in place of a hyphen and the line break after it.
_HYPHEN = "\ufffe"
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


class _Line(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float


def pdf_text(data: bytes, job: Job) -> str:
    pages = []
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as pdf:
            if len(pdf) > limits.PDF_PAGES:
                raise Unusable(f"it is over the limit of {limits.PDF_PAGES:,} pages")
            for page in pdf:
                job.check()
                with closing(page):
                    pages.append(_lines(page.get_textpage()))
    except pdfium.PdfiumError as error:
        locked = "password" in str(error).lower()
        raise Unusable("it needs a password" if locked else "it is damaged or not a PDF") from None
    written = sum(map(bool, pages))
    # A library's cover sheet on a scan is not the author's text.
    if written * 2 < len(pages):
        raise Unusable(
            f"it has no text layer on {len(pages) - written} of {len(pages)} pages; "
            "a scan needs OCR first"
        )
    return _rejoin_words(_paragraphs(_without_furniture(pages)).translate(_LIGATURES))


def _lines(page: pdfium.PdfTextPage) -> list[_Line]:
    text, lines = page.get_text_range(), []
    offset = units = 0

    def box(position: int) -> tuple[float, ...] | None:
        nonlocal offset, units  # PDFium counts in UTF-16 units.
        units += len(text[offset:position].encode("utf-16-le")) // 2
        offset = position
        index = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(page, units)
        return page.get_charbox(index, loose=True) if index >= 0 else None

    for line in re.finditer(rf"[^\r\n{_HYPHEN}]+{_HYPHEN}?", text):
        if words := line[0].strip():
            start = line.start() + line[0].index(words[0])
            left, bottom, _, top = box(start) or (0, 0, 0, 0)
            right = (box(start + len(words) - 1) or (0, 0, 0, 0))[2]
            lines.append(_Line(words, left, right, bottom, top - bottom))
    return lines


def _without_furniture(pages: list[list[_Line]]) -> list[list[_Line]]:
    """Drops page numbers, and the running heads that recur at the top or foot of pages."""

    def shape(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.bottom)

    def edges(page: list[_Line]) -> set[_Line]:
        ordered = sorted(page, key=lambda line: line.bottom)
        return {*ordered[:2], *ordered[-2:]}

    seen = Counter(shape(line) for page in pages for line in edges(page))
    often = 2 if len(pages) < 6 else 3
    kept = []
    for page in pages:
        furniture = {
            line
            for line in edges(page)
            if seen[shape(line)] >= often or re.fullmatch(r"[-–— ]*\d+[-–— ]*", line.text)
        }
        kept.append([line for line in page if line not in furniture])
    return kept


def _paragraphs(pages: list[list[_Line]]) -> str:
    drops = sorted(
        drop for page in pages for a, b in pairwise(page) if (drop := a.bottom - b.bottom) > 1
    )
    pitch = drops[len(drops) // 5] if drops else 0
    pieces: list[str] = []
    before, spare = None, 0.0
    for page in pages:
        for index, line in enumerate(page):
            # The margins of the lines around it, as a page may have several columns.
            near = [n for n in page[max(index - 6, 0) : index + 7] if n.left < line.right]
            near = [n for n in near if n.right > line.left] or [line]
            margin = median_low(sorted(n.left for n in near)[:3])
            if before and not before.text.endswith(_HYPHEN):
                gap = index > 0 and before.bottom - line.bottom > 1.3 * pitch
                indented = line.left - margin > 0.6 * line.height
                room = _has_room(before, spare, line)
                opens = gap or (ends_sentence(before.text) and (indented or room))
                pieces.append("\n\n" if opens else " ")
            pieces.append(line.text)
            before, spare = line, max(n.right for n in near) - line.right
    return "".join(pieces)


def _has_room(line: _Line, spare: float, following: _Line) -> bool:
    """Whether the next line's first word would easily have fitted at the end of this one."""
    share = (len(following.text.split()[0]) + 1) / len(following.text)
    return spare > share * (following.right - following.left) + 2 * line.height


def _rejoin_words(text: str) -> str:
    """A hyphen at a line's end stays only in a word that has one elsewhere too."""
    compounds = set(re.findall(r"\b(?=(\w+-\w+))", text.lower()))

    def rejoin(word: re.Match[str]) -> str:
        compound = f"{word[1]}-{word[2]}"
        keep = compound.lower() in compounds or word[2][0].isupper() != word[1][-1].isupper()
        return compound if keep else word[1] + word[2]

    return re.sub(rf"\b(\w+){_HYPHEN}(\w+)", rejoin, text).replace(_HYPHEN, "-")
