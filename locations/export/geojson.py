"""GeoJSON, in cells or in degrees.

Cells have x eastwards and y southwards, as in `map_x` and `map_y`. Degrees are the longitude and latitude of
WGS 84, which the standard asks for, with the middle of the map at 0°, 0°.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import shapely
from shapely.affinity import affine_transform
from shapely.geometry import mapping, shape

from locations.export.formats import ExportOptions, json_bytes
from locations.render.map_constants import UNEXPLORED
from locations.render.sites.geometry.cell_outlines import corners_of
from locations.render.sites.model.areas import areas
from locations.values import Location, Sheet

Json = dict[str, Any]

_DEGREE_M = 111_319.49
"""The length of a degree along the equator."""
_MOST_LONGITUDE, _MOST_LATITUDE = 179, 85  # Web maps end at 85°.


def files(floors: Mapping[str, Sheet], options: ExportOptions) -> Iterator[tuple[str, bytes]]:
    for stem, sheet in floors.items():
        yield f"{stem}.geojson", json_bytes(feature_collection(sheet, options.degrees))


def feature_collection(sheet: Sheet, degrees: bool = False) -> Json:
    view = sheet.view
    features: list[Json] = [
        {"type": "Feature", "geometry": geometry, "properties": {"layer": layer} | facts}
        for layer, geometry, facts in _features(sheet)
    ]
    width, height = view.width, view.height
    collection = {
        "type": "FeatureCollection",
        "name": sheet.location.name,
        "bbox": [0, 0, width, height],
        "cell_size_m": view.cell_size_m,
    }
    if degrees:
        step = min(view.cell_size_m / _DEGREE_M, 2 * _MOST_LONGITUDE / width, 2 * _MOST_LATITUDE / height)
        east, north = width / 2 * step, height / 2 * step
        collection |= {"bbox": [-east, -north, east, north], "cell_size_degrees": step}
        for feature in features:
            feature["geometry"] = _in_degrees(feature["geometry"], step, east, north)
    return collection | {"features": features}


def _in_degrees(geometry: Json, step: float, east: float, north: float) -> Json:
    """Turning y upwards reverses each ring, and the standard wants outer rings anticlockwise."""
    moved = affine_transform(shape(geometry), [step, 0, 0, -step, -east, north])
    return dict(mapping(shapely.orient_polygons(moved)))


def _features(sheet: Sheet) -> Iterator[tuple[str, Json, Json]]:
    """Each feature's layer, geometry and properties, in the order in which they would be drawn."""
    for ground in areas(sheet):
        owner = _facts(ground.place) if ground.place else {"kind": ground.kind}
        yield "areas", _polygons(ground.cells()), owner
    for lake in sheet.view.lakes:
        yield "lakes", _polygons(lake.cells), {"name": lake.name, "level": lake.level}
    for river in sheet.view.rivers:
        yield "rivers", _line(river.points), {"name": river.name, "ends_in": river.ends_in}
    for chain in sheet.view.ranges:
        yield "ranges", _line(chain.points), {"name": chain.name}
    for road in sheet.view.roads:
        yield "roads", _line(road.points), {"kind": road.kind}
    yield from (("closed", _line(way), {}) for way in sheet.closed)
    if (dark := np.argwhere(sheet.view.mask(UNEXPLORED))).size:
        yield "unexplored", _polygons(dark[:, ::-1].tolist()), {}
    yield from (("ways_out", _line(way), {}) for way in sheet.ways_out)
    for place in sheet.places:
        if place.cell:
            yield "places", {"type": "Point", "coordinates": [place.map_x, place.map_y]}, _facts(place)
    for party in sheet.markers:
        yield "parties", {"type": "Point", "coordinates": [party.x, party.y]}, {"name": party.name}


def _facts(place: Location) -> Json:
    shown = ("id", "address", "name", "kind", "description", "number")
    return {field: getattr(place, field) for field in shown} | ({"secret": True} if place.secret else {})


def _line(cells: Sequence[Sequence[int]]) -> Json:
    points = [[x + 0.5, y + 0.5] for x, y in cells]
    if all(point == points[0] for point in points):
        return {"type": "Point", "coordinates": points[0]}
    return {"type": "LineString", "coordinates": points}


def _polygons(cells: Iterable[Sequence[int]]) -> Json:
    """The cells' exact outline. Pieces that touch only at a corner are polygons of their own."""
    x, y = np.unique(list(cells), axis=0).T
    starts = np.flatnonzero(np.r_[True, (np.diff(x) != 0) | (np.diff(y) != 1)])
    runs = shapely.box(x[starts], y[starts], x[starts] + 1, y[starts] + np.diff(np.r_[starts, len(y)]))
    outline = shapely.orient_polygons(shapely.union_all(runs))
    polygons = [[_ring(each.exterior), *map(_ring, each.interiors)] for each in shapely.get_parts(outline)]
    polygons.sort(key=lambda rings: rings[0][0][::-1])
    if len(polygons) == 1:
        return {"type": "Polygon", "coordinates": polygons[0]}
    return {"type": "MultiPolygon", "coordinates": polygons}


def _ring(ring: shapely.LinearRing) -> list[list[int]]:
    """The ring's corners in whole numbers, from the top left one round to itself."""
    corners = [[int(x), int(y)] for x, y in corners_of([(x, y) for x, y in ring.coords[:-1]])]
    first = corners.index(min(corners, key=lambda corner: corner[::-1]))
    return corners[first:] + corners[: first + 1]
