import numpy as np
import pytest

from aatui.engine.clustering.cluster import cluster
from aatui.engine.corpus.document import Document
from aatui.engine.errors import AatuiError

pytestmark = [
    pytest.mark.parametrize("method", ["lexical", "graph"]),
    pytest.mark.filterwarnings("error"),
]

VOCABULARIES = [
    "the of and harbour anchor sailor vessel cargo tide rope mast deck crew wave gull",
    "she her not unhappily recalling kindness reading dreaming sadness gently weeping longing",
    "we which will information consideration regulation administration provision commission",
]


def document(*paragraphs):
    return Document("doc", "\n\n".join(paragraphs))


def mixed(authors):
    random = np.random.default_rng(0)
    return document(*(" ".join(random.choice(VOCABULARIES[a].split(), 15)) for a in authors))


def labels(clustering):
    return [item.cluster - 1 for item in clustering.items]


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("given", [True, False])
def test_authors_are_counted_and_told_apart(method, count, given):
    truth = list(range(count)) * 12
    assert labels(cluster(mixed(truth), authors=count if given else None, method=method)) == truth


def test_features_and_similarities(method):
    found = cluster(mixed([0, 1] * 12), authors=2, method=method)
    similarity = found.similarity()
    assert similarity[0, 2::2].mean() > similarity[0, 1::2].mean()
    for features, vocabulary in zip(found.features, VOCABULARIES, strict=False):
        words = [f.name for f in features if f.family in ("stems", "stop-words", "suffixes")]
        assert words
        assert all(word.strip("-")[:4] in vocabulary for word in words)


@pytest.mark.parametrize(
    "paragraphs",
    [["Only this."], ["Of the and."], ["Alpha.", "Omega!", "* * *"], ["The same old words."] * 9],
)
def test_nothing_to_tell_apart_is_one_cluster(method, paragraphs):
    found = cluster(document(*paragraphs), method=method)
    assert (found.authors, found.features) == (1, ((),))
    assert found.similarity().shape == (len(paragraphs),) * 2


def test_as_many_authors_as_paragraphs(method):
    found = cluster(document("Alpha.", "Omega."), authors=2, method=method)
    assert (labels(found), found.features) == ([0, 1], ((), ()))


def test_copies_are_not_split_to_make_up_the_number(method):
    copies = document(*["The ship and the sea.", "She was not kindly smiling."] * 6)
    assert labels(cluster(copies, authors=2, method=method)) == [0, 1] * 6
    with pytest.raises(AatuiError, match="too few differences to make 3 groups"):
        cluster(copies, authors=3, method=method)
