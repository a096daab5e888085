"""Draws a map's roads, crossings and secret doors as its edges give them, so that the two cannot disagree.

The stored map is never changed by an edit to the places on it. What a viewer gets is derived from it and
from the generated edges along which that viewer can travel.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from generators.map_view import LegendEntry, MapView, Road
from locations.db.sql import Sql
from locations.tree.frames import stored_generation, stored_map
from locations.tree.reads import by_ids
from locations.values import JUNCTION, WORLD_MAP, Cell, Location

_WAYS = """
    SELECT from_location_id, to_location_id, kind, {edge_noticed}, geometry, {edge_passable}, e.id, closed,
        CAST(:party AS bigint) IS NULL OR (SELECT d.secret OR NOT e.secret FROM {discoveries} d
                                           WHERE d.edge_id = e.id AND d.party_id = :party) IS TRUE
    FROM {edges} e WHERE owner_id = :id AND jsonb_typeof(geometry) = 'array' ORDER BY id"""
_PAINTED = """
    SELECT jsonb_agg(CAST(string_to_array(cell, ',') AS integer[]))
    FROM {locations}, jsonb_object_keys(map_edits -> 'cells') cell WHERE id = :id"""
_BUILT_IN_WORLDS = ("world", "wfc-world")
_ADDED_LATER = "path"
"""The kind of the edges that join a place to a map which was made before it."""
_DOOR = LegendEntry("door", walkable=True, opaque=True, color="#8a5a2b", speed=1)


class MapEdge(NamedTuple):
    """A generated edge and the cells that it walks."""

    start: int
    end: int
    kind: str
    noticed: bool
    """Whether it is no secret to this viewer."""
    cells: tuple[Cell, ...]
    passable: bool
    """Whether this viewer may travel along it."""
    id: int
    closed: bool
    discovered: bool
    """False only for a party that has not even seen where it sets out."""


def drawn_map(sql: Sql, frame: Location) -> dict[str, Any] | None:
    """The frame's map with the roads and doors that this viewer's edges give it. It is not yet redacted."""
    data = stored_map(sql, frame)
    if data is None:
        return None
    if "drawing" in data.get("extra", ()) and (painted := sql.value(_PAINTED, id=frame.id)):
        cells = {*as_cells(data["extra"].get("painted", ())), *as_cells(painted)}
        data["extra"]["painted"] = sorted(map(list, cells))
    view = MapView(data)
    if frame.representation_type == WORLD_MAP:
        return _with_roads(sql, frame, view)
    if any(entry.name == "secret_door" for entry in view.legend):
        known = {cell for way in _ways(sql, frame) if way.noticed and way.discovered for cell in way.cells}
        return _with_known_doors(view, known)
    return data


def known_ways(sql: Sql, frame: Location) -> list[MapEdge]:
    """The edges on the frame's map of which this viewer knows at least where they set out."""
    ways = _ways(sql, frame)
    if frame.representation_type == WORLD_MAP:
        ways = _drawn_as_roads(sql, frame, ways)
    elif not sql.audience.party:
        ways = [way for way in ways if way.passable]
    return [way for way in ways if way.discovered]


def as_cells(points: Iterable[Sequence[int]]) -> tuple[Cell, ...]:
    return tuple((x, y) for x, y in points)


def road_along(kind: str, cells: Iterable[Sequence[int]]) -> Road:
    """The entry of `roads` for an edge of this kind."""
    return Road("trail" if kind == _ADDED_LATER else kind, [list(cell) for cell in cells])


def _ways(sql: Sql, frame: Location) -> list[MapEdge]:
    rows = sql.rows(_WAYS, id=frame.id, party=sql.audience.party)
    return [MapEdge._make((*row[:4], as_cells(row[4]), *row[5:])) for row in rows]


def _drawn_as_roads(sql: Sql, frame: Location, ways: list[MapEdge]) -> list[MapEdge]:
    """A party can see any road that players can, whether or not it knows where that leads."""
    if not sql.players:
        return ways
    drawn = {way.id for way in _without_secret_spurs(sql, ways)}
    if sql.audience.party:
        players = sql.seen_by(players=True)
        drawn.update(way.id for way in _without_secret_spurs(players, _ways(players, frame)))
    return [way for way in ways if way.id in drawn]


