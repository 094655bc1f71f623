import io
import random
import textwrap

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from fpdf import FPDF

from aatui.engine.corpus import limits

TEXT = "It was late & dark.\n\nNobody came."


def tei(body, doctype=""):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>{doctype}<TEI xmlns="http://www.tei-c.org/ns/1.0">'
        f"<teiHeader><p>Header</p></teiHeader><text><front><p>Preface</p></front>"
        f"<body>{body}</body><back><p>Index</p></back></text></TEI>"
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.md",
            "---\ntitle: A\n---\nIt was *late* & [dark](x).\n\n```\ncode\n```\n    Nobody came.",
        ),
        (
            "a.HTML",
            "<title>T</title><style>p{}</style><nav>Home</nav><p>It was\n <b>la</b>te &amp; dark."
            "<script>x()</script><!-- c --><p hidden>No<p>Nobody came.<footer>2020</footer>",
        ),
        ("a.htm", "It was late &amp; dark.<br>\n<br>Nobody came."),
        ("a.txt", "<!DOCTYPE html><p>It was late &amp; dark.</p><div>Nobody came.</div>"),
        (
            "a.xml",
            tei(
                "<p>It was<lb/><choice><reg>early</reg><orig>late</orig></choice> &amp; "
                "dark&period;<note>Editor</note></p>"
                '<p>No\n<lb break="no"/>body <del>x</del> came.</p>',
                '<!DOCTYPE TEI SYSTEM "tei.dtd">',
            ),
        ),
    ],
)
def test_markup(read, name, content):
    assert read(name, content).text == TEXT


def test_deep_html_is_never_cut_short_silently(read):
    document = read("a.html", "<p>Start</p>" + "<div>" * 5000 + "End")
    assert document.problem or document.text.endswith("End")


def test_xml_entities_read_no_other_file(read, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    doctype = f'<!DOCTYPE TEI [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    document = read("a.xml", tei("<p>See &other;</p>", doctype))
    assert document.text == ""
    assert "&other;" in document.problem


def test_xml_entities_do_not_grow(read):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    document = read("a.xml", tei("<p>&e10;</p>", f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{entities}]>'))
    assert document.problem


def word_file():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Running head"
    paragraph = document.add_paragraph("It was ")
    for change in (
        f"<w:del {nsdecls('w')}><w:r><w:delText>early</w:delText></w:r></w:del>",
        f"<w:ins {nsdecls('w')}><w:r><w:t>late</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change))
    paragraph.add_run("\t& dark.")
    document.add_paragraph()
    document.add_table(1, 1).cell(0, 0).text = "Nobody came."
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


@pytest.mark.parametrize("name", ["a.docx", "misnamed.txt"])
def test_docx(read, name):
    assert read(name, word_file()).text == TEXT


def test_docx_unpacked_limit(read, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    assert "unpacks to over the limit" in read("a.docx", word_file()).problem


class Book(FPDF):
    def header(self):
        self.set_font("Times", size=11)
        self.cell(text="A Running Head")
        self.ln(12)

    def footer(self):
        self.set_y(-15)
        self.cell(text=f"Page {self.page_no()}")


@pytest.mark.parametrize(("indent", "gap"), [(8, 0), (0, 4)])
def test_pdf_paragraphs_survive(read, indent, gap):
    rng = random.Random(0)
    words = ["the", "clerk", "went", "home", "and", "nobody", "came.", "afterwards"]
    paragraphs = [
        " ".join(["So", *rng.choices(words, k=rng.randint(20, 90)), "again."]) for _ in range(40)
    ]
    pdf = Book()
    pdf.add_page()
    with pdf.text_columns(text_align="J") as columns:
        for text in paragraphs:
            with columns.paragraph(first_line_indent=indent, bottom_margin=gap) as paragraph:
                paragraph.write(text)
    assert pdf.page_no() > 2
    assert read("a.pdf", bytes(pdf.output())).text.split("\n\n") == paragraphs


def test_pdf_hyphens(read):
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("Courier")
    text = "A well-known man was not under- stood by any other well- known man in the old town."
    pdf.multi_cell(0, text="\n".join(textwrap.wrap(text, 31)).replace("well- ", "well-\n"))
    assert read("a.pdf", bytes(pdf.output())).text == (
        "A well-known man was not understood by any other well-known man in the old town."
    )


def test_scanned_and_locked_pdfs(read):
    scan, locked = FPDF(), FPDF()
    scan.add_page()
    scan.rect(10, 10, 50, 50)
    assert "OCR" in read("a.pdf", bytes(scan.output())).problem
    locked.add_page()
    locked.set_encryption(owner_password="a", user_password="b")
    assert "password" in read("b.pdf", bytes(locked.output())).problem
