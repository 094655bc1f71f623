"""The one way that outside text reaches a terminal."""

import re

# White space that moves the cursor.
_BREAKS = re.compile("[\t\v\f\r\x85\u2028\u2029]")
# C0 and C1 controls but the line feed, bidi controls, and lone surrogates.
_UNSAFE = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f\ud800-\udfff]"
)


def literal(text: str, *, multiline: bool = False) -> str:
    """The text with nothing that a terminal would obey. Wrap it in `Text`, or it is markup.

    One character stands for each, so positions in the text still hold.
    """
    if text.isprintable():
        return text
    safe = _UNSAFE.sub("\ufffd", _BREAKS.sub(" ", text))
    return safe if multiline else safe.replace("\n", " ")
