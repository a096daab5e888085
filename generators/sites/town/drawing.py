"""The houses on a town's overview, which are those that its districts will have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from generators.contract import Context
from generators.sites.district.houses import House
from generators.sites.district.plotting import plot
from generators.sites.town.layout import Layout
from generators.sites.town.overview import CELL
from generators.sites.urban.polygons import middle
from generators.sites.urban.quarters import Quarter
from generators.sites.urban.sketches import Shape, flat, to_layers
from generators.wfc import load_tileset

_TOO_SMALL = ("grave", "crate", "barrel")


@dataclass(frozen=True)
class Drawing:
    shapes: list[Shape]
    houses: list[House]

    def stored(self, frame: Sequence[Shape]) -> dict[str, Any]:
        houses = [
            {"parts": [flat(part, CELL) for part in house.parts]}
            | ({"landmark": house.landmark} if house.landmark else {})
            for house in self.houses
        ]
        return {"layers": to_layers([*frame, *self.shapes], CELL), "houses": houses}


def draw_town(layout: Layout, quarters: Mapping[str, Quarter]) -> Drawing:
    """Each district is laid out with the seed that it will get. A kept one keeps the seed that it got."""
    drawing = Drawing([], [House(wings, middle(wings[0])) for wings in layout.farms])
    for quarter in quarters.values():
        squares = plot(
            Quarter.read(quarter.as_brief()), load_tileset("district"), (), quarter.town["seed"], Context()
        ).squares
        x, y = quarter.origin
        drawing.shapes.extend(
            shape.moved(x, y) for shape in squares.shapes if shape.terrain not in _TOO_SMALL
        )
        for house in squares.houses:
            drawing.houses.append(
                house._replace(parts=[[(px + x, py + y) for px, py in part] for part in house.parts])
            )
    return drawing
