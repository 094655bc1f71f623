from collections import Counter
from math import log

import numpy as np
import pytest

import aatui
from aatui import Job, Settings
from aatui.engine.attribution.method import NOBODY
from aatui.engine.attribution.profile.perplexity import Perplexities
from aatui.engine.attribution.profile.subprofiles import information_gain
from aatui.engine.attribution.profile.voting import vote
from aatui.engine.text.analysis import analyse
from aatui.engine.text.language import Language


def test_information_gain_by_hand():
    values = np.array([[1, 1, 1], [1, 0, 0], [0, 1, 0], [0, 0, 0]], np.float32)
    one_in_three = -(log(1 / 3, 2) / 3 + 2 * log(2 / 3, 2) / 3)
    gains = information_gain(values, np.array([0, 0, 1, 1]))
    assert gains == pytest.approx([1, 0, 1 - 0.75 * one_in_three])


@pytest.mark.parametrize(
    ("cosines", "threshold", "votes", "choice"),
    [
        ([[0.5, 0.4], [0.5, 0.4], [0.0, 0.9]], 0, [0, 0, 1], 0),  # votes beat the mean cosine
        ([[0.5, 0.4], [0.0, 0.9]], 0, [0, 1], 1),  # which only parts a tie
        ([[0.5, 0.45], [0.0, 0.9]], 0.08, [NOBODY, 1], NOBODY),  # "unknown" wins a tie
        ([[0.5, 0.45], [0.0, 0.9], [0.1, 0.2]], 0.08, [NOBODY, 1, 1], 1),
    ],
)
def test_the_vote(cosines, threshold, votes, choice):
    found = vote(np.array([cosines]), threshold)
    assert (found.votes[0].tolist(), found.choices[0]) == (votes, choice)


def test_perplexities_match_a_plain_language_model():
    texts, asked = ["the cat sat on the mat", "a dog ran to the log"], "the cat ran"

    def grams(text, size):
        return Counter(f" {text}"[i : i + size] for i in range(len(text) + 2 - size))

    def mean_log(text, size, added):
        mine, theirs = grams(asked, size), grams(text, size)
        return sum(n * log(theirs[gram] + added) for gram, n in mine.items()) / mine.total()

    expected = np.array([mean_log(text, 3, 5) - mean_log(text, 4, 0.1) for text in texts])
    language, job = Language(True, ()), Job()
    with job.stage("perplexity") as stage:
        models, _ = Perplexities.fit(analyse(texts), np.arange(2), language, job, stage)
    found = models(analyse([asked]), language)[0]
    assert found == pytest.approx(expected - expected.mean(), abs=1e-5)
    assert found[0] < found[1]


def test_shares_of_features_are_kept_only_for_a_closed_set(known):
    def features(closed):
        seen = []
        aatui.train(known, Settings("profile", closed=closed), job=Job(seen.append))
        return {progress.stage: progress.features for progress in seen if progress.features}

    everything, kept = features(False), features(True)
    assert everything["perplexity"] == 4
    assert (everything["word"], everything["character"]) == (4500, 3000)
    shares = {"stylistic": 0.8, "syntactic": 0.6, "semantic": 0.2, "character": 0.2, "word": 0.4}
    assert kept == {name: round(share * everything[name]) for name, share in shares.items()}


def test_the_threshold_decides_between_a_name_and_none(known, questioned):
    def verdict(threshold):
        model = aatui.train(known, Settings("profile", threshold=threshold))
        return model.attribute([questioned["letter"]])[0].verdict

    assert (verdict(0), verdict(2)) == ("attributed", "none")


def test_tuning_picks_from_the_papers_values(known):
    tuned = aatui.train(known, Settings("profile", tune=True, threshold=1.5))
    assert tuned.method.threshold in (0.02, 0.04, 0.06, 0.08)
    assert tuned.notes == (f"Tuned threshold: {tuned.method.threshold}.",)
    closed = aatui.train(known, Settings("profile", closed=True, tune=True))
    assert closed.notes[0].startswith("Tuned shares of features: stylistic ")


@pytest.mark.parametrize("method", ["profile", "ensemble"])
def test_the_stand_in_for_tags_is_announced(method):
    texts = ["Le chat dort sur le lit.", "Un chien court dans la rue."]
    corpus = [aatui.make_document(text, text, text) for text in texts]
    assert "not English" in aatui.train(corpus, Settings(method)).notes[0]


def test_cosine_delta_by_hand():
    # Each word's z-score is +1 for one author and -1 for the other. The text's are 1, -1 and 1.
    corpus = [
        aatui.make_document("x", "a a b c", "x"),
        aatui.make_document("y", "a b b b b b", "y"),
    ]
    model = aatui.train(corpus, Settings("delta", closed=True))
    ranked = model.attribute([aatui.make_document("q", "c A b a, unseen")])[0].ranking.top()
    assert [(c.author, round(c.score, 5)) for c in ranked] == [("x", 1), ("y", -1)]
