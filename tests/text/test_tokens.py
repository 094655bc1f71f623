import textwrap

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aatui import sample
from aatui.engine.arrays import hash_strings
from aatui.engine.text import tagger, tokens
from aatui.engine.text.analysis import analyse, join
from aatui.engine.text.chunks import chunks
from aatui.engine.text.language import Language
from aatui.engine.text.lexicon import Lexicon
from aatui.engine.text.shortlists import Shortlists
from aatui.engine.text.word_features import NEIGHBOUR_FEATURES, word_features

quick = settings(max_examples=150, deadline=None, derandomize=True)


def forms(analysis):
    return [analysis.lexicon.forms[form] for form in analysis.types]


def sentences(text):
    analysis = analyse([text])
    starts = analysis.spans(0, text)[0][analysis.sentence_starts].tolist()
    return [text[a:b].strip() for a, b in zip(starts, [*starts[1:], None], strict=True)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don't, can't, won't.", "I do n't , ca n't , wo n't ."),
        ("She’ll say it’s Ann's; we cannot.", "She ’ll say it ’s Ann 's ; we can not ."),
        ("Mr. O'Brien paid $3,000.50 at 10:30", "Mr. O'Brien paid $ 3,000.50 at 10:30"),
        ("well-known--so?! Yes...", "well - known -- so ?! Yes ..."),
        ("the U.S. site http://a.b/c, or a@b.com", "the U.S. site http://a.b/c , or a@b.com"),
        ("'Tis the dogs' day", "' Tis the dogs ' day"),
        ("L'eau qu’il boit", "L' eau qu’ il boit"),
        ("Καλημέρα, мир! हिन्दी भाषा।", "Καλημέρα , мир ! हिन्दी भाषा ।"),
        ("我们是人。OK", "我 们 是 人 。 OK"),
        ("no\u00a0break\u2003here", "no break here"),
    ],
)
def test_tokens_follow_the_treebank(text, expected):
    assert forms(analyse([text])) == expected.split()


def test_sentences():
    text = '"Why?" she asked. Mr. J. Smith left! he ran. "Go." Then 3.5 went (far.) Done'
    assert sentences(text) == [
        '"Why?" she asked.',
        "Mr. J. Smith left! he ran.",
        '"Go."',
        "Then 3.5 went (far.)",
        "Done",
    ]
    assert sentences("我来了。你好吗？好") == ["我来了。", "你好吗？", "好"]


@quick
@given(st.lists(st.text(st.sampled_from(" \n\t-.'’aAnts1é我。\u0301\u00a0\x1b😀")), max_size=4))
def test_spans_recover_every_token_and_nothing_is_lost(texts):
    analysis = analyse(texts)
    for row, text in enumerate(texts):
        cut = [text[a:b] for a, b in zip(*analysis.spans(row, text), strict=True)]
        assert cut == forms(analysis.rows(row, row + 1))
        assert "".join(cut) == "".join(text.replace("\x1b", "").split())


@quick
@given(st.lists(st.text(st.sampled_from(" .\"A-a!)n't"), max_size=30), min_size=2, max_size=4))
def test_a_row_does_not_depend_on_its_neighbours(texts):
    together = analyse(texts)
    for row, text in enumerate(texts):
        alone, part = analyse([text]), slice(*together.bounds[row : row + 2])
        assert forms(together)[part] == forms(alone)
        for array in ("spaced", "sentence_starts", "tags", "relations"):
            assert getattr(together, array)[part].tolist() == getattr(alone, array).tolist()


@pytest.mark.parametrize("width", [12, 17, 23, 40])
def test_wrapping_changes_nothing(width):
    text = "A well-known, much-loved man--or so - they say--didn't come. 我们是人。 The end."
    plain, wrapped = analyse([text]), analyse([textwrap.fill(text, width)])
    assert forms(wrapped) == forms(plain)
    assert wrapped.spaced.tolist() == plain.spaced.tolist()


def test_long_pieces_that_differ_only_inside_stay_distinct():
    words = ["a" * size + middle + "a" * size for size in (4, 8, 15, 19, 40) for middle in "bc"]
    assert forms(analyse([" ".join(words)])) == words


def test_batches_give_the_same_tokens(monkeypatch):
    texts = [f"Text {n} isn't text-{n % 3}." for n in range(40)]
    whole = analyse(texts)
    monkeypatch.setattr(tokens, "_BLOCK_BYTES", 50)
    assert forms(analyse(texts)) == forms(whole)
    assert analyse(texts).bounds.tolist() == whole.bounds.tolist()


