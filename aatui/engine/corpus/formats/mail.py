"""E-mail messages and mailboxes."""

import email.policy
import quopri
import re
from email.message import EmailMessage, MIMEPart
from email.parser import BytesParser
from email.utils import parseaddr

from aatui.engine.corpus.clean import author_name, decode, make_document, normalise
from aatui.engine.corpus.document import Document, Unusable
from aatui.engine.corpus.formats.replies import own_words
from aatui.engine.job import Job

# A header must follow, as not every program escapes "From " at the start of a line of text.
_SEPARATOR = re.compile(rb"^From \S.*\d\d:\d\d.*\n(?=[\w-]+:)", re.MULTILINE)
_ENCODING = "content-transfer-encoding"
_PADDED_BREAK = re.compile(rb"=[ \t]+(?=\r?\n)")
_WIDE = (b"\xff\xfe", b"\xfe\xff")


def read_mail(
    name: str, data: bytes, author: str | None, job: Job, *, senders: bool
) -> list[Document]:
    """A message's text, or each message's in an mbox. With `senders`, the sender is the author."""
    # An editor that saves a message as Unicode leaves its declared character set behind.
    resaved = data.startswith((*_WIDE, b"\xef\xbb\xbf"))
    if resaved:
        data = decode(data).encode()
    data = data.lstrip() if b"\n" in data else data.lstrip().replace(b"\r", b"\n")
    messages = _SEPARATOR.split(data)[1:] if _SEPARATOR.match(data) else []
    documents = []
    for number, raw in enumerate(messages or [data], 1):
        job.check()
        label, writer = f"{name}#{number}" if messages else name, author
        try:
            message = BytesParser(EmailMessage, policy=email.policy.default).parsebytes(raw)
            if senders:
                writer = _sender(message)
            text = _body(message, resaved)
            if messages:
                text = re.sub(r"(?m)^>(?=From )", "", text)
            words = own_words(text)
            if text.strip() and not words:
                raise Unusable("it holds only quoted text or a signature")
            documents.append(make_document(label, words, writer))
        except Unusable as reason:
            documents.append(Document(label, "", writer, str(reason)))
        except (ValueError, LookupError, AttributeError, TypeError, RecursionError):
            # The standard parser raises all of these on malformed headers.
            documents.append(Document(label, "", writer, "it is a damaged message"))
    return documents


def _sender(message: EmailMessage) -> str:
    header = next((value for key, value in message.raw_items() if key.lower() == "from"), "")
    address = parseaddr(header)[1]
    if "@" not in address:  # "Smith, Ann <ann@example.org>" is against the rules, and common.
        found = re.search(r"<([^<>\s]+@[^<>\s]+)>", header)
        address = found[1] if found else str(message.get("from", ""))
    sender = author_name(address.lower() if "@" in address else address)
    if sender is None:
        raise Unusable("the message names no sender")
    return sender


def _body(message: EmailMessage, resaved: bool) -> str:
    part = message.get_body(("plain", "html"))
    if part is None:
        raise Unusable("the message has no text part")
    encoding = str(part.get(_ENCODING, "8bit")).strip().lower()
    payload, charset = _payload(part, encoding), part.get_content_charset("us-ascii")
    undeclared = charset in ("us-ascii", "unknown-8bit", "x-unknown")
    if undeclared or (resaved and encoding == "8bit"):
        text = decode(payload)
    else:
        # Mail programs label Windows-1252 as Latin-1, as web pages do.
        text = payload.decode("cp1252" if charset == "iso-8859-1" else charset, "replace")
    if part.get_content_subtype() == "html":
        from aatui.engine.corpus.formats.web import html_mail_text

        text = html_mail_text(text)
    text = normalise(text)
    if str(part.get_param("delsp")).lower() == "yes":  # RFC 3676: these breaks split words.
        text = re.sub(r"(?<!^--) \n(?!>)", "", text, flags=re.MULTILINE)
    return text


def _payload(part: MIMEPart, encoding: str) -> bytes:
    """Mail is padded in transit (RFC 2045, 6.7), and the standard decoder then misses both the
    encoding's name and soft line breaks. So it is given the bare name, or asked for the raw bytes.
    """
    quoted = encoding == "quoted-printable"
    del part[_ENCODING]
    part[_ENCODING] = "8bit" if quoted else encoding
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes):
        raise Unusable("the message has no text part")
    return quopri.decodestring(_PADDED_BREAK.sub(b"=", payload)) if quoted else payload
