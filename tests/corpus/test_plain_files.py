import io
import os
import subprocess
import sys
import unicodedata

import pytest

from aatui.engine.corpus import limits
from aatui.engine.corpus.load import load_corpus, load_texts, make_document
from aatui.engine.errors import AatuiError, Cancelled
from aatui.engine.job import Job

TEXT = (
    "“It was late,” said Zoë; the café had closed — and\nnobody came.\n\nThe clerk didn’t mind.\n"
)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings_and_line_ends(read, encoding, newline):
    assert read("a.TXT", TEXT.replace("\n", newline).encode(encoding)).text == TEXT


@pytest.mark.parametrize(
    "text",
    [
        "Ήταν αργά, είπε η Ζωή.",
        "Было поздно, сказала Зоя.",
        "كان الوقت متأخرا.",
        "बहुत देर हो चुकी थी।",
        "天色已晚，没有人来。",
        "می\u200cخواهم",
        "MZ was how he signed his letters.",
        "From: the desk of Ann@home\nA letter.",
    ],
)
def test_text_survives(read, text):
    assert read("a.txt", unicodedata.normalize("NFD", text)).text == text


def test_invisible_marks_are_removed():
    dirty = "\ufeffexam\xadple \u200bcafe\u200b\u0301 \x1b[32mre\xad\nad\x1b[0m\u2029next\x1a"
    assert make_document("a", dirty).text == "example café read\n\nnext"
    assert make_document("a", "half \ud83d").text == "half \ufffd"


@pytest.mark.parametrize(
    ("start", "end"),
    [
        (
            "*** START OF THE PROJECT GUTENBERG EBOOK A\nTALE ***",
            "*** END OF THE PROJECT GUTENBERG",
        ),
        ("***START OF THIS PROJECT GUTENBERG EBOOK A***", "End of Project Gutenberg's A Tale"),
        (
            "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*",
            "End of the Project Gutenberg Etext",
        ),
    ],
)
def test_gutenberg_boilerplate(start, end):
    book = f"Project Gutenberg's A Tale\n{start}\n\nProduced by Al\n\nThe tale.\n\n{end}\nLicence."
    assert make_document("a", book).text == "The tale."


def test_a_mention_of_gutenberg_strips_nothing():
    text = "Produced by hand.\n\nGutenberg printed, and Project Gutenberg scans.\n"
    assert make_document("a", text).text == text


def test_bad_files_are_listed_and_litter_is_not(folder):
    litter = ["A/.DS_Store", "A/._a.txt", "__MACOSX/A/a.txt", "A/Thumbs.db", ".git/config"]
    bad = {
        "A/empty.txt": (" \n", "it is empty"),
        "A/marks.txt": ("* * *", "no words"),
        "A/photo.txt": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "image/png"),
        "A/broken.docx": (b"PK\x03\x04 nothing", "damaged"),
        "A/broken.pdf": (b"%PDF-1.4 nothing", "damaged"),
        "A/old.doc": (b"x", "save it as DOCX"),
        "A/rich.txt": (r"{\rtf1\ansi Hello}", "RTF"),
        "notes.txt": ("Notes", "not inside an author's folder"),
    }
    good = dict.fromkeys(["A/a.txt", "B/b.txt", *litter], TEXT)
    root = folder(good | {name: content for name, (content, _) in bad.items()})
    corpus = load_corpus(root)
    assert len(corpus.known) == 2
    reasons = {notice.documents[0]: notice.message for notice in corpus.notices}
    assert len(reasons) == len(bad)
    for name, (_, reason) in bad.items():
        assert reason in reasons[str(root / name)]


def test_links_and_pipes(folder):
    root = folder({"A/a.txt": TEXT, "B/b.txt": TEXT, "../elsewhere/c.txt": TEXT})
    (root / "A/loop").symlink_to(root)
    (root / "A/above").symlink_to(root.parent)
    (root / "A/self").symlink_to(root / "A/self")
    (root / "A/gone").symlink_to(root / "nothing")
    (root / "C").symlink_to(root.parent / "elsewhere")
    os.mkfifo(root / "A/pipe.txt")
    corpus = load_corpus(root)
    assert [document.author for document in corpus.known] == ["A", "B", "C"]
    assert len(corpus.notices) == 5
    assert "pipe" in load_texts([root / "A/pipe.txt"])[0].problem


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse or respell such names")
def test_awkward_names(folder):
    root = folder({"Zoe\u0308/a.txt": TEXT, "Zoë/b.txt": TEXT, "Ren\udce9/\udcff.txt": TEXT})
    corpus = load_corpus(root)
    assert corpus.authors == ("Ren\\xe9", "Zoë")
    assert corpus.known[0].name.endswith("Ren\\xe9/\\xff.txt")


def test_texts_are_sorted_and_named_as_given(folder, monkeypatch):
    monkeypatch.chdir(folder({"b/deep/z.txt": TEXT, "a.txt": ""}))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("utf-16"))))
    documents = load_texts(["b", "./a.txt", "-", "b/deep/z.txt"])
    assert [(d.name, d.text) for d in documents] == [
        ("-", TEXT),
        ("./a.txt", ""),
        ("b/deep/z.txt", TEXT),
    ]


def test_missing_and_empty(folder):
    root = folder({"A/.DS_Store": "x"})
    for load in (load_corpus, lambda path: load_texts([path])):
        with pytest.raises(AatuiError, match="nowhere does not exist"):
            load(root / "nowhere")
        with pytest.raises(AatuiError, match="has no files"):
            load(root)
        with pytest.raises(AatuiError, match="empty path"):
            load("")


def test_limits(folder, monkeypatch):
    root = folder({"A/a.txt": TEXT, "B/b.txt": TEXT})
    os.truncate(root / "A/a.txt", limits.FILE_BYTES + 1)
    assert "500 MB" in load_texts([root])[0].problem
    monkeypatch.setattr(limits, "FILES", 1)
    with pytest.raises(AatuiError, match="limit of 1 files"):
        load_corpus(root)


def test_cancelling(folder):
    job = Job(lambda progress: job.cancel())
    with pytest.raises(Cancelled):
        load_corpus(folder({"A/a.txt": TEXT}), job=job)


def test_plain_text_imports_no_format_reader(folder):
    script = (
        "import sys; from aatui.engine.corpus.load import load_corpus; load_corpus(sys.argv[1]);"
        "print({'lxml', 'docx', 'pypdfium2', 'markdown_it', 'quotequail'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, folder({"A/a.txt": TEXT})]
    assert subprocess.check_output(command, text=True) == "set()\n"
