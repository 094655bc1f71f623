import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge as PlainRidge

import aatui
from aatui import AatuiError, Settings
from aatui.engine.arrays import unit_rows
from aatui.engine.attribution.ensemble import design
from aatui.engine.attribution.ensemble.calibration import Caution
from aatui.engine.attribution.ensemble.circumstances import Circumstances
from aatui.engine.attribution.ensemble.priors import Priors
from aatui.engine.attribution.ensemble.record import Record
from aatui.engine.attribution.ensemble.ridge import Ridge
from aatui.engine.job import Job
from aatui.engine.modalities.streams import Family
from aatui.engine.modalities.table import MODALITIES
from aatui.engine.modalities.words import tokens
from aatui.engine.text.analysis import analyse

FRENCH = (
    "Le phare est resté allumé toute la nuit, et personne dans la ville ne savait que le gardien "
    "allait partir. On le voyait chaque matin sur le quai, avec son panier et son vieux chien, qui "
    "parlait aux pêcheurs de la pluie ou du prix des huîtres. Quand le bateau est arrivé, il a "
    "fermé la porte, a donné la clé au maire, puis il est monté sans se retourner vers nous."
)


def judge(model, text):
    return model.attribute([aatui.make_document("text", text)])[0]


@pytest.mark.parametrize("batch", [3, 512])
def test_each_subsets_profiles_match_a_plain_ridge_regression(batch, monkeypatch):
    monkeypatch.setattr("aatui.engine.attribution.ensemble.ridge._BATCH", batch)
    rng = np.random.default_rng(0)
    pools, labels = unit_rows(rng.random((30, 50))).astype(np.float32), np.arange(30) // 10
    ridge = Ridge(labels, np.ones(30))
    ridge.add(pools, 1, pools @ pools.T)
    subsets = [labels >= 0, labels > 0, np.arange(30) % 5 > 0]
    for kept, profiles in zip(subsets, ridge.fit(subsets, Job()), strict=True):
        targets = labels[kept, None] == np.unique(labels[kept])
        plain = PlainRidge(alpha=0.1 * pools.var(axis=0).sum()).fit(pools[kept], targets)
        assert profiles.directions[0] == pytest.approx(unit_rows(plain.coef_), abs=1e-4)


def test_pools_stay_within_one_author_and_fold(monkeypatch):
    monkeypatch.setattr(design, "_POOLS", 12)
    labels = np.repeat([0, 1, 2], [9, 2, 1])
    cut = design.Design.of(analyse(["word " * 900] * 12), labels)
    assert cut.text_folds.tolist() == [0, 0, 0, 1, 1, 2, 2, 3, 3, 0, 1, design.NEVER_HELD_OUT]
    assert np.bincount(labels[cut.pool_texts]).max() <= 4
    for facts in (labels, cut.text_folds):
        assert np.array_equal(facts[cut.pool_texts][cut.pools], facts[cut.owners])


def test_the_score_is_the_weighted_mean_of_the_displayed_cosines(model, questioned):
    ranking, shares = (
        model.attribute([questioned["letter"]])[0].ranking,
        model.method.profiles.shares,
    )
    assert shares.sum() == pytest.approx(1)
    for candidate in ranking.top():
        assert candidate.score == pytest.approx(shares @ list(candidate.cosines.values()), abs=1e-6)
    for modality, author in ranking.votes.items():
        assert author == max(ranking.top(), key=lambda c: c.cosines[modality]).author


def test_a_stranger_is_not_named(model, known, questioned, answers):
    assert model.attribute([questioned["column"]])[0].author is None
    for name, author in answers.items():
        without = aatui.train([document for document in known if document.author != author])
        result = without.attribute([questioned[name]])[0]
        assert result.author is None or result.probability < 0.8
        assert result.author or (result.verdict == "none") == (result.probability > 0.5)


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Oh, I do wish I could go!", "too few words"),
        ("And the Lord said unto them. " * 200, "too few words"),
        (FRENCH, "language"),
        (" ".join(f"{n * 37 % 1000}.{n} {chr(97 + n % 26)}{n}" for n in range(400)), "prose"),
    ],
    ids=["short", "repeated", "French", "numbers"],
)
def test_what_cannot_be_judged_earns_no_confidence(known, closed, text, reason):
    result = judge(aatui.train(known, Settings(closed=closed)), text)
    assert result.verdict == ("attributed" if closed else "undecided")
    assert result.probability == pytest.approx(1 / 4 if closed else 1 / 3)
    assert reason in result.reading


def test_confidence_grows_with_length(model, questioned):
    words = questioned["letter"].text.split()
    chances = [judge(model, " ".join(words[:n])).ranking.top(1)[0].probability for n in (50, 600)]
    assert chances[0] < chances[1] < 1


def test_two_authors_with_one_text_each(known, questioned):
    pair = [d for d in known if d.author in ("clerk", "diarist") and "flood" in d.name]
    model = aatui.train(pair)
    assert model.attribute([questioned["notebook"]])[0].ranking.best == "clerk"
    assert "other corpora" in model.notes[0]


