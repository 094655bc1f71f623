"""Strips Project Gutenberg's header and licence, which would make any two of its books alike."""

import re

# The header and the licence are each well under this many characters long.
_REACH = 30_000
_BOOK = r"(?:THE|THIS)\s+(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG"
_START = rf"\*\*\*\s*START\s+OF\s+{_BOOK}[^*]{{0,400}}\*+|\*END\W{{1,3}}THE\s+SMALL\s+PRINT.*"
_END = (
    rf"\*\*\*\s*END\s+OF\s+{_BOOK}|\*\*\*\s*START:\s+FULL\s+LICENSE"
    r"|^[ \t]*End\s+of\s+(?:(?:the|this)\s+)?Project\s+Gutenberg"
)
_CREDIT = (
    r"\s*(?:(?:This\s+)?E-?(?:text|book)\s+(?:was\s+)?(?:prepared|produced)|Produced|Transcribed)"
    r"\s+(?:by|from)\s.{0,500}?\n[ \t]*\n"
)


def strip_gutenberg(text: str) -> str:
    edges = text if len(text) < 2 * _REACH else text[:_REACH] + text[-_REACH:]
    if "Gutenberg" not in edges and "GUTENBERG" not in edges:
        return text
    header, *books = re.split(_START, text, flags=re.IGNORECASE)
    bodies = []
    for book in books or [header]:
        credit = re.match(_CREDIT, book, re.IGNORECASE | re.DOTALL) if books else None
        end = re.search(_END, book, re.IGNORECASE | re.MULTILINE)
        bodies.append(book[credit.end() if credit else 0 : end.start() if end else None])
    return "\n\n".join(body.strip("\n") for body in bodies) if bodies != [text] else text
