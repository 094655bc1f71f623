"""The frame of the page, and the pieces that every report has. Outside text goes through `safe`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from hashlib import sha256
from html import escape
from pathlib import Path

from aatui import __version__
from aatui.engine.attribution.settings import Settings
from aatui.engine.corpus.document import Document, Notice
from aatui.reports.display import literal
from aatui.reports.wording import Sheet, counted

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_LONG = 60


def safe(text: str) -> str:
    return escape(literal(text, multiline=True))


def page(title: str, sections: Mapping[str, Iterable[str]]) -> Iterator[bytes]:
    style = Path(__file__).with_name("page.css").read_text("utf-8")
    links = "".join(f'<a href="#s{n}">{safe(name)}</a> ' for n, name in enumerate(sections))
    yield (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{safe(title)}</title><style>\n{style}</style></head>\n<body>"
        f"<h1>{safe(title)}</h1>{paragraph(f'Made by aatui {__version__}.', 'note')}"
        f"<nav>{links}</nav>\n"
    ).encode()
    for number, (name, pieces) in enumerate(sections.items()):
        yield f'<h2 id="s{number}">{safe(name)}</h2>\n'.encode()
        yield from (f"{piece}\n".encode() for piece in pieces)
    yield b"</body></html>\n"


def paragraph(text: str, kind: str = "") -> str:
    return f'<p class="{kind}">{safe(text)}</p>'


def folded(summary: str, body: str, *, opened: bool = False) -> str:
    return f"<details{' open' * opened}><summary>{safe(summary)}</summary>{body}</details>"


def table(sheet: Sheet) -> str:
    if not sheet.rows:
        return ""
    sides = ["r" if align == ">" else "l" for align in sheet.align]

    def row(cells: Sequence[str], tag: str) -> str:
        pairs = zip(cells, sides, strict=False)
        return f"<tr>{''.join(f'<{tag} class={s}>{safe(cell)}</{tag}>' for cell, s in pairs)}</tr>"

    caption = f"<caption>{safe(sheet.title)}</caption>" if sheet.title else ""
    body = "\n".join(row(cells, "td") for cells in sheet.rows)
    note = paragraph(sheet.note, "note") if sheet.note else ""
    return (
        f'<div class="sheet"><div class="{"long" * (len(sheet.rows) > _LONG)}"><table>{caption}'
        f"<thead>{row(sheet.headings, 'th')}</thead><tbody>{body}</tbody></table></div>{note}</div>"
    )


def side_by_side(pieces: Iterable[str]) -> str:
    return f'<div class="sheets">{"".join(pieces)}</div>'


def figure(shapes: Iterable[str], box: str, caption: str, kind: str = "") -> str:
    drawing = (
        f'<svg role="img" aria-label="{safe(caption)}" viewBox="{box}">{"".join(shapes)}</svg>'
    )
    return f'<figure class="{kind}">{drawing}<figcaption>{safe(caption)}</figcaption></figure>'


def settings_table(settings: Settings) -> str:
    rows = [
        (name.replace("_", " "), ", ".join(v) or "-" if isinstance(v, tuple) else str(v).lower())
        for name, v in asdict(settings).items()
    ]
    return table(Sheet("", ("Setting", "Value"), "<<", rows))


def notice_list(notices: Iterable[Notice], notes: Iterable[str] = ()) -> str:
    items = "".join(f"<li>{safe(text)}</li>" for text in (*notes, *(n.message for n in notices)))
    return f"<ul>{items}</ul>" if items else ""


def hash_tables(groups: Mapping[str, Sequence[Document]]) -> Iterator[str]:
    yield paragraph("Each hash is the SHA-256 of a text as it was read, in UTF-8.", "note")
    for kind, documents in groups.items():
        rows = [
            (d.name, d.author or "-", sha256(d.text.encode("utf-8", "surrogatepass")).hexdigest())
            for d in documents
        ]
        if rows:
            sheet = Sheet("", ("Document", "Author", "SHA-256"), "<<<", rows)
            yield folded(counted(len(rows), f"{kind} text"), table(sheet))
