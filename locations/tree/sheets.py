"""Reads a map with the places on it, as one audience may see them."""

from typing import Any

from generators.map_view import MapView
from locations.db.sql import Sql
from locations.errors import InvalidInput, NotFound
from locations.tree.fields import check_position
from locations.tree.fog import explored_part
from locations.tree.frames import places, stored_map
from locations.tree.reads import no_map
from locations.tree.redaction import redact
from locations.tree.refs import get
from locations.tree.roads import drawn_map
from locations.values import JUNCTION, Location, Ref, Sheet


def sheet(sql: Sql, ref: Ref) -> Sheet:
    location, is_party = get(sql, ref), sql.players and sql.audience.party
    data = drawn_map(sql, location) if location.representation_type else None
    if data is None:
        raise NotFound(f"The party has seen no map of {location.address}.") if is_party else no_map(location)
    shown = places(sql, location)
    if is_party:
        data = explored_part(sql, location, MapView(data), shown)
    elif sql.players:
        known = {each.id for each in shown}
        data = redact(
            MapView(data), shown, [each for each in places(sql.unmasked(), location) if each.id not in known]
        )
    whole = get(sql, location.parent_id) if location.kind == "level" and location.parent_id else None
    return Sheet(location, data, tuple(shown), whole=whole if whole and whole.kind == "dungeon" else None)


def map_of(sql: Sql, ref: Ref) -> dict[str, Any] | None:
    location = get(sql, ref)
    if sql.players:
        return dict(sheet(sql, location).data) if location.representation_type else None
    return stored_map(sql, location)


def cell_on(frame: Location, view: MapView, xy: object) -> tuple[int, int]:
    x, y = check_position(xy)
    if not view.contains(x, y):
        size = f"{view.width}×{view.height}"
        raise InvalidInput(f"{x:g},{y:g} is outside the map of {frame.address}, which is {size} cells.")
    return int(x), int(y)


def at(sql: Sql, ref: Ref, x: float, y: float) -> Location | None:
    """The place that stands in the cell, else the one whose room, building or district covers it."""
    found = sheet(sql, ref)
    cell = cell_on(found.location, found.view, (x, y))
    named = [each for each in found.places if each.kind != JUNCTION]
    here = [each for each in named if each.cell == cell]
    for area in found.view.areas:
        if area.holds(cell):
            here += [each for each in named if each.kind == area.kind and area.holds(each.cell)]
    return here[0] if here else None
