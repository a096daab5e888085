"""The houses on a town's overview, which are those that its districts will have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from generators.contract import Context
from generators.sites.district import DistrictOptions
from generators.sites.district.houses import House
from generators.sites.district.land_uses import district_tiles
from generators.sites.district.layout import lay_out_district
from generators.sites.district.notable_buildings import doors_of
from generators.sites.town.layout import TownLayout
from generators.sites.town.overview import CELL
from generators.sites.urban.district_brief import DistrictBrief
from generators.sites.urban.polygons import Box, Polygon, bounds, middle
from generators.sites.urban.vector_map import Shape, flat, to_layers

_TOO_SMALL = ("grave", "crate", "barrel")


@dataclass(frozen=True)
class TownDrawing:
    """The ground and the houses of all districts, with positions in the town's squares."""

    shapes: list[Shape]
    houses: list[House]
    wings: list[tuple[str, Box, Polygon]]
    """Each part of each district's houses, with that district's key."""
    counts: dict[str, int]
    """How many houses each district has."""

    def stored(self, frame: Sequence[Shape]) -> dict[str, Any]:
        houses = [
            {"parts": [flat(part, CELL) for part in house.parts]}
            | ({"landmark": house.landmark} if house.landmark else {})
            for house in self.houses
        ]
        return {"layers": to_layers([*frame, *self.shapes], CELL), "houses": houses}

    def neighbours(self, key: str, brief: DistrictBrief) -> list[list[float]]:
        """The houses of other districts that show on this one's map."""
        (x, y), (height, width) = brief.origin, brief.shape
        return [
            [round(value * 10) / 10 for px, py in part for value in (px - x, py - y)]
            for owner, (left, top, right, bottom), part in self.wings
            if owner != key and left < x + width and top < y + height and right > x and bottom > y
        ]


def draw_town(layout: TownLayout, briefs: Mapping[str, DistrictBrief]) -> TownDrawing:
    """Lays out each district with the seed that it will be generated from, and gathers the outlines."""
    drawing = TownDrawing([], [House(wings, middle(wings[0])) for wings in layout.farms], [], {})
    tiles = district_tiles(DistrictOptions())
    for key, brief in briefs.items():
        assert brief.town is not None
        as_stored = DistrictBrief.read(brief.stored())  # Storing rounds the outlines.
        district = lay_out_district(as_stored, tiles, (), brief.town.seed, Context())
        squares, (x, y) = district.squares, brief.origin
        taverns = doors_of("tavern", district) if len(briefs) == 1 else ()
        drawing.counts[key] = len(squares.houses)
        drawing.shapes.extend(each.moved(x, y) for each in squares.shapes if each.terrain not in _TOO_SMALL)
        for house in squares.houses:
            parts = [[(px + x, py + y) for px, py in part] for part in house.parts]
            drawing.houses.append(
                House(parts, house.front, "tavern" if house.door in taverns else house.landmark)
            )
            drawing.wings.extend((key, bounds(part), part) for part in parts)
    return drawing
