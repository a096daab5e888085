"""The exact outlines of streets, water and houses that a town's map keeps in `extra.layers`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from locations.render.sites.rings import Point

_FARTHEST = 10_000


class Layer(NamedTuple):
    terrain: str
    shapes: list[list[Point]]
    width: float
    """0 for filled polygons. Otherwise the shapes are lines this wide, and a single point is a disc."""


def read_layers(data: Mapping[str, Any]) -> list[Layer]:
    """The layers in the order of painting. None at all if a plugin keeps something else under that name."""
    try:
        return [_layer(each) for each in data["extra"]["layers"]]
    except (KeyError, TypeError, ValueError):
        return []


def _layer(stored: Mapping[str, Any]) -> Layer:
    shapes = [[_length(value) for value in shape] for shape in stored["shapes"]]
    points = [list(zip(shape[::2], shape[1::2], strict=True)) for shape in shapes]
    width = abs(_length(stored.get("width", 0)))
    return Layer(str(stored["terrain"]), [each for each in points if len(each) >= (1 if width else 3)], width)


def _length(value: float) -> float:
    if not abs(value) < _FARTHEST:
        raise ValueError(value)
    return float(value)