def test_tags_and_relations():
    analysis, model = analyse(["The old dog didn't chase a cat."]), tagger.weights()
    assert np.take(model.tags.names, analysis.tags).tolist() == "DT JJ NN VBD RB VB DT NN .".split()
    relations = np.take(model.relations.names, analysis.relations).tolist()
    assert relations == "det amod nsubj aux advmod root det obj punct".split()
    assert tagger.WEIGHTS.stat().st_size < 5_000_000


def test_the_shortlists_give_the_tags_that_scoring_every_tag_gives():
    words = " ".join(path.read_text() for path in sorted(sample.KNOWN.glob("*/*"))).split()
    shuffled = np.random.default_rng(0).permutation(words)
    analysis = analyse([" ".join(words), " ".join(shuffled)])
    features = word_features(analysis.lexicon)
    rows = tagger.weights().features.find(features.ravel()).reshape(features.shape)
    near = tagger.windows(
        analysis.types, analysis.sentence_starts, tagger.TAG_WINDOW, len(analysis.lexicon)
    )
    scores = 0
    for shift, types, table in zip(
        tagger.TAG_WINDOW, near, np.load(tagger.WEIGHTS)["tag_words"], strict=True
    ):
        used = rows[:NEIGHBOUR_FEATURES] if shift else rows
        scores += table[used[:, types]].sum(axis=0, dtype=int)
    assert np.array_equal(analysis.tags, scores.argmax(axis=1))


@pytest.mark.parametrize("names", [["A", "B", "C"], [f"T{n}" for n in range(20)]])
def test_shortlists_serve_any_set_of_tags_and_break_ties_alike(names):
    rng = np.random.default_rng(0)
    tables = [rng.integers(-n, n, (50, len(names)), np.int16) for n in (9, 2, 2)]
    rows = rng.integers(0, 50, (3, 2000))
    best, doubtful = Shortlists.of(tables, names).best(rows[0], rows[1:])
    plain = sum(table[row] for table, row in zip(tables, rows, strict=True)).argmax(axis=1)
    assert len(doubtful) < len(best)
    assert np.array_equal(np.delete(best, doubtful), np.delete(plain, doubtful))


def test_shapes():
    words = ["McCoy-22", "éèÉÈ", "x", "dX", "1,000", "--", "我们", "٣٤"]
    shapes = ["XxXx-d", "xX", "x", "xX", "d,d", "--", "我们", "d", ""]
    expected = hash_strings(shapes) + hash_strings("1")
    assert np.array_equal(word_features(Lexicon(words))[1], expected)


@quick
@given(st.lists(st.text(st.sampled_from("abİé😀"), min_size=1, max_size=6)))
def test_affixes_are_those_of_each_word(words):
    lower = [*map(str.lower, words), ""]
    cuts = [slice(-2, None), slice(-3, None), slice(-1, None), slice(-4, None), slice(1), slice(3)]
    plain = [hash_strings(word[cut] for word in lower) for cut in cuts]
    salts = hash_strings("234567")[:, None]
    assert np.array_equal(word_features(Lexicon(words))[2:], plain + salts)


@quick
@given(st.lists(st.sampled_from([*".,;:!?)\"”'’@/1a", "Mr", "n't", "www.", "cannot", "s"])))
def test_reading_closing_marks_apart_changes_no_token(bits):
    piece = "".join(bits)
    assert forms(analyse([piece])) == tokens._TOKEN.findall(piece)


def test_paragraphs_and_chunks_are_ranges_of_tokens():
    text = "One two.\n\nThree, four five."
    analysis = analyse(["Before it", text])
    assert analysis.paragraph_bounds(1, text).tolist() == [2, 5, 10]
    rows, owners = chunks(analysis, np.array([1, 3]))
    assert (rows.bounds.tolist(), owners.tolist()) == ([0, 2, 4, 7, 10], [0, 1, 1, 1])


def test_joined_analyses_keep_their_rows():
    joined = join(analyse(["a b"]), analyse(["b c", "d"]))
    assert (forms(joined), joined.lengths.tolist()) == (list("abbcd"), [2, 2, 1])


def test_language():
    english = Language.of(analyse(["The cat and the dog. The end of it."]))
    assert english.english
    assert english.common_words[0] == "the"
    french = Language.of(analyse(["Le chat et le chien, le soir."]))
    assert not french.english
    assert "le" in french.stop_words
