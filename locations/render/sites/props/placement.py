"""Places props on the map, each turned to suit the walls and furniture beside it."""

import math
import re
from collections.abc import Iterator

import numpy as np

from locations.render.colors import lighten
from locations.render.noise import hash01
from locations.render.sites.geometry.cell_outlines import Mask, Point, cells
from locations.render.sites.geometry.paths import box, disc, polygon
from locations.render.sites.layers.ground import STRUCTURES, is_object
from locations.render.sites.model.site_grid import SIDES, STAIRS, SiteGrid, Terrain, rectangles
from locations.render.sites.props.drawings import STONE, PropInstance, block, boulder, footprint
from locations.render.sites.props.registry import DRAWINGS, OWN_SHAPE, VARIANTS, PropDrawing, find_drawing
from locations.render.sites.props.tracks import draw_tracks, is_track
from locations.render.sites.style import SiteStyle
from locations.render.svg import fill, group, tag
from locations.render.svg import number as n

_VARIANT_COUNT = 12
_SEEN_FROM = 18
"""How many squares away a seat may be from the altar that it faces."""
_SWATCH_SIDE = 3
_CENTRED = ("rug", "pillar", "tree", "rubble")
"""These stay in the middle of their squares. Other props move up to a thin wall beside them."""
_UNKNOWN = PropDrawing(block, shadow=0.4)
_PAINTS = re.compile(' (fill="#[^"]*"|(stroke|fill-opacity)="[^"]*")')
"""Without these attributes, a drawing takes the colour of its shadow."""

Rect = tuple[int, int, int, int]


def draw_props(site: SiteGrid, style: SiteStyle, prefix: str = "") -> Iterator[str]:
    """All props with their shadows. Each distinct drawing is defined once, and placed with `<use>`."""
    order = list(DRAWINGS)
    kinds = [each for each in filter(is_object, site.present) if not (each.door or each.name in STRUCTURES)]
    kinds.sort(key=lambda each: order.index(each.name) if each.name in DRAWINGS else order.index("chair"))
    names: dict[tuple[str, PropInstance], str] = {}
    walls, tables = (
        site.mask("wall", "window", "building", "battlement"),
        site.mask("table", "counter", "desk", "workbench"),
    )
    yield from draw_tracks(site, style)
    for terrain in (each for each in kinds if not is_track(each.name)):
        swap = site.look.props.get(terrain.name)
        prop = VARIANTS[swap] if swap else find_drawing(terrain.name) or _UNKNOWN
        shadows, uses = [], []
        color = site.look.colors.get(terrain.name, STONE if terrain.name in STAIRS else terrain.color)
        for rect in rectangles(site.where(terrain.__eq__), prop.longest):
            turns = _turns(site, prop, rect, tables if prop.facing == "table" else walls)
            if terrain.name == "pillar" and terrain.solid and not site.round_solids[rect[1], rect[0]]:
                uses.append(fill(box(*rect), style.tone(lighten(STONE, -0.25), 0.3), 0.1))
            width, height = rect[2:][:: -1 if turns % 2 else 1]
            item = PropInstance(style, color, width, height, int(hash01(*rect[:2]) * _VARIANT_COUNT))
            if (terrain.name, item) not in names:
                names[terrain.name, item] = name = f"{prefix}prop-{len(names)}"
                drawn = prop.draw(item)
                outlined = style.lighting and prop.shadow == OWN_SHAPE
                shape = group([_PAINTS.sub("", drawn)], id=f"{name}-shape") * outlined
                yield tag("defs", group([drawn], id=name), shape)
            x, y, size = _position(site, terrain, rect)
            moves = f"translate({n(x)} {n(y)})" + f" rotate({90 * turns})" * bool(turns)
            moves += f" scale({n(size)})" * (size != 1)
            uses.append(tag("use", href=f"#{names[terrain.name, item]}", transform=moves))
            if prop.shadow == OWN_SHAPE:
                shape = f"#{names[terrain.name, item]}-shape"
                shadows.append(tag("use", href=shape, transform=f"translate(.07 .09) {moves}"))
            elif outline := _shadow(prop, rect, x, y, size):
                shadows.append(tag("path", d=outline))
        if style.lighting or terrain.name == "tree":
            shade = {"fill": style.colors["prop_shadow"], "fill_opacity": style.amounts["prop_shadow"]}
            yield group(shadows, **shade, stroke="none", fill_rule="nonzero")
        yield from uses


