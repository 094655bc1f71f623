from math import comb, log2

import networkx as nx
import numpy as np
import pytest
from networkx.algorithms.isomorphism import MultiDiGraphMatcher

from aatui.engine.errors import Cancelled
from aatui.engine.graph.incidence import Incidence
from aatui.engine.graph.labelled import LabelledGraph
from aatui.engine.graph.pattern import Pattern
from aatui.engine.graph.subdue import _by_promise, discover
from aatui.engine.job import Job

# A triangle with a tail: no chain of words has this shape.
PLANTED = Pattern((0, 1, 2, 3), ((0, 1, 0), (1, 2, 1), (2, 0, 2), (3, 2, 0)))


def graph_of(labels, edges, label_count, tag_count):
    return LabelledGraph(np.array(labels), *np.array(edges).T, label_count, tag_count)


def random_parts(random, vertices, edges, labels, tags):
    ends = random.integers(vertices, size=(edges, 2))
    edges = np.column_stack([ends, random.integers(tags, size=edges)])
    return random.integers(labels, size=vertices).tolist(), edges.tolist()


def planted(seed, copies):
    """Noise with the same labels, joined to the copies as much as to itself."""
    random = np.random.default_rng(seed)
    labels, edges = random_parts(random, 300, 400, 10, 3)
    free = iter(random.permutation(300).tolist())
    for pattern, count in copies:
        for _ in range(count):
            places = [next(free) for _ in pattern.labels]
            for place, label in zip(places, pattern.labels, strict=True):
                labels[place] = label
            edges += [(places[s], places[t], tag) for s, t, tag in pattern.edges]
    return graph_of(labels, random.permutation(edges), 10, 3)


def network(labels, edges):
    graph = nx.MultiDiGraph()
    graph.add_nodes_from((vertex, {"label": label}) for vertex, label in enumerate(labels))
    graph.add_edges_from((source, target, {"tag": tag}) for source, target, tag in edges)
    return graph


def holds_tags(host, wanted):
    have, need = ([edge["tag"] for edge in edges.values()] for edges in (host, wanted))
    return all(have.count(tag) >= need.count(tag) for tag in need)


def matcher(host, pattern):
    return MultiDiGraphMatcher(
        host, network(pattern.labels, pattern.edges), dict.__eq__, holds_tags
    )


def reference_matches(host, pattern):
    found = matcher(host, pattern).subgraph_monomorphisms_iter()
    return {tuple(sorted(mapping, key=mapping.get)) for mapping in found}


def test_bits_by_hand():
    graph = graph_of([0, 1, 0, 1], [(0, 1, 0), (2, 3, 0), (1, 2, 1)], 2, 2)
    whole = log2(5) + log2(4) + 4 + 3 + log2(comb(18, 3))
    own = log2(3) + log2(2) + 2 + 1 + log2(4)
    rest = log2(3) + log2(2) + 2 * log2(3) + 1 + log2(4)
    assert graph.bits == pytest.approx(whole)
    assert graph.compressed_bits(2, 1, 2) == pytest.approx(own + rest)


@pytest.mark.parametrize("seed", range(6))
def test_matches_and_instances_agree_with_networkx(seed):
    labels, edges = random_parts(np.random.default_rng(seed), 36, 70, 2, 2)
    host = network(labels, edges)
    found = discover(graph_of(labels, edges, 2, 2), Job(), width=5, max_edges=4)
    assert {len(one.pattern.edges) for one in found} == {1, 2, 3, 4}
    for one in found:
        expected = reference_matches(host, one.pattern)
        assert set(map(tuple, one.matches.vertices.tolist())) == expected
        taken = one.instances.vertices.ravel().tolist()
        assert set(map(tuple, one.instances.vertices.tolist())) <= expected
        assert len(taken) == len(set(taken))
        assert all(set(match) & set(taken) for match in expected), "another instance would fit"


@pytest.mark.parametrize("seed", range(8))
def test_a_planted_pattern_is_found_first(seed):
    graph = planted(seed, [(PLANTED, 20)])
    best = discover(graph, Job())[0]
    host = network(graph.labels, zip(graph.sources, graph.targets, graph.tags, strict=True))
    assert best.pattern.canonical() == PLANTED.canonical()
    assert len(best.instances) == len({m[0] for m in reference_matches(host, PLANTED)}) == 20


