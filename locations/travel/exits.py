"""The ways on from a place, each followed past junctions and levels to the next real place."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from math import atan2, pi
from typing import NamedTuple

from generators.compass import WORDS
from generators.graphs import dijkstra
from generators.map_view import MapView
from locations.db.sql import Sql
from locations.travel.barriers import room_at
from locations.travel.lines import lies_on, line_of
from locations.travel.maps import WORLD, stored_view
from locations.tree.refs import get
from locations.tree.seen_cells import SeenCells, seen_cells
from locations.values import JUNCTION, Cell, Edge, Exit, Location, Ref

_BOOKKEEPING = (JUNCTION, "level")
_COMPASS = [word for word, step in WORDS.items() if any(step)]
_FIRST_STEPS = 5
_STAIRS = {"stairs_up": ("up", "down"), "stairs_down": ("down", "up")}
"""The direction of an edge that ends on this terrain, and of one that starts on it."""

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
    """Whether the party has seen it set out."""
    end_shown: bool
    to_world: bool
    """Whether it is the edge that joins a capital to its world, which nobody walks."""
    edge: Edge
    end: Location

    @property
    def leads_on(self) -> bool:
        return not self.end_shown or self.end.kind in _BOOKKEEPING


class _Vicinity:
    """The ways from a place, and from all the bookkeeping nodes that lie between it and its neighbours."""

    def __init__(self, sql: Sql, start: int) -> None:
        self.start, self.ways = start, defaultdict[int, list[_Way]](list)
        frontier, read, split = {start}, {start}, 6 + len(Edge._fields)
        while frontier:
            rows = sql.rows(_WAYS, ids=list(frontier), party=sql.audience.party, world=WORLD)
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
    here = get(sql, ref)
    vicinity, compass, found = _Vicinity(sql, here.id), _Compass(sql, here), []
    for first in vicinity.ways[here.id]:
        edge = first.edge if first.edge_shown else Edge(first.edge.id, here.id, 0, 0.0, first.edge.kind)
        reached = list(vicinity.beyond(first)) if _is_open(first) else []
        for hours, trail in reached:
            if not trail[-1].leads_on:
                found.append(Exit(edge, trail[-1].end, compass.direction(trail), hours))
        forks = [trail[-1].end.id for _, trail in reached if trail[-1].leads_on]
        ahead = [way for fork in forks for way in vicinity.ways[fork] if way.end.id not in (here.id, *forks)]
        if any(_is_unexplored(sql, way) for way in (first, *ahead)):
            found.append(Exit(edge, None, compass.direction([first]), None))
    return found


def _is_unexplored(sql: Sql, way: _Way) -> bool:
    """Whether a party sees it set out and does not know it. It sees no trail that ends at a secret."""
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
        for way in ways:
            view, cells, whole = self._line(way.edge)
            starts_here = way is ways[0] and self.here.cell == (cells or [None])[0]
            if view and cells and way.edge.kind in ("stairs", "entrance"):
                ends = [(cells[-1], 0)] * whole + [(cells[0], 1)] * (not starts_here)
                for cell, index in ends:
                    if words := _STAIRS.get(view.terrain_at(*cell).name):
                        return words[index]
        first, last = ways[0], ways[-1]
        view, cells, _ = self._line(first.edge)
        if view and len(cells) > 1 and first.edge.owner_id != self.here.id:
            room = room_at(view, cells[0])
            outside = [cell for cell in cells if room and not room.holds(cell)]
            return _bearing(cells[0], outside[0] if outside else cells[: _FIRST_STEPS + 1][-1])
        if first.edge.kind == "entrance":
            return (
                "in" if first.edge.owner_id == self.here.id or first.end.parent_id == self.here.id else "out"
            )
        if last.passable and last.end_shown and last.end.parent_id == self.here.parent_id:
            return self.here.cell and last.end.cell and _bearing(self.here.cell, last.end.cell)
        return None

    def _line(self, edge: Edge) -> tuple[MapView | None, tuple[Cell, ...], bool]:
        """The edge's map, its cells as far as the audience has seen them, and whether those are all."""
        sql, frame, cells = self.sql, edge.owner_id, line_of(edge.geometry)
        if frame is None or not cells:
            return None, (), False
        if frame not in self._maps:
            seen = seen_cells(sql, get(sql.unmasked(), frame)) if sql.players and sql.audience.party else None
            self._maps[frame] = stored_view(sql, frame), seen
        view, seen = self._maps[frame]
        if view is None or not lies_on(view, cells):
            return None, (), False
        known = cells if seen is None else tuple(takewhile(seen.__contains__, cells))
        return view, known, len(known) == len(cells)


def _bearing(a: Cell, b: Cell) -> str | None:
    return None if a == b else _COMPASS[round(atan2(b[0] - a[0], a[1] - b[1]) / pi * 4) % 8]
