"""A* and Dijkstra's search over a graph made of listed arcs and of whole grids, whose steps are implied."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from generators.jit import inlined, lean_kernel

Floats = NDArray[np.float64]
Ints = NDArray[np.int32]

_NEW, _SETTLED = -1, -2
_ROOT_2 = 2**0.5


class CellGraph(NamedTuple):
    """The nodes without a grid come first. Then come the cells of each grid, row by row.

    A step from a to b costs `effort * (slowness[a] + slowness[b]) + toll[b]`. The effort is looked up by
    the rise from a to b, counted from the index in `level`.
    """

    first_arc: Ints
    """By node, and one more: where its arcs start in `arc_end` and `arc_cost`."""
    arc_end: Ints
    arc_cost: Floats
    first_cell: Ints
    """By grid: the node of its first cell."""
    strides: Ints
    """By grid and direction: what a step adds to the node. Odd directions are diagonal."""
    level: Ints
    """By grid, and straight or diagonal."""
    effort: Floats
    steps: NDArray[np.uint8]
    """By node, as are all the rest: a bit for each direction in which a step may leave it."""
    slowness: Floats
    toll: Floats
    heights: Ints
    xs: Ints
    ys: Ints


def search(
    graph: CellGraph, starts: Ints, start_costs: Floats, goals: Ints, limit: float, rate: float
) -> tuple[Floats, Ints]:
    """The least cost of each node that was settled, and the nodes of the cheapest path to a goal, if any.

    The search ends at a goal, or where costs pass `limit`. A `rate` above 0 makes it A*: then all goals must
    share their x and y, and nothing may cost less than `rate` for each cell of octile distance.
    """
    count = len(graph.steps)
    cost, (came_from, heap, slot) = np.empty(count), np.empty((3, count), np.int32)
    length = _search(
        graph, starts, start_costs, goals, limit, rate, cost, came_from, heap, np.empty(count), slot
    )
    return cost, heap[:length][::-1]


@inlined
def _lower(heap: Ints, keys: Floats, slot: Ints, size: int, node: int, key: float) -> int:
    """Puts a node into a binary heap, or lowers its key there. Returns the heap's size."""
    at = int(slot[node])
    if at == _NEW:
        at, size = size, size + 1
    while at and keys[(at - 1) >> 1] > key:
        above = (at - 1) >> 1
        heap[at], keys[at], slot[heap[above]] = heap[above], keys[above], at
        at = above
    heap[at], keys[at], slot[node] = node, key, at
    return size


@inlined
def _drop_first(heap: Ints, keys: Floats, slot: Ints, size: int) -> None:
    """`size` is the heap's size afterwards."""
    node, key, at = heap[size], keys[size], 0
    while 2 * at + 1 < size:
        below = 2 * at + 1 + (keys[2 * at + 2] < keys[2 * at + 1])
        if keys[below] >= key:
            break
        heap[at], keys[at], slot[heap[below]] = heap[below], keys[below], at
        at = below
    heap[at], keys[at], slot[node] = node, key, at


@inlined
def _octile(xs: Ints, ys: Ints, a: int, b: int) -> float:
    across, down = abs(xs[a] - xs[b]), abs(ys[a] - ys[b])
    return float(max(across, down) + (_ROOT_2 - 1) * min(across, down))


@lean_kernel
def _search(
    graph: CellGraph,
    starts: Ints,
    start_costs: Floats,
    goals: Ints,
    limit: float,
    rate: float,
    cost: Floats,
    came_from: Ints,
    heap: Ints,
    keys: Floats,
    slot: Ints,
) -> int:
    """Fills in `cost`. Leaves the path in `heap`, from its goal back, and returns its length."""
    first_arc, arc_end, arc_cost, first_cell, strides, level, effort, steps = graph[:8]
    slowness, toll, heights, xs, ys = graph[8:]
    for node in range(len(cost)):
        cost[node], slot[node] = np.inf, _NEW
    size, reached, aim = 0, -1, goals[0] if len(goals) else 0
    for index in range(len(starts)):
        there, total = starts[index], start_costs[index]
        cost[there], came_from[there] = total, -1
        size = _lower(heap, keys, slot, size, int(there), total + rate * _octile(xs, ys, int(there), aim))
    while size and keys[0] <= limit and reached < 0:
        here, size = heap[0], size - 1
        _drop_first(heap, keys, slot, size)
        slot[here], so_far = _SETTLED, cost[here]
        for goal in goals:
            if goal == here:
                reached = here
        for arc in range(first_arc[here], first_arc[here + 1]):
            there, total = arc_end[arc], so_far + arc_cost[arc]
            if total < cost[there] and slot[there] != _SETTLED:
                cost[there], came_from[there] = total, here
                size = _lower(heap, keys, slot, size, there, total + rate * _octile(xs, ys, there, aim))
        ways, grid = steps[here], len(first_cell) - 1
        while ways and first_cell[grid] > here:
            grid -= 1
        for direction in range(8 if ways else 0):
            there = here + strides[grid, direction]
            if ways >> direction & 1 and slot[there] != _SETTLED:
                climb = effort[level[grid, direction & 1] + heights[there] - heights[here]]
                total = so_far + climb * (slowness[here] + slowness[there]) + toll[there]
                if total < cost[there]:
                    cost[there], came_from[there] = total, here
                    size = _lower(heap, keys, slot, size, there, total + rate * _octile(xs, ys, there, aim))
    length = 0
    while reached >= 0:
        heap[length], length, reached = reached, length + 1, came_from[reached]
    return length
