import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aatui.engine.text.paragraphs import paragraph_spans

PARAGRAPHS = [
    "CHAPTER ONE",
    "The ferry was late again, and the people on the quay had long since stopped pretending that "
    "they had anywhere else to be. A boy sold chestnuts. Nobody bought them, though everyone "
    "stood near the brazier.",
    '"Is it coming?"',
    '"It is always coming," said the harbour master, who had given the same answer for thirty '
    "years and saw no reason to improve on it now.",
    "By dusk the water had turned the colour of slate, and the first lamp was lit in the window of "
    "the customs house, where a clerk sat over a ledger that he had no intention of finishing "
    "before the spring.",
]


def found(text):
    return [" ".join(text[start:end].split()) for start, end in paragraph_spans(text)]


@pytest.mark.parametrize(
    ("between", "width", "indent"),
    [
        ("\n\n", 999, ""),
        ("\n \t\n\n", 60, ""),
        ("\n", 999, ""),
        ("\n", 999, "\t"),
        ("\n", 60, "    "),
        ("\n", 40, "\t"),
        ("\n", 60, ""),
        (" \n", 78, ""),
    ],
)
def test_the_same_document_saved_each_way(between, width, indent):
    saved = (textwrap.fill(p, width, initial_indent=indent, expand_tabs=False) for p in PARAGRAPHS)
    assert found(f"\n{between.join(saved)}\n") == PARAGRAPHS


def test_one_wrapped_paragraph():
    assert found(textwrap.fill(PARAGRAPHS[1], 41)) == [PARAGRAPHS[1]]


def test_blocks_stay_whole_where_blank_lines_are_the_rule():
    stanza = "The tide is out.\nThe boats lie down.\nThe gulls go home.\nSo ends the town."
    assert len(found("\n\n".join([stanza] * 3))) == 3
    assert len(found("\n\n".join([*PARAGRAPHS, stanza, "*"]))) == 7


def test_blank_lines_that_only_set_off_headings():
    assert found(PARAGRAPHS[0] + "\n\n" + "\n".join(PARAGRAPHS[1:])) == PARAGRAPHS
    chapter = PARAGRAPHS[0] + "\n\n" + "\n".join(PARAGRAPHS[1:] * 10)
    assert len(found("\n\n".join([chapter] * 3))) == 3 * 41


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(["\n", "\n", " ", "\xa0", "word " * 9, "End.", '"', "天"])))
def test_spans_cover_every_visible_character_once(pieces):
    text = "".join(pieces)
    parts = [text[start:end] for start, end in paragraph_spans(text)]
    assert all(part and part == part.strip() for part in parts)
    assert " ".join(parts).split() == text.split()
