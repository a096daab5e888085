"""`paint` and `set_map`: each changes a map's cells, makes its edges follow, and stores both."""

import json
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

from generators.errors import did_you_mean
from generators.map_schema import map_fault
from generators.map_view import MapView
from generators.wording import listed
from locations.db.sql import Sql
from locations.errors import Conflict, InvalidInput
from locations.map_edits.cells import PaintedMap, cell_key
from locations.map_edits.descriptions import redescribe
from locations.map_edits.network import follow
from locations.map_edits.occupants import MOST_NAMED, as_places, cut_off, occupants, read_frame
from locations.map_edits.palette import LAYERS, resolve
from locations.map_edits.shapes import check_size
from locations.map_edits.storage import HAND_MADE, edits_as_json, stored_edits, write_map
from locations.map_edits.surface import Surface
from locations.map_edits.ways import Row, read_ways, records_of
from locations.tree.bulk_inserts import as_json, insert_edges
from locations.tree.fields import MAX_NAME, UNSTORABLE, check_text
from locations.tree.frames import REGION, is_grouping, members, places, stored_map
from locations.tree.locks import lock_roots_shared
from locations.tree.reads import no_map
from locations.tree.refs import get
from locations.values import WORLD_MAP, Cell, Location, Ref

_MAP_TYPES = (WORLD_MAP, "site_map", "battle_map")
_SMALLEST_WORLD_CELL_M = 100

_EDGES = "SELECT to_jsonb(e) FROM {edges} e WHERE owner_id = :id ORDER BY id FOR UPDATE"
_UPDATE_EDGES = """
    UPDATE {edges} e SET (travel_cost, kind, distance_m, secret, geometry, as_generated) = (
        new.travel_cost, new.kind, new.distance_m, new.secret, new.geometry, new.as_generated)
    FROM jsonb_populate_recordset(CAST(NULL AS {edges}), CAST(:rows AS jsonb)) new WHERE e.id = new.id"""
_SET_MAP = """
    UPDATE {locations} l SET representation_type = :type, representation_data = CAST(:data AS jsonb),
        map_edits = CAST(:edits AS jsonb), filled_at = clock_timestamp(), edited = true
    WHERE id = :id RETURNING {location}"""


def paint(
    sql: Sql, ref: Ref, cells: Mapping[Cell, str], layer: str, revision: int | None
) -> tuple[Location, list[str]]:
    """The location after the stroke, and the warnings to give."""
    stroke = _check_cells(cells)
    if layer not in LAYERS:
        hint = did_you_mean(str(layer), LAYERS) or f" The layers are {listed(LAYERS)}."
        raise InvalidInput(f"A map has no layer called {layer!r}.{hint}")
    location = _lock(sql, ref, revision)
    data, edits = stored_map(sql, location), stored_edits(sql, location)
    if data is None:
        raise no_map(location)
    if not data.get(layer):
        raise InvalidInput(f"The map of {location.address} has no {layer}.")
    view, is_world = MapView(data), location.representation_type == WORLD_MAP
    if outside := [cell_key(cell) for cell in stroke if not view.contains(*cell)]:
        raise InvalidInput(
            f"The map of {location.address} is {view.width}×{view.height} cells, counted from 0,"
            f" and does not reach {listed(outside, MOST_NAMED)}."
        )
    names = {name: resolve(data, is_world, layer, name) for name in dict.fromkeys(stroke.values())}
    before, after = (PaintedMap(data, edits, is_world) for _ in range(2))
    landed = [after.paint(cell, *names[name]) for cell, name in stroke.items()]
    if not any(landed):
        raise InvalidInput("Those cells are all water, which has no biome and belongs to no realm.")
    warnings = _follow(sql, location, before, after)
    painted = after.result()
    location = write_map(sql, location, painted, after.edits)
    redescribe(sql, location, data, painted)
    return location, warnings


def set_map(
    sql: Sql, ref: Ref, data: Mapping[str, Any], type: str | None, revision: int | None
) -> tuple[Location, list[str]]:
    """The location with its new map, and the warnings to give."""
    data = _check_map(data)
    if type not in (None, *_MAP_TYPES):
        raise InvalidInput(f"The type of a map is one of {listed(_MAP_TYPES)}, not {type!r}.")
    location = _lock(sql, ref, revision)
    if location.kind.lower() == REGION:
        raise InvalidInput(f"{location.address} only groups places and never has a map.")
    if is_grouping(location) and any(each.cell for each in members(sql, location)):
        raise Conflict(
            f"{location.address} groups places that stand on the map above it, so it cannot have its own."
            " Move them out first."
        )
    by_scale = WORLD_MAP if data["cell_size_m"] >= _SMALLEST_WORLD_CELL_M else "site_map"
    type = type or location.representation_type or by_scale
    edits, old = stored_edits(sql, location), stored_map(sql, location)
    after = PaintedMap(data, {HAND_MADE: True, "ways": edits.get("ways")}, type == WORLD_MAP)
    was_world = location.representation_type == WORLD_MAP
    before = PaintedMap(old, edits, was_world) if old and not map_fault(old) else after
    warnings = _follow(sql, location, before, after)
    values = {"type": type, "data": as_json(data), "edits": edits_as_json(after.edits)}
    return sql.locations(_SET_MAP, id=location.id, **values)[0], warnings


