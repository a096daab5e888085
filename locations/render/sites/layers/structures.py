"""What is built across the ground: bridges, docks, fences and a town's walls."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
from scipy import ndimage

from locations.render.colors import lighten
from locations.render.sites.geometry.cell_outlines import Mask, cells
from locations.render.sites.geometry.natural_borders import natural_rings, square_rings
from locations.render.sites.geometry.paths import box, disc, polygon, polyline
from locations.render.sites.layers.ground import DECKS
from locations.render.sites.model.site_grid import SIDES, SiteGrid
from locations.render.sites.props.drawings import DARK_WOOD, STONE, WOOD
from locations.render.sites.style import SiteStyle
from locations.render.svg import batched, fill, group, line, paint
from locations.render.svg import number as n

_SHADOW = "translate(.16 .2)"


def decks(site: SiteGrid, style: SiteStyle, wet: Mask) -> Iterator[str]:
    water = wet & ~site.mask(*DECKS)
    for name in DECKS:
        pieces, _ = ndimage.label(site.mask(name))
        for label, (rows, columns) in enumerate(ndimage.find_objects(pieces), 1):
            own = pieces[rows, columns] == label
            spots = [(x + columns.start, y + rows.start) for x, y in cells(own)]
            water_edges = [(x, y, e, s) for x, y in spots for e, s in SIDES if site.has(water, x + e, y + s)]
            rings = ([(x + columns.start, y + rows.start) for x, y in ring] for ring in square_rings(own))
            outline = "".join(map(polygon, rings))
            yield from _deck(style, name, outline, spots, water_edges)


def _deck(
    style: SiteStyle,
    name: str,
    outline: str,
    spots: list[tuple[int, int]],
    water_edges: list[tuple[int, int, int, int]],
) -> Iterator[str]:
    """One bridge or dock. It runs along its `water_edges`, and its planks lie across that direction."""
    north_south = sum(abs(east) - abs(south) for *_, east, south in water_edges) > 0
    planks = "h1m-1 .25h1m-1 .25h1m-1 .25h1" if north_south else "v1m.25-1v1m.25-1v1m.25-1v1"
    yield group([paint(outline, style.ink, 0.3)], transform=_SHADOW)
    yield fill(outline, style.tone(WOOD, 0.04))
    yield from batched(line, [f"M{x} {y}{planks}" for x, y in spots], None, 0.025, 0.55)
    sides = [
        (x + 0.5 + 0.47 * east, y + 0.5 + 0.47 * south, abs(south) / 2, abs(east) / 2)
        for x, y, east, south in water_edges
    ]
    if name == "bridge":
        rails = "".join(polyline([(x - dx, y - dy), (x + dx, y + dy)]) for x, y, dx, dy in sides)
        yield line(rails, None, 0.2) + line(rails, style.tone(DARK_WOOD, 0.3), 0.11)
    yield fill("".join(disc(0.1, x, y) for x, y, *_ in sides), style.tone(DARK_WOOD, 0.7), 0.03)


def _links(site: SiteGrid, mask: Mask, ends: Mask) -> Iterator[str]:
    """For each cell, lines from its centre halfway to each neighbour that continues the fence."""
    for x, y in cells(mask):
        ways = [(east, south) for east, south in SIDES if site.has(ends, x + east, y + south)]
        diagonals = [(e, s) for e, s in product((-1, 1), repeat=2) if site.has(mask, x + e, y + s)]
        ways += [(east, south) for east, south in diagonals if not {(east, 0), (0, south)} & set(ways)]
        if len(ways) < 2:
            ways = [*ways, (-ways[0][0], -ways[0][1])] if ways else [(1, 0), (-1, 0)]
        yield "".join(f"M{x}.5 {y}.5l{n(east / 2)} {n(south / 2)}" for east, south in ways)


def fences(site: SiteGrid, style: SiteStyle) -> Iterator[str]:
    mask = site.mask("fence") if site.wall_lines else site.mask("fence", "battlement")
    rails = list(_links(site, mask, mask | site.mask("wall", "building", "town_wall")))
    yield from batched(line, rails, None, 0.13)
    yield from batched(line, rails, style.tone(WOOD), 0.06)
    posts = [box(x + 0.4, y + 0.4, 0.2, 0.2) for x, y in cells(mask)]
    yield from batched(fill, posts, style.tone(DARK_WOOD, 0.7), 0.03)


def ramparts(site: SiteGrid, style: SiteStyle) -> Iterator[str]:
    """A town's wall, with its towers and the arches of its gates."""
    wall, towers, gates = site.mask("town_wall"), site.mask("tower"), site.mask("gate")
    gates = gates & ~site.doors
    stone = style.tone(lighten(STONE, -0.12), 0.3)
    rings = natural_rings(wall | towers | gates, inwards=0.25, outwards=0.25) if wall.any() else []
    outline = "".join(map(polygon, rings))
    yield group([paint(outline, style.ink, 0.3)], transform=_SHADOW)
    yield fill(outline, stone, 0.1) + line(outline, None, 0.26, dash="0.3 0.26")
    for ring in square_rings(gates):
        yield fill(polygon(ring), style.tone(WOOD), 0.08)
    pieces, _ = ndimage.label(towers, np.ones((3, 3)))
    for rows, columns in ndimage.find_objects(pieces):
        x, y = (columns.start + columns.stop) / 2, (rows.start + rows.stop) / 2
        radius = max(columns.stop - columns.start, rows.stop - rows.start) / 2 + 0.35
        notch = math.pi * (radius - 0.12) / max(6, round(5 * radius))
        yield paint(disc(radius, x + 0.2, y + 0.25), style.ink, 0.3) + fill(disc(radius, x, y), stone, 0.1)
        yield line(disc(radius - 0.12, x, y), None, 0.2, dash=n(notch))
