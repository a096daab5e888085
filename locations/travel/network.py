"""Joins the loaded edges and the cells of some maps into one graph for the compiled search.

An edge with cells on one of these maps becomes a chain with a node for each cell, so that a route can join
it or leave it anywhere. Any other edge is one arc.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from generators.grids.cell_graph import CellGraph, Floats
from locations.travel.lines import edge_times
from locations.travel.scopes import unpack
from locations.travel.step_costs import STEPS, StepCosts
from locations.travel.surveys import Survey
from locations.values import Cell, Mode

RELUCTANCE = 1000
"""What an hour off the roads counts for, in a route that leaves them only to reach a cell at its end."""
_SWITCH_HOURS = 1e-7
"""The cost of getting on or off an edge, which only breaks ties. It is no part of a route's hours."""

Arc = tuple[int, int, float]


class Chain(NamedTuple):
    edge_id: int
    map_number: int
    first_node: int
    cells: tuple[Cell, ...]
    times: list[float]
    hours: float


class Roads:
    """The nodes that are no cells of a grid: locations, and the cells of edges."""

    def __init__(self, packed: bytes, maps: Sequence[Survey]) -> None:
        self.nodes: list[int | Chain] = []
        """For each node its location's id, or its chain."""
        self.node_of: dict[int, int] = {}
        self.arcs: list[Arc] = []
        self.fastest: dict[tuple[int, int], tuple[float, int]] = {}
        """The hours and the id of the best edge without a chain, by the ids of its ends."""
        self.at_cell: list[defaultdict[Cell, list[int]]] = [defaultdict(list) for _ in maps]
        """For each map, the nodes in each cell."""
        self._tips: dict[int, int] = {}
        """For the first and the last node of each chain, the node of the location there."""
        for number, survey in enumerate(maps):
            self._location(survey.land.frame.id)
            for place, cell in survey.places.items():
                self.at_cell[number][cell].append(self._location(place))
        drawn = [_drawn_steps(survey) for survey in maps]
        for start, end, hours, edge in unpack(packed):
            a, b = self._location(start), self._location(end)
            on_map = next((n for n, survey in enumerate(maps) if edge in survey.lines), None)
            if on_map is not None and _is_in_view(maps[on_map], edge, {start, end}, drawn[on_map]):
                self._add_chain(on_map, maps[on_map], edge, start, end, hours)
            else:
                self.arcs.append((a, b, hours))
                self.fastest[start, end] = min((hours, edge), self.fastest.get((start, end), (hours, edge)))

    def open_nodes(self, nodes: Sequence[int], shut: bool) -> list[int]:
        """Those of one cell's nodes that join it. An edge that ends at a place here is joined at that place.

        A place behind a shut door is reached only by its open edges.
        """
        places = [node for node in nodes if isinstance(self.nodes[node], int)]
        if shut:
            return [node for node in nodes if node not in places]
        return [node for node in nodes if self._tips.get(node) not in places]

    def _location(self, location: int) -> int:
        if location not in self.node_of:
            self.node_of[location] = len(self.nodes)
            self.nodes.append(location)
        return self.node_of[location]

    def _add_chain(self, number: int, survey: Survey, edge: int, start: int, end: int, hours: float) -> None:
        (_, cells, walking), first, in_site = survey.lines[edge], len(self.nodes), not survey.land.is_world
        comes_in, goes_out = (in_site and each not in survey.places for each in (start, end))
        times = edge_times(walking, hours, comes_in=comes_in, goes_out=goes_out)
        self.nodes += [Chain(edge, number, first, cells, times, hours)] * len(cells)
        self.arcs.append((self.node_of[start], first, times[0]))
        self.arcs += [(node, node + 1, b - a) for node, (a, b) in enumerate(pairwise(times), first)]
        self.arcs.append((len(self.nodes) - 1, self.node_of[end], max(hours - times[-1], 0)))
        if len(cells) > 1:
            self._tips |= {first: self.node_of[start], len(self.nodes) - 1: self.node_of[end]}
        for node, cell in enumerate(cells, first):
            self.at_cell[number][cell].append(node)


def _drawn_steps(survey: Survey) -> set[tuple[Cell, ...]] | None:
    """The steps of the roads on the players' map of a world, or None where no edge is hidden that way."""
    if not (survey.players and survey.land.is_world):
        return None
    lines = ([(x, y) for x, y in road.points] for road in survey.land.view.roads)
    return {step for line in lines for a, b in pairwise(line) for step in ((a, b), (b, a))}


def _is_in_view(survey: Survey, edge: int, ends: set[int], drawn: set[tuple[Cell, ...]] | None) -> bool:
    """Players cannot step onto a trail that leads only to a secret, since their map does not show it."""
    return drawn is None or survey.places.keys() >= ends or survey.lines[edge].cells[:2] in drawn


class GridPlan(NamedTuple):
    """How a route may use the cells of one map."""

    map_number: int
    weight: float = 1
    boards: bool = True
    """Whether it may get from these cells onto edges and into places."""
    alights: bool = True
    """Whether it may get from those onto these cells."""
    leaves: bool = False
    """Whether it may walk off the rim of a map that has no entrance, to the map's own location."""
    enters: bool = False


