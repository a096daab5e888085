"""Reads which places lie in a realm or a named area of a world."""

from contextlib import suppress

from locations.db.sql import Sql
from locations.errors import InvalidInput, NotFound
from locations.map_edits.features import StoredFeature, find_feature
from locations.map_edits.palette import REALMS
from locations.tree.fields import check_name
from locations.tree.sheets import sheet
from locations.values import JUNCTION, Location, Ref, Sheet

_AREAS = "named_areas"


def places_in(sql: Sql, ref: Ref, name: str, kind: str | None) -> list[Location]:
    found = sheet(sql, ref)
    feature = _territory(found, check_name(name))
    wanted = [each for each in found.places if (each.kind == kind if kind else each.kind != JUNCTION)]
    if feature.key == REALMS and (realms := found.view.realms):
        on_map = ((each, each.cell) for each in wanted if each.cell and found.view.contains(*each.cell))
        return [each for each, (x, y) in on_map if realms.grid[y][x] == feature.position]
    if feature.key != _AREAS:
        raise InvalidInput(f"{feature.name} is a {feature.type}. Give the name of a realm or of an area.")
    cells = feature.cells()
    return [each for each in wanted if each.cell in cells]


def _territory(found: Sheet, name: str) -> StoredFeature:
    """The feature of this name. Among namesakes a realm comes first, then an area."""
    for key in (REALMS, _AREAS):
        with suppress(NotFound):
            return find_feature({key: found.data.get(key)}, name, None, found.location.address)
    return find_feature(found.data, name, None, found.location.address)
