"""What lies in one cell of a map, in one statement once the map is in the cache."""

from generators.catalog.biomes import biome_of
from generators.map_view import Area
from locations.db.access import ConcurrentChange
from locations.db.sql import Sql, compose
from locations.travel.cache import CACHE
from locations.travel.maps import MAP_VERSION, LoadedMap, load_map, place_ids
from locations.tree.fields import check_position
from locations.tree.fog import UNEXPLORED
from locations.tree.refs import bound, ref_key
from locations.tree.sheets import cell_on
from locations.values import JUNCTION, Cell, Ground, Location, Ref

_IN_BOX = f"map_x >= :left AND map_x < :right AND map_y >= :top AND map_y < :bottom AND kind <> '{JUNCTION}'"
_PLACES_IN_BOX = compose(
    """
    SELECT frame.version, {location}
    FROM (SELECT l.id, {version} AS version FROM {locations} l WHERE l.id = {ref} AND {shown} OFFSET 0) frame
    LEFT JOIN LATERAL (
        SELECT * FROM {locations} l WHERE l.id = ANY ({members}) AND {shown} OFFSET 0) l ON true
    ORDER BY l.path""",
    version=MAP_VERSION,
    members=place_ids("frame.id", _IN_BOX),
)


def ground(sql: Sql, ref: Ref, x: float, y: float) -> Ground:
    """Tries the cached map that `ref` had last time. The query for the cell's places also checks that."""
    key, point = ref_key(ref), check_position((x, y))
    hint = ("ground", sql.schema, key)
    frame, version = CACHE.get(hint) or (None, "")
    view = None if sql.players else CACHE.get(version)
    last = LoadedMap(frame, view, version, version) if frame and view and view.contains(*point) else None
    if last and (found := _ground(sql, key, last, point)):
        return found
    land = load_map(sql, key)
    if not sql.players:
        CACHE.put(hint, (land.frame, land.version), 0)
    return ground_on(sql, land, point)


def ground_on(sql: Sql, land: LoadedMap, point: tuple[float, float]) -> Ground:
    """`ground`, for a caller that has just loaded the map."""
    if found := _ground(sql, land.frame.id, land, point):
        return found
    raise ConcurrentChange


def _ground(sql: Sql, key: int | str, land: LoadedMap, point: tuple[float, float]) -> Ground | None:
    """None if the location's map is no longer this one."""
    view = land.view
    x, y = cell = cell_on(land.frame, view, point)
    areas = [area for area in view.areas if area.holds(cell)]
    rects = [[x, y, 1, 1], *(rect for area in areas for rect in area.rects)]
    left, top, right, bottom = zip(*((x, y, x + w, y + h) for x, y, w, h in rects), strict=True)
    box = {"left": min(left), "top": min(top), "right": max(right), "bottom": max(bottom)}
    rows = sql.rows(_PLACES_IN_BOX, **bound(key), **{side: float(at) for side, at in box.items()})
    if not rows or rows[0][0] != land.version:
        return None
    place = _occupant([Location._make(row[1:]) for row in rows if row[1] is not None], cell, areas)
    terrain, realm = view.terrain_at(x, y), view.realm_at(x, y)
    biome = view.biome_at(x, y) or (land.is_world and biome_of(terrain.name, walkable=terrain.walkable))
    height = view.height_at(x, y) if view.heights and terrain.name != UNEXPLORED.name else None
    names = (each.name if each else None for each in (biome, realm))
    return Ground(terrain.name, next(names), height, next(names), place, terrain.walkable, terrain.opaque)


def _occupant(places: list[Location], cell: Cell, areas: list[Area]) -> Location | None:
    here = [each for each in places if each.cell == cell]
    here += [each for area in areas for each in places if each.kind == area.kind and area.holds(each.cell)]
    return here[0] if here else None
