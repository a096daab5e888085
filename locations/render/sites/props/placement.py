"""Sets props on the map, each turned to suit its neighbours, and hangs the doors and windows."""

import math
from collections.abc import Iterator

import numpy as np

from locations.render.sites.geometry.cell_outlines import Mask, Point, cells
from locations.render.sites.geometry.jitter import roll
from locations.render.sites.layers.ground import WORKS, is_thing
from locations.render.sites.model.site_grid import SIDES, STAIRS, Opening, Plan, Terrain, rectangles
from locations.render.sites.props.drawings import (
    DARK_WOOD,
    IRON,
    STONE,
    WOOD,
    Item,
    Prop,
    block,
    boulder,
    footprint,
)
from locations.render.sites.props.outdoor_variants import props_of
from locations.render.sites.style import Look, box, disc, fill, group, lit, polygon, shape, slab, stroke
from locations.render.svg import number as n
from locations.render.svg import tag

_VARIETIES = 12
_SEEN_FROM = 18
_SWATCH_SIDE = 3
_GROWN = {"tree": (1.0, 1.25), "bush": (1.05, 1.45), "boulder": (0.8, 1.15), "rubble": (0.9, 1.25)}
"""The least and the greatest size of things that vary."""
_UNKNOWN = Prop(block, shadow=0.4)
_LETTER_S = "M.17-.2C.1-.36-.2-.34-.19-.14C-.18 .04 .19-.04 .19 .15C.19 .35-.12 .36-.19 .19"

Rect = tuple[int, int, int, int]


def furnish(plan: Plan, look: Look, prefix: str = "") -> Iterator[str]:
    """Each different prop is defined once, and used wherever it stands."""
    props = props_of(plan.theme)
    order = list(props)
    kinds = [each for each in plan.present if is_thing(each) and not each.door and each.name not in WORKS]
    kinds.sort(key=lambda each: order.index(each.name) if each.name in props else -1)
    names: dict[tuple[str, Item], str] = {}
    walls, tables = plan.named("wall", "window", "building"), plan.named("table", "counter")
    for terrain in kinds:
        prop = props.get(terrain.name, _UNKNOWN)
        shadows, uses = [], []
        for rect in rectangles(plan.where(terrain.__eq__), prop.longest):
            turns = _turns(plan, prop, rect, tables if prop.facing == "table" else walls)
            if terrain.name == "pillar" and terrain.solid and not plan.round_solids[rect[1], rect[0]]:
                uses.append(shape(box(*rect), look.tone(lit(STONE, -0.25), 0.3), 0.1))
            width, height = rect[2:][:: -1 if turns % 2 else 1]
            item = Item(look, terrain.color, width, height, int(roll(*rect[:2]) * _VARIETIES))
            if (terrain.name, item) not in names:
                names[terrain.name, item] = name = f"{prefix}prop-{len(names)}"
                yield tag("defs", group([prop.draw(item)], id=name))
            x, y, size = _stance(plan, terrain, rect)
            moves = (
                f"translate({n(x)} {n(y)})"
                + f" rotate({90 * turns})" * bool(turns)
                + f" scale({n(size)})" * (size != 1)
            )
            uses.append(tag("use", href=f"#{names[terrain.name, item]}", transform=moves))
            shadows.append(_shadow(prop, rect, x, y, size))
        if look.painted or terrain.name == "tree":
            yield group(
                (fill(d, "#14101c", 0.28 if look.painted else 0.14) for d in shadows), fill_rule="nonzero"
            )
        yield from uses


def _stance(plan: Plan, terrain: Terrain, rect: Rect) -> tuple[float, float, float]:
    """Its centre and size. What nature put there strays from the grid: a little, if it is played on."""
    left, top, width, height = rect
    x, y = left + width / 2, top + height / 2
    if terrain.name == "tree" and plan.width <= _SWATCH_SIDE:
        return x, y, 0.52
    if plan.theme in ("outdoors", "cave") and terrain.name in _GROWN and width * height == 1:
        if plan.width <= _SWATCH_SIDE:
            return x, y, 1
        least, most = _GROWN[terrain.name]
        east, south = (0.22 * (roll(x, y, salt) - 0.5) for salt in (1, 2))
        return x + east, y + south, least + (most - least) * roll(x, y, 3)
    if terrain.name not in ("tree", "bush") or plan.theme not in ("town", "district"):
        return *((x, y) if terrain.solid else _clear_of_the_wall(plan, x, y, rect)), 1
    size = (0.62 if plan.theme == "town" else 1) * (0.85 + 0.4 * roll(x, y, 3))
    return x + 0.5 * (roll(x, y, 1) - 0.5), y + 0.5 * (roll(x, y, 2) - 0.5), size