class Grid(NamedTuple):
    plan: GridPlan
    costs: StepCosts
    first_node: int
    width: int

    def node(self, cell: Cell) -> int:
        return self.first_node + cell[1] * self.width + cell[0]


class Network:
    def __init__(
        self,
        roads: Roads,
        maps: Sequence[Survey],
        plans: Sequence[GridPlan],
        mode: Mode,
        spared: list[set[Cell]],
    ) -> None:
        self.roads, self.grids = roads, list[Grid]()
        arcs, count = list(roads.arcs), len(roads.nodes)
        costs = {n: StepCosts(maps[n], mode, spared[n]) for n in {plan.map_number for plan in plans}}
        for plan in plans:
            survey = maps[plan.map_number]
            self.grids.append(grid := Grid(plan, costs[plan.map_number], count, survey.land.view.width))
            count += grid.costs.steps.size
            arcs += self._switches(grid, roads.node_of[survey.land.frame.id])
        table = np.array(arcs, float).reshape(-1, 3)
        table = table[np.argsort(table[:, 0], kind="stable")]
        starts, ends = table[:, 0].astype(np.int32), table[:, 1].astype(np.int32)
        first_arc = np.searchsorted(starts, np.arange(count + 1)).astype(np.int32)
        self.graph = self._graph(first_arc, ends, table[:, 2].copy())
        self.rate = self._least_rate(starts) if len(maps) == len(plans) == 1 else 0.0
        """The heuristic for A*: the least cost of a cell of distance, or 0 if some arc takes a short cut."""

    def _switches(self, grid: Grid, frame: int) -> list[Arc]:
        """The arcs between a grid's cells and the other nodes."""
        plan, costs, pairs = grid.plan, grid.costs, []
        for cell, nodes in self.roads.at_cell[plan.map_number].items():
            if costs.can_stand(cell):
                pairs += [
                    (grid.node(cell), node) for node in self.roads.open_nodes(nodes, cell in costs.shut)
                ]
        rim = (grid.first_node + _rim(costs)).tolist() if plan.leaves or plan.enters else []
        ways = [*pairs * plan.boards, *((b, a) for a, b in pairs * plan.alights)]
        ways += [(node, frame) if plan.leaves else (frame, node) for node in rim]
        return [(a, b, _SWITCH_HOURS) for a, b in ways]

    def _graph(self, first_arc: np.ndarray, arc_end: np.ndarray, arc_cost: Floats) -> CellGraph:
        grids, count = self.grids, len(self.roads.nodes)

        def by_node(parts: list[np.ndarray], dtype: type) -> np.ndarray:
            return np.concatenate([np.zeros(count, dtype), *(each.ravel() for each in parts)], dtype=dtype)

        xs, ys = (
            by_node([np.indices(g.costs.steps.shape)[axis] for g in grids], np.int32) for axis in (1, 0)
        )
        for cells in self.roads.at_cell:
            for (x, y), nodes in cells.items():
                for node in nodes:
                    xs[node], ys[node] = x, y
        rows = [row * grid.plan.weight for grid in grids for row in grid.costs.effort]
        sizes = np.array([len(row) for row in rows], np.int32)
        return CellGraph(
            first_arc,
            arc_end,
            arc_cost,
            np.array([grid.first_node for grid in grids], np.int32),
            np.array([[dy * grid.width + dx for dx, dy in STEPS] for grid in grids], np.int32).reshape(-1, 8),
            (sizes.cumsum() - sizes // 2 - 1).astype(np.int32).reshape(-1, 2),
            np.concatenate([np.zeros(0), *rows]),
            by_node([grid.costs.steps for grid in grids], np.uint8),
            by_node([grid.costs.slowness for grid in grids], np.float64),
            by_node([grid.costs.toll * grid.plan.weight for grid in grids], np.float64),
            by_node([grid.costs.heights for grid in grids], np.int32),
            xs,
            ys,
        )

    def _least_rate(self, arc_start: np.ndarray) -> float:
        graph, costs = self.graph, self.grids[0].costs
        across, down = (np.abs(each[arc_start] - each[graph.arc_end]) for each in (graph.xs, graph.ys))
        apart = np.maximum(across, down) + (2**0.5 - 1) * np.minimum(across, down)
        on_arcs = (graph.arc_cost[apart > 0] / apart[apart > 0]).min(initial=np.inf)
        effort = min(costs.effort[0].min(), costs.effort[1].min() / 2**0.5) * self.grids[0].plan.weight
        least = min(on_arcs, 2 * effort * costs.slowness.min(where=costs.slowness > 0, initial=np.inf))
        # Among paths that tie, a slightly higher estimate follows one to its end before it tries another.
        return float(least) * (1 + 1e-9) if least < np.inf else 0.0

    @property
    def size(self) -> int:
        """About how many bytes it holds."""
        return 2 * sum(each.nbytes for each in self.graph)


def _rim(costs: StepCosts) -> np.ndarray:
    """The indices of the passable cells at the edge of the map. Where there are none, all passable ones."""
    rim = costs.slowness > 0
    rim[1:-1, 1:-1] = False
    return np.flatnonzero(rim if rim.any() else costs.slowness)
