"""Shortest paths and connected parts of any graph that Python walks. Whole grids have compiled kernels."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heapify, heappop, heappush
from typing import Any, Generic, TypeVar

Node = TypeVar("Node", bound=Hashable)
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


class DisjointSet(Generic[Node]):
    """Union-find. scipy has one too, but importing that takes longer than generating a world."""

    def __init__(self, nodes: Iterable[Node] = ()) -> None:
        self._parents = {node: node for node in nodes}
        self.n_subsets = len(self._parents)

    def add(self, node: Node) -> None:
        self.n_subsets += node not in self._parents
        self._parents.setdefault(node, node)

    def __getitem__(self, node: Node) -> Node:
        """The node that stands for this one's subset."""
        parents = self._parents
        while (parent := parents[node]) != node:
            parents[node] = parents[parent]
            node = parents[node]
        return node

    def connected(self, a: Node, b: Node) -> bool:
        return self[a] == self[b]

    def merge(self, a: Node, b: Node) -> bool:
        """Join the subsets of two nodes. Returns False if they were one already."""
        if apart := not self.connected(a, b):
            self._parents[self[b]] = self[a]
            self.n_subsets -= 1
        return apart

    def subsets(self) -> list[set[Node]]:
        """In the order in which their first nodes were added."""
        found: dict[Node, set[Node]] = {}
        for node in self._parents:
            found.setdefault(self[node], set()).add(node)
        return list(found.values())
