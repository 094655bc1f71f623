from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import f1_score

import aatui
from aatui import AatuiError, Attribution, Document, Settings, evaluate, score_answers
from aatui.engine.attribution import held_out
from aatui.engine.attribution.result import Ranking
from aatui.engine.evaluation.result import Rate
from aatui.reports.write import encode

KNOWN = aatui.load_corpus(Path(__file__).parents[2] / "sample_data").known
AUTHORS = ("b", "a", "c")


def result(name, verdict, nearest, probability=None, words=100):
    document = Document(f"folder/{name}.txt", "text")
    if verdict == "skipped":
        return Attribution(document, verdict, reason="empty")
    scores = np.array([float(author == nearest) for author in AUTHORS])
    cosines = np.array([scores, [0, 1, 0]])
    ranking = Ranking(
        AUTHORS, ("wise", "always a"), np.argsort(-scores), scores, cosines, None, None
    )
    author = nearest if verdict == "attributed" else None
    return Attribution(document, verdict, author, probability, words, ranking)


@pytest.fixture(scope="module")
def scored():
    cases = [
        ("a", result(1, "attributed", "a", 0.95, 40)),
        ("a", result(2, "attributed", "b", 0.95, 49)),
        ("a", result(3, "undecided", "a", 0.25, 50)),
        ("b", result(4, "attributed", "b", 1.0, 20_000)),
        ("b", result(5, "skipped", None)),
        (None, result(6, "none", "a", 0.75)),
        ("z", result(7, "attributed", "c", 0.75)),
    ]
    key = {f"{number}.txt": truth for number, (truth, _) in enumerate(cases, 1)}
    return score_answers([answer for _, answer in cases], key)


def test_the_headline_rates(scored):
    assert (scored.accuracy, scored.nearest) == (Rate(3, 7), Rate(3, 5))
    assert (scored.wrong_names, scored.strangers_named) == (Rate(2, 4), Rate(1, 2))
    assert scored.modalities == {"wise": Rate(3, 4), "always a": Rate(3, 4)}
    assert scored.verdicts == {"attributed": 4, "none": 1, "undecided": 1, "skipped": 1}
    assert "count as strangers: z" in scored.design


def test_each_author(scored):
    a, b, c = scored.authors
    assert (a.recall, a.precision, a.mistaken_for) == (Rate(1, 3), Rate(1, 1), "b")
    assert (b.recall, b.precision, b.mistaken_for) == (Rate(1, 2), Rate(1, 2), None)
    assert (c.recall.value, c.precision, c.f1) == (None, Rate(0, 1), None)
    expected = f1_score(list("aaabb--"), list("ab-b--c"), labels=["a", "b"], average="macro")
    assert scored.macro_f1 == pytest.approx(expected)


def test_the_confusion_matrix_opens_onto_its_texts(scored):
    confusion = scored.confusion
    assert confusion.rows == ("a", "b", "c", "(stranger)")
    assert confusion.columns == ("a", "b", "c", "(none)", "(undecided)", "(skipped)")
    expected = [[1, 1, 0, 0, 1, 0], [0, 1, 0, 0, 0, 1], [0] * 6, [0, 0, 1, 1, 0, 0]]
    assert confusion.counts.tolist() == expected
    assert [r.document.name for r in confusion.texts(0, 1)] == ["folder/2.txt"]
    assert confusion.texts(2, 2) == ()


def test_calibration_and_lengths(scored):
    bins = [(b.low, b.observed) for b in scored.calibration]
    assert bins == [(0.2, Rate(0, 1)), (0.7, Rate(1, 2)), (0.9, Rate(2, 3))]
    assert scored.calibration_error == pytest.approx((0.25 + 0.5 + 0.9) / 6)
    assert {band.label: band.accuracy for band in scored.lengths} == {
        "0-49": Rate(1, 3),
        "50-99": Rate(0, 1),
        "100-249": Rate(1, 2),
        "10,000+": Rate(1, 1),
    }


@pytest.mark.parametrize(("count", "total"), [(0, 1), (16, 16), (3, 7), (1900, 2500)])
def test_the_interval_is_wilsons(count, total):
    expected = binomtest(count, total).proportion_ci(method="wilson")
    assert Rate(count, total).interval == pytest.approx(tuple(expected), abs=1e-6)


def test_a_key_is_matched_by_name_and_says_what_it_missed():
    results = [result(name, "attributed", "a") for name in ("cafe\u0301", "stem", "unlisted")]
    scored = score_answers(results, {"café.txt": "a", "stem": "b", "other.txt": "a"})
    assert scored.accuracy == Rate(1, 2)
    assert "no answer for 1 text" in scored.design and "also answers 1 text" in scored.design
    with pytest.raises(AatuiError, match="names none"):
        score_answers(results, {"other.txt": "a"})
    with pytest.raises(AatuiError, match="could be meant"):
        score_answers([result(f"{n}/same", "none", "a") for n in "xy"], {"same.txt": "a"})


@pytest.mark.parametrize("method", ["ensemble", "delta"])
def test_a_mislabelled_text_is_pointed_out(method):
    settings = Settings(method, closed=True)
    assert evaluate(KNOWN, settings).suspects == ()
    moved = replace(KNOWN[0], author="preacher")
    (suspect,) = evaluate([moved, *KNOWN[1:]], settings).suspects
    assert (suspect.result.document, suspect.resembles) == (moved, "clerk")


def test_labels_that_mean_nothing_score_as_chance():
    shuffled = [replace(d, author=str((n + n // 4) % 4)) for n, d in enumerate(KNOWN)]
    evaluation = evaluate(shuffled, Settings(closed=True))
    assert evaluation.accuracy.value < 0.4 and evaluation.suspects == ()


def test_an_open_set_is_tried_on_held_out_authors():
    evaluation = evaluate(KNOWN)
    assert evaluation.accuracy.total == 16 and evaluation.strangers_named.total > 0
    assert evaluation.calibration_strangers == Rate(8, 24)
    assert sum(own.observed.total for own in evaluation.calibration) == 24
    assert sum(band.accuracy.total for band in evaluation.lengths) >= 16


def figures(evaluation):
    return b"".join(encode(aatui.EvaluationReport([evaluation]), "json"))


@pytest.mark.parametrize(
    ("known", "settings", "impostors", "trainings"),
    [
        (KNOWN[::-1], Settings(), (), 0),
        (KNOWN[1:], Settings(), (), 1),
        (KNOWN, Settings(closed=True), (), 1),
        (KNOWN, Settings(without=("word",)), (), 1),
        (KNOWN, Settings(), (Document("other", KNOWN[0].text[::-1]),), 1),
    ],
)
def test_a_model_saves_training_only_if_it_is_the_same(
    known, settings, impostors, trainings, monkeypatch
):
    model, calls = aatui.train(KNOWN), []
    plain = evaluate(known, settings, impostors=impostors)
    monkeypatch.setattr(held_out, "train", lambda *a, **k: calls.append(a) or aatui.train(*a, **k))
    assert figures(evaluate(known, settings, impostors=impostors, model=model)) == figures(plain)
    assert len(calls) == trainings


def test_a_loaded_model_is_evaluated_like_the_one_that_was_saved(tmp_path):
    model, seen = aatui.train(KNOWN), []
    aatui.save_model(model, tmp_path / "model")
    loaded = evaluate(KNOWN, model=aatui.load_model(tmp_path / "model"))
    assert figures(loaded) == figures(evaluate(KNOWN, model=model, job=aatui.Job(seen.append)))
    assert seen[-1].done == seen[-1].total
