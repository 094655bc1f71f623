from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aatui.engine.arrays import KeyIndex, factorize
from aatui.engine.job import Job
from aatui.engine.modalities import stylistic, words
from aatui.engine.modalities.counting import count, count_dense
from aatui.engine.modalities.occurrences import feature_names
from aatui.engine.modalities.streams import Family
from aatui.engine.modalities.table import MODALITIES
from aatui.engine.text.analysis import analyse
from aatui.engine.text.language import Language

quick = settings(max_examples=100, deadline=None, derandomize=True)
ENGLISH = Language(True, ())


def named_counts(family, texts, language=ENGLISH):
    analysis = analyse(texts)
    counts = count(family, analysis, language, Job())
    vocabulary = counts.vocabulary()
    names = feature_names(family, analysis, language, vocabulary.keys)
    dense = count_dense(family, analysis, language, vocabulary)
    assert np.array_equal(dense, counts.matrix(vocabulary).toarray())
    return [{name: n for name, n in zip(names, row, strict=True) if n} for row in dense]


@quick
@given(st.lists(st.lists(st.sampled_from("abc,"), max_size=12), min_size=1, max_size=5))
def test_ngrams_match_a_plain_count(rows):
    expected = [
        Counter(" ".join(row[i : i + n]) for n in (1, 3) for i in range(len(row) - n + 1))
        for row in rows
    ]
    assert named_counts(Family("", words.tokens, (1, 3)), list(map(" ".join, rows))) == expected


@pytest.mark.parametrize(
    ("modality", "text", "expected"),
    [
        ("character", "It’s\n a", ["␣It'", "It's", "t's␣", "'s␣a"]),
        ("word", "Oh oh", ["Oh", "oh"]),
        ("phrase", "Oh, no", ["oh ,", ", no"]),
        ("skeleton", "the dog barked.", ["the ▪NN", "▪NN ▪VBD", "▪VBD ."]),
        ("syntactic", "an old dog", ["DT JJ", "JJ NN"]),
        ("punctuation", "So, NO 12", ["␣Word,␣WORD", ",␣WORD␣123"]),
        ("rhythm", "Yes, a b c d. x", ["[1 word] ,", ", [3–4 words]", "[3–4 words] ."]),
    ],
)
def test_each_modality_by_hand(modality, text, expected):
    assert named_counts(MODALITIES[modality], ["before", text])[1] == dict.fromkeys(expected, 1)


def test_other_languages_get_masks_in_place_of_tags():
    french = Language(False, ("le",))
    assert named_counts(MODALITIES["syntactic"], ["le chat Tom"], french) == [
        {"le ▪": 1, "▪ ▪Cap": 1}
    ]
    assert named_counts(MODALITIES["skeleton"], ["le chat"], french) == [{"le ▪t": 1}]


def test_the_vocabulary_keeps_the_commonest():
    family, analysis = Family("", words.tokens), analyse(["a a a b c c", "b d"])
    counts = count(family, analysis, ENGLISH, Job())

    def names(**limits):
        return sorted(feature_names(family, analysis, ENGLISH, counts.vocabulary(**limits).keys))

    assert names(top=3) == ["a", "b", "c"]
    assert names(min_rows=2) == ["b"]
    assert counts.totals().tolist() == [6, 2]


def test_stylistic_measures_by_hand():
    # 7 words (do, n't and hmm among them), 5 marks and 2 sentences; one opens with a capital.
    found = stylistic.measures(analyse(['"Hmm," I said. we don\'t go!']))[0]
    expected = [2 / 7, 12 / 2, 5 / 2, 17 / 7, 2 / 7, 1 / 7, 1 / 7, 1 / 5, 1 / 2]
    assert found == pytest.approx(expected)


@quick
@given(*[st.lists(st.integers(0, 2**32 - 1) | st.integers(0, 9) | st.just(2**32 - 1))] * 2)
def test_the_key_index_matches_a_dictionary(stored, asked):
    keys = sorted(set(stored))
    found = KeyIndex(np.array(keys, np.uint32)).find(np.array(asked + stored, np.uint32))
    assert found.tolist() == [keys.index(k) if k in keys else len(keys) for k in asked + stored]


def test_the_key_index_finds_keys_that_crowd_into_one_slot():
    keys = np.arange(0, 20_000, 2, dtype=np.uint32)
    found = KeyIndex(keys).find(np.arange(20_000, dtype=np.uint32))
    assert np.array_equal(found[::2], np.arange(10_000))
    assert set(found[1::2].tolist()) == {10_000}


def test_factorize_numbers_each_value_once():
    values = np.random.default_rng(0).integers(0, 30_000, 100_000).astype(np.uint64)
    numbers, examples = factorize(values)
    assert np.array_equal(values[examples][numbers], values)
    assert len(examples) == len(np.unique(values))