def _clear_of_the_wall(plan: Plan, x: float, y: float, rect: Rect) -> Point:
    """A round room's wall cuts through some squares. What stands on one moves towards the middle."""
    left, top, width, height = rect
    xs, ys = np.array([[left + 0.5, left + width - 0.5], [top + 0.5, top + height - 0.5]])
    for chamber in plan.chambers:
        if chamber.holds(x, y) and (lack := 0.5 - chamber.depth(xs[None], ys[:, None]).min()) > 0.01:
            east, south = chamber.centre[0] - x, chamber.centre[1] - y
            share = float(lack) / (math.hypot(east, south) or 1)
            return x + east * share, y + south * share
    return x, y


def _shadow(prop: Prop, rect: Rect, x: float, y: float, size: float) -> str:
    if prop.draw is boulder and rect[2:] != (1, 1):
        return polygon((x + 0.1 + east, y + 0.13 + south) for east, south in footprint(*rect[2:], 0))
    if prop.shadow < 0 and rect[2:] != (1, 1):
        return slab(rect[2] - 0.2, rect[3] - 0.2, x + 0.08, y + 0.1)
    radius = (0.38 if prop.shadow < 0 else prop.shadow) * size
    return disc(radius, x + 0.26 * radius, y + 0.32 * radius) if radius else ""


def _turns(plan: Plan, prop: Prop, rect: Rect, beside: Mask) -> int:
    """Quarter turns clockwise from having its back to the north."""
    left, top, width, height = rect
    if prop.facing in ("as drawn", "any"):
        return int(roll(left, top, 1) * 4) if prop.facing == "any" else 0

    def touching(turns: int) -> float:
        east, south = SIDES[turns % 4]
        xs = range(left, left + width) if not east else [left + width if east > 0 else left - 1]
        ys = range(top, top + height) if not south else [top + height if south > 0 else top - 1]
        return sum(plan.has(beside, x, y) for x in xs for y in ys) / (len(xs) * len(ys))

    if prop.facing == "table":
        east, south = _towards_the_altar(plan, left, top)
        return max(
            range(4),
            key=lambda turns: (touching(turns + 2), -east * SIDES[turns][0] - south * SIDES[turns][1]),
        )
    upright = (height > width) == (prop.facing == "head")
    choices = range(4) if width == height else (0, 2) if upright else (1, 3)
    if plan.legend[plan.grid[top, left]].name in STAIRS:
        return max(choices, key=lambda turns: touching(turns) - 2 * touching(turns + 2))
    return max(choices, key=touching)


def _towards_the_altar(plan: Plan, x: int, y: int) -> tuple[int, int]:
    """The way to the nearest altar, statue or fire, which a seat with no table faces."""
    left, top = max(x - _SEEN_FROM, 0), max(y - _SEEN_FROM, 0)
    near = plan.grid[top : y + _SEEN_FROM + 1, left : x + _SEEN_FROM + 1]
    sights = [index for index, each in enumerate(plan.legend) if each.name in ("altar", "statue", "hearth")]
    ways = ((left + column - x, top + row - y) for column, row in cells(np.isin(near, sights)))
    east, south = min(ways, key=lambda way: math.hypot(*way), default=(0, 0))
    altar = plan.named("altar")
    wide, deep = (
        any(plan.has(altar, x + east + sign * across, y + south + sign * down) for sign in (1, -1))
        for across, down in ((1, 0), (0, 1))
    )
    return (east, south) if wide == deep else (east * deep, south * wide)


def hang_doors(plan: Plan, look: Look, roofed: Mask) -> Iterator[str]:
    """Each lies across the middle of its cell, where Universal VTT has its portal."""
    for opening in (each for each in plan.openings if not roofed[each.y, each.x]):
        turn = "" if opening.east_west else " rotate(90)"
        yield group([_door(opening, look)], transform=f"translate({opening.x + 0.5} {opening.y + 0.5}){turn}")


def _door(opening: Opening, look: Look) -> str:
    if opening.terrain.name == "window":
        sill = shape(slab(1, 0.9), look.tone(lit(STONE, -0.05), 0.1), 0.04)
        return (
            sill
            + shape(slab(1, 0.2), look.tone("#b5dcec"), 0.05)
            + stroke("M-.17-.1v.2M.17-.1v.2", None, 0.04)
        )
    if opening.terrain.name == "secret_door":
        turn = None if opening.east_west else "rotate(-90)"
        halo, letter = (
            group([stroke(_LETTER_S, color, width)], transform=turn)
            for color, width in ((look.halo, 0.28), (look.secret, 0.13))
        )
        return halo + fill(slab(1, 0.13), look.ink) + letter
    jambs = shape(slab(0.14, 0.2, -0.43) + slab(0.14, 0.2, 0.43), look.ink)
    if not look.painted:
        return jambs + shape(slab(0.68, 0.34), look.blank, 0.08)
    bands = fill(slab(0.06, 0.24, -0.22) + slab(0.06, 0.24, 0.22), IRON)
    return jambs + shape(slab(0.76, 0.26), WOOD, 0.06) + stroke("M-.38 0h.76", DARK_WOOD, 0.03) + bands
