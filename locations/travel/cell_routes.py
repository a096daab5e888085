"""Searches for routes that cross the cells of maps. Importing this loads numpy and numba."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby
from math import inf, isclose
from typing import NamedTuple

import numpy as np

from generators.grids.cell_graph import Floats, Ints, search
from locations.travel.cache import CACHE
from locations.travel.ends import End
from locations.travel.legs import Stretch
from locations.travel.network import RELUCTANCE, Chain, Grid, GridPlan, Network, Roads
from locations.travel.rules import Rules
from locations.travel.surveys import Survey
from locations.values import Cell

_BYTES_A_NODE = 400


class _Start(NamedTuple):
    """A node at which a search starts. From between two cells, it has the rest of that step to go."""

    hours: float = 0
    weight: float = 1
    behind: Cell | None = None
    step_hours: float = 0


def fastest(
    rules: Rules, packed: bytes, maps: Sequence[Survey], start: End, end: End
) -> list[Stretch] | None:
    """The stretches of the fastest route over the packed edges and the cells of the maps, if there is one."""
    if start == end:
        return []
    query = CellSearch(rules, packed, maps, start, end)
    costs, trail = query.run()
    return list(query.stretches(costs, trail.tolist())) if len(trail) else None


def reach(rules: Rules, packed: bytes, maps: Sequence[Survey], start: End, within: float) -> dict[int, float]:
    """The hours to each location that can be reached within so many."""
    query = CellSearch(rules, packed, maps, start, None)
    costs, _ = query.run(within)
    hours = costs[list(query.roads.node_of.values())].tolist()
    return {place: each for place, each in zip(query.roads.node_of, hours, strict=True) if each <= within}


class CellSearch:
    """One search. Its graph comes from the cache, and only its starts and goals are its own."""

    def __init__(
        self, rules: Rules, packed: bytes, maps: Sequence[Survey], start: End, end: End | None
    ) -> None:
        self.maps, self.start, self.end = maps, start, end
        self._numbers = {survey.land.frame.id: number for number, survey in enumerate(maps)}
        key: Hashable = (packed, *(survey.key for survey in maps))

        def build_roads() -> tuple[Roads, int]:
            return (built := Roads(packed, maps)), _BYTES_A_NODE * len(built.nodes)

        def build_network() -> tuple[Network, int]:
            return (built := Network(self.roads, maps, plans, rules.mode, spared)), built.size

        self.roads = CACHE.remember(("roads", key), build_roads)
        plans = tuple(self._plans(rules.off_road))
        spared = [self._cells_on(number) if survey.avoided else set() for number, survey in enumerate(maps)]
        limits = [maps[plan.map_number].limit for plan in plans]
        rows = tuple(None if each is None else tuple(each.rows.items()) for each in limits)
        key = ("network", key, plans, repr(rules.mode), tuple(map(frozenset, spared)), rows)
        self.network = CACHE.remember(key, build_network)
        self.starts = self._starts()

    def run(self, within: float = inf) -> tuple[Floats, Ints]:
        end = self.end
        goals = self._nodes_at(end, first=False) if end else []
        starts = np.array(list(self.starts), np.int32)
        costs = np.array([each.hours * each.weight for each in self.starts.values()], float)
        rate = self.network.rate if end and end.point else 0.0
        if end and not goals:
            starts = starts[:0]
        return search(self.network.graph, starts, costs, np.array(goals, np.int32), float(within), rate)

    def _map_of(self, end: End | None) -> int | None:
        return self._numbers[end.place.id] if end and end.point else None

    def _cells_on(self, number: int) -> set[Cell]:
        ends = (each for each in (self.start, self.end) if each and self._map_of(each) == number)
        return {each.cell for each in ends if each.cell}

    def _plans(self, off_road: bool) -> Iterator[GridPlan]:
        """Without `off_road`, a world's cells lead only from the start to a road, and from one to the end."""
        start, end = self.start, self.end
        for number, survey in enumerate(self.maps):
            starts, ends = self._map_of(start) == number, self._map_of(end) == number
            by_rim = starts != ends and not survey.has_entrance
            plan = GridPlan(number, leaves=by_rim and starts, enters=by_rim and ends)
            if off_road or not survey.land.is_world:
                yield plan
                continue
            weight = RELUCTANCE if end else 1
            if starts and not self._is_on_road(number):
                yield plan._replace(weight=weight, alights=False)
            if end and ends and end.cell not in self.roads.at_cell[number]:
                yield plan._replace(weight=weight, boards=False)

    def _is_on_road(self, number: int) -> bool:
        if any(self._steps_under_start(number)):
            return bool(self._chain_starts(number))
        return self.start.cell in self.roads.at_cell[number]

    def _steps_under_start(self, number: int) -> list[tuple[Cell, Cell, float]]:
        """If the start lies between two cells' centres: both steps, with the share left of each."""
        assert self.start.point
        assert self.start.cell
        (x, y), here = self.start.point, self.start.cell
        if (x, y) == (here[0] + 0.5, here[1] + 0.5):
            return []
        dx, dy = round(x - here[0] - 0.5, 9), round(y - here[1] - 0.5, 9)
        share, there = max(abs(dx), abs(dy)), (here[0] + int(np.sign(dx)), here[1] + int(np.sign(dy)))
        is_on_line = share and (not dx or not dy or isclose(abs(dx), abs(dy), abs_tol=1e-6))
        if not (is_on_line and self.maps[number].land.view.contains(*there)):
            return []
        return [(here, there, 1 - share), (there, here, share)]

    def _chain_starts(self, number: int) -> dict[int, _Start]:
        starts = {}
        for behind, ahead, left in self._steps_under_start(number):
            for node in self.roads.at_cell[number].get(ahead, ()):
                chain = self.roads.nodes[node]
                if (
                    isinstance(chain, Chain)
                    and (at := node - chain.first_node)
                    and chain.cells[at - 1] == behind
                ):
                    step = chain.times[at] - chain.times[at - 1]
                    starts[node] = _Start(step * left, 1, behind, step)
        return starts

    def _starts(self) -> dict[int, _Start]:
        number, starts = self._map_of(self.start), {}
        if number is not None:
            starts = self._chain_starts(number)
            for grid in self.network.grids:
                if grid.plan.map_number == number and grid.plan.boards:
                    for behind, ahead, left in self._steps_under_start(number):
                        if (step := grid.costs.hours(behind, ahead)) is not None:
                            starts[grid.node(ahead)] = _Start(step * left, grid.plan.weight, behind, step)
        return starts or dict.fromkeys(self._nodes_at(self.start, first=True), _Start())

    def _nodes_at(self, end: End, *, first: bool) -> list[int]:
        number, cell = self._map_of(end), end.cell
        if number is None or cell is None:
            return [self.roads.node_of[end.place.id]] if end.place.id in self.roads.node_of else []
        grids = [
            g for g in self.network.grids if g.plan.map_number == number and (g.plan.boards or not first)
        ]
        shut = any(cell in grid.costs.shut for grid in grids)
        on_roads = self.roads.open_nodes(self.roads.at_cell[number].get(cell, ()), shut)
        return [*on_roads, *(grid.node(cell) for grid in grids if grid.costs.can_stand(cell))]

    def cells_of(self, trail: Ints) -> list[Cell]:
        graph = self.network.graph
        return list(zip(graph.xs[trail].tolist(), graph.ys[trail].tolist(), strict=True))

    def stretches(self, costs: Floats, trail: list[int]) -> Iterator[Stretch]:
        """Cuts a path's nodes into runs, each at one location, along one chain or over one grid."""
        runs = [(part, list(nodes)) for part, nodes in groupby(trail, self._part_of)]
        parts = [None, *(part for part, _ in runs), None]
        for before, (part, nodes), after in zip(parts, runs, parts[2:], strict=False):
            came_from, to = (each if isinstance(each, int) else None for each in (before, after))
            if isinstance(part, int):
                if came_from is not None:
                    hours, whole = self.roads.fastest[came_from, part]
                    yield Stretch(whole, hours=hours)
                continue
            if isinstance(part, Chain) and came_from is not None and to is not None:
                yield Stretch(part.edge_id, hours=part.hours)
                continue
            head = self.starts[nodes[0]] if before is None else _Start()
            if isinstance(part, Chain):
                times = part.times[nodes[0] - part.first_node : nodes[-1] - part.first_node + 1]
                zero = times[0] - head.hours if came_from is None else 0.0
                edge, number, last = part.edge_id, part.map_number, times[-1] if to is None else part.hours
            else:
                times = (costs[nodes] / part.plan.weight).tolist()
                zero, edge, number, last = times[0] - head.hours, None, part.plan.map_number, times[-1]
            cells, elapsed = self.cells_of(np.array(nodes)), [each - zero for each in times]
            if head.behind:
                cells, elapsed = [head.behind, *cells], [head.hours - head.step_hours, *elapsed]
            if len(cells) > 1 or last > zero or (to is not None and before is not None):
                yield Stretch(edge, to, self.maps[number].land, tuple(cells), tuple(elapsed), last - zero)

    def _part_of(self, node: int) -> int | Chain | Grid:
        if node < len(self.roads.nodes):
            return self.roads.nodes[node]
        return next(grid for grid in reversed(self.network.grids) if grid.first_node <= node)