def _with_roads(sql: Sql, frame: Location, view: MapView) -> dict[str, Any]:
    ways = _ways(sql, frame)
    stored = _StoredRoads(view.roads)
    steps: set[tuple[int, int]] = set()
    added: dict[tuple[Cell, ...], Road] = {}
    for way in _drawn_as_roads(sql, frame, ways):
        if found := stored.steps_of(way):
            steps.update(found)
        elif len(way.cells) > 1:
            # The first of a trail's two edges leaves the new place, and the trail is drawn towards it.
            back = way.cells[::-1]
            added.setdefault(min(way.cells, back), road_along(way.kind, back))
    # A map made by hand or by a plugin may have roads that no edge has ever followed. They stay as stored.
    follows_edges = (
        any(map(stored.steps_of, ways)) or stored_generation(sql, frame).get("generator") in _BUILT_IN_WORLDS
    )
    kept = stored.pieces(steps) if follows_edges else stored.roads
    drawn = dict(view.data)
    if added or "roads" in drawn:
        drawn["roads"] = [road._asdict() for road in (*kept, *added.values())]
    if "crossings" in drawn:
        gone = _cells_of(stored.roads) - _cells_of(kept)
        drawn["crossings"] = [each._asdict() for each in view.crossings if (each.x, each.y) not in gone]
    return drawn


def _cells_of(roads: Iterable[Road]) -> set[Cell]:
    return {(x, y) for road in roads for x, y in road.points}


class _StoredRoads:
    """Finds edges on the stored roads. A step is a road's index, and the index of the cell that it leaves."""

    def __init__(self, roads: list[Road]) -> None:
        self.roads = roads
        self._lines = [as_cells(road.points) for road in roads]
        self._steps: defaultdict[tuple[Cell, ...], list[tuple[int, int]]] = defaultdict(list)
        # Sea lanes can overlap. Of the lines that hold an edge, the shortest is its own.
        for number, line in sorted(enumerate(self._lines), key=lambda pair: len(pair[1])):
            for index, pair in enumerate(pairwise(line)):
                self._steps[pair].append((number, index))

    def steps_of(self, way: MapEdge) -> list[tuple[int, int]]:
        """The steps that the way covers, if it is a stored road or a part of one."""
        matches = [
            (number, first)
            for cells in (way.cells, way.cells[::-1])
            for number, first in self._steps.get(cells[:2], ())
            if self._lines[number][first : first + len(cells)] == cells
            and (way.kind != _ADDED_LATER or self.roads[number].kind == _ADDED_LATER)
        ]
        if not matches:
            return []
        number, first = min(matches, key=lambda match: len(self._lines[match[0]]))
        return [(number, first + offset) for offset in range(len(way.cells) - 1)]

    def pieces(self, steps: set[tuple[int, int]]) -> list[Road]:
        """Each unbroken run of these steps as a road, in the stored order."""
        pieces: list[Road] = []
        for number, index in sorted(steps):
            road = self.roads[number]
            if (number, index - 1) not in steps:
                pieces.append(Road(road.kind, [road.points[index]]))
            pieces[-1].points.append(road.points[index + 1])
        return pieces


def _without_secret_spurs(sql: Sql, ways: Sequence[MapEdge]) -> list[MapEdge]:
    """The passable ways, less those that lead only to secrets. A road through a secret place stays."""
    pairs = [(way.start, way.end) for way in ways if way.passable]
    stops = {end for pair in pairs for end in pair}
    shown = by_ids(sql, list(stops))
    hidden = stops - shown.keys()
    tips = hidden | {end for way in ways if not way.passable for end in (way.start, way.end)}
    junctions = {each.id for each in shown.values() if each.kind == JUNCTION}
    neighbours = without_dead_ends(pairs, tips, hidden | junctions)
    return [way for way in ways if way.passable and way.end in neighbours[way.start]]


def without_dead_ends(
    pairs: Iterable[tuple[int, int]], tips: Iterable[int], removable: Container[int]
) -> defaultdict[int, set[int]]:
    """Each node's neighbours, after pruning the graph's `removable` leaves from the `tips` inwards."""
    neighbours: defaultdict[int, set[int]] = defaultdict(set)
    for a, b in pairs:
        neighbours[a].add(b)
        neighbours[b].add(a)
    pending = list(tips)
    while pending:
        node = pending.pop()
        if node in removable and len(neighbours[node]) == 1:
            pending.append(neighbours[node].pop())
            neighbours[pending[-1]].discard(node)
    return neighbours


def _with_known_doors(view: MapView, known: set[Cell]) -> dict[str, Any]:
    """The map in which each secret door among the known cells is an ordinary door."""
    found = [cell for cell in known if view.contains(*cell) and view.terrain_at(*cell).name == "secret_door"]
    if not found:
        return dict(view.data)
    legend = view.legend if any(entry.name == "door" for entry in view.legend) else [*view.legend, _DOOR]
    grid, door = [list(row) for row in view.grid], [entry.name for entry in legend].index("door")
    for x, y in found:
        grid[y][x] = door
    return {**view.data, "terrain": {"legend": [entry.as_json() for entry in legend], "grid": grid}}
