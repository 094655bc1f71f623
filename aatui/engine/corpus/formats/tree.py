"""The running text of an element tree, with a blank line between paragraphs."""

import re
from collections.abc import Callable
from enum import Enum, auto

from lxml import etree

Element = etree._Element
_SPACE = re.compile(r"[ \t\r\n]+")
_JOIN = "\0"


class Role(Enum):
    INLINE = auto()
    BLOCK = auto()
    VERBATIM = auto()
    SKIP = auto()
    LINE = auto()
    SPACE = auto()
    JOIN = auto()


_OPENING = {Role.BLOCK: "\n\n", Role.VERBATIM: "\n\n", Role.SPACE: " ", Role.JOIN: _JOIN}
_CLOSING = {Role.BLOCK: "\n\n", Role.VERBATIM: "\n\n", Role.LINE: "\n"}


def local_name(element: Element) -> str:
    """The tag without its namespace; empty for comments and the like."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def running_text(root: Element, role_of: Callable[[str, Element], Role]) -> str:
    pieces: list[str] = []
    pending: list[Element | str] = [root]
    while pending:
        element = pending.pop()
        if isinstance(element, str):
            pieces.append(element)
            continue
        if element.tail and element is not root:
            pending.append(_SPACE.sub(" ", element.tail))
        name = local_name(element)
        role = role_of(name, element) if name else Role.SKIP
        if role is Role.SKIP:
            continue
        pieces.append(_OPENING.get(role, ""))
        pending.append(_CLOSING.get(role, ""))
        if role is Role.VERBATIM:
            pieces.append(etree.tostring(element, method="text", encoding=str, with_tail=False))
        else:
            pieces.append(_SPACE.sub(" ", element.text or ""))
            pending.extend(reversed(element))
    text = "".join(piece.strip(" ") for piece in "".join(pieces).split(_JOIN))
    lines = (re.sub("  +", " ", line.strip()) for line in text.split("\n"))
    return re.sub(r"\n\n\n+", "\n\n", "\n".join(lines)).strip()
