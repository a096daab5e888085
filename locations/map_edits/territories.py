"""Reads which places lie in a realm or a named area of a world."""

from locations.db.sql import Sql
from locations.errors import InvalidInput
from locations.map_edits.features import find_feature
from locations.tree.fields import MAX_NAME, check_line
from locations.tree.sheets import sheet
from locations.values import JUNCTION, Location, Ref


def places_in(sql: Sql, ref: Ref, name: str, kind: str | None) -> list[Location]:
    found = sheet(sql, ref)
    feature = find_feature(found.view.data, check_line("name", name, MAX_NAME), None, found.location.address)
    if feature.key == "realms" and (realms := found.view.realms):
        cells = {
            e.cell
            for e in found.places
            if e.cell
            and found.view.contains(*e.cell)
            and realms.grid[e.cell[1]][e.cell[0]] == feature.position
        }
    elif feature.key == "named_areas":
        cells = set(feature.cells())
    else:
        raise InvalidInput(f"{feature.name} is a {feature.type}. Give the name of a realm or of an area.")
    return [
        each
        for each in found.places
        if each.cell in cells and (each.kind == kind if kind else each.kind != JUNCTION)
    ]
