import random
import textwrap
import threading
from dataclasses import replace

import pytest

import aatui
from aatui import AatuiError, Job, Settings
from aatui.engine import job as jobs
from aatui.engine.attribution.held_out import held_out
from aatui.engine.attribution.known import in_content_order
from aatui.engine.errors import Cancelled
from aatui.engine.text import analyser

CONFIGURATIONS = [
    Settings("ensemble"),
    Settings("ensemble", closed=True),
    Settings("profile"),
    Settings("profile", closed=True),
    Settings("delta", closed=True),
]
every_method = pytest.mark.parametrize("settings", CONFIGURATIONS, ids=str)


def figures(result, rename=str):
    """Everything that a result says, to the last digit."""
    ranked = [(rename(c.author), c.score, c.votes, c.cosines) for c in result.ranking.top()]
    return result.verdict, result.probability, ranked


@every_method
def test_the_sample_is_attributed(settings, known, questioned, answers):
    results = aatui.train(known, settings).attribute([questioned[name] for name in answers])
    assert [result.author for result in results] == list(answers.values())


@every_method
def test_a_result_does_not_depend_on_other_questioned_texts(settings, known, questioned):
    model, texts = aatui.train(known, settings), list(questioned.values())
    together = model.attribute([*known, *texts])[len(known) :]
    assert [figures(model.attribute([t])[0]) for t in texts] == list(map(figures, together))


@every_method
def test_nothing_is_learned_from_questioned_texts_given_early(settings, known, questioned):
    texts = list(questioned.values())
    foreign = aatui.make_document("foreign", "Le chat dort; il ne rêve pas. " * 5000)
    plain = aatui.train(known, settings).attribute(texts)
    early = aatui.train(known, settings, questioned=[foreign, *texts]).attribute(texts)
    assert list(map(figures, early)) == list(map(figures, plain))


@every_method
def test_names_order_and_wrapping_change_nothing(settings, known, questioned):
    def disguised(document):
        author = document.author and document.author[::-1]
        return aatui.make_document(document.name[::-1], textwrap.fill(document.text, 61), author)

    shuffled = random.Random(0).sample(list(map(disguised, known)), len(known))
    text = questioned["letter"]
    first = aatui.train(known, settings).attribute([text])[0]
    second = aatui.train(shuffled, settings).attribute([disguised(text)])[0]
    assert figures(second, lambda name: name[::-1]) == figures(first)


@every_method
@pytest.mark.parametrize("texts", [("a", "b"), ("one two", "one two"), ("Да.", "x " * 3000)])
def test_the_smallest_corpora_give_finite_figures(settings, texts):
    corpus = [aatui.make_document(str(n), text, str(n)) for n, text in enumerate(texts)]
    result = aatui.train(corpus, settings).attribute([aatui.make_document("q", "one a")])[0]
    assert all(-1.001 <= candidate.score <= 1.001 for candidate in result.ranking.top())
    assert result.probability is None or 0 <= result.probability <= 0.5
    assert result.author or not settings.closed


def test_a_text_without_words_is_skipped_in_its_place(model, questioned):
    results = model.attribute([aatui.make_document("n", "12 34"), questioned["letter"]])
    assert [result.verdict for result in results] == ["skipped", "attributed"]
    assert "no words" in results[0].reading


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (Settings("delta"), "--closed"),
        (Settings("magic"), "no method called magic"),
        (Settings(without=("smell",)), "no modality called smell"),
        (Settings("delta", closed=True, without=("word",)), "at least one"),
        (Settings("profile", threshold=-1), "threshold"),
    ],
)
def test_wrong_settings_are_named(known, settings, message):
    with pytest.raises(AatuiError, match=message):
        aatui.train(known, settings)


def test_one_author_is_not_enough(known):
    with pytest.raises(AatuiError, match="two authors; found only clerk"):
        aatui.train([replace(document, author="clerk") for document in known])


@every_method
def test_each_modality_reports_its_progress_and_features(settings, known):
    seen = []
    model = aatui.train(known, settings, job=Job(seen.append))
    last = {progress.stage: progress for progress in seen}
    assert all(last[m].done == last[m].total and last[m].features for m in model.modalities)


@every_method
def test_training_stops_when_cancelled(settings, known):
    job = Job(lambda progress: progress.stage == "word" and job.cancel())
    with pytest.raises(Cancelled):
        aatui.train(known, settings, job=job)


def test_a_paused_job_waits_until_it_is_resumed_or_a_moment_has_passed(monkeypatch):
    monkeypatch.setattr(jobs, "_LONGEST_PAUSE", 60)
    job, done = Job(), []
    job.pause()
    worker = threading.Thread(target=lambda: list(job.quiet().map(done.append, range(4))))
    worker.start()
    worker.join(0.1)
    assert done == []
    job.resume()
    worker.join()
    assert sorted(done) == [0, 1, 2, 3]
    monkeypatch.setattr(jobs, "_LONGEST_PAUSE", 0.01)
    job.pause()
    assert list(job.map(abs, [-1, -2, -3])) == [1, 2, 3]


def test_retraining_reuses_the_analysis(known, questioned, monkeypatch):
    first, fewer = aatui.train(known), [d for d in known if d.author != "clerk"]
    texts = list(questioned.values())
    expected = aatui.train(fewer).attribute(texts)
    first.attribute(texts)
    monkeypatch.delattr(analyser, "analyse")
    found = aatui.train(fewer, analyser=first.analyser).attribute(texts)
    assert list(map(figures, found)) == list(map(figures, expected))


@every_method
def test_held_out_texts_are_really_held_out(settings, known):
    """With labels that mean nothing, only a leak could get many right."""
    by_subject = [replace(d, author=str((n + n // 4) % 4)) for n, d in enumerate(known)]
    results = held_out(by_subject, settings).results
    assert len(results) == len(known)
    assert sum(r.ranking.best == r.document.author for r in results) <= len(known) / 2
    assert all(r.ranking.best == r.document.author for r in held_out(known, settings).results)


def test_a_held_out_author_is_not_a_candidate(known):
    strangers = held_out(known, Settings()).strangers
    assert len(strangers) == len(known)
    assert all(r.document.author not in r.ranking.authors for r in strangers)


def test_texts_that_open_alike_keep_their_order_when_wrapped():
    def order(gap):
        texts = ["To the people, " * 9 + f"now{gap}zebras", "To the people, " * 9 + "now apples"]
        documents = [aatui.make_document(str(n), text) for n, text in enumerate(texts)]
        return [document.name for document in in_content_order(documents)]

    assert order("\n") == order(" ") == ["1", "0"]
