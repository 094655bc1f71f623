"""The body of a TEI document, as its source has it: no notes, no editor's spellings."""

import html.entities
import re

from lxml import etree

from aatui.engine.corpus.document import Unusable
from aatui.engine.corpus.formats.tree import Element, Role, local_name, running_text
from aatui.engine.corpus.formats.web import html_text

_BLOCKS = "ab body cell closer dateline div epigraph head item lg opener p salute signed sp stage"
_NOT_PROSE = "back del desc figDesc front fw index metamark note speaker teiHeader witDetail"
_ROLES = {
    **dict.fromkeys(_BLOCKS.split(), Role.BLOCK),
    **dict.fromkeys(_NOT_PROSE.split(), Role.SKIP),
    **dict.fromkeys(("lb", "pb", "cb", "gap", "space"), Role.SPACE),
    "l": Role.LINE,
}
_PREFERRED = ("orig", "sic", "abbr", "lem")
_PREDEFINED = ("amp", "lt", "gt", "quot", "apos")


def tei_text(source: str) -> str:
    # No entity is resolved, so none can reach another file or grow without end.
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
    source = re.sub(r"&(\w+);", _character, source.lstrip())
    try:
        root = etree.fromstring(source.encode(), parser)
    except etree.XMLSyntaxError as error:
        raise Unusable(f"its XML is not well-formed ({error.msg})") from None
    if local_name(root) == "html":
        return html_text(source)
    bodies = [
        body for body in root.iter("{*}body") if next(body.iterancestors("{*}body"), None) is None
    ]
    if not bodies:
        raise Unusable("it is XML with no TEI <body>")
    for body in bodies:
        for entity in body.iter(etree.Entity):
            raise Unusable(f"it uses the XML entity {entity.text}, and those are never expanded")
    return "\n\n".join(running_text(body, _role) for body in bodies)


def _character(entity: re.Match[str]) -> str:
    """Older TEI takes names such as &mdash; from a DTD. They are the same as HTML's."""
    characters = html.entities.html5.get(f"{entity[1]};")
    if characters is None or entity[1] in _PREDEFINED:
        return entity[0]
    return html.escape(characters)


def _role(name: str, element: Element) -> Role:
    parent = element.getparent()
    if parent is not None and local_name(parent) in ("choice", "app"):
        readings = list(parent.iterchildren("{*}*"))
        chosen = next((r for r in readings if local_name(r) in _PREFERRED), readings[0])
        return Role.INLINE if element is chosen else Role.SKIP
    if element.get("break") == "no":
        return Role.JOIN
    return _ROLES.get(name, Role.INLINE)
