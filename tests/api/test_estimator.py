from copy import deepcopy
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score

import aatui
from aatui import AuthorClassifier

SAMPLE = aatui.load_corpus(Path(__file__).parents[2] / "sample_data")
TEXTS, LABELS = [d.text for d in SAMPLE.known], [d.author for d in SAMPLE.known]
QUESTIONED = {Path(d.name).stem: d.text for d in SAMPLE.questioned}
ASKED = [QUESTIONED["letter"], QUESTIONED["notebook"]]


@pytest.fixture(scope="module")
def fitted():
    return AuthorClassifier().fit(TEXTS, LABELS)


def test_it_gives_the_engines_answers_in_class_order(fitted):
    assert fitted.predict(ASKED).tolist() == ["engineer", "clerk"]
    chances = fitted.predict_proba([*ASKED, ""])
    assert chances.sum(axis=1) == pytest.approx(1) and chances[2] == pytest.approx(0.25)
    for table in (chances[:2], fitted.decision_function(ASKED)):
        assert fitted.classes_[table.argmax(axis=1)].tolist() == ["engineer", "clerk"]
    model = aatui.train(SAMPLE, aatui.Settings(closed=True))
    assert chances[0].max() == pytest.approx(
        model.attribute(SAMPLE.questioned)[1].probability, 1e-5
    )


def test_it_works_with_scikit_learns_tools(fitted):
    assert is_classifier(fitted)
    assert deepcopy(fitted).predict(ASKED).tolist() == ["engineer", "clerk"]
    with pytest.raises(NotFittedError):
        clone(fitted).predict(ASKED)
    assert cross_val_score(AuthorClassifier(), TEXTS, LABELS, cv=2).min() > 0.8
    search = GridSearchCV(AuthorClassifier(), {"method": ["delta", "profile"]}, cv=2)
    assert search.fit(TEXTS, LABELS).best_score_ > 0.8


def test_every_setting_is_a_parameter():
    assert {f.name for f in fields(aatui.Settings)} <= set(AuthorClassifier().get_params())


def test_labels_keep_their_type():
    numbers = [{"clerk": 10, "diarist": 9, "engineer": 200, "preacher": 0}[a] for a in LABELS]
    fitted = AuthorClassifier("delta").fit(np.array(TEXTS), numbers)
    assert fitted.predict([*ASKED, ""]).tolist() == [200, 10, -1]
    assert not hasattr(fitted, "predict_proba")


def test_with_two_classes_the_decision_is_the_seconds_lead():
    fitted = AuthorClassifier("delta").fit(TEXTS[:4] + TEXTS[8:12], LABELS[:4] + LABELS[8:12])
    assert np.sign(fitted.decision_function(ASKED)).tolist() == [1, -1]


def test_an_open_set_can_answer_nobody():
    fitted = AuthorClassifier("profile", closed=False, nobody="no one at all").fit(TEXTS, LABELS)
    assert fitted.predict([QUESTIONED["column"], ASKED[0]]).tolist() == [
        "no one at all",
        "engineer",
    ]


@pytest.mark.parametrize(
    ("texts", "labels"),
    [("ab", "xy"), (["a", None], "xy"), (["a", "b"], "x"), (["a", "b"], "xx")],
)
def test_bad_input_is_a_value_error(texts, labels):
    with pytest.raises(ValueError):
        AuthorClassifier().fit(texts, list(labels))
