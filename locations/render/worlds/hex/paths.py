"""Shortest paths through hexes or along their sides."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from locations.render.curves import Line

_FAR = 200.0


def distance_from(points: Line, line: Line) -> np.ndarray:
    """Each point's distance from the line, up to a limit."""
    return np.asarray(KDTree(line).query(points, distance_upper_bound=_FAR)[0]).clip(0, _FAR)


def cheapest(pairs: np.ndarray, cost: np.ndarray, start: int, tolls: np.ndarray) -> list[int]:
    """The best path from `start` over the edges `pairs`. Nodes cost `cost` to enter and `tolls` to end at."""
    froms, tos = np.concatenate([pairs, pairs[:, ::-1]]).T
    graph = csr_array((cost[tos], (froms, tos)), shape=(len(cost), len(cost)))
    (spent,), (before,) = dijkstra(graph, indices=[start], return_predecessors=True)
    path = [int((spent + tolls).argmin())]
    while path[-1] != start:
        path.append(int(before[path[-1]]))
    return path[::-1]
