import json

import pytest

from aatui.engine.corpus.load import load_corpus, load_texts
from aatui.engine.errors import AatuiError

CANDIDATES = [{"author-name": "A"}, {"author-name": "B"}]
INFO = json.dumps({"unknown-folder": "asked", "candidate-authors": CANDIDATES})
META = json.dumps({"folder": "asked", "candidate-authors": CANDIDATES})


def files(*names):
    return dict(zip(names, ("first", "second", "asked"), strict=False))


def contents(corpus):
    return [(d.author, d.text) for d in corpus.known + corpus.questioned]


EXPECTED = [("A", "first"), ("B", "second"), (None, "asked")]
PAN = files("A/1.txt", "B/1.txt", "asked/1.txt") | {"ground-truth.json": "{}"}
LISTED = files("t/1.txt", "t/2.txt", "t/3.txt")


@pytest.mark.parametrize(
    ("layout", "tree"),
    [
        ("a folder per author", files("A/x/y/1.txt", "B/1", "Unknown/1.txt")),
        ("known/", files("known/A/1.txt", "known/B/1.txt", "unknown/1.txt") | {"key.csv": "x"}),
        ("C50train/", files("C50train/A/1.txt", "C50train/B/1.txt", "C50test/A/1.txt")),
        ("Author_Title", files("A_Emma_1.txt", "B_Kim.TXT", "Unknown_X.txt")),
        ("author_-_title", files("A_-_the_end.txt", "B_-_kim.txt", "unknown_-_x.txt")),
        ("Author - Title", files("A - Emma.txt", "B - Kim.txt", "Disputed - X.txt")),
        (
            "primary_set",
            files("primary_set/A_1.txt", "primary_set/B_1.txt", "secondary_set/A_2.txt"),
        ),
        ("PAN problem", PAN | {"problem-info.json": INFO}),
        ("PAN problem", PAN | {"meta-file.json": META.encode("utf-16")}),
        ("PAN 2012", files("12AtrainA1.txt", "12AtrainB1.TXT", "12Btest01.txt")),
        ("manifest", LISTED | {"m.csv": "A,t/1.txt,One\nB,t\\2.txt,Two\n,t/3.txt,Three\n"}),
        ("manifest", LISTED | {"m.csv": "File;Author\nt/1.txt;A\nt/2.txt;B\nt/3.txt;\n"}),
        ("table", {"t.csv": "author,text\nA,first\nB,second\n,asked\n"}),
        ("table", {"known/t.csv": "author,text\nA,first\nB,second", "unknown/1.txt": "asked"}),
    ],
)
def test_layouts(folder, layout, tree):
    corpus = load_corpus(folder(tree))
    assert contents(corpus) == EXPECTED
    assert layout in corpus.layout
    assert corpus.notices == ()


def test_manifest_given_directly(folder):
    rows = "A,t/1.txt,\nB,t/2.txt,\n,t/3.txt,\nB,t/4.txt,\nB,https://example.org/a.txt,\n"
    manifest = folder(LISTED | {"m.csv": rows}) / "m.csv"
    corpus = load_corpus(manifest)
    assert contents(corpus) == EXPECTED
    assert "does not exist" in corpus.notices[0].message
    assert "nothing is ever downloaded" in corpus.notices[1].message
    assert [d.text for d in load_texts([manifest]) if d.text] == ["first", "second", "asked"]


def test_authors_of_different_2012_problems_stay_apart(folder):
    corpus = load_corpus(folder(files("12AtrainA1.txt", "12CtrainA1.txt")))
    assert corpus.authors == ("A-A", "C-A")


def test_results_folders_do_not_hide_named_files(folder):
    tree = files("A_1.txt", "B_1.txt", "B_2.txt") | {"plots/a.txt": "x", "tables/b.txt": "x"}
    corpus = load_corpus(folder(tree))
    assert corpus.authors == ("A", "B")
    assert len(corpus.notices) == 2


def test_a_row_keeps_its_own_author_inside_a_folder(folder):
    tree = {"A/t.csv": "author,text\n,first\nB,second\n", "C/t.csv": "text\nthird\n"}
    assert contents(load_corpus(folder(tree))) == [*EXPECTED[:2], ("C", "third")]


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        (files("1.txt", "2.txt"), "Nothing says who wrote"),
        ({"A/1.txt": "", "B/1.txt": ""}, "no usable texts.*it is empty"),
        ({"problem1/problem-info.json": INFO}, "choose one.*problem1"),
        (PAN | {"problem-info.json": "{"}, "not valid JSON"),
        (PAN | {"problem-info.json": "[]"}, "candidate-authors"),
    ],
)
def test_unusable_corpora(folder, tree, message):
    with pytest.raises(AatuiError, match=message):
        load_corpus(folder(tree))


@pytest.mark.parametrize("row", ["T{n},t/{n}.txt,{a}", "t/{n}.txt,{a}", "{a},T{n},t/{n}.txt"])
def test_a_headerless_manifest_in_another_order_is_refused(folder, row):
    rows = "\n".join(row.format(n=n, a=a) for n, a in enumerate("ABB", 1))
    with pytest.raises(AatuiError, match="heads them 'author' and 'path'"):
        load_corpus(folder(LISTED | {"m.csv": rows}) / "m.csv")
