import csv
import io
import json

import pytest

from aatui.engine.corpus.load import Columns, load_answer_key, load_corpus, load_texts
from aatui.engine.errors import AatuiError

ROWS = [("Zoë", '"No," she said; no, no.\n\nThen\tshe left.'), ("Bob", "A plain one; café.")]


def saved(delimiter=",", header=("author", "text"), above=(), between=()):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([*above, header, ROWS[0], *between, ROWS[1]])
    return out.getvalue()


RECORDS = [{"Author": author, "TEXT": text} for author, text in ROWS]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", saved()),
        ("t.CSV", saved(";").encode("cp1252")),
        ("t.csv", saved("\t").encode("utf-16")),
        ("t.tsv", saved("\t").encode("utf-8-sig")),
        ("t.csv", "sep=;\n" + saved(";")),
        ("t.csv", saved(header=(" AUTHOR ", "Text"))),
        ("t.csv", saved(header=("writer", "body"))),
        ("t.csv", saved(above=[("Texts", ""), ("", "")], between=[("", ""), ()])),
        ("t.csv", saved(between=[("author", "text")])),
        ("t.jsonl", "\n\n".join(map(json.dumps, RECORDS))),
        ("t.json", json.dumps(RECORDS, indent=2)),
    ],
)
def test_the_same_table_however_saved(folder, name, content):
    path = folder({name: content}) / name
    known = load_corpus(path).known
    assert [(d.author, d.text) for d in known] == ROWS
    assert [d.name for d in known] == [f"{path}#1", f"{path}#2"]


def test_tsv_with_no_quoting(read):
    assert read("t.tsv", 'author\ttext\nA\t"No," she said.\n').text == '"No," she said.'


def test_a_cell_may_hold_a_book(read):
    assert len(read("t.csv", "text\n" + "word " * 99_999 + "words").text) == 500_000


def test_options_settle_ambiguous_columns(folder):
    path = (
        folder({"t.csv": "id,sender,user,body,comment\nx,A,B,one,two\nx,C,D,three,four"}) / "t.csv"
    )
    with pytest.raises(AatuiError, match=r"'body', 'comment'.*--text-column"):
        load_corpus(path)
    with pytest.raises(AatuiError, match=r"'sender', 'user'.*--author-column"):
        load_corpus(path, columns=Columns(text="Body"))
    known = load_corpus(path, columns=Columns("user", "comment", "ID")).known
    assert [(d.name, d.author, d.text) for d in known] == [
        (f"{path}#x", "B", "two"),
        (f"{path}#x (2)", "D", "four"),
    ]
    assert len(load_texts([path], columns=Columns(text="body"))) == 2


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("t.csv", "author,text\nA,one, two\n", "more cells than the header"),
        ("t.csv", 'author,text\nA,fine\nA,"open\nB,swallowed\n', "line 3"),
        ("t.csv", "author,text,text\nA,b,c\n", "several of its columns"),
        ("t.csv", "who,what\nA,b\n", "--text-column"),
        ("t.csv", "author,text\n", "no rows"),
        ("t.jsonl", '{"text": "a"}\n{"text": \n', "not valid JSON"),
        ("t.json", "[" * 100_000, "nested too deeply"),
    ],
    ids=range(7),
)
def test_bad_tables_name_the_cause(read, name, content, reason):
    assert reason in read(name, content).problem


def truth(key):
    answers = [("a.txt", "Zoë"), ("b.txt", "<UNK>")]
    return json.dumps({key: [{"unknown-text": d, "true-author": a} for d, a in answers]})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("k.csv", "document,author\na.txt,Zoë\nb.txt,\n"),
        ("k.csv", "Answers\n\nAuthor;File;Note\nZoe\u0308;unknown/a.txt;x\nNone;b.txt;y\n"),
        ("k.tsv", "a.txt\tZoë\nb.txt\tnone\n"),
        ("k.json", '{"a.txt": "Zoë", "b.txt": null}'),
        ("ground-truth.json", truth("ground_truth")),
        ("ground-truth.json", truth("ground-truth")),
    ],
)
def test_answer_keys(folder, name, content):
    assert load_answer_key(folder({name: content}) / name) == {"a.txt": "Zoë", "b.txt": None}


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("document,author\na.txt,A\na.txt,B\n", "two different authors for a.txt"),
        ("document\na.txt\n", "needs the columns"),
        ('{"a.txt": ["A"]}', "a name or null"),
        ("", "no answers"),
    ],
)
def test_bad_answer_keys(folder, content, reason):
    with pytest.raises(AatuiError, match=reason):
        load_answer_key(folder({"key": content}) / "key")
