"""The clustering calls, on the sample texts, which no weights were fitted on."""

import csv
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from aatui.engine.attribution.model import train
from aatui.engine.attribution.settings import Settings
from aatui.engine.clustering import levels, passages
from aatui.engine.clustering.cluster import cluster, cluster_documents, cluster_each
from aatui.engine.clustering.judge import Judgement
from aatui.engine.clustering.settings import MAX_PARAGRAPHS
from aatui.engine.corpus.document import Document
from aatui.engine.corpus.load import load_corpus, load_texts
from aatui.engine.errors import AatuiError, Cancelled
from aatui.engine.job import Job

SAMPLES = Path(__file__).parents[2] / "sample_data"
KNOWN = load_corpus(SAMPLES / "known").known
MIXED = load_texts([SAMPLES / "mixed"])[0]
PARAGRAPHS = MIXED.text.strip().split("\n\n")
ANSWERS = [row[-1] for row in csv.reader((SAMPLES / "mixed-answers.csv").read_text().split())][1:]
ODD = [
    "Hi",
    "* * *",
    "\x01",
    "42",
    "...",
    "“",
    "你好。世界。",
    "Γειά σου",
    "a " * 40,
    "x" * 300,
    "—",
]


def document(paragraphs):
    return Document("text", "\n\n".join(paragraphs))


def labels(result):
    return [item.cluster for item in result.items]


def test_finds_the_authors_of_a_mixed_document():
    result = cluster(MIXED)
    assert result.one_author < 0.5
    assert adjusted_rand_score(ANSWERS, labels(result)) > 0.7
    changed = np.array(ANSWERS[1:]) != ANSWERS[:-1]
    changes = np.array([item.change for item in result.items[1:]])
    assert changes[changed].mean() > 0.5 > changes[~changed].mean()
    assert result.items[0].change is None


def test_leaves_single_authors_whole():
    assert sum(result.authors > 1 for result in cluster_each(KNOWN)) <= 0.15 * len(KNOWN)


@pytest.mark.parametrize("authors", [1, 2, 5, len(PARAGRAPHS)])
def test_gives_the_number_of_authors_asked_for_in_order_of_appearance(authors):
    result = cluster(MIXED, authors=authors)
    assert list(dict.fromkeys(labels(result))) == list(range(1, authors + 1))
    assert [c.size for c in result.clusters] == np.bincount(labels(result))[1:].tolist()
    assert sum(c.words for c in result.clusters) == sum(item.words for item in result.items)


def test_weak_paragraphs_never_form_an_author():
    headings = ["ANNEX 7", "§ 12 (b)", "ZZZ!!!"]
    for authors in (None, 4):
        result = cluster(document(headings + PARAGRAPHS + headings), authors=authors)
        assert [item.weak for item in result.items[:4]] == [True, True, True, False]
        assert {item.cluster for item in result.items if not item.weak} == set(labels(result))


def test_the_way_a_document_is_saved_changes_nothing():
    wrapped = [textwrap.fill(p, 72, initial_indent="    ") for p in PARAGRAPHS]
    versions = ["\n".join(PARAGRAPHS), "\n".join(wrapped), MIXED.text.replace("'", "’")]
    expected = cluster(MIXED)
    for text in versions:
        result = cluster(Document("copy", text))
        assert labels(result) == labels(expected)
        assert result.one_author == pytest.approx(expected.one_author, rel=1e-3)


def test_a_result_does_not_depend_on_the_other_documents():
    assert cluster_each([KNOWN[0], MIXED, KNOWN[5]])[1].items == cluster(MIXED).items


def test_one_paragraph_is_one_cluster():
    result = cluster(document(PARAGRAPHS[:1]))
    assert (result.authors, result.one_author, result.features) == (1, 1, ((),))
    assert result.positions.tolist() == [[0, 0]]
    assert result.tree.leaves() == [0]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (" \n", {}, "no text"),
        ("1 2\n\n* *", {}, "no text"),
        ("One.\n\nTwo.", {"authors": 3}, "2 paragraphs, too few for 3"),
        ("One.", {"authors": 0}, "at least 1"),
        ("One.", {"method": "magic"}, "no method called magic"),
        ("Go.\n\n" * (MAX_PARAGRAPHS + 1), {}, "limit"),
    ],
    ids=range(6),
)
def test_refuses_with_a_reason(text, options, message):
    with pytest.raises(AatuiError, match=message):
        cluster(Document("text", text), **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(25))
