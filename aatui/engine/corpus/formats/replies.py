"""Keeps what the sender of a message wrote: no quoted message, no signature."""

import re

import quotequail

_QUOTED = re.compile(r"(?:^[ \t]*>.*\n?)+", re.MULTILINE)
# In any language, the line that introduces a quotation has a date or an address, and a colon.
_INTRODUCTION = re.compile(
    r"^(?:(?:On|Am|Le|El|Em|Il|Op|Den) (?=.*\d).*[^.!?\n]\n)?"
    r"(?=.*(?:@|\d[:./]\d\d|\b(?:wrote|writes):)).*:\Z",
    re.MULTILINE,
)
# quotequail takes quadratic time over a run of lines such as "Key: value".
_WINDOW = 3000
_SIGNATURE = re.compile(
    r"^(?:--|Sent from (?:my|Mail for|Outlook|Yahoo) [\w ]{1,30}|Get Outlook for .*"
    r"|Von meinem [\w ]{1,30} gesendet|Envoyé de mon \w+|Enviado (?:desde mi|do meu) \w+)[ \t]*$",
    re.MULTILINE,
)
_SIGN_OFF = re.compile(
    r"^[ \t]*(?:(?:(?:with )?(?:best|kind|kindest|warm|many) )?(?:regards|wishes|thanks)"
    r"|(?:all the )?best|cheers|thank you|(?:yours )?(?:sincerely|faithfully|truly)|yours|love"
    r"|(?:mit freundlichen|viele|beste|liebe) grü(?:ß|ss)en?|(?:bien )?cordialement"
    r"|(?:un )?saludos?|atentamente|cordiali saluti|met vriendelijke groet(?:en)?|с уважением)"
    r"[,.!]?[ \t]*\n\s*(?P<name>.{1,40})$",
    re.MULTILINE | re.IGNORECASE,
)


def own_words(text: str) -> str:
    """Replies above, below and between quoted lines are all kept."""
    kept = []
    passages = _QUOTED.split(text)
    for number, passage in enumerate(passages, 1):
        if number < len(passages):
            passage = _INTRODUCTION.sub("", passage.rstrip())
        above = _above_earlier_message(passage)
        kept.append(_unsigned(passage if above is None else above).strip("\n").rstrip())
        # An earlier message with no ">" marks runs to the end.
        if above is not None:
            break
    return "\n\n".join(passage for passage in kept if passage)


def _above_earlier_message(text: str) -> str | None:
    start = 0
    while window := text[start : start + _WINDOW]:
        found: dict[str, str] | None = quotequail.unwrap(window)
        if found and _is_header(found):
            above = found.get("text_top", "")
            return text[: start + window.find(above) + len(above)]
        if found:
            start += max(window.rfind(found.get("text", "")), 1)
        elif len(window) < _WINDOW:
            break
        else:  # Windows overlap, so that no header is cut in two.
            start += window.find("\n", _WINDOW // 2) + 1 or _WINDOW
    return None


def _is_header(found: dict[str, str]) -> bool:
    """quotequail also takes "On that point he wrote:", or a "Date:" and a "To:", for one."""
    if found["type"] == "reply":
        return "date" in found or bool(re.search(r"[@\d]", found.get("from", "")))
    return "from" in found or not found.keys() & {"date", "to", "subject"}


def _unsigned(text: str) -> str:
    text = _SIGNATURE.split(text, maxsplit=1)[0]
    for sign_off in _SIGN_OFF.finditer(text):
        name = sign_off["name"].split()
        is_name = len(name) == 1 or (len(name) <= 4 and name[-1][0].isupper())
        if is_name and text[: sign_off.start()].strip():
            return text[: sign_off.start()]
    return text
