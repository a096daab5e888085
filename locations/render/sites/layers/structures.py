"""What is built across the ground: bridges, docks, fences and a town's walls."""

import math
from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from locations.render.sites.geometry.cell_outlines import Mask, cells
from locations.render.sites.geometry.natural_borders import natural_rings, square_rings
from locations.render.sites.layers.ground import DECKS
from locations.render.sites.model.site_grid import SIDES, Plan
from locations.render.sites.props.drawings import DARK_WOOD, STONE, WOOD
from locations.render.sites.style import (
    Look,
    batches,
    box,
    disc,
    fill,
    group,
    line,
    lit,
    polygon,
    shape,
    stroke,
)
from locations.render.svg import number as n

_SHADOW = "translate(.16 .2)"


def decks(plan: Plan, look: Look, wet: Mask) -> Iterator[str]:
    water = wet & ~plan.named(*DECKS)
    for name in DECKS:
        pieces, _ = ndimage.label(plan.named(name))
        for label, (rows, columns) in enumerate(ndimage.find_objects(pieces), 1):
            own = pieces[rows, columns] == label
            spots = [(x + columns.start, y + rows.start) for x, y in cells(own)]
            brinks = [
                (x, y, east, south)
                for x, y in spots
                for east, south in SIDES
                if plan.has(water, x + east, y + south)
            ]
            outline = "".join(
                polygon((x + columns.start, y + rows.start) for x, y in ring) for ring in square_rings(own)
            )
            yield from _deck(look, name, outline, spots, brinks)


def _deck(
    look: Look, name: str, outline: str, spots: list[tuple[int, int]], brinks: list[tuple[int, int, int, int]]
) -> Iterator[str]:
    """Planks lie across the way, which runs along the sides that face the water."""
    north_south = sum(abs(east) - abs(south) for *_, east, south in brinks) > 0
    planks = "h1m-1 .25h1m-1 .25h1m-1 .25h1" if north_south else "v1m.25-1v1m.25-1v1m.25-1v1"
    yield group([fill(outline, look.ink, 0.3)], transform=_SHADOW)
    yield shape(outline, look.tone(WOOD, 0.04))
    yield from (stroke(d, None, 0.025, 0.55) for d in batches([f"M{x} {y}{planks}" for x, y in spots]))
    sides = [
        (x + 0.5 + 0.47 * east, y + 0.5 + 0.47 * south, abs(south) / 2, abs(east) / 2)
        for x, y, east, south in brinks
    ]
    if name == "bridge":
        rails = "".join(line([(x - dx, y - dy), (x + dx, y + dy)]) for x, y, dx, dy in sides)
        yield stroke(rails, None, 0.2) + stroke(rails, look.tone(DARK_WOOD, 0.3), 0.11)
    yield shape("".join(disc(0.1, x, y) for x, y, *_ in sides), look.tone(DARK_WOOD, 0.7), 0.03)


def _links(plan: Plan, mask: Mask, ends: Mask) -> Iterator[str]:
    """A line from each cell's centre halfway to each neighbour that carries it on."""
    for x, y in cells(mask):
        ways = [(east, south) for east, south in SIDES if plan.has(ends, x + east, y + south)]
        ways += [
            (east, south)
            for east in (-1, 1)
            for south in (-1, 1)
            if plan.has(mask, x + east, y + south) and not {(east, 0), (0, south)} & set(ways)
        ]
        if len(ways) < 2:
            ways = [*ways, (-ways[0][0], -ways[0][1])] if ways else [(1, 0), (-1, 0)]
        yield "".join(f"M{x}.5 {y}.5l{n(east / 2)} {n(south / 2)}" for east, south in ways)


def fences(plan: Plan, look: Look) -> Iterator[str]:
    mask = plan.named("fence")
    rails = batches(list(_links(plan, mask, mask | plan.named("wall", "building", "town_wall"))))
    yield from (stroke(d, None, 0.13) for d in rails)
    yield from (stroke(d, look.tone(WOOD), 0.06) for d in rails)
    posts = [box(x + 0.4, y + 0.4, 0.2, 0.2) for x, y in cells(mask)]
    yield from (shape(d, look.tone(DARK_WOOD, 0.7), 0.03) for d in batches(posts))


def ramparts(plan: Plan, look: Look) -> Iterator[str]:
    """A town's wall, with its towers and the arches of its gates."""
    wall, towers, gates = plan.named("town_wall"), plan.named("tower"), plan.named("gate")
    gates = gates & ~plan.where(lambda terrain: terrain.door)
    stone = look.tone(lit(STONE, -0.12), 0.3)
    rings = natural_rings(wall | towers | gates, inwards=0.25, outwards=0.25) if wall.any() else []
    outline = "".join(map(polygon, rings))
    yield group([fill(outline, look.ink, 0.3)], transform=_SHADOW)
    yield shape(outline, stone, 0.1) + stroke(outline, None, 0.26, dash="0.3 0.26")
    for ring in square_rings(gates):
        yield shape(polygon(ring), look.tone(WOOD), 0.08)
    pieces, _ = ndimage.label(towers, np.ones((3, 3)))
    for rows, columns in ndimage.find_objects(pieces):
        x, y = (columns.start + columns.stop) / 2, (rows.start + rows.stop) / 2
        radius = max(columns.stop - columns.start, rows.stop - rows.start) / 2 + 0.35
        notch = math.pi * (radius - 0.12) / max(6, round(5 * radius))
        yield fill(disc(radius, x + 0.2, y + 0.25), look.ink, 0.3) + shape(disc(radius, x, y), stone, 0.1)
        yield stroke(disc(radius - 0.12, x, y), None, 0.2, dash=n(notch))
