"""Buildings that have a block to themselves: villas, halls, temples and keeps."""

from collections.abc import Sequence
from typing import NamedTuple

from generators.catalog.land_uses import LAND_USES
from generators.seeds import Stream
from generators.sites.district.blocks import Block
from generators.sites.district.houses import Contents, House
from generators.sites.district.open_spaces import add_props, scatter_trees
from generators.sites.urban.polygons import (
    Line,
    Point,
    Polygon,
    area,
    between,
    blunted,
    clip,
    distance,
    fits,
    inset,
    line_through,
    longest_side,
    middle,
    nearest_on,
    rectangle,
    sides,
    span,
    tidied,
    towards,
)
from generators.sites.urban.vector_map import Shape, Tier

_OCTAGON = ((-0.41, -1), (0.41, -1), (1, -0.41), (1, 0.41), (0.41, 1), (-0.41, 1), (-1, 0.41), (-1, -0.41))
_BOTH_WINGS = [(-1, -0.42), (0.42, 1.0)]
_WINGS: Sequence[Sequence[Point]] = (_BOTH_WINGS, [(-1, -0.35)], [(0.35, 1)], _BOTH_WINGS)
_CASTLE, _PRECINCT = 420, 600


class _Rectangle(NamedTuple):
    """A turned rectangle. Its methods take coordinates from −1 to 1, along its length and across it."""

    axis: Line
    centre: Point
    length: float
    width: float

    def at(self, along: float, across: float) -> Point:
        axis, centre = self.axis, self.centre
        return axis.point(
            axis.along(centre) + along * self.length / 2, axis.depth(centre) + across * self.width / 2
        )

    def part(self, start: float, end: float, near: float, far: float) -> Polygon:
        return [self.at(start, near), self.at(end, near), self.at(end, far), self.at(start, far)]

    def turret(self, along: float, across: float, radius: float) -> Polygon:
        rect = _Rectangle(self.axis, self.at(along, across), 2 * radius, 2 * radius)
        return [rect.at(*corner) for corner in _OCTAGON]


def _fit(outline: Polygon, axis: Line, length: float, width: float, margin: float) -> _Rectangle:
    """A rectangle of at most this size in the middle of the outline. A thin outline makes it thinner."""
    centre = middle([between(a, b) for a, b in sides(outline)] + outline)
    width = min(width, max(4, span(outline, axis)[1] - span(outline, axis)[0] - 2 * margin))
    scale = 1.0
    for a, b in sides(outline):
        side = line_through(a, b)
        along, across = abs(side.nx * axis.ny - side.ny * axis.nx), abs(side.nx * axis.nx + side.ny * axis.ny)
        scale = min(scale, 2 * (side.depth(centre) - margin) / (along * length + across * width))
    return _Rectangle(axis, centre, max(4.5, length * scale), max(3.6, width * scale))


def _add_with_path(block: Block, house: House, contents: Contents) -> None:
    """Add the house, with a path to its door unless it stands on paving."""
    contents.houses.append(house)
    if block.lanes:
        contents.path([house.front, nearest_on(house.front, block.lanes)], 2)
    elif block.use.ground != "square":
        street = nearest_on(house.front, sides(block.outline))
        beyond = between(house.front, street, 1 + 0.5 / (distance(house.front, street) or 1))
        contents.path([house.front, beyond], 2)


def _facing(block: Block) -> Line:
    """The line that a building faces: the nearest lane, or a paved block's longest side."""
    if not block.lanes:
        return longest_side(block.outline)
    centre = middle(block.outline)
    return line_through(*min(block.lanes, key=lambda lane: distance(centre, nearest_on(centre, [lane]))))


def villa(block: Block, contents: Contents, stream: Stream) -> None:
    rect = _fit(block.outline, _facing(block), stream.uniform(13, 19), stream.uniform(10, 13), 1.2)
    if rect.width < 7.5:
        parts, door = [rect.part(-1, 1, -1, 1)], rect.at(0, -0.9)
    else:
        wings = stream.choice(_WINGS)
        parts = [rect.part(-1, 1, -0.05, 1), *(rect.part(start, end, -1, 0.5) for start, end in wings)]
        door = rect.at(0, 0)
        contents.add_ground("square", rect.part(-0.98, 0.98, -1, 0.2))
    contents.houses.append(House(parts, door))
    gate = _facing(block)
    contents.path([door, gate.point(gate.along(door), -0.5)], 2)
    scatter_trees(inset(block.outline, 1), 45, contents, stream, [rect.part(-1.15, 1.15, -1.2, 1.2)])


def lodge(block: Block, contents: Contents, point: Point) -> None:
    """Adds one small house at `point`, with a path to the nearest street."""
    rect = _fit(block.outline, _facing(block), 8, 6, 0.5)._replace(centre=point)
    _add_with_path(block, House([rect.part(-1, 1, -1, 1)], rect.at(0, -0.9)), contents)


