"""HTML and Markdown."""

import re

from lxml import etree

from aatui.engine.corpus.clean import normalise
from aatui.engine.corpus.document import Unusable
from aatui.engine.corpus.formats.tree import Element, Role, running_text

_BLOCKS = (
    "address article blockquote caption center dd details div dl dt fieldset figcaption figure "
    "h1 h2 h3 h4 h5 h6 header hr li main ol p section summary table td th tr ul"
)
_NOT_PROSE = (
    "aside button footer head iframe math nav noscript rp rt script select style svg template "
    "textarea title"
)
_ROLES = {
    **dict.fromkeys(_BLOCKS.split(), Role.BLOCK),
    **dict.fromkeys(_NOT_PROSE.split(), Role.SKIP),
    "br": Role.LINE,
    "pre": Role.VERBATIM,
}
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n[\w-]+ ?[:=].*?\n(?:\1|\.\.\.)[ \t]*\n", re.S)
# How Gmail, Thunderbird and Yahoo mark quoted messages and signatures.
_NOT_THE_SENDERS = re.compile(r"gmail_(quote|signature)|moz-(cite|forward|signature)|yahoo_quoted")


def html_text(source: str) -> str:
    root = _parse(source)
    main = root.findall(".//main")
    return running_text(main[0] if len(main) == 1 else root, _role)


def html_mail_text(source: str) -> str:
    """Quoted passages become `>` lines, as they would be in a plain-text message."""
    root = _parse(source)
    for element in list(root.iter("blockquote", "div", "pre")):
        if element.tag == "blockquote" or _NOT_THE_SENDERS.search(element.get("class", "")):
            element.clear(keep_tail=True)
            element.text = ">"
    return running_text(root, _role)


def markdown_text(source: str) -> str:
    from markdown_it import MarkdownIt

    # In prose an indented line opens a paragraph far more often than it is code.
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
    root = _parse(markdown.render(_FRONT_MATTER.sub("", normalise(source))))
    etree.strip_elements(root, "pre", with_tail=False)
    return running_text(root, _role)


def _parse(source: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring(source.encode(errors="replace") or b" ", parser)
    # The parser recovers from bad markup, but gives up on the rest of a page after a fatal error.
    for error in parser.error_log.filter_from_fatals():
        raise Unusable(f"its HTML cannot be read past line {error.line}")
    return etree.Element("html") if root is None else root


def _role(name: str, element: Element) -> Role:
    if element.get("hidden") is not None or _HIDDEN.search(element.get("style", "")):
        return Role.SKIP
    return _ROLES.get(name, Role.INLINE)
