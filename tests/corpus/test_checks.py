import random
import textwrap

import pytest

from aatui.engine.corpus.checks import check_corpus
from aatui.engine.corpus.load import make_document

ENGLISH = (
    "the of and to in that was he it with for his had not but house river morning letter garden "
    "window station winter brother evening market silence answer journey village promise"
)
FRENCH = "le de et la les des une dans qui pour elle était maison rivière matin lettre fenêtre"
RUSSIAN = "и в не он на что было она как дом река утро письмо окно вечер зима брат деревня"
CHINESE = "我们 他们 没有 已经 因为 所以 房子 早上 花园 窗户 冬天 晚上 市场 回答 村子 朋友 时候"


def prose(seed, words=ENGLISH, sentences=60):
    rng = random.Random(seed)
    space, stop = ("", "。") if words is CHINESE else (" ", ". ")
    return "".join(space.join(rng.choices(words.split(), k=12)) + stop for _ in range(sentences))


def check(known, questioned=(), words=ENGLISH):
    background = [(f"other{n}", prose(100 + n, words)) for n in range(4)]
    notices = check_corpus(
        [
            make_document(f"k{n}", text, author)
            for n, (author, text) in enumerate(known + background)
        ],
        [make_document(f"q{n}", text) for n, text in enumerate(questioned)],
    )
    return {notice.kind: notice.documents for notice in notices}


@pytest.mark.parametrize("words", [ENGLISH, RUSSIAN, CHINESE])
def test_a_clean_corpus_and_a_rewrapped_copy(words):
    text = prose(1, words)
    assert check([("A", text)], [prose(2, words)], words) == {}
    wrapped = textwrap.fill(text, 50, subsequent_indent="  ").replace("\n", " \n")
    assert check([("A", text), ("A", wrapped)], words=words) == {"duplicate": ("k0", "k1")}


def test_kinds_of_copy():
    text = prose(1)
    edited = text.replace("river", "stream") + prose(2, sentences=10)
    assert check([("A", text), ("A", edited)]) == {"near-duplicate": ("k0", "k1")}
    assert check([("A", text), ("B", edited)]) == {"two-authors": ("k0", "k1")}
    assert check([("A", text)], [text[1000:2000]]) == {"questioned-known": ("q0", "k0")}
    assert check([("A", text), ("A", text[:500] + prose(3))]) == {}


def test_many_copies_and_short_ones():
    assert len(check([("A", prose(1))] * 30)["duplicate"]) == 30
    known = [("A", prose(1)), ("A", "See you\nsoon"), ("A", "See you later")]
    assert check(known, ["See you soon"]) == {"questioned-known": ("q0", "k1")}


@pytest.mark.parametrize(
    ("main", "other"),
    [(ENGLISH, FRENCH), (FRENCH, ENGLISH), (ENGLISH, CHINESE), (CHINESE, RUSSIAN)],
)
def test_mixed_languages(main, other):
    assert check([], [prose(1, other)], main) == {"mixed-languages": ("q0",)}


def test_little_text_similar_names_and_unusable_texts():
    assert check([("A", prose(1, sentences=5))]) == {"little-text": ("k0",)}
    assert check([("A", prose(1, sentences=30)), ("A", prose(2, sentences=30))]) == {}
    assert check([("Bob", prose(1)), ("BOB.", prose(2))]) == {"similar-names": ()}
    assert check([], [" "]) == {"unusable": ("q0",)}
    assert check_corpus([]) == ()
    assert check_corpus([], [make_document("a", "x"), make_document("b", "y")]) == ()


def test_a_finding_opens_with_two_texts_that_overlap():
    first, second, third = prose(1), prose(2), prose(3)
    assert check([("A", first)], [first + second, second])["questioned-known"][:2] == ("q0", "k0")
    assert check([], [first, second, first + second])["near-duplicate"][:2] == ("q0", "q2")
    assert set(check([("A", first), ("B", third)], [first + third])) == {"questioned-known"}


def test_known_texts_that_were_checked_before_are_only_compared_with_the_questioned():
    texts = [prose(1), prose(1), prose(2), prose(3, sentences=5), prose(4, FRENCH)]
    known = [make_document(f"k{n}", text, f"a{n}") for n, text in enumerate(texts)]
    questioned = [make_document("q0", texts[2]), make_document("q1", prose(5, RUSSIAN))]
    found = {n.kind: n.documents for n in check_corpus(known, questioned, known_checked=True)}
    assert found == {"questioned-known": ("q0", "k2"), "mixed-languages": ("q1",)}
