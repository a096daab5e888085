"""The exact outlines that a town or a district keeps in `extra.drawing`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from locations.render.sites.geometry.cell_outlines import Point

_FARTHEST = 10_000


class Layer(NamedTuple):
    tier: str
    terrain: str
    shapes: list[list[Point]]
    width: float
    """0 for filled polygons. Otherwise the shapes are lines this wide, and a single point is a disc."""


class House(NamedTuple):
    parts: list[list[Point]]
    door: Point | None
    landmark: str


def read_layers(data: Mapping[str, Any]) -> list[Layer]:
    """The layers in the order of painting. None at all if a plugin keeps something else under that name."""
    try:
        return [_layer(each) for each in data["extra"]["drawing"]["layers"]]
    except (AttributeError, KeyError, TypeError, ValueError):
        return []


def read_houses(data: Mapping[str, Any]) -> list[House]:
    try:
        houses = [_house(each) for each in data["extra"]["drawing"]["houses"]]
    except (AttributeError, KeyError, TypeError, ValueError):
        return []
    return [house for house in houses if house.parts]


def read_neighbours(data: Mapping[str, Any]) -> list[list[Point]]:
    """The outlines of the houses that belong to other districts."""
    try:
        return _shapes(data["extra"]["drawing"]["neighbours"], 3)
    except (KeyError, TypeError, ValueError):
        return []


def _layer(stored: Mapping[str, Any]) -> Layer:
    width = abs(_length(stored.get("width", 0)))
    return Layer(
        str(stored["tier"]), str(stored["terrain"]), _shapes(stored["shapes"], 1 if width else 3), width
    )


def _house(stored: Mapping[str, Any]) -> House:
    doors = _shapes([stored.get("door", ())], 1)
    return House(_shapes(stored["parts"], 3), doors[0][0] if doors else None, str(stored.get("landmark", "")))


def _shapes(stored: Sequence[Sequence[float]], least: int) -> list[list[Point]]:
    shapes = [[_length(value) for value in shape] for shape in stored]
    return [list(zip(shape[::2], shape[1::2], strict=True)) for shape in shapes if len(shape) >= 2 * least]


def _length(value: float) -> float:
    if not abs(value) < _FARTHEST:
        raise ValueError(value)
    return float(value)