def _lock(sql: Sql, ref: Ref, revision: int | None) -> Location:
    """The strongest row lock also holds back whoever is joining a new place to this map."""
    lock_roots_shared(sql, ref)
    return get(sql, ref, "UPDATE", revision)


def _check_cells(cells: object) -> dict[Cell, str]:
    if not isinstance(cells, Mapping) or not cells:
        raise InvalidInput('Give at least one cell to paint, with its name, as in {(47, 40): "door"}.')
    check_size(len(cells))
    for cell in cells:
        is_pair = isinstance(cell, tuple) and len(cell) == 2
        if not (is_pair and all(isinstance(n, Integral) and not isinstance(n, bool) for n in cell)):
            raise InvalidInput(f"A cell is a pair of whole numbers, x and y, not {cell!r}.")
    return {(int(x), int(y)): check_text("name to paint", name, MAX_NAME) for (x, y), name in cells.items()}


def _check_map(data: object) -> dict[str, Any]:
    """The map as plain JSON, without the keys that are null."""
    if not isinstance(data, Mapping):
        raise InvalidInput(f"A map is a JSON object, not {type(data).__name__}.")
    try:
        given = {key: value for key, value in data.items() if value is not None}
        text = json.dumps(given, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise InvalidInput(f"The map is not plain JSON: {error}.") from None
    if UNSTORABLE.search(text) or "\\u0000" in text.replace("\\\\", ""):
        raise InvalidInput("The map holds a NUL or bytes that are not UTF-8, which cannot be stored.")
    plain: dict[str, Any] = json.loads(text)
    if fault := map_fault(plain):
        raise InvalidInput(f"The map is not valid: {fault}.")
    return plain


def _follow(sql: Sql, location: Location, before: PaintedMap, after: PaintedMap) -> list[str]:
    """Store the edges of the changed map, and note those that were diverted or cut in its edits."""
    frame = read_frame(sql, location, as_places(places(sql, location)))
    edges = [row[0] for row in sql.rows(_EDGES, id=location.id)]
    ways = read_ways(frame, edges, after.edits.get("ways") or {})
    old, new = Surface(before), Surface(after)
    _refuse_burial(occupants(sql, frame, ways), old, new)
    joined = [way.ends for way in ways if not way.cut]
    ways = follow(frame, ways, old, new)
    after.edits["ways"] = records_of(frame, ways)
    _store_edges(sql, edges, [way.as_row() for way in ways if not way.cut])
    return list(cut_off(sql, frame, joined, ways, after.is_world))


def _refuse_burial(standing: Mapping[Cell, str], old: Surface, new: Surface) -> None:
    view = new.view
    off = [f"{name} at {cell_key(cell)}" for cell, name in standing.items() if not view.contains(*cell)]
    if off and old.shape != new.shape:
        raise Conflict(
            f"That would leave {listed(off, MOST_NAMED)} outside the map. Move or delete it first."
        )
    buried = {
        cell: name for cell, name in standing.items() if old.is_passable(cell) and not new.is_passable(cell)
    }
    if buried:
        phrases = [f"{name} at {cell_key(c)} under {view.terrain_at(*c).name}" for c, name in buried.items()]
        raise Conflict(
            f"That would bury {listed(phrases, MOST_NAMED)}. Paint around it, or move or delete it first.",
            buried=list(buried.values()),
        )


def _store_edges(sql: Sql, stored: Sequence[Row], rows: Sequence[Row]) -> None:
    """These writes follow from the map, so the triggers must not take them for people's edits of edges."""
    before = {row["id"]: row for row in stored}
    changed = [row for row in rows if "id" in row and row != before[row["id"]]]
    gone = before.keys() - {row.get("id") for row in rows}
    new = [row for row in rows if "id" not in row]
    if changed or gone or new:
        with sql.as_generator():
            sql.run("DELETE FROM {edges} WHERE id = ANY (CAST(:ids AS bigint[]))", ids=sorted(gone))
            sql.run(_UPDATE_EDGES, rows=as_json(changed))
            insert_edges(sql, new)
