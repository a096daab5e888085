"""The ways on from a place, each followed past junctions and levels to the next real place."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from math import inf
from typing import NamedTuple

from generators.graphs import dijkstra
from generators.map_view import MapView
from locations.db.sql import Sql
from locations.directions import MappedEdge, bearing, exit_direction, lies_on, line_of, mapped_edge
from locations.travel.lines import walking_times
from locations.travel.maps import stored_view
from locations.tree.refs import get
from locations.tree.seen_cells import SeenCells, seen_cells
from locations.values import JUNCTION, LEVEL, WORLD_MAP, Cell, Edge, Exit, Location, Ref

_PASSED_THROUGH = (JUNCTION, LEVEL)

_WAYS = """
    SELECT {edge_passable}, {edge_shown}, {edge_noticed}, EXISTS (
            SELECT FROM {discoveries} d WHERE d.edge_id = e.id AND d.party_id = :party),
        {shown}, l.representation_type IS NOT DISTINCT FROM :world AND e.kind = 'entrance', {edge}, {location}
    FROM {edges} e, LATERAL (SELECT * FROM {locations} WHERE id = e.to_location_id OFFSET 0) l
    WHERE e.from_location_id = ANY (CAST(:ids AS bigint[])) ORDER BY e.id"""


class _Way(NamedTuple):
    passable: bool
    edge_shown: bool
    noticed: bool
    discovered: bool
    """Whether the party has seen where it starts."""
    end_shown: bool
    to_world: bool
    """Whether it is the edge from a capital to its world's own location, which is no exit."""
    edge: Edge
    end: Location

    @property
    def leads_on(self) -> bool:
        return not self.end_shown or self.end.kind in _PASSED_THROUGH


class _Vicinity:
    """The ways from a place, and from the junctions, levels and hidden places on the way to the next."""

    def __init__(self, sql: Sql, start: int) -> None:
        self.start, self.ways = start, defaultdict[int, list[_Way]](list)
        frontier, read, split = {start}, {start}, 6 + len(Edge._fields)
        while frontier:
            rows = sql.rows(_WAYS, ids=list(frontier), party=sql.audience.party, world=WORLD_MAP)
            ways = [_Way._make((*r[:6], Edge._make(r[6:split]), Location._make(r[split:]))) for r in rows]
            for way in ways:
                if not way.to_world:
                    self.ways[way.edge.from_location_id].append(way)
            frontier = {way.end.id for way in ways if _is_open(way) and way.leads_on} - read
            read |= frontier

    def beyond(self, first: _Way) -> Iterator[tuple[float, tuple[_Way, ...]]]:
        """The hours and the ways to each node that is reached by setting out this way, nearest first."""
        trails: dict[int, tuple[_Way, ...]] = {first.edge.id: (first,)}

        def onward(step: tuple[float, int, int]) -> Iterator[tuple[float, int, int]]:
            trail = trails[step[2]]
            for way in self.ways[step[1]] if trail[-1].leads_on else ():
                if _is_open(way) and way.end.id != self.start:
                    trails[way.edge.id] = (*trail, way)
                    yield step[0] + way.edge.travel_cost, way.end.id, way.edge.id

        for hours, _, edge in dijkstra([(first.edge.travel_cost, first.end.id, first.edge.id)], onward):
            yield hours, trails[edge]


def _is_open(way: _Way) -> bool:
    return way.passable and not way.edge.closed


def exits(sql: Sql, ref: Ref) -> list[Exit]:
    """An exit for each place that each edge leads to, and one for each edge that leads into the unknown."""
    return exits_of(sql, get(sql, ref))


def exits_of(sql: Sql, here: Location) -> list[Exit]:
    """`exits`, for a caller that has read the location as this audience sees it."""
    vicinity, compass = _Vicinity(sql, here.id), _Compass(sql, here)
    found: dict[object, Exit] = {}
    for first in vicinity.ways[here.id]:
        for edge, to, trail, hours in _destinations(sql, vicinity, first):
            # One door may lead to several unknown rooms. How many is not for the party to know.
            key = (edge.id, to.id) if to else (compass.mapped(first.edge).doorway or edge.id, None)
            found.setdefault(key, Exit(edge, to, compass.direction(trail), hours))
    return list(found.values())