def test_the_score_is_the_length_of_the_compressed_graph():
    graph = planted(0, [(PLANTED, 20)])
    for one in discover(graph, Job()):
        smaller, _ = graph.compress(one.instances.vertices, one.instances.edges)
        own = graph_of(one.pattern.labels, one.pattern.edges, 10, 3)
        assert one.bits == pytest.approx(own.bits + smaller.bits)


def test_compressing_keeps_the_other_edges():
    edges = [(0, 1, 0), (2, 3, 0), (1, 2, 1), (1, 0, 1), (4, 3, 1)]
    graph = graph_of([0, 1, 0, 1, 1], edges, 2, 2)
    smaller, moved = graph.compress(np.array([[0, 1], [2, 3]]), np.array([[0], [1]]))
    assert smaller.labels.tolist() == [2, 2, 1]
    assert moved.tolist() == [0, 0, 1, 1, 2]
    assert (smaller.sources.tolist(), smaller.targets.tolist()) == ([0, 0, 2], [1, 0, 1])


def test_compressing_and_repeating_finds_a_second_pattern():
    second = Pattern((4, 5, 6), ((0, 1, 1), (0, 2, 2)))
    graph = planted(1, [(PLANTED, 25), (second, 15)])
    best = discover(graph, Job())[0].instances
    smaller, _ = graph.compress(best.vertices, best.edges)
    assert discover(smaller, Job())[0].pattern.canonical() == second.canonical()


def test_overlapping_matches_count_once():
    chain = graph_of([0] * 41, [(v, v + 1, 0) for v in range(40)], 1, 1)
    found = {len(one.pattern.edges): one for one in discover(chain, Job())}
    counts = [(len(found[size].matches), len(found[size].instances)) for size in range(1, 6)]
    assert counts == [(40, 20), (39, 13), (38, 10), (37, 8), (36, 6)]


def test_the_bound_on_instances_loses_no_better_pattern():
    graph = graph_of(*random_parts(np.random.default_rng(0), 200, 500, 4, 2), 4, 2)
    narrow, everything = (discover(graph, Job(), seeds=n, max_edges=1) for n in (5, 1000))
    assert [one.bits for one in narrow] == [one.bits for one in everything[:5]]


@pytest.mark.parametrize("seed", range(4))
def test_passing_over_rare_edges_changes_no_discovery(seed, monkeypatch):
    def found():
        return [(one.pattern, one.bits) for one in discover(graph, Job(), width=4)]

    graph = planted(seed, [(PLANTED, 20)])
    quick, every_edge = found(), Incidence(graph).ends(1)
    assert len(Incidence(graph).ends(8).edges) < len(every_edge.edges) / 2
    monkeypatch.setattr(Incidence, "ends", lambda self, instances: every_edge)
    assert quick == found()


def test_canonical_forms_agree_with_networkx():
    random = np.random.default_rng(0)
    patterns = []
    for _ in range(60):
        labels, edges = random_parts(random, 3, 2, 2, 1)
        patterns.append(Pattern(tuple(labels), tuple(map(tuple, edges))))
    outcomes = set()
    for index, left in enumerate(patterns):
        for right in patterns[:index]:
            same = matcher(network(left.labels, left.edges), right).is_isomorphic()
            assert (left.canonical() == right.canonical()) == same
            outcomes.add((same, left == right))
    assert (True, False) in outcomes


def test_overlaps_around_large_hubs_stay_bounded():
    edges = [(hub, leaf, 0) for hub in (0, 1) for leaf in range(2 + hub, 4002, 2)]
    best = discover(graph_of([0, 0] + [1] * 4000, edges, 4000, 1), Job())[0]
    assert (best.pattern.labels, len(best.instances)) == ((0, 1, 1, 1, 1, 1), 2)
    assert len(best.matches) < 4000


def test_a_cancelled_search_stops():
    job = Job()
    job.cancel()
    with pytest.raises(Cancelled):
        discover(planted(0, []), job)


@pytest.mark.parametrize("large", [7, 2**50])
def test_patterns_are_ranked_by_distinct_roots_however_large_their_keys(large):
    keys = np.array([large, 3, large, 3, large, 5, 5])
    roots = np.array([1, 2**20, 2, 4, 3, 9, 9])
    assert list(_by_promise(keys, roots)) == [(large, 3), (3, 2)]
