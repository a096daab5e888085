"""Dijkstra's search over the edges that a query has loaded."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from math import inf


class Network:
    """Directed edges by their start, as (end, hours, edge id)."""

    def __init__(self) -> None:
        self._out: defaultdict[int, list[tuple[int, float, int]]] = defaultdict(list)

    def add(self, edges: Iterable[tuple[int, int, float, int]]) -> None:
        out = self._out
        for start, end, hours, edge in edges:
            out[start].append((end, hours, edge))

    def search(
        self, start: int, *, goal: int | None = None, within: float = inf
    ) -> tuple[dict[int, float], dict[int, tuple[int, int]]]:
        """The hours to each location reached, and the location and edge by which it was reached."""
        out, hours = self._out, {start: 0.0}
        came_by: dict[int, tuple[int, int]] = {}
        frontier = [(0.0, start)]
        while frontier:
            so_far, here = heappop(frontier)
            if here == goal:
                break
            if so_far > hours[here]:
                continue
            for there, step, edge in out.get(here, ()):
                total = so_far + step
                if total <= within and total < hours.get(there, inf):
                    hours[there], came_by[there] = total, (here, edge)
                    heappush(frontier, (total, there))
        return hours, came_by
