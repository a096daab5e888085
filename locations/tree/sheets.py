"""Reads a map with the places on it, as one audience may see them."""

from typing import Any, NamedTuple

from generators.map_view import MapView
from locations.db.sql import Sql
from locations.errors import InvalidInput, NotFound
from locations.tree.fields import check_position
from locations.tree.fog import explored_part
from locations.tree.frames import places, stored_map
from locations.tree.images import stored_image
from locations.tree.reads import no_map
from locations.tree.redaction import redact
from locations.tree.refs import get
from locations.tree.roads import drawn_map
from locations.tree.seen_cells import SeenCells, seen_cells
from locations.tree.sheet_marks import closed_ways, markers, ways_out
from locations.values import LEVEL, Location, Ref, Sheet


def sheet(sql: Sql, ref: Ref) -> Sheet:
    location = get(sql, ref)
    whole, data, shown, seen = _read(sql, location)
    view = MapView(data)
    above = get(sql, location.parent_id) if location.kind == LEVEL and location.parent_id else None
    return Sheet(
        location,
        data,
        tuple(shown),
        whole=above if above and above.kind == "dungeon" else None,
        closed=closed_ways(sql, location, seen),
        markers=markers(sql, location, view, shown),
        ways_out=() if seen is None else ways_out(whole, view, seen),
        image=stored_image(sql, location, whole, seen),
    )


class _Reading(NamedTuple):
    whole: MapView
    """The map with the audience's roads and doors, before anything is left out."""
    data: dict[str, Any]
    places: list[Location]
    seen: SeenCells | None
    """None unless the audience is a party."""


def _read(sql: Sql, location: Location) -> _Reading:
    data = drawn_map(sql, location) if location.representation_type else None
    if data is None:
        raise missing_map(sql, location)
    whole, shown = MapView(data), places(sql, location)
    if sql.has_fog:
        seen = seen_cells(sql, location)
        return _Reading(whole, explored_part(whole, seen), shown, seen)
    if sql.players:
        known = {each.id for each in shown}
        data = redact(whole, shown, [e for e in places(sql.unmasked(), location) if e.id not in known])
    return _Reading(whole, data, shown, None)


def missing_map(sql: Sql, location: Location) -> NotFound:
    """The error for a location without a map. A party is not told whether it has one, unseen."""
    if sql.has_fog:
        return NotFound(f"The party has seen no map of {location.address}.")
    return no_map(location)


def map_of(sql: Sql, ref: Ref) -> dict[str, Any] | None:
    location = get(sql, ref)
    if sql.players:
        return _read(sql, location).data if location.representation_type else None
    return stored_map(sql, location)


def cell_on(frame: Location, view: MapView, xy: object) -> tuple[int, int]:
    x, y = check_position(xy)
    if not view.contains(x, y):
        size = f"{view.width}×{view.height}"
        raise InvalidInput(f"{x:g},{y:g} is outside the map of {frame.address}, which is {size} cells.")
    return int(x), int(y)
