"""The closed ways of a site as portals of Universal VTT."""

import math
from collections.abc import Iterator
from typing import Any

from locations.render.sites.model.barriers import barriers
from locations.render.sites.model.site_grid import SiteGrid


def barrier_portals(site: SiteGrid) -> Iterator[dict[str, Any]]:
    """A closed portal across each closed passage. A door has its own."""
    for bar in (each for each in barriers(site) if not each.on_door):
        east, south = (bar.length / 2, 0) if bar.east_west else (0, bar.length / 2)
        yield {
            "position": {"x": bar.x, "y": bar.y},
            "bounds": [{"x": bar.x + sign * east, "y": bar.y + sign * south} for sign in (-1, 1)],
            "rotation": 0 if bar.east_west else math.pi / 2,
            "closed": True,
            "freestanding": False,
        }
