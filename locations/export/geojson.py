"""GeoJSON, in cells or in degrees.

Cells have x eastwards and y southwards, as in `map_x` and `map_y`. Degrees are the longitude and latitude of
WGS 84, which the standard asks for, with the middle of the map at 0°, 0°.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from scipy import ndimage
from shapely import orient_polygons
from shapely.affinity import affine_transform
from shapely.geometry import mapping, shape

from locations.render.sites.geometry.cell_outlines import Corner, area, bends, trace
from locations.render.sites.model.areas import areas
from locations.values import Location, Sheet

Json = dict[str, Any]

_DEGREE_M = 111_319.49
"""The length of a degree along the equator."""
_MOST_LONGITUDE, _MOST_LATITUDE = 179, 85  # Web maps end at 85°.


def feature_collection(sheet: Sheet, degrees: bool = False) -> Json:
    data = sheet.data
    features: list[Json] = [
        {"type": "Feature", "geometry": geometry, "properties": {"layer": layer} | facts}
        for layer, geometry, facts in _features(sheet)
    ]
    width, height = data["width"], data["height"]
    collection = {
        "type": "FeatureCollection",
        "name": sheet.location.name,
        "bbox": [0, 0, width, height],
        "cell_size_m": data["cell_size_m"],
    }
    if degrees:
        step = min(data["cell_size_m"] / _DEGREE_M, 2 * _MOST_LONGITUDE / width, 2 * _MOST_LATITUDE / height)
        east, north = width / 2 * step, height / 2 * step
        collection |= {"bbox": [-east, -north, east, north], "cell_size_degrees": step}
        for feature in features:
            feature["geometry"] = _in_degrees(feature["geometry"], step, east, north)
    return collection | {"features": features}


def _in_degrees(geometry: Json, step: float, east: float, north: float) -> Json:
    """Turning y upwards reverses each ring, and the standard wants outer rings anticlockwise."""
    moved = affine_transform(shape(geometry), [step, 0, 0, -step, -east, north])
    return dict(mapping(orient_polygons(moved)))


def _features(sheet: Sheet) -> Iterator[tuple[str, Json, Json]]:
    """From the ground upwards, as they would be drawn."""
    for ground in areas(sheet):
        owner = _facts(ground.place) if ground.place else {"kind": ground.kind}
        yield "areas", _polygons(ground.cells()), owner
    for lake in sheet.data.get("lakes", ()):
        yield "lakes", _polygons(lake["cells"]), {"name": lake["name"], "level": lake["level"]}
    for river in sheet.data.get("rivers", ()):
        yield "rivers", _line(river["points"]), {"name": river["name"], "ends_in": river["ends_in"]}
    for chain in sheet.data.get("ranges", ()):
        yield "ranges", _line(chain["points"]), {"name": chain["name"]}
    for road in sheet.data.get("roads", ()):
        yield "roads", _line(road["points"]), {"kind": road["kind"]}
    for place in sheet.places:
        if place.cell:
            yield "places", {"type": "Point", "coordinates": [place.map_x, place.map_y]}, _facts(place)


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
    xs, ys = np.array(list(cells)).T
    left, top = int(xs.min()), int(ys.min())
    mask = np.zeros((ys.max() - top + 1, xs.max() - left + 1), bool)
    mask[ys - top, xs - left] = True
    pieces, _ = ndimage.label(mask)
    polygons = []
    for label, (rows, columns) in enumerate(ndimage.find_objects(pieces), 1):
        loops = [bends(loop) for ring in trace(pieces[rows, columns] == label) for loop in _loops(ring)]
        east, south = left + columns.start, top + rows.start
        loops.sort(key=area, reverse=True)
        polygons.append([[[x + east, y + south] for x, y in [*loop, loop[0]]] for loop in loops])
    if len(polygons) == 1:
        return {"type": "Polygon", "coordinates": polygons[0]}
    return {"type": "MultiPolygon", "coordinates": polygons}


def _loops(ring: Sequence[Corner]) -> Iterator[list[Corner]]:
    """A ring cut wherever it touches itself, which a valid polygon's rings may not do."""
    walked: dict[Corner, None] = {}
    for corner in [*ring, ring[0]]:
        if corner in walked:
            loop = [walked.popitem()[0]]
            while loop[-1] != corner:
                loop.append(walked.popitem()[0])
            yield loop[::-1]
        walked[corner] = None
