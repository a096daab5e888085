"""Turns the stretches that a search has found into the legs of a route, and lists the borders on it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from generators.map_view import Layer, RealmEntry
from locations.db.sql import Sql
from locations.directions import line_of
from locations.errors import NotFound
from locations.travel.cache import CACHE
from locations.travel.ends import End, spot
from locations.travel.lines import length_in_cells
from locations.travel.maps import MAP_VERSION, LoadedMap
from locations.travel.rules import Rules
from locations.tree.reads import by_ids
from locations.tree.refs import get
from locations.tree.seen_cells import seen_cells
from locations.values import JUNCTION, WORLD_MAP, Border, Cell, Leg, Location, Position, Route

WALK, OFF_ROAD = "walk", "off-road"
"""The kinds of a leg that follows no edge: in a site, and on a world."""

_EDGES = f"""
    SELECT e.id, {{hours}}, e.kind, e.distance_m, e.owner_id, e.geometry,
        (SELECT {MAP_VERSION} FROM {{locations}} l
         WHERE l.id = e.owner_id AND l.representation_type = '{WORLD_MAP}'),
        {{shown}}, {{location}}
    FROM {{edges}} e, LATERAL (SELECT * FROM {{locations}} WHERE id = e.to_location_id OFFSET 0) l
    WHERE e.id = ANY (CAST(:ids AS bigint[]))"""
_REALMS = f"SELECT {MAP_VERSION}, representation_data -> 'realms' FROM {{locations}} l WHERE l.id = :id"


class Stretch(NamedTuple):
    """A whole edge, or with `land` some cells of that map: a part of an edge, or a walk without one."""

    edge_id: int | None
    to: int | None = None
    """The location at which a part or a walk ends, if it does not end in its last cell."""
    land: LoadedMap | None = None
    cells: tuple[Cell, ...] = ()
    elapsed: tuple[float, ...] = ()
    hours: float = 0


def build_route(sql: Sql, rules: Rules, start: End, end: End, stretches: Sequence[Stretch]) -> Route:
    ids = [each.edge_id for each in stretches if each.edge_id is not None]
    rows = {row[0]: row for row in sql.rows(rules.statement(_EDGES), ids=ids, **rules.values)} if ids else {}
    stops = {end.place.id: end.place}
    if unread := {each.to for each in stretches if each.edge_id is None and each.to} - stops.keys():
        stops |= by_ids(sql, list(unread))
    if rows.keys() != set(ids) or unread - stops.keys():
        raise NotFound("A part of the route was deleted while it was being read. Ask again.")
    legs, here = [], start.location
    worlds = {row[4]: row[6] for row in rows.values() if row[6]}
    for stretch in stretches:
        leg = None if stretch.edge_id is None else _whole_edge(sql, here, rows[stretch.edge_id])
        if land := stretch.land:
            leg = _over_cells(land, here, stretch, leg, stops)
            worlds |= {land.frame.id: land.version} if land.is_world else {}
        assert leg is not None
        legs.append(leg)
        here = leg.end
    if end.point and legs:
        legs[-1] = replace(legs[-1], end=end.location)
    return Route(start.location, end.location, tuple(legs), rules.mode, tuple(_borders(sql, legs, worlds)))


def _whole_edge(sql: Sql, here: Location, row: Any) -> Leg:
    edge, hours, kind, distance, frame, geometry, _, shown, *columns = row
    there = Location._make(columns)
    if not shown:
        there = _unnamed_spot(get(sql, frame), there)
    cells = line_of(geometry) if frame else ()
    return Leg(here, there, hours, kind, distance, edge, frame if cells else None, cells)


def _over_cells(
    land: LoadedMap, here: Location, stretch: Stretch, edge: Leg | None, stops: dict[int, Location]
) -> Leg:
    edge_id, to, _, cells, elapsed, hours = stretch
    x, y = cells[-1]
    there = spot(land.frame, x + 0.5, y + 0.5) if to is None else edge.end if edge else stops[to]
    kind = edge.kind if edge else OFF_ROAD if land.is_world else WALK
    metres = round(length_in_cells(cells, elapsed) * land.view.cell_size_m, 2)
    return Leg(here, there, hours, kind, metres, edge_id, land.frame.id, cells, elapsed)


def _unnamed_spot(frame: Location, hidden: Location) -> Location:
    """What players pass in place of a secret location on a road. It has the id 0 and its map's address."""
    x, y = (None, None) if hidden.cell is None else (each + 0.5 for each in hidden.cell)
    return Location(0, frame.id, JUNCTION, frame.address, "Junction", JUNCTION, map_x=x, map_y=y)


def _borders(sql: Sql, legs: Sequence[Leg], worlds: dict[int, str]) -> Iterator[Border]:
    """Each first cell in another realm. A party is told only of cells that it has seen."""
    layers = {world: _realms(sql, world, version) for world, version in worlds.items()}
    seen = {world: seen_cells(sql, world) for world in layers if sql.has_fog and layers[world]}
    last: tuple[int, int] | None = None
    name: str | None = None
    for leg in legs:
        if leg.map_id is None or not (layer := layers.get(leg.map_id)):
            continue
        grid, known = layer.grid, seen.get(leg.map_id)
        for x, y in leg.cells:
            if not (0 <= y < len(grid) and 0 <= x < len(grid[0])) or (
                known is not None and (x, y) not in known
            ):
                continue
            if (leg.map_id, grid[y][x]) != last:
                entered = realm.name if (realm := layer.at(x, y)) else None
                if last and entered != name:
                    yield Border(Position(leg.map_id, x + 0.5, y + 0.5), name, entered)
                last, name = (leg.map_id, grid[y][x]), entered


def _realms(sql: Sql, world: int, version: str) -> Layer[RealmEntry] | None:
    """The layer alone, so that a route along roads never decodes a whole world."""
    found: list[Layer[RealmEntry]] | None = CACHE.get(("realms", version))
    if found is None:
        for current, stored in sql.rows(_REALMS, id=world):
            found = [Layer(stored, RealmEntry)] if stored else []
            CACHE.put(("realms", current), found, 8 * sum(map(len, stored["grid"])) if stored else 0)
    return found[0] if found else None