def exits_from_cell(sql: Sql, cell: Cell, edges: Iterable[Edge]) -> list[Exit]:
    """The ways on along edges that pass through a cell: one for each place, and for each unexplored side."""
    found: list[Exit] = []
    for through in edges:
        vicinity, cells = _Vicinity(sql, through.from_location_id), line_of(through.geometry)
        frame = get(sql.unmasked(), through.owner_id or 0)
        view, at = stored_view(sql, frame.id), cells.index(cell)
        if view is None or not lies_on(view, cells):
            continue
        times = walking_times(view, frame.representation_type == WORLD_MAP, cells, through.kind)
        behind = through.travel_cost * times[at] / (times[-1] or 1)
        for first in (each for each in vicinity.ways[vicinity.start] if each.edge.id == through.id):
            for edge, to, _, hours in _destinations(sql, vicinity, first):
                shown = edge if first.edge_shown else edge._replace(from_location_id=frame.id)
                found.append(Exit(shown, to, bearing(cell, cells[at + 1]), hours and hours - behind))
    found.sort(key=lambda each: each.hours or inf, reverse=True)
    return list({each.to.id if each.to else each.direction: each for each in found}.values())[::-1]


def edges_to_next_fork(sql: Sql, first: Edge) -> list[Edge]:
    """The edge, and those that follow it past junctions and levels for as long as there is no choice."""
    for audience in (sql.seen_by(players=True), sql.unmasked()):
        vicinity = _Vicinity(audience, first.from_location_id)
        ways = (each for each in vicinity.ways[vicinity.start] if each.edge.id == first.id and each.passable)
        trails = [trail for way in ways for _, trail in vicinity.beyond(way) if not trail[-1].leads_on]
        if trails:
            shared = takewhile(
                lambda ways: len({way.edge.id for way in ways}) == 1, zip(*trails, strict=False)
            )
            return [ways[0].edge for ways in shared]
    return [first]


def _destinations(
    sql: Sql, vicinity: _Vicinity, first: _Way
) -> Iterator[tuple[Edge, Location | None, Iterable[_Way], float | None]]:
    """For each exit that begins with this way: its edge as it is shown, its end, its ways and its hours."""
    start = vicinity.start
    edge = first.edge if first.edge_shown else Edge(first.edge.id, start, 0, 0.0, first.edge.kind)
    reached = list(vicinity.beyond(first)) if _is_open(first) else []
    for hours, trail in reached:
        if not trail[-1].leads_on:
            yield edge, trail[-1].end, trail, hours
    forks = [trail[-1].end.id for _, trail in reached if trail[-1].leads_on]
    ahead = [way for fork in forks for way in vicinity.ways[fork] if way.end.id not in (start, *forks)]
    if any(_is_unexplored(sql, way) for way in (first, *ahead)):
        yield edge, None, [first], None


def _is_unexplored(sql: Sql, way: _Way) -> bool:
    """Whether a party has seen its start but not its end. A trail that leads only to a secret is hidden."""
    if way.passable or not way.discovered:
        return False
    if way.noticed:
        return True
    public = _Vicinity(sql.seen_by(players=True), way.edge.from_location_id)
    firsts = (each for each in public.ways[public.start] if each.edge.id == way.edge.id and each.passable)
    return any(not trail[-1].leads_on for first in firsts for _, trail in public.beyond(first))


class _Compass:
    """Names the direction of an exit. For a party it goes only by cells that the party has seen."""

    def __init__(self, sql: Sql, here: Location) -> None:
        self.sql, self.here = sql, here
        self._maps: dict[int, tuple[MapView | None, SeenCells | None]] = {}

    def direction(self, trail: Iterable[_Way]) -> str | None:
        ways = list(trail)
        end = ways[-1].end if ways[-1].passable and ways[-1].end_shown else None
        return exit_direction(self.here, [self.mapped(way.edge) for way in ways], ways[0].end, end)

    def mapped(self, edge: Edge) -> MappedEdge:
        """The edge with its cells, as far as the audience has seen them."""
        sql, frame = self.sql, edge.owner_id
        if frame is None or not edge.geometry:
            return MappedEdge(edge)
        if frame not in self._maps:
            self._maps[frame] = stored_view(sql, frame), seen_cells(sql, frame) if sql.has_fog else None
        view, seen = self._maps[frame]
        whole = mapped_edge(edge, view) if view else MappedEdge(edge)
        known = whole.cells if seen is None else tuple(takewhile(seen.__contains__, whole.cells))
        return whole._replace(cells=known, is_whole=known == whole.cells)
