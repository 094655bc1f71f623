"""The body of a DOCX file, with tracked changes accepted."""

import io
import zipfile

from docx.opc.constants import CONTENT_TYPE
from docx.opc.pkgreader import PackageReader
from lxml import etree

from aatui.engine.corpus import limits
from aatui.engine.corpus.document import Unusable
from aatui.engine.corpus.formats.tree import Role, running_text

# python-docx's own `text` leaves out tracked insertions, content controls and tables.
_ROLES = {
    **dict.fromkeys(("del", "moveFrom", "instrText", "pPr", "rPr", "sdtPr", "rt"), Role.SKIP),
    **dict.fromkeys(("drawing", "pict", "object", "AlternateContent", "oMath"), Role.SKIP),
    **dict.fromkeys(("br", "cr"), Role.LINE),
    **dict.fromkeys(("tab", "ptab"), Role.SPACE),
    "p": Role.BLOCK,
}


def docx_text(data: bytes) -> str:
    try:
        _check_size(data)
        # `docx.Document` would parse every style too, and leave megabytes in reference cycles.
        parts = PackageReader.from_file(io.BytesIO(data)).iter_sparts()  # type: ignore[no-untyped-call]
        xml = next(blob for _, kind, _, blob in parts if kind == CONTENT_TYPE.WML_DOCUMENT_MAIN)
        body = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))
        for hyphen in body.iter("{*}noBreakHyphen"):
            hyphen.tail = "-"
    except Unusable:
        raise
    except Exception:  # A damaged package fails in zipfile, zlib, lxml or python-docx.
        raise Unusable("it is damaged, password-protected or not a DOCX file") from None
    return running_text(body, lambda name, _: _ROLES.get(name, Role.INLINE))


def _check_size(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        parts = package.infolist()
        if sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
            limit = limits.UNPACKED_BYTES // limits.MEGABYTE
            raise Unusable(f"it unpacks to over the limit of {limit} MB")
        # Testing reads a little at a time, so it safely finds a part that understates its size.
        if any(part.compress_type > zipfile.ZIP_DEFLATED for part in parts) or package.testzip():
            raise zipfile.BadZipFile
