"""The houses on a town's overview, which are those that its districts will have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from generators.contract import Context
from generators.sites.district.houses import House
from generators.sites.district.layout import plot
from generators.sites.town.layout import Layout
from generators.sites.town.overview import CELL
from generators.sites.urban.district_brief import Quarter
from generators.sites.urban.polygons import Box, Polygon, bounds, middle
from generators.sites.urban.vector_map import Shape, flat, to_layers
from generators.wfc import load_tileset

_TOO_SMALL = ("grave", "crate", "barrel")


@dataclass(frozen=True)
class Drawing:
    """In the town's squares."""

    shapes: list[Shape]
    houses: list[House]
    wings: list[tuple[str, Box, Polygon]]
    """Each part of each district's houses, with that district's key."""

    def stored(self, frame: Sequence[Shape]) -> dict[str, Any]:
        houses = [
            {"parts": [flat(part, CELL) for part in house.parts]}
            | ({"landmark": house.landmark} if house.landmark else {})
            for house in self.houses
        ]
        return {"layers": to_layers([*frame, *self.shapes], CELL), "houses": houses}

    def neighbours(self, key: str, quarter: Quarter) -> list[list[float]]:
        """The houses of other districts that show on this one's map."""
        (x, y), (height, width) = quarter.origin, quarter.shape
        return [
            [
                round((value - start) * 10) / 10
                for point in part
                for value, start in zip(point, (x, y), strict=True)
            ]
            for owner, (left, top, right, bottom), part in self.wings
            if owner != key and left < x + width and top < y + height and right > x and bottom > y
        ]


def draw_town(layout: Layout, quarters: Mapping[str, Quarter]) -> Drawing:
    """Each district is laid out with the seed that it will get. A kept one keeps the seed that it got."""
    drawing, tiles = (
        Drawing([], [House(wings, middle(wings[0])) for wings in layout.farms], []),
        load_tileset("district"),
    )
    for key, quarter in quarters.items():
        squares = plot(Quarter.read(quarter.as_brief()), tiles, (), quarter.town["seed"], Context()).squares
        x, y = quarter.origin
        drawing.shapes.extend(each.moved(x, y) for each in squares.shapes if each.terrain not in _TOO_SMALL)
        for house in squares.houses:
            parts = [[(px + x, py + y) for px, py in part] for part in house.parts]
            drawing.houses.append(house._replace(parts=parts))
            drawing.wings.extend((key, bounds(part), part) for part in parts)
    return drawing
