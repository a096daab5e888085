from itertools import islice

from generators.graphs import dijkstra

EDGES = {"a": {"b": 5, "c": 1}, "b": {"a": 1}, "c": {"b": 2, "d": 2}, "d": {}, "e": {"d": 1}}


def onward(step):
    cost, node, _ = step
    return [(cost + length, other, node) for other, length in EDGES[node].items()]


def test_each_reachable_node_comes_once_by_its_cheapest_step_and_ties_go_to_the_smaller_node():
    steps = list(dijkstra([(0, "a", "")], onward))
    assert steps == [(0, "a", ""), (1, "c", "a"), (3, "b", "c"), (3, "d", "c")]


def test_several_starts_compete():
    assert (2, "d", "e") in dijkstra([(1, "e", ""), (0, "a", "")], onward)
    assert list(dijkstra([], onward)) == []


def test_the_search_is_lazy_so_a_graph_may_be_infinite():
    steps = dijkstra([(0, 0, None)], lambda step: [(step[0] + 2, step[1] + 1, None)])
    assert [cost for cost, _, _ in islice(steps, 3)] == [0, 2, 4]
