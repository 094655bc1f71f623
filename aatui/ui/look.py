"""Styles and small pieces of text. Only the terminal's own sixteen colours are used."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace

from rich.cells import cell_len
from rich.text import Text
from textual.theme import BUILTIN_THEMES

from aatui.reports.display import literal
from aatui.reports.wording import shared_folder

# The terminal's own foreground and background suit a light terminal as well as a dark one.
THEME = replace(BUILTIN_THEMES["ansi-dark"], name="terminal")

ACCENT, FAINT, WARNING, ERROR = "cyan", "dim", "bold magenta", "bold red"
KEY = f"bold {ACCENT}"
# The two sides of a comparison differ in more than colour.
AUTHOR, RIVAL = "bold green", "underline magenta"
VERDICT = {"attributed": "green", "none": "magenta", "undecided": "cyan", "skipped": FAINT}

_SHADES = "·░▒▓█"


def plain(text: str, style: str = "") -> Text:
    """Outside text, shown literally on one line."""
    return Text.assemble((literal(text), style))


class Name(Text):
    """Text that `fit` cuts in the middle, as names often share a beginning or an end."""


def named(name: str, style: str = "") -> Name:
    text = Name()
    text.append(literal(name), style)
    return text


def _last(text: Text, width: int) -> Text:
    start = max(len(text) - width, 0)
    while cell_len(text.plain[start:]) > width:
        start += 1
    return text[start : len(text)]


def hint(sentence: str) -> Text:
    """One of the app's own sentences, with `keys` picked out."""
    parts = sentence.split("`")
    return Text.assemble(*((part, KEY if n % 2 else "") for n, part in enumerate(parts)))


def fit(cell: str | Text, width: int, *, right: bool = False, tail: bool = False) -> Text:
    """Exactly `width` cells. `tail` keeps the end of a long path."""
    text = plain(cell) if isinstance(cell, str) else cell.copy()
    if width < 1:
        return Text()
    if tail and text.cell_len > width:
        text = Text("…") + _last(text, width - 1)
    elif isinstance(cell, Name) and text.cell_len > width:
        end = _last(text, width // 2)
        text.truncate(width - end.cell_len, overflow="ellipsis")
        text.append(end)
    text.truncate(width, overflow="ellipsis")
    gap = " " * (width - text.cell_len)
    return Text.assemble(gap, text) if right else Text.assemble(text, gap)


def bar(share: float, width: int, style: str = ACCENT) -> Text:
    whole, half = divmod(round(min(max(share, 0), 1) * width * 2), 2)
    return Text.assemble(("━" * whole + "╸" * half, style), " " * (width - whole - half))


def shade(share: float) -> str:
    """A dot for nothing, then four ever darker blocks."""
    return _SHADES[0 if share <= 0 else min(int(share**0.5 * 4) + 1, 4)]


def shortener(names: Iterable[str]) -> Callable[[str], str]:
    """Drops the folder that all the paths share."""
    folder = shared_folder(name for name in names if os.sep in name)
    return lambda name: name.removeprefix(folder)
