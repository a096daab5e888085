"""The houses on a town's overview, which are those that its districts will have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generators.catalog.wards import WARDS
from generators.contract import Context
from generators.errors import CannotFit
from generators.sites.district import DistrictOptions
from generators.sites.district.land_uses import district_tiles
from generators.sites.district.layout import DistrictLayout, lay_out_district
from generators.sites.district.notable_buildings import doors_of
from generators.sites.town.layout import TownLayout
from generators.sites.town.overview import CELL
from generators.sites.urban.district_brief import DistrictBrief
from generators.sites.urban.packed_outlines import Packed, joined, overlapping, packed
from generators.sites.urban.terrain import connected_to
from generators.sites.urban.vector_map import Shape, to_layers

_TOO_SMALL = ("grave", "crate", "barrel")


@dataclass(frozen=True)
class TownDrawing:
    """The ground and the houses of all districts, with positions in the town's squares."""

    shapes: list[Shape]
    parts: Packed
    """The parts of all houses, house by house. The farms come first."""
    sizes: list[int]
    landmarks: list[str]
    """`sizes` and `landmarks` have each house's number of parts, and its landmark or ""."""
    owners: NDArray[np.str_]
    """For each part, the key of its district, or "" for a farm's."""
    counts: dict[str, int]
    """How many houses each district has."""

    @cached_property
    def _boxes(self) -> NDArray[np.float64]:
        return self.parts.boxes()

    def stored(self, frame: Sequence[Shape]) -> dict[str, Any]:
        parts = iter(self.parts.rounded(CELL).flat())
        houses: list[dict[str, object]] = [{"parts": list(islice(parts, size))} for size in self.sizes]
        for house, landmark in zip(houses, self.landmarks, strict=True):
            if landmark:
                house["landmark"] = landmark
        return {"layers": to_layers([*frame, *self.shapes], CELL), "houses": houses}

    def neighbours(self, key: str, brief: DistrictBrief) -> list[list[float]]:
        """The houses of other districts that show on this one's map."""
        (x, y), (height, width) = brief.origin, brief.shape
        shown = overlapping(self._boxes, (x, y, x + width, y + height)) & (self.owners != key)
        shown &= self.owners != ""
        return self.parts.where(shown).moved(-x, -y).rounded(steps=10).flat()


def draw_town(layout: TownLayout, briefs: Mapping[str, DistrictBrief], *, strict: bool) -> TownDrawing:
    """Lays out each district with the seed that it will be generated from, and gathers the outlines.

    If `strict`, raises `CannotFit` when a district has no room for a house, when its streets miss a street
    or bridge on its border, or when the districts' streets are not one network.
    """
    tiles, shapes, counts = district_tiles(DistrictOptions()), list[Shape](), {}
    parts = {"": packed([wing for wings in layout.farms for wing in wings])}
    sizes, landmarks = list(map(len, layout.farms)), [""] * len(layout.farms)
    streets, hubs = np.zeros(layout.plan.spec.squares[::-1], bool), []
    for key, brief in briefs.items():
        assert brief.town is not None
        district = lay_out_district(brief, tiles, (), brief.town.seed, Context(), sketch=True)
        if strict and not _reaches_its_borders(district):
            raise CannotFit(
                f"The streets of the district {key} do not meet its neighbours'. Try another seed."
            )
        houses, (x, y) = district.squares.houses, brief.origin
        is_open_ground = brief.parcels and not any(WARDS[each.ward].residential for each in brief.parcels)
        if strict and not houses and not is_open_ground:
            raise CannotFit(f"The district {key} has no room for a house. Try another seed.")
        window = streets[y : y + brief.shape[0], x : x + brief.shape[1]]
        window |= district.squares.streets[: window.shape[0], : window.shape[1]]
        hubs.append((district.base.hub[0] + x, district.base.hub[1] + y))
        taverns = doors_of("tavern", district) if len(briefs) == 1 else ()
        shapes += [each.moved(x, y) for each in district.squares.shapes if each.terrain not in _TOO_SMALL]
        parts[key], counts[key] = district.squares.parts.moved(x, y), len(houses)
        sizes += [len(house.parts) for house in houses]
        landmarks += ["tavern" if house.door in taverns else house.landmark for house in houses]
    if strict and len(hubs) > 1 and not connected_to(hubs[0], streets)[tuple(np.array(hubs).T[::-1])].all():
        raise CannotFit("The streets of the districts do not all meet. Try another seed.")
    owners = np.repeat(list(parts), [len(each.ends) - 1 for each in parts.values()])
    return TownDrawing(shapes, joined(list(parts.values())), sizes, landmarks, owners, counts)


def _reaches_its_borders(district: DistrictLayout) -> bool:
    base, squares = district.base, district.squares
    ways = [
        (each["kind"], (each["y"], each["x"])) for each in base.brief.crossings if each["kind"] != "river"
    ]
    return all(squares.streets[at] and squares.terrain[at] == base.legend[kind] for kind, at in ways)
