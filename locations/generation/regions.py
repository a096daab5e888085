"""The part of a map that a regional re-roll may change."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from generators.map_view import MapView
from locations.errors import InvalidInput
from locations.tree.fields import check_count
from locations.values import Location

Region = tuple[int, int, int, int]
"""X, y, width and height, in tiles."""


class Box(NamedTuple):
    """A rectangle of cells. The right and bottom edges lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    def holds(self, cell: Sequence[float]) -> bool:
        return self.left <= cell[0] < self.right and self.top <= cell[1] < self.bottom

    def overlaps(self, x: int, y: int, width: int, height: int) -> bool:
        return x < self.right and self.left < x + width and y < self.bottom and self.top < y + height


def region_in_cells(location: Location, data: Mapping[str, Any] | None, region: Region) -> Box:
    """The cells that a region covers on the location's map. It refuses a region that cannot be re-rolled."""
    grid = MapView(data).wfc if data and location.representation_type != "world_map" else None
    if grid is None:
        raise InvalidInput(
            f"Only a site's own map can be re-rolled in part, and {location.address} has none."
        )
    if not isinstance(region, tuple | list) or len(region) != 4:
        raise InvalidInput(f"A region is x, y, width and height, in tiles, not {region!r}.")
    x, y, width, height = (check_count("region", each) or 0 for each in region)
    if not (width and height and x + width <= grid.width and y + height <= grid.height):
        raise InvalidInput(
            f"The region {x},{y},{width},{height} is empty or does not lie on the map of {location.address},"
            f" which is {grid.width}×{grid.height} tiles."
        )
    size = grid.cells_per_tile
    return Box(x * size, y * size, (x + width) * size, (y + height) * size)