def _position(site: SiteGrid, terrain: Terrain, rect: Rect) -> tuple[float, float, float]:
    """A prop's x, y and scale. Plants and rocks are shifted and scaled a little at random."""
    left, top, width, height = rect
    x, y = left + width / 2, top + height / 2
    if terrain.name == "tree" and site.width <= _SWATCH_SIDE:
        return x, y, 0.52
    if site.wall_lines and terrain.name == "rubble" and site.look.open_air:
        east, south = (0.4 * (hash01(x, y, salt) - 0.5) for salt in (1, 2))
        return x + east, y + south, 1.2 + 0.7 * hash01(x, y, 3)
    if site.wall_lines and terrain.name not in _CENTRED:
        east, south = site.wall_lines.gap_to_walls(rect)
        return x + east, y + south, 1
    sizes = DRAWINGS.get(terrain.name, _UNKNOWN).sizes
    if site.look.natural and sizes and width * height == 1:
        if site.width <= _SWATCH_SIDE:
            return x, y, 1
        least, most = sizes
        east, south = (0.22 * (hash01(x, y, salt) - 0.5) for salt in (1, 2))
        return x + east, y + south, least + (most - least) * hash01(x, y, 3)
    if terrain.name not in ("tree", "bush") or not site.look.outlines:
        return *((x, y) if terrain.solid else _clear_of_the_wall(site, x, y, rect)), 1
    size = (0.62 if site.look.overview else 1) * (0.85 + 0.4 * hash01(x, y, 3))
    return x + 0.5 * (hash01(x, y, 1) - 0.5), y + 0.5 * (hash01(x, y, 2) - 0.5), size


def _clear_of_the_wall(site: SiteGrid, x: float, y: float, rect: Rect) -> Point:
    """A round room's wall cuts through some squares. What stands on one moves towards the middle."""
    left, top, width, height = rect
    xs, ys = np.array([[left + 0.5, left + width - 0.5], [top + 0.5, top + height - 0.5]])
    for room in site.room_shapes:
        if room.holds(x, y) and (lack := 0.5 - room.depth(xs[None], ys[:, None]).min()) > 0.01:
            east, south = room.centre[0] - x, room.centre[1] - y
            share = float(lack) / (math.hypot(east, south) or 1)
            return x + east * share, y + south * share
    return x, y


def _shadow(prop: PropDrawing, rect: Rect, x: float, y: float, size: float) -> str:
    if prop.draw is boulder and rect[2:] != (1, 1):
        return polygon((x + 0.1 + east, y + 0.13 + south) for east, south in footprint(*rect[2:], 0))
    radius = prop.shadow * size
    return disc(radius, x + 0.26 * radius, y + 0.32 * radius) if radius else ""


def _turns(site: SiteGrid, prop: PropDrawing, rect: Rect, beside: Mask) -> int:
    """How many quarter turns clockwise the prop needs to face as `prop.facing` asks."""
    left, top, width, height = rect
    if prop.facing in ("as drawn", "any"):
        return int(hash01(left, top, 1) * 4) if prop.facing == "any" else 0

    def touching(turns: int) -> float:
        east, south = SIDES[turns % 4]
        xs = range(left, left + width) if not east else [left + width if east > 0 else left - 1]
        ys = range(top, top + height) if not south else [top + height if south > 0 else top - 1]
        return sum(site.has(beside, x, y) for x in xs for y in ys) / (len(xs) * len(ys))

    if prop.facing == "table":
        east, south = _towards_the_altar(site, left, top)
        scores = [(touching(turns + 2), -east * x - south * y) for turns, (x, y) in enumerate(SIDES)]
        sides = range(4) if width == height else (0, 2) if width > height else (1, 3)
        return max(sides, key=scores.__getitem__)
    upright = (height > width) == (prop.facing == "head")
    choices = range(4) if width == height else (0, 2) if upright else (1, 3)
    if site.legend[site.grid[top, left]].name in STAIRS:
        return max(choices, key=lambda turns: touching(turns) - 2 * touching(turns + 2))
    return max(choices, key=touching)


def _towards_the_altar(site: SiteGrid, x: int, y: int) -> tuple[int, int]:
    """The way to the nearest altar, statue or fire, which a seat with no table faces."""
    left, top = max(x - _SEEN_FROM, 0), max(y - _SEEN_FROM, 0)
    near = site.grid[top : y + _SEEN_FROM + 1, left : x + _SEEN_FROM + 1]
    sights = [index for index, each in enumerate(site.legend) if each.name in ("altar", "statue", "hearth")]
    ways = ((left + column - x, top + row - y) for column, row in cells(np.isin(near, sights)))
    east, south = min(ways, key=lambda way: math.hypot(*way), default=(0, 0))
    altar = site.mask("altar")
    wide, deep = (
        any(site.has(altar, x + east + sign * across, y + south + sign * down) for sign in (1, -1))
        for across, down in ((1, 0), (0, 1))
    )
    return (east, south) if wide == deep else (east * deep, south * wide)
