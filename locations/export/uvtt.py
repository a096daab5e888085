"""Universal VTT: one floor's picture, with the walls, doors, windows and lights that lie on it."""

import base64
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from shapely import LineString

from locations.errors import InvalidInput
from locations.export.district_walls import frontages
from locations.notices import notify
from locations.render.output import MAX_PIXELS, MAX_SIDE
from locations.render.sites.geometry.cell_outlines import Point, bends, cells
from locations.render.sites.geometry.natural_borders import inner_lines, wall_rings
from locations.render.sites.model.site_grid import RADII, Opening, Plan, rectangles
from locations.render.sites.vtt_image import table_picture
from locations.values import Sheet

MAX_SQUARES = 400
MANY_WALLS = 5000
"""Some tabletops refuse a scene with more wall segments than this."""
_COARSE_PIXELS, _FEWEST = 36_000_000, 20
_TOLERANCE = 0.07
"""In squares. No wall passes this close to a cell's centre, so simplifying opens and closes no way."""


def universal_vtt(sheet: Sheet, size: tuple[int, int], style: str) -> dict[str, Any]:
    """A floor padded on the east and south to `size` squares."""
    plan = Plan(sheet, secrets=False)
    width, height = size
    pixels = _pixels_a_square(width, height)
    return {
        "format": 0.3,
        "resolution": {
            "map_origin": _point(0, 0),
            "map_size": _point(width, height),
            "pixels_per_grid": pixels,
        },
        "line_of_sight": [[_point(x, y) for x, y in line] for line in _walls(plan)],
        "objects_line_of_sight": [],
        "portals": [_portal(opening) for opening in plan.openings],
        "lights": [_fire(x + w / 2, y + h / 2) for x, y, w, h in rectangles(plan.named("hearth"))],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "image": base64.b64encode(table_picture(plan, style, (width, height), pixels)).decode(),
    }


def _pixels_a_square(width: int, height: int) -> int:
    """100, which Foundry's importer assumes, or else 70. Past the limits, a size that is quick to draw."""
    side, squares = max(width, height), width * height
    for liked in (100, 70):
        if squares * liked**2 <= MAX_PIXELS and side * liked <= MAX_SIDE:
            return liked
    return max(min(math.isqrt(_COARSE_PIXELS // squares), MAX_SIDE // side) // 5 * 5, _FEWEST)


def refuse_unplayable(sheet: Sheet) -> None:
    place, plan = sheet.location, Plan(sheet)
    if place.representation_type == "world_map" or plan.theme == "town":
        raise InvalidInput(
            f"The map of {place.name} is an overview, with cells of {plan.cell_m:g} m, and Universal VTT "
            "is for floors that are played on. Export a level, a district or a battle map, "
            "or use tiled or geojson."
        )
    if max(plan.width, plan.height) > MAX_SQUARES:
        raise InvalidInput(
            f"The map of {place.name} is {plan.width}×{plan.height} squares, and the limit for "
            f"Universal VTT is {MAX_SQUARES} a side. Generate a smaller one, or use tiled."
        )


def _walls(plan: Plan) -> list[list[Point]]:
    """Exactly as drawn, unless they are too many. A district's are traced roughly, so always simplified."""
    for simplify in (True,) if plan.layers else (False, True):
        lines = list(_sight_lines(plan, simplify))
        segments = sum(len(line) - 1 for line in lines) + len(plan.openings)
        if segments <= MANY_WALLS:
            return lines
    notify(
        f"The map of {plan.sheet.location.name} has {segments:,} wall segments, and some tabletops refuse "
        f"more than {MANY_WALLS:,}. If yours does, generate a smaller map."
    )
    return lines


def _sight_lines(plan: Plan, simplify: bool) -> Iterator[list[Point]]:
    """The walls. A round thing gets a round wall if it stands free, where that can open no way."""
    free = plan.round_solids
    for ring in (frontages if plan.layers else wall_rings)(plan, plan.solid & ~free):
        yield from inner_lines(_simplified(ring) if simplify else ring, plan.width, plan.height)
    for x, y in cells(free):
        radius = RADII[plan.legend[plan.grid[y, x]].name]
        turns = ((corner % 8 + 0.5) * math.tau / 8 for corner in range(9))
        yield [(x + 0.5 + radius * math.cos(turn), y + 0.5 + radius * math.sin(turn)) for turn in turns]


def _simplified(ring: Sequence[Point]) -> list[Point]:
    """The ring without the points that lie close to a line between others.

    Points on grid corners stay, because walls meet doors and the map's edge there.
    """
    points = [*ring, ring[0]]
    corners = {at for at, (x, y) in enumerate(ring) if x % 1 == y % 1 == 0}
    stretches = pairwise(sorted(corners | {0, len(ring) // 2, len(ring)}))
    lines = (LineString(points[first : last + 1]) for first, last in stretches)
    kept = (line.simplify(_TOLERANCE, preserve_topology=False).coords[:-1] for line in lines)
    return bends([(x, y) for stretch in kept for x, y in stretch])


def _portal(opening: Opening) -> dict[str, Any]:
    x, y = opening.x + 0.5, opening.y + 0.5
    east, south = (0.5, 0) if opening.east_west else (0, 0.5)
    return {
        "position": _point(x, y),
        "bounds": [_point(x - east, y - south), _point(x + east, y + south)],
        "rotation": 0 if opening.east_west else math.pi / 2,
        "closed": opening.terrain.door,
        "freestanding": False,
    }


def _fire(x: float, y: float) -> dict[str, Any]:
    return {"position": _point(x, y), "range": 6, "intensity": 1, "color": "ffffb066", "shadows": True}


def _point(x: float, y: float) -> dict[str, float]:
    return {"x": int(x) if x == int(x) else round(x, 2), "y": int(y) if y == int(y) else round(y, 2)}
