"""Buildings that are known only as cells: cut into wings, roofed, and given doorsteps."""

from collections.abc import Iterator

from locations.render.sites.geometry.cell_outlines import Mask, cells
from locations.render.sites.geometry.jitter import roll
from locations.render.sites.layers.roofs import Roof, draw_roofs, shadows
from locations.render.sites.model.areas import areas
from locations.render.sites.model.site_grid import SIDES, Plan, rectangles
from locations.render.sites.props.drawings import WOOD
from locations.render.sites.style import Look, lit, shape, slab


def roofed(plan: Plan) -> Mask:
    """Buildings, with the doors in their edges."""
    built = plan.named("building")
    for x, y in cells(plan.named("door")):
        built[y, x] = any(plan.has(built, x + east, y + south) for east, south in SIDES)
    return built


def buildings(plan: Plan, look: Look) -> Iterator[str]:
    built = roofed(plan)
    houses = list(_houses(plan, built))
    yield shadows([roof for house in houses for roof in house], look, plan.cell_m)
    yield from _doorsteps(plan, look, built, built & plan.named("door"))
    for wing in reversed(range(max(map(len, houses), default=0))):
        yield from draw_roofs([house[wing] for house in houses if len(house) > wing], look, plan.cell_m)


def _houses(plan: Plan, built: Mask) -> Iterator[list[Roof]]:
    """The roofs of each building, the main one first. Built ground in no area is cut into plots."""
    left = built.copy()
    for ground in areas(plan.sheet):
        x, y, width, height = ground.box
        if ground.kind == "district" or not (window := left[y : y + height, x : x + width]).any():
            continue
        own = ground.mask() & window
        window &= ~own
        wings = sorted(
            {_grown(own, rect) for rect in rectangles(own)}, key=lambda r: (-min(r[2:]), -max(r[2:]), r)
        )
        notable = ground.place is not None and not ground.place.secret
        yield [_roof(x + a, y + b, w, h, roll(x, y), notable) for a, b, w, h in wings]
    for x, y, width, height in rectangles(left, max(1, round(10 / plan.cell_m))):
        yield [_roof(x, y, width, height, roll(x, y), False)]


def _grown(own: Mask, rect: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
    """A wing, run on into the rest of its building so that their roofs meet."""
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


def _roof(x: int, y: int, width: int, height: int, lot: float, notable: bool) -> Roof:
    left, top, right, bottom = x + 0.03, y + 0.03, x + width - 0.03, y + height - 0.03
    return Roof([(left, top), (right, top), (right, bottom), (left, bottom)], lot, notable)


def _doorsteps(plan: Plan, look: Look, built: Mask, doors: Mask) -> Iterator[str]:
    paved, walkable = (
        plan.named("street", "square", "dock"),
        plan.where(lambda terrain: terrain.walkable) & ~built,
    )
    for x, y in cells(doors):
        east, south = max(
            SIDES,
            key=lambda side: sum(plan.has(mask, x + side[0], y + side[1]) for mask in (paved, walkable)),
        )
        step = slab(0.5 if east else 0.8, 0.5 if south else 0.8, x + 0.5 + 0.6 * east, y + 0.5 + 0.6 * south)
        yield shape(step, look.tone(lit(WOOD, -0.3), 0.9), 0.05)
