"""The steps of clustering, against hand-computed cases and plain references."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import adjusted_rand_score

from aatui.engine.arrays import unit_rows
from aatui.engine.clustering.distinctive import Feature, distinctive
from aatui.engine.clustering.judge import joined
from aatui.engine.clustering.method import Features
from aatui.engine.clustering.partition import belonging, partition
from aatui.engine.clustering.similarity import Space
from aatui.engine.text.analysis import analyse


@pytest.mark.parametrize("authors", [2, 3, 7])
def test_partition_recovers_planted_groups_and_their_number(authors):
    random = np.random.default_rng(authors)
    truth = random.permutation(np.arange(35) % authors)
    noise = random.uniform(-0.2, 0.2, (35, 35))
    same = np.where(truth[:, None] == truth, 0.8, 0.1) + (noise + noise.T) / 4
    assert adjusted_rand_score(truth, partition(same, np.ones(35, bool))) == 1


def test_a_weak_row_joins_the_nearest_cluster_however_far():
    same = np.array([[1, 0, 0.01], [0, 1, 0.02], [0.01, 0.02, 1]])
    assert partition(same, np.array([True, True, False])).tolist() == [0, 1, 1]
    assert partition(same, np.array([True, False, False])).tolist() == [0, 0, 0]
    assert partition(same, np.array([True, False, False]), 3).tolist() == [0, 1, 2]


def test_belonging_by_hand():
    same = np.array([[1, 0.9, 0.7, 0.1], [0.9, 1, 0.5, 0], [0.7, 0.5, 1, 0.3], [0.1, 0, 0.3, 1]])
    assert belonging(same, np.array([0, 0, 0, 1])) == pytest.approx([0.8, 0.7, 0.6, 0.7])


def test_distinctive_features_by_hand():
    counts = sparse.csr_array(np.array([[6.0, 0, 5], [4, 1, 5], [1, 8, 5]]))
    features = Features(counts, lambda columns: [("f", "abc"[column]) for column in columns])
    found = distinctive(features, np.array([0, 0, 1]), np.array([100, 100, 100]))
    assert found == ((Feature("f", "a", 50, 10),), (Feature("f", "b", 80, 5),))


@pytest.mark.parametrize("kind", [np.asarray, sparse.csr_array])
def test_similarity_and_map_agree_with_plain_references(kind):
    vectors = np.random.default_rng(0).normal(size=(12, 6)) * [5, 3, 1, 1, 1, 1]
    space, unit = Space.of(kind(vectors)), unit_rows(vectors)
    cosines = unit @ unit.T
    assert space.similarity(99) == pytest.approx(cosines, abs=1e-6)
    assert space.similarity(3) == pytest.approx(cosines.reshape(3, 4, 3, 4).mean((1, 3)), abs=1e-6)
    left, values, _ = np.linalg.svd(unit - unit.mean(0))
    expected = np.abs(left[:, :2] * values[:2])
    assert np.abs(space.positions()) == pytest.approx(expected / expected.max(), abs=1e-6)


def test_tree_by_hand():
    tree = Space.of(np.array([[1.0, 0], [0, 1], [4, 3]])).tree()
    assert (tree.size, tree.leaves()) == (3, [1, 0, 2])
    assert [tree.height, tree.children[1].height] == pytest.approx([0.7, 0.2])


def test_joined_rows_keep_their_words_and_lose_edition_glyphs():
    analysis = joined(analyse(["one — two", "unused", "«three»"]), [np.array([2, 0])], 1000)
    assert " ".join(analysis.lexicon.forms[t] for t in analysis.types) == '" three " one - two'
    assert "unused" not in analysis.lexicon.forms


def test_a_long_row_is_read_from_end_to_end():
    analysis = joined(analyse(["start " + "on " * 3 * 1000 + "end"]), [np.array([0])], 1000)
    assert analysis.lengths.tolist() == [1000]
    assert [analysis.lexicon.forms[t] for t in analysis.types[[0, -1]]] == ["start", "end"]
