"""Dijkstra's algorithm for any graph that Python walks. Searches over whole grids are compiled kernels."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heapify, heappop, heappush
from typing import Any, TypeVar

Step = TypeVar("Step", bound=tuple[Any, Hashable, Any])
"""The cost so far, the node that is reached, and whatever the caller needs to trace the way back."""


def dijkstra(starts: Iterable[Step], onward: Callable[[Step], Iterable[Step]]) -> Iterator[Step]:
    """Yields the cheapest step to each node, the cheapest node first. Stop iterating to stop the search.

    `onward` gives the steps that can follow one. Ties in cost go to the smaller node, then the smaller trace.
    """
    frontier, settled = list(starts), set()
    heapify(frontier)
    while frontier:
        step = heappop(frontier)
        if step[1] not in settled:
            settled.add(step[1])
            yield step
            for following in onward(step):
                if following[1] not in settled:
                    heappush(frontier, following)
