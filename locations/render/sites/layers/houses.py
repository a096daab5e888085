"""Buildings that are known only as cells: cut into wings, roofed, and given doorsteps."""

from collections.abc import Iterator

from locations.render.colors import lighten
from locations.render.noise import hash01
from locations.render.sites.geometry.cell_outlines import Mask, cells
from locations.render.sites.geometry.paths import rectangle
from locations.render.sites.layers.roofs import Roof, draw_roofs, shadows
from locations.render.sites.model.areas import areas
from locations.render.sites.model.site_grid import SIDES, SiteGrid, rectangles
from locations.render.sites.props.drawings import WOOD
from locations.render.sites.style import SiteStyle
from locations.render.svg import fill


def roofed(site: SiteGrid) -> Mask:
    """The cells under a roof: those of buildings, and the doors next to them."""
    built = site.mask("building")
    for x, y in () if site.look.wall_widths else cells(site.mask("door")):
        built[y, x] = any(site.has(built, x + east, y + south) for east, south in SIDES)
    return built


def buildings(site: SiteGrid, style: SiteStyle) -> Iterator[str]:
    built = roofed(site)
    houses = list(_houses(site, built))
    yield shadows([roof for house in houses for roof in house], style, site.cell_m)
    yield from _doorsteps(site, style, built, built & site.mask("door"))
    for wing in reversed(range(max(map(len, houses), default=0))):
        yield from draw_roofs([house[wing] for house in houses if len(house) > wing], style, site.cell_m)


def _houses(site: SiteGrid, built: Mask) -> Iterator[list[Roof]]:
    """The roofs of each building, the main one first. Built ground in no area is cut into plots."""
    left = built.copy()
    for ground in areas(site.sheet):
        x, y, width, height = ground.box
        if ground.kind == "district" or not (window := left[y : y + height, x : x + width]).any():
            continue
        own = ground.mask() & window
        window &= ~own
        grown = {_grown(own, rect) for rect in rectangles(own)}
        wings = sorted(grown, key=lambda r: (-min(r[2:]), -max(r[2:]), r))
        notable = ground.place is not None and not ground.place.secret
        yield [_roof(x + a, y + b, w, h, hash01(x, y), notable) for a, b, w, h in wings]
    longest = None if site.look.wall_widths else max(1, round(10 / site.cell_m))
    for x, y, width, height in rectangles(left, longest):
        east, south = site.wall_lines.gap_to_walls((x, y, width, height)) if site.wall_lines else (0, 0)
        box = x + min(east, 0), y + min(south, 0), width + abs(east), height + abs(south)
        yield [_roof(*box, hash01(x, y), False)]


def _grown(own: Mask, rect: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
    """A wing's rectangle, extended as far as the building's cells go, so that the roofs overlap."""
    x, y, width, height = rect
    while x > 0 and own[y : y + height, x - 1].all():
        x, width = x - 1, width + 1
    while x + width < own.shape[1] and own[y : y + height, x + width].all():
        width += 1
    while y > 0 and own[y - 1, x : x + width].all():
        y, height = y - 1, height + 1
    while y + height < own.shape[0] and own[y + height, x : x + width].all():
        height += 1
    return x, y, width, height


def _roof(x: float, y: float, width: float, height: float, variation: float, notable: bool) -> Roof:
    left, top, right, bottom = x + 0.03, y + 0.03, x + width - 0.03, y + height - 0.03
    return Roof([(left, top), (right, top), (right, bottom), (left, bottom)], variation, notable)


def _doorsteps(site: SiteGrid, style: SiteStyle, built: Mask, doors: Mask) -> Iterator[str]:
    paved = site.mask("street", "square", "dock")
    walkable = site.where(lambda terrain: terrain.walkable) & ~built
    for x, y in cells(doors):
        scores = [sum(site.has(mask, x + e, y + s) for mask in (paved, walkable)) for e, s in SIDES]
        east, south = SIDES[scores.index(max(scores))]
        size = (0.5, 0.8) if east else (0.8, 0.5)
        step = rectangle(*size, x + 0.5 + 0.6 * east, y + 0.5 + 0.6 * south)
        yield fill(step, style.tone(lighten(WOOD, -0.3), 0.9), 0.05)
