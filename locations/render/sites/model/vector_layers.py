"""The exact outlines that a town or a district keeps in `extra.drawing`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from locations.render.sites.geometry.cell_outlines import Point

_FARTHEST = 10_000


class VectorLayer(NamedTuple):
    tier: str
    terrain: str
    shapes: list[list[Point]]
    width: float
    """0 for filled polygons. Otherwise the shapes are lines this wide, and a single point is a disc."""


class HouseOutline(NamedTuple):
    parts: list[list[Point]]
    door: Point | None
    landmark: str


class VectorDrawing(NamedTuple):
    layers: list[VectorLayer]
    """In the order of painting."""
    houses: list[HouseOutline]
    neighbours: list[list[Point]]
    """The outlines of the houses that belong to other districts."""


def read_drawing(extra: Mapping[str, Any]) -> VectorDrawing:
    """Decodes `extra.drawing`. A part that is missing or has another form, as a plugin's may, is empty."""

    def part(key: str, decode: Callable[[Any], Iterable[Any]]) -> list[Any]:
        try:
            return list(decode(extra["drawing"][key]))
        except (AttributeError, KeyError, TypeError, ValueError):
            return []

    return VectorDrawing(
        part("layers", lambda stored: map(_layer, stored)),
        part("houses", lambda stored: (house for house in map(_house, stored) if house.parts)),
        part("neighbours", lambda stored: _shapes(stored, 3)),
    )


def _layer(stored: Mapping[str, Any]) -> VectorLayer:
    width = abs(_length(stored.get("width", 0)))
    shapes = _shapes(stored["shapes"], 1 if width else 3)
    return VectorLayer(str(stored["tier"]), str(stored["terrain"]), shapes, width)


def _house(stored: Mapping[str, Any]) -> HouseOutline:
    doors = _shapes([stored.get("door", ())], 1)
    door = doors[0][0] if doors else None
    return HouseOutline(_shapes(stored["parts"], 3), door, str(stored.get("landmark", "")))


def _shapes(stored: Sequence[Sequence[float]], least: int) -> list[list[Point]]:
    shapes = [[_length(value) for value in shape] for shape in stored]
    return [list(zip(shape[::2], shape[1::2], strict=True)) for shape in shapes if len(shape) >= 2 * least]


def _length(value: float) -> float:
    if not abs(value) < _FARTHEST:
        raise ValueError(value)
    return float(value)
