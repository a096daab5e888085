"""Lays a route on one map."""

from dataclasses import replace

from locations.db.sql import Sql
from locations.errors import InvalidInput
from locations.travel.ends import Where
from locations.travel.routes import route
from locations.travel.rules import explaining_locks
from locations.tree.sheets import sheet
from locations.values import Journey, Ref, Route, Sheet


def sheet_with_journey(sql: Sql, ref: Ref, ends: tuple[Where, Where] | Route | None) -> Sheet:
    """The map with those legs of the route that lie on it. A link made by hand is a straight line."""
    plain = sheet(sql, ref)
    if ends is None:
        return plain
    way = ends if isinstance(ends, Route) else explaining_locks(sql, route, *ends)
    cells = {place.address: list(place.cell) for place in plain.places if place.cell}
    stretches = []
    for leg in way.legs:
        start, end = (_cell_above(cells, each.address) for each in (leg.start, leg.end))
        if leg.map_id == plain.location.id:
            stretches.append([list(cell) for cell in leg.cells])
        elif start and end and start != end:
            stretches.append([start, end])
    if not stretches:
        raise InvalidInput(
            f"The route from {way.start.address} to {way.end.address}"
            f" does not cross the map of {plain.location.address}."
        )
    return replace(plain, journey=Journey(way.start.name, way.end.name, way.hours, tuple(stretches)))


def _cell_above(cells: dict[str, list[int]], address: str) -> list[int] | None:
    """The cell of the location, or of the place on this map that holds it."""
    while address and address not in cells:
        address = address.rpartition("/")[0]
    return cells.get(address)
