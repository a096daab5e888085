"""Dijkstra's search over the edges that a query has loaded."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from math import inf

from generators.graphs import dijkstra

_Step = tuple[float, int, tuple[int, int, int]]
"""Hours and a location, then the order of discovery (which breaks ties), the location before and the edge."""


class EdgeGraph:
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
        out, order = self._out, count()
        hours: dict[int, float] = {}
        came_by: dict[int, tuple[int, int]] = {}

        def onward(step: _Step) -> list[_Step]:
            so_far, here, _ = step
            return [
                (so_far + more, there, (next(order), here, edge))
                for there, more, edge in out.get(here, ())
                if there not in hours
            ]

        for total, here, (_, before, edge) in dijkstra([(0.0, start, (0, start, 0))], onward):
            if total > within:
                break
            hours[here], came_by[here] = total, (before, edge)
            if here == goal:
                break
        del came_by[start]
        return hours, came_by
