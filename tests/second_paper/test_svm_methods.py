import subprocess
import sys
import threading
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from sklearn.svm import SVC

from aatui.engine.attribution import svm, training_set
from aatui.engine.attribution.model import train
from aatui.engine.attribution.settings import Settings
from aatui.engine.corpus.document import Document
from aatui.engine.corpus.load import load_corpus
from aatui.engine.errors import AatuiError, Cancelled
from aatui.engine.graph.substructure import graphml, substructures
from aatui.engine.job import Job
from aatui.engine.storage.file import read_model, save_model
from aatui.engine.text.analysis import analyse
from aatui.engine.waiting import wait_for

KNOWN = load_corpus(Path(__file__).parents[2] / "sample_data" / "known").known
HELD = [document for document in KNOWN if document.name.endswith("flood.txt")]
REST = [document for document in KNOWN if document not in HELD]

both = pytest.mark.parametrize("method", ["lexical", "graph"])


def scores(results):
    return [{one.author: one.score for one in result.ranking.top()} for result in results]


def invented(seed, letters, author=None):
    """Paragraphs in a made-up language, whose writers favour different words."""
    words = ["".join(word) for word in np.random.default_rng(0).choice(letters, (600, 5))]
    liking = np.random.default_rng(seed // 10).dirichlet(np.ones(600))
    paragraphs = np.random.default_rng(seed).choice(words, (30, 40), p=liking)
    return Document(str(seed), "\n\n".join(" ".join(line) + "." for line in paragraphs), author)


@pytest.fixture(scope="module")
def mined():
    return train(KNOWN, Settings("graph", closed=True))


@pytest.mark.parametrize("sizes", [(1, 1), (20, 5, 9, 1)])
def test_decision_values_are_those_of_scikit_learn(sizes):
    random = np.random.default_rng(0)
    labels = np.repeat(np.arange(len(sizes)), sizes)
    vectors, questioned = (random.normal(size=(n, 6)).astype("f4") / 3 for n in (len(labels), 200))
    values = svm.Svm.fit(vectors, labels, Job()).decide(questioned, Job())
    for label in range(len(sizes)):
        reference = SVC(C=10, kernel="poly", degree=2, gamma=1, coef0=1, class_weight="balanced")
        reference.fit(vectors, labels == label)
        assert values[:, label] == pytest.approx(reference.decision_function(questioned), abs=1e-4)


@both
def test_held_out_texts_go_to_their_authors(method):
    results = train(REST, Settings(method, closed=True)).attribute(HELD)
    assert [result.author for result in results] == [document.author for document in HELD]
    assert {result.ranking.votes for result in results} == {None}


@both
@pytest.mark.parametrize("letters", ["абвгдеиклмно", "בגדהוזחטיכ"])
def test_one_text_each_in_another_language(method, letters):
    known = [invented(10 * n, list(letters), name) for n, name in enumerate("abc", 1)]
    model = train(known, Settings(method, closed=True))
    results = model.attribute([invented(seed, list(letters)) for seed in (31, 11, 21)])
    assert [result.author for result in results] == ["c", "a", "b"]
    assert "not English" in model.notes[0]


@both
def test_impostors_are_the_unknown_class(method):
    known = [document for document in REST if document.author != "preacher"]
    impostors = [replace(document, author=None) for document in REST if document not in known]
    model = train(known, Settings(method), impostors=impostors)
    results = model.attribute(HELD)
    assert [result.author for result in results] == ["clerk", "diarist", "engineer", None]
    assert results[-1].verdict == "none"
    assert len(results[-1].ranking.top()) == 3
    assert "only 3 of the 9" in model.notes[0]


@both
def test_an_open_set_needs_impostors(method):
    with pytest.raises(AatuiError, match=r"--impostors.*--closed"):
        train(KNOWN, Settings(method))


def test_impostor_passages_match_the_known_texts():
    impostors = analyse(
        [" ".join(f"{c}{n}" for n in range(size)) for c, size in (("a", 90), ("b", 5))]
    )
    cut = training_set.passages(impostors, np.array([10, 12, 8, 10]))
    assert cut.lengths.tolist() == [10, 12, 8, 5]
    assert len(set(cut.types.tolist())) == 35


@both
def test_scores_depend_on_neither_the_batch_nor_the_order(method):
    model = train(REST, Settings(method, closed=True))
    reordered = train(REST[::-1], Settings(method, closed=True))
    alone = [reordered.attribute([document])[0] for document in HELD]
    assert scores(model.attribute(HELD)) == scores(alone)


@both
def test_a_saved_model_scores_the_same(method, tmp_path):
    model = train(REST, Settings(method, closed=True))
    save_model(model, tmp_path / "model")
    restored = replace(model, method=read_model(tmp_path / "model").method)
    assert scores(restored.attribute(HELD)) == scores(model.attribute(HELD))


def test_scoring_a_saved_lexical_model_imports_no_scikit_learn(tmp_path):
    save_model(train(REST, Settings("lexical", closed=True)), tmp_path / "model")
    code = """if True:
        import sys
        from aatui.engine.attribution.known import Analyser, Document, Job, read
        from aatui.engine.storage.file import read_model
        texts = read([Document("a", "The end.")], Analyser(), Job())
        print(read_model(sys.argv[1]).method.score(texts, Job()).scores.shape)
        print("sklearn" in sys.modules)"""
    output = subprocess.check_output([sys.executable, "-c", code, tmp_path / "model"], text=True)
    assert output.splitlines() == ["(1, 4)", "False"]


def test_each_family_left_on_is_a_stage():
    reports = []
    settings = Settings("lexical", closed=True, without=("prefixes", "pos-trigrams"))
    model = train(REST, settings, job=Job(reports.append))
    counted = [r.stage for r in reports if r.features and r.done == r.total]
    assert counted == ["suffixes", "stop-words", "vowel-combinations", "vowel-permutations"]
    assert list(model.attribute(HELD)[0].ranking.top()[0].cosines) == counted


def test_graph_words_limits_the_features():
    reports = []
    train(KNOWN, Settings("graph", closed=True, graph_words=3), job=Job(reports.append))
    assert 3 < max(report.features or 0 for report in reports) <= 12


def test_limits_and_texts_with_nothing_to_mine(monkeypatch):
    tiny = [Document("1", "The end of it.", "a"), Document("2", "And that was that.", "b")]
    with pytest.raises(AatuiError, match="too short for the graph method"):
        train(tiny, Settings("graph", closed=True))
    with pytest.raises(AatuiError, match="from 1 to 1,000 words"):
        train(KNOWN, Settings("graph", closed=True, graph_words=0))
    assert "1 of the 5" in train([*KNOWN, tiny[0]], Settings("graph", closed=True)).notes[0]
    monkeypatch.setattr(training_set, "MAX_TEXTS", 10)
    with pytest.raises(AatuiError, match="up to 10 known texts, and there are 16"):
        train(KNOWN, Settings("lexical", closed=True))


def test_a_text_without_any_feature_gets_no_name_in_an_open_set():
    model = train(REST, Settings("graph"), impostors=HELD)
    (result,) = model.attribute([Document("odd", "Xyzzy plugh.")])
    assert (result.verdict, result.author) == ("undecided", None)


def test_cancelling_does_not_wait_for_a_library_call():
    job, release = Job(), threading.Event()
    with pytest.raises(Cancelled):
        wait_for(lambda: (job.cancel(), release.wait(30)), job)
    release.set()


def test_occurrences_are_the_authors_own_words(mined):
    found = substructures(mined)
    texts = {d.name: (d.author, " ".join(d.text.split())) for d in KNOWN}
    assert list(found) == ["clerk", "diarist", "engineer", "preacher"]
    for one in (one for own in found.values() for one in own):
        assert one.compression > 0
        assert 2 <= len(one.occurrences) <= one.instances
        assert nx.is_weakly_connected(one.graph)
        words = [w for _, w in one.graph.nodes(data="label") if w != "¶" and w[0] != "S"]
        for place in one.occurrences:
            author, text = texts[place.document]
            assert author == one.author
            assert (place.before + place.match + place.after).strip() in text
            # Porter's rules rewrite at most the last two letters of what they leave.
            assert all(word[:-2] in place.match.lower() and word in one.drawing for word in words)


def test_graphml_reads_back(mined):
    own = [replace(one, author="<a&b>\x1b") for one in substructures(mined)["clerk"]]
    graph = nx.read_graphml(BytesIO(graphml(own)))
    assert nx.number_weakly_connected_components(graph) == len(own)
    assert {author for _, author in graph.nodes(data="author")} == {"<a&b>\ufffd"}
    assert graph.nodes["s1v0"]["instances"] == own[0].instances
    tags = [tag for one in own for *_, tag in one.graph.edges(data="label")]
    assert sorted(tag for *_, tag in graph.edges(data="label")) == sorted(tags)


def test_other_methods_have_no_substructures():
    with pytest.raises(AatuiError, match="graph method"):
        substructures(train(KNOWN, Settings("lexical", closed=True)))
