"""Finds paragraphs as a reader would."""

import re

_BLOCK = re.compile(r"\S(?:.*\n(?=.*\S))*(?:.*\S)?")
_LINE = re.compile(r"\S(?:.*\S)?")


def paragraph_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each paragraph, without the white space around it."""
    blocks = [match.span() for match in _BLOCK.finditer(text)]
    return blocks if len(blocks) > 1 else [match.span() for match in _LINE.finditer(text)]
