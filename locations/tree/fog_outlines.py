"""Clips the outlines of a town or district, `extra.drawing`, to the part that a party has seen."""

from collections.abc import Mapping, Sequence
from typing import Any

import shapely
from shapely.errors import ShapelyError

Json = dict[str, Any]
Outline = list[float]


def seen_outlines(drawing: Any, rects: Sequence[Sequence[int]], housed: Sequence[bool] | None) -> Json:
    """The drawing within the rectangles. `housed` says which of a district's areas the party has seen.

    A drawing of another form, as a plugin's may be, cannot be clipped and is left out.
    """
    region = shapely.union_all([shapely.box(x, y, x + width, y + height) for x, y, width, height in rects])
    shapely.prepare(region)
    try:
        layers = [_layer(each, region) for each in drawing["layers"]]
        houses = [_house(each, region) for each in drawing.get("houses", ())]
        paired = housed is not None and len(housed) == len(houses)
        kept = housed if housed and paired else [bool(each["parts"]) for each in houses]
        return {
            "layers": [each for each in layers if each["shapes"]],
            "houses": [house for house, is_kept in zip(houses, kept, strict=True) if is_kept],
        } | {key: _clipped(drawing[key], region) for key in ("border", "neighbours") if key in drawing}
    except (AttributeError, KeyError, TypeError, ValueError, ShapelyError):
        return {"layers": [], "houses": []}


def _layer(layer: Mapping[str, Any], region: shapely.Geometry) -> Json:
    shapes = _clipped(layer["shapes"], region, lines=bool(layer.get("width")))
    return {key: layer[key] for key in ("tier", "terrain", "width") if key in layer} | {"shapes": shapes}


def _house(house: Mapping[str, Any], region: shapely.Geometry) -> Json:
    seen: Json = {"parts": _clipped(house["parts"], region, convex=True)}
    if "door" in house and shapely.covers(region, shapely.Point([each + 0.5 for each in house["door"]])):
        seen["door"] = house["door"]
    return seen | ({"landmark": house["landmark"]} if "landmark" in house and seen["parts"] else {})


def _clipped(
    outlines: Sequence[Outline], region: shapely.Geometry, lines: bool = False, convex: bool = False
) -> list[Outline]:
    """The pieces in the region. Holes are filled, and `convex` takes the hull of what is left of each."""
    found = []
    for outline in outlines:
        points = list(zip(outline[::2], outline[1::2], strict=True))
        if len(points) < (1 if lines else 3):
            continue
        kind = shapely.Point if len(points) == 1 else shapely.LineString if lines else shapely.Polygon
        shape = shapely.make_valid(kind(points))
        if shapely.covers(region, shape):
            found.append(outline)
            continue
        left = shapely.intersection(shape, region)
        left = left.convex_hull if convex else shapely.line_merge(left) if lines else left
        for piece in shapely.get_parts(shapely.normalize(left)):
            if piece.geom_type == kind.__name__ and not piece.is_empty:
                corners = piece.coords if lines else piece.exterior.coords[:-1]
                found.append([round(value, 2) for corner in corners for value in corner])
    return found