def hall(block: Block, contents: Contents, stream: Stream) -> None:
    rect = _fit(block.outline, _facing(block), stream.uniform(16, 20), 11, 0.4)
    parts = [rect.part(-1, 1, -0.6, 1), rect.part(-0.25, 0.25, -1, 0.2)]
    _add_with_path(block, House(parts, rect.at(0, -0.95), "hall"), contents)


def temple(block: Block, contents: Contents, stream: Stream) -> None:
    """Adds a cross-shaped temple with an apse and a tower, or sometimes a round one."""
    rect = _fit(block.outline, _facing(block), stream.uniform(29, 36), 19, 0.9)
    if rect.width > 12 and stream.chance(0.15):
        radius = rect.width / 2
        reach = 2.7 * radius / rect.length
        parts = [rect.turret(0, 0, radius), rect.part(-min(1, reach), min(1, reach), -0.36, 0.36)]
        door = rect.at(-min(1, reach) + 0.03, 0)
    else:
        nave = 0.5 if rect.width > 9 else 0.7
        radius = nave * rect.width / 2
        end = 1 - 2 * radius / rect.length
        parts = [rect.part(-0.8, end, -nave, nave), rect.part(end - 0.55, end - 0.12, -1, 1)]
        parts += [rect.turret(end, 0, radius * 0.92), rect.part(-1, -0.66, -nave * 0.7, nave * 0.7)]
        door = rect.at(0.25, -0.95) if block.lanes else rect.at(-0.97, 0)
    _add_with_path(block, House(parts, door, "temple"), contents)
    if block.lanes is not None or area(block.outline) > _PRECINCT:
        _churchyard(block, rect, contents, stream)


def _churchyard(block: Block, rect: _Rectangle, contents: Contents, stream: Stream) -> None:
    """Adds a graveyard on one side of the temple and a garden on the other."""
    for side in (-1, 1):
        edge = line_through(rect.at(-side, side), rect.at(side, side))
        ground = tidied(blunted(clip(inset(block.outline, 0.5), edge.moved(1.5)), 3))
        if area(ground) > 45:
            use = LAND_USES["graveyard" if side > 0 else "garden"]
            if block.lanes is None:
                contents.add_ground(use.ground, ground)
            add_props(use, ground, contents, stream)


def keep(block: Block, contents: Contents, stream: Stream, town: Point) -> None:
    """Adds a tower with turrets, in a walled bailey if there is room. Its gate faces the point `town`."""
    curtain = tidied(inset(block.outline, 2.6), 7)
    walled = area(curtain) > _CASTLE
    ground = inset(curtain, 1) if walled else block.outline
    if walled:
        a, b = min(sides(curtain), key=lambda s: distance(between(*s), town) + 200 * (distance(*s) < 17))
        facing = line_through(a, b)
        _bailey(block, curtain, (a, b), contents)
    else:
        facing = _facing(block)
    rect = _fit(ground, facing, stream.uniform(13, 16), stream.uniform(11, 13), 4 if walled else 1.8)
    radius = max(1.3, rect.width / 5.5)
    turrets = [rect.turret(along, across, radius) for along in (-1, 1) for across in (-1, 1)]
    house = House([rect.part(-1, 1, -1, 1), *turrets], rect.at(0, -0.95), "keep")
    if walled:
        contents.houses.append(house)
        _outbuildings(ground, facing, [rect.part(-1.7, 1.7, -1.8, 1.8)], contents)
    else:
        _add_with_path(block, house, contents)


def _bailey(block: Block, curtain: Polygon, entrance: tuple[Point, Point], contents: Contents) -> None:
    gate, front = between(*entrance), line_through(*entrance)
    way = [front.point(front.along(gate), depth) for depth in (2.5, -3.6)]
    contents.add_ground("square", curtain)
    contents.path([*way, nearest_on(gate, block.lanes)] if block.lanes else way, 3)
    towers = [(corner, 5.5) for corner in curtain] + [(towards(gate, end, 3.9), 4.5) for end in entrance]
    contents.shapes += [
        Shape(Tier.WALLS, "town_wall", [*curtain, curtain[0]], 2),
        Shape(Tier.GATES, "gate", way, 3),
        *(Shape(Tier.TOWERS, "tower", [point], width) for point, width in towers),
    ]


def _outbuildings(ground: Polygon, entrance: Line, taken: Sequence[Polygon], contents: Contents) -> None:
    """Adds long buildings against the inside of the bailey's wall."""
    taken = list(taken)
    for a, b in sides(ground):
        wall = line_through(a, b)
        start, end = wall.along(a) + 4, wall.along(b) - 4
        body = rectangle(wall, start, min(end, start + 16), 0.4, 4.6)
        free = fits(body, ground, taken)
        if end - start > 6 and free and wall.nx * entrance.nx + wall.ny * entrance.ny < 0.95:
            taken.append(body)
            contents.houses.append(House([body], between(body[2], body[3])))
