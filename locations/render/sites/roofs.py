"""Buildings as seen from above: hipped and gabled roofs, lit from the north-west."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from locations.render.sites.areas import areas
from locations.render.sites.chance import roll
from locations.render.sites.pen import (
    Look,
    batches,
    fill,
    group,
    line,
    lit,
    mix,
    polygon,
    shape,
    slab,
    stroke,
)
from locations.render.sites.plan import SIDES, Plan, rectangles
from locations.render.sites.props import STONE, WOOD
from locations.render.sites.rings import Mask, Point, cells

_TILES = ("#b5654a", "#a85a42", "#c07a55", "#9a6a50", "#b99a62", "#8d7565")
_SLATE = "#5f7c99"


class Roof(NamedTuple):
    """A rectangle whose ridge runs along its length."""

    x: float
    y: float
    length: float
    breadth: float
    angle: float
    lot: float
    """A number from 0 up to 1 that all the roofs of one building share."""
    notable: bool = False

    def at(self, along: float, across: float) -> Point:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return self.x + along * cos - across * sin, self.y + along * sin + across * cos

    @property
    def eaves(self) -> list[Point]:
        return [
            self.at(a * self.length / 2, b * self.breadth / 2)
            for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]

    @property
    def hip(self) -> float:
        """How far the ridge stops short of each end."""
        return self.breadth * 0.48 if self.notable or int(self.lot * 1000) % 5 < 2 else 0


def roofed(plan: Plan) -> Mask:
    """Buildings, with the doors in their edges."""
    built = plan.named("building")
    for x, y in cells(plan.named("door")):
        built[y, x] = any(plan.has(built, x + east, y + south) for east, south in SIDES)
    return built


def buildings(plan: Plan, look: Look) -> Iterator[str]:
    built = roofed(plan)
    doors = built & plan.named("door")
    houses = list(_houses(plan, built))
    fall = 0.12 if plan.cell_m > 4 else 0.3
    shadows = (
        fill(d, "#14101c") for d in batches([polygon(roof.eaves) for house in houses for roof in house])
    )
    yield group(
        shadows,
        transform=f"translate({fall} {1.2 * fall})",
        fill_opacity=0.3 if look.painted else 0.2,
        fill_rule="nonzero",
    )
    yield from _doorsteps(plan, look, built, doors)
    for storey in range(max(map(len, houses), default=0), 0, -1):
        yield from _roofs(
            [house[storey - 1] for house in houses if len(house) >= storey], look, plan.cell_m > 4
        )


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
        yield [_roof(x + a, y + b, w, h, roll(x, y), ground.place is not None) for a, b, w, h in wings]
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
    upright = height > width or (height == width and lot < 0.5)
    length, breadth = max(width, height) - 0.1, min(width, height) - 0.1
    return Roof(x + width / 2, y + height / 2, length, breadth, upright * math.pi / 2, lot, notable)


def _slopes(roof: Roof) -> Iterator[tuple[list[Point], float]]:
    """Each slope's corners, and the angle that it faces."""
    a, b, c, d = roof.eaves
    west, east = roof.at(roof.hip - roof.length / 2, 0), roof.at(roof.length / 2 - roof.hip, 0)
    yield [a, b, east, west], roof.angle - math.pi / 2
    yield [c, d, west, east], roof.angle + math.pi / 2
    if roof.hip:
        yield [b, c, east], roof.angle
        yield [d, a, west], roof.angle + math.pi


def _color(roof: Roof, facing: float, look: Look) -> str:
    light = round(2 * math.cos(facing + 0.62 * math.pi)) / 2
    if look.painted:
        return lit(_SLATE if roof.notable else _TILES[int(roof.lot * len(_TILES))], 0.2 * light - 0.04)
    if roof.notable:
        return mix("#e3b79c", "#8c3f2a", 0.42 - 0.3 * light)
    return look.tone("", 0.3 + 0.05 * int(roof.lot * 3) - 0.17 * light)


def _courses(roof: Roof) -> Iterator[str]:
    """Rows of tiles, from the eaves up to the ridge."""
    count = round(roof.breadth / 0.7)
    for course in range(1, count):
        along, across = roof.length / 2 - roof.hip * course / count, roof.breadth / 2 * (1 - course / count)
        a, b, c, d = (roof.at(i * along, j * across) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
        yield polygon([a, b, c, d]) if roof.hip else line([a, b]) + line([c, d])


def _roofs(roofs: Sequence[Roof], look: Look, distant: bool) -> Iterator[str]:
    slopes = defaultdict(list)
    for roof in roofs:
        for corners, facing in _slopes(roof):
            slopes[_color(roof, facing, look)].append(polygon(corners))
    for color, marks in slopes.items():
        yield group((shape(d, color, 0.02 if distant else 0.05) for d in batches(marks)), fill_rule="nonzero")
    if look.fine and not distant:
        yield from (
            stroke(d, None, 0.03, 0.25) for d in batches([d for roof in roofs for d in _courses(roof)])
        )
        stacks = (
            roof.at((roof.lot - 0.5) * (roof.length - 2 * roof.hip) * 0.8, roof.breadth / 5)
            for roof in roofs
            if roof.breadth > 2
        )
        for x, y in stacks:
            yield shape(slab(0.44, 0.44, x, y), look.tone(STONE)) + fill(slab(0.2, 0.2, x, y), look.ink)
    yield from (
        stroke(d, None, 0.05 if distant else 0.11) for d in batches([polygon(roof.eaves) for roof in roofs])
    )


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