def test_an_author_with_little_text_is_not_passed_over():
    rng, vocabulary = random.Random(0), [f"w{n}x" for n in range(400)]
    habits = {a: [rng.uniform(0.6, 1.4) / (n + 1) for n in range(400)] for a in "abc"}

    def text(author):
        return aatui.make_document(
            "", " ".join(rng.choices(vocabulary, habits[author], k=900)), author
        )

    model = aatui.train(
        [text(author) for author in "a" * 30 + "b" * 30 + "c"], Settings(closed=True)
    )
    named = Counter(result.author for result in model.attribute([text("c") for _ in range(20)]))
    assert named["c"] >= 15


def test_impostors_take_a_strangers_text_from_the_nearest_candidate(known, questioned):
    candidates = [d for d in known if d.author != "preacher"]
    impostors = [replace(d, author=None) for d in known if d.author == "preacher"]
    texts = [questioned["statement"], questioned["notebook"]]
    plain = aatui.train(candidates).attribute(texts)
    sharp = aatui.train(candidates, impostors=impostors).attribute(texts)
    assert [result.verdict for result in sharp] == ["none", "attributed"]
    assert sharp[0].ranking.chances.sum() < plain[0].ranking.chances.sum()
    assert sorted(sharp[0].ranking.authors) == ["clerk", "diarist", "engineer"]


@pytest.mark.parametrize(("wrong", "softened"), [(0, False), (30, True)])
def test_held_out_mistakes_only_ever_lower_confidence(wrong, softened):
    priors = Priors({}, {}, {"sharpness": {"constant": 3.5}})
    case = Circumstances(np.tile([0.1, -0.1], (100, 1)), {"length": np.zeros(100)}, {})
    truth = (np.arange(100) < wrong).astype(int)
    softening = Caution.fit(priors, [(case, truth)], [], Record(100, np.zeros(2), None)).softening
    assert softening > 0 if softened else softening == 0


def test_a_modality_can_be_switched_off(known, questioned):
    model = aatui.train(known, Settings(without=("word", "rhythm")))
    assert set(model.attribute([questioned["letter"]])[0].ranking.votes) == set(model.modalities)
    assert "word" not in model.modalities


@pytest.mark.parametrize("copies", [1, 6])
@pytest.mark.parametrize("rival", [None, "diarist"])
def test_contributions_add_up_to_the_score_difference(model, known, questioned, copies, rival):
    texts = [questioned["letter"].text, *(document.text for document in known)]
    document = aatui.make_document("long", "\n\n".join(texts[:copies]))
    scores = {c.author: c.score for c in model.attribute([document])[0].ranking.top()}
    evidence = model.explain(document, "engineer", rival)
    gap = pytest.approx(scores["engineer"] - scores[evidence.rival], abs=1e-6)
    assert evidence.difference == gap
    assert evidence.token_weights.sum() == gap
    assert sum(evidence.modalities.values()) == gap
    assert len(evidence.token_weights) == len(evidence.token_starts)


def test_features_have_true_rates_and_occurrences(model, known, questioned):
    document = questioned["notebook"]
    evidence = model.explain(document)
    assert {feature.modality for feature in evidence.features} == set(model.modalities)
    feature = next(f for f in evidence.features if f.modality == "word" and f.weight > 0 and f.rate)
    clerk = [d for d in known if d.author == evidence.author]
    for documents, rate in (([document], feature.rate), (clerk, feature.author_rate)):
        found = model.occurrences(feature, documents, limit=10_000)
        words = analyse([d.text for d in documents]).word_counts().sum()
        assert rate == pytest.approx(1000 * len(found) / words)
        text = " ".join(" ".join(d.text for d in documents).split())
        assert all(o.match == feature.name and o.before + o.match + o.after in text for o in found)


def test_windows_follow_a_change_of_author(model, known):
    halves = [[d.text for d in known if d.author == name][:3] for name in ("clerk", "diarist")]
    document = aatui.make_document("mixed", "\n\n".join(halves[0] + halves[1]))
    windows = model.explain(document, "clerk", "diarist").windows
    assert (windows[0].author, windows[-1].author) == ("clerk", "diarist")
    assert windows[0].difference > 0 > windows[-1].difference
    assert (windows[0].start, windows[-1].stop) == (0, len(document.text.rstrip()))


@pytest.mark.parametrize(("sides", "message"), [(["zed"], "zed"), (["clerk"] * 2, "another")])
def test_evidence_needs_two_candidates(model, questioned, sides, message):
    with pytest.raises(AatuiError, match=message):
        model.explain(questioned["letter"], *sides)


def test_too_many_authors_are_refused():
    with pytest.raises(AatuiError, match="up to 1,500 authors"):
        aatui.train([aatui.make_document("", "Some words.", str(n)) for n in range(1501)])


def test_impostors_of_another_kind_are_left_out(model, known, questioned):
    other = aatui.train(known, impostors=[aatui.make_document("", FRENCH * 30)])
    assert "left out" in other.notes[0]
    texts = list(questioned.values())
    assert [r.probability for r in other.attribute(texts)] == [
        r.probability for r in model.attribute(texts)
    ]


def test_a_new_modality_needs_only_a_line_in_the_table(known, questioned, monkeypatch):
    def openers(analysis, language):
        return tokens(analysis, language).where(analysis.sentence_starts)

    monkeypatch.setitem(MODALITIES, "openers", Family("openers", openers, (1,), 300))
    model = aatui.train(known)
    assert "openers" in model.attribute([questioned["letter"]])[0].ranking.votes
    assert "openers" in {f.modality for f in model.explain(questioned["letter"]).features}
