"""Save a folder of texts in another format: benchmark_formats.py SUFFIX FOLDER OUTPUT"""

import csv
import html
import json
import sys
from email.message import EmailMessage
from pathlib import Path

import aatui


def marked_up(opening: str, closing: str):
    def write(path: Path, paragraphs: list[str]) -> None:
        body = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs)
        path.write_text(opening + body + closing, encoding="utf-8")

    return write


def markdown(path: Path, paragraphs: list[str]) -> None:
    path.write_text("\n\n".join(paragraphs), encoding="utf-8")


def word(path: Path, paragraphs: list[str]) -> None:
    import docx

    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(str(path))


def pdf(path: Path, paragraphs: list[str]) -> None:
    import fpdf

    document = fpdf.FPDF()
    document.add_page()
    document.set_font("Times")
    document.multi_cell(0, text="\n\n".join(paragraphs).encode("ascii", "replace").decode())
    document.output(str(path))


def mail(path: Path, paragraphs: list[str]) -> None:
    message = EmailMessage()
    message["From"] = "someone@example.org"
    message.set_content("\n\n".join(paragraphs))
    path.write_bytes(bytes(message))


def table(path: Path, paragraphs: list[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["name", "text"], [path.stem, "\n\n".join(paragraphs)]])


def json_lines(path: Path, paragraphs: list[str]) -> None:
    path.write_text(json.dumps({"text": "\n\n".join(paragraphs)}), encoding="utf-8")


WRITERS = {
    "md": markdown,
    "html": marked_up("<html><body>", "</body></html>"),
    "xml": marked_up("<TEI><text><body>", "</body></text></TEI>"),
    "docx": word,
    "pdf": pdf,
    "eml": mail,
    "csv": table,
    "jsonl": json_lines,
}

if __name__ == "__main__":
    suffix, folder, output = sys.argv[1:]
    Path(output).mkdir(exist_ok=True)
    for number, document in enumerate(aatui.load_texts([folder])):
        blocks = [" ".join(block.split()) for block in document.text.split("\n\n")]
        WRITERS[suffix](Path(output, f"{number}.{suffix}"), blocks)
