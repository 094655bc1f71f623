import pytest

from aatui.engine.graph.drawing import draw
from aatui.engine.graph.mining import mine
from aatui.engine.graph.paragraphs import GraphBuilder
from aatui.engine.graph.stems import stems
from aatui.engine.job import Job
from aatui.engine.modalities.lexical import FAMILIES
from aatui.engine.text.analysis import analyse
from aatui.engine.text.language import Language

ENGLISH, OTHER = Language(True, ()), Language(False, ("le",))


def word_graph(paragraphs, stop_words=False):
    analysis, job = analyse(paragraphs), Job()
    builder = GraphBuilder(
        analysis, ENGLISH, stems(analysis.lexicon, ENGLISH, job), stop_words, job
    )
    return builder.build(analysis.bounds[:-1], analysis.bounds[1:])


def named_edges(source):
    graph = source.graph
    names = [source.label_names[label] for label in graph.labels]
    edges = zip(graph.sources, graph.tags, graph.targets, strict=True)
    return [(names[s], source.tag_names[tag], names[t]) for s, tag, t in edges]


@pytest.mark.parametrize(
    ("family", "language", "text", "expected"),
    [
        ("prefixes", ENGLISH, "Advance red understand", "ad- under-"),
        ("suffixes", ENGLISH, "finest red kindness", "-est -ness"),
        ("stop-words", ENGLISH, "The cat of ours", "the of ours"),
        ("pos-trigrams", ENGLISH, "The dog is old", "DT NN VBZ JJ"),
        ("vowel-permutations", ENGLISH, "influential, between 12 why", "iueia eee"),
        ("vowel-combinations", ENGLISH, "influential, between 12 why", "iueia e"),
        ("prefixes", OTHER, "le mangeait", "man-"),
        ("suffixes", OTHER, "le mangeait", "-ait"),
        ("vowel-permutations", OTHER, "Élève καλημέρα привет", "eee αηεα ие"),
    ],
)
def test_families(family, language, text, expected):
    (chosen,) = (one for one in FAMILIES if one.name == family)
    stream = chosen.stream(analyse([text]), language)
    assert [stream.alphabet.names[symbol] for symbol in stream.symbols] == expected.split()


def test_a_paragraph_is_a_chain_of_stems_on_a_hub():
    source = word_graph(["The dogs barked loudly.", "Of the...", "A dog."])
    assert named_edges(source) == [
        *(("¶", "has", stem) for stem in ("dog", "bark", "loudli", "dog")),
        ("dog", "VBD", "bark"),
        ("bark", "RB", "loudli"),
    ]
    assert source.graph.sources[:4].tolist() == [4, 4, 4, 5]


def test_stop_words_can_be_kept():
    assert ("the", "NNS", "dog") in named_edges(word_graph(["The dogs barked."], stop_words=True))


def test_words_that_only_share_paragraphs_are_a_substructure():
    source = word_graph([f"Anchor a{n} b{n} c{n} harbours." for n in range(12)])
    words, mined = mine(source, 2, Job())
    assert sorted(words) == ["anchor", "harbour"]
    assert sorted(mined[0].vertices) == ["anchor", "harbour", "¶"]
    assert mined[0].instances == 12
    assert mined[0].examples[0] == (0, 4)


def test_a_later_round_builds_on_the_compressed_graph():
    paragraphs = [f"Anchor a{n} harbour b{n} {'gull' if n < 5 else ''}" for n in range(12)]
    _, mined = mine(word_graph(paragraphs), 30, Job())
    (nested,) = (one for one in mined if "S1" in one.vertices)
    assert (nested.vertices, nested.instances) == (("S1", "gull"), 5)
    assert nested.examples[0] == (0, 4)


def test_drawing():
    edges = [(0, 1, "has"), (2, 3, "NN"), (0, 2, "has"), (1, 2, "JJ")]
    assert draw(["¶", "long", "long", "road"], edges).splitlines() == [
        "¶ paragraph",
        "├─ long (1)",
        "└─ long (2)",
        "long (1) ─JJ→ long (2) ─NN→ road",
    ]