def test_odd_paragraphs_give_proper_chances(seed):
    random = np.random.default_rng(seed)
    pool = ODD + PARAGRAPHS[: seed % 4]
    paragraphs = [*random.choice(pool, random.choice([1, 2, 7, 150])), "The end"]
    result = cluster(document(paragraphs))
    chances = [result.one_author, *(item.confidence for item in result.items)]
    chances += [item.change for item in result.items[1:]]
    assert len(result.items) == len(paragraphs)
    assert all(0 <= chance <= 1 for chance in chances)
    assert (result.authors == 1) == (result.one_author >= 0.5)
    assert np.isfinite(result.positions).all()
    assert np.isfinite(result.similarity(10)).all()


@pytest.fixture
def small_windows(monkeypatch):
    monkeypatch.setattr(levels, "MAX_ROWS", 12)
    monkeypatch.setattr(levels, "_WINDOW", 12)


def test_links_an_author_across_windows(small_windows):
    order = [("clerk", "bridge"), ("diarist", "ferry"), ("clerk", "flood"), ("diarist", "market")]
    parts = [(a, (SAMPLES / "known" / a / f"{t}.txt").read_text().strip()) for a, t in order]
    truth = [author for author, text in parts for _ in text.split("\n\n")]
    result = cluster(document(text for _, text in parts), authors=2)
    assert adjusted_rand_score(truth, labels(result)) > 0.8


@pytest.mark.parametrize(("apart", "authors"), [(3000, 2), (60, 1)])
def test_a_small_share_of_a_long_document_needs_more_evidence(monkeypatch, apart, authors):
    def judge(analysis, job, *, ordered, paragraphs):
        openers = analysis.types[analysis.bounds[:-1]]
        same = openers[:, None] == openers
        return Judgement(same * 1.0, 5.0 if same.all() else -3.0)

    monkeypatch.setattr(levels, "judge", judge)
    monkeypatch.setattr(passages, "judge", judge)
    result = cluster(document(["one " * 15] * apart + ["two " * 15] * (6000 - apart)))
    assert result.authors == authors


@pytest.mark.parametrize("authors", [None, 2])
@pytest.mark.parametrize("windows", [(2, 2), (9, 13), (21, 43)])
def test_finds_one_lasting_change_in_a_long_document(monkeypatch, windows, authors):
    def judge(analysis, job, *, ordered, paragraphs):
        """Like the network on novels, it takes a single change between passages for drift."""
        openers = analysis.types[analysis.bounds[:-1]]
        changes = np.count_nonzero(np.diff(openers))
        return Judgement((openers[:, None] == openers) * 1.0, -5.0 if changes > 1 else 3.0)

    monkeypatch.setattr(levels, "judge", judge)
    monkeypatch.setattr(passages, "judge", judge)
    first, second = (64 * count for count in windows)
    result = cluster(document(["one " * 15] * first + ["two " * 15] * second), authors=authors)
    assert labels(result) == [1] * first + [2] * second


@pytest.mark.parametrize("authors", [1, 2, 7, 13, 16])
def test_windows_give_the_number_of_authors_asked_for(small_windows, authors):
    assert cluster(MIXED, authors=authors).authors == authors
    assert cluster_documents(KNOWN, authors=authors).authors == authors


def test_groups_whole_files_whatever_their_order():
    result = cluster_documents([*KNOWN, Document("blank", "", problem="empty")])
    assert [item.name for item in result.items] == [known.name for known in KNOWN]
    assert adjusted_rand_score([known.author for known in KNOWN], labels(result)) > 0.7
    assert all(item.change is None for item in result.items)
    assert adjusted_rand_score(labels(cluster_documents(KNOWN[::-1]))[::-1], labels(result)) == 1
    order = [KNOWN[leaf].author for leaf in result.tree.leaves()]
    assert np.count_nonzero(np.array(order[1:]) != order[:-1]) == 3


def test_attributes_each_cluster():
    model = train(KNOWN, Settings(method="delta", closed=True))
    result = cluster(MIXED, authors=len(set(ANSWERS)), model=model)
    named = [result.clusters[item.cluster - 1].attribution.author for item in result.items]
    assert np.mean(np.array(named) == ANSWERS) > 0.8


def test_can_be_cancelled():
    job = Job(lambda progress: job.cancel())
    with pytest.raises(Cancelled):
        cluster(document(PARAGRAPHS * 10), job=job)


def test_the_default_imports_no_learning_library():
    code = (
        "import sys; from aatui.engine.clustering.cluster import Document, cluster;"
        "cluster(Document('a', 'One two.\\n\\nThree four.'));"
        "sys.exit(bool({'sklearn', 'torch'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
