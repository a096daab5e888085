"""Buildings that have a block to themselves: villas, halls, temples and keeps."""

from collections.abc import Sequence
from typing import NamedTuple

from generators.seeds import Stream
from generators.sites.district.blocks import Block
from generators.sites.district.houses import Fabric, House
from generators.sites.district.land_uses import USES
from generators.sites.district.open_spaces import lay_out, scatter_trees
from generators.sites.urban.polygons import (
    Line,
    Point,
    Polygon,
    area,
    between,
    blunted,
    clear_of,
    clip,
    contains,
    distance,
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


class _Stand(NamedTuple):
    """A rectangle around a centre. Shares run from −1 to 1 along its length and across it."""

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
        stand = _Stand(self.axis, self.at(along, across), 2 * radius, 2 * radius)
        return [stand.at(*corner) for corner in _OCTAGON]


def _stand(outline: Polygon, axis: Line, length: float, width: float, margin: float) -> _Stand:
    """A rectangle of at most this size in the middle of the outline. A thin outline makes it thinner."""
    centre = middle([between(a, b) for a, b in sides(outline)] + outline)
    width = min(width, max(4, span(outline, axis)[1] - span(outline, axis)[0] - 2 * margin))
    scale = 1.0
    for a, b in sides(outline):
        side = line_through(a, b)
        along, across = abs(side.nx * axis.ny - side.ny * axis.nx), abs(side.nx * axis.nx + side.ny * axis.ny)
        scale = min(scale, 2 * (side.depth(centre) - margin) / (along * length + across * width))
    return _Stand(axis, centre, max(4.5, length * scale), max(3.6, width * scale))


def _settle(block: Block, house: House, fabric: Fabric) -> None:
    """Add the house, with a path to its door unless it stands on paving."""
    fabric.houses.append(house)
    if block.lanes:
        fabric.path([house.front, nearest_on(house.front, block.lanes)], 2)
    elif block.use.ground != "square":
        street = nearest_on(house.front, sides(block.outline))
        fabric.path(
            [house.front, between(house.front, street, 1 + 0.5 / (distance(house.front, street) or 1))], 2
        )


def _facing(block: Block) -> Line:
    """The side from which a house is approached."""
    if not block.lanes:
        return longest_side(block.outline)
    heart = middle(block.outline)
    return line_through(*min(block.lanes, key=lambda lane: distance(heart, nearest_on(heart, [lane]))))


def villa(block: Block, fabric: Fabric, stream: Stream) -> None:
    stand = _stand(block.outline, _facing(block), stream.uniform(13, 19), stream.uniform(10, 13), 1.2)
    if stand.width < 7.5:
        parts, door = [stand.part(-1, 1, -1, 1)], stand.at(0, -0.9)
    else:
        wings = stream.choice(_WINGS)
        parts = [stand.part(-1, 1, -0.05, 1), *(stand.part(start, end, -1, 0.5) for start, end in wings)]
        door = stand.at(0, 0)
        fabric.plot("square", stand.part(-0.98, 0.98, -1, 0.2))
    fabric.houses.append(House(parts, door))
    gate = _facing(block)
    fabric.path([door, gate.point(gate.along(door), -0.5)], 2)
    scatter_trees(inset(block.outline, 1), 45, fabric, stream, [stand.part(-1.15, 1.15, -1.2, 1.2)])


def lodge(block: Block, fabric: Fabric, point: Point) -> None:
    """One house that stands far from any lane, because a pin wants it there."""
    stand = _stand(block.outline, _facing(block), 8, 6, 0.5)._replace(centre=point)
    _settle(block, House([stand.part(-1, 1, -1, 1)], stand.at(0, -0.9)), fabric)


def hall(block: Block, fabric: Fabric, stream: Stream) -> None:
    stand = _stand(block.outline, _facing(block), stream.uniform(16, 20), 11, 0.4)
    parts = [stand.part(-1, 1, -0.6, 1), stand.part(-0.25, 0.25, -1, 0.2)]
    _settle(block, House(parts, stand.at(0, -0.95), "hall"), fabric)


def temple(block: Block, fabric: Fabric, stream: Stream) -> None:
    """A cross with an apse and a tower, or now and then a rotunda."""
    stand = _stand(block.outline, _facing(block), stream.uniform(29, 36), 19, 0.9)
    if stand.width > 12 and stream.chance(0.15):
        radius = stand.width / 2
        reach = 2.7 * radius / stand.length
        parts = [stand.turret(0, 0, radius), stand.part(-min(1, reach), min(1, reach), -0.36, 0.36)]
        door = stand.at(-min(1, reach) + 0.03, 0)
    else:
        nave = 0.5 if stand.width > 9 else 0.7
        radius = nave * stand.width / 2
        end = 1 - 2 * radius / stand.length
        parts = [stand.part(-0.8, end, -nave, nave), stand.part(end - 0.55, end - 0.12, -1, 1)]
        parts += [stand.turret(end, 0, radius * 0.92), stand.part(-1, -0.66, -nave * 0.7, nave * 0.7)]
        door = stand.at(0.25, -0.95) if block.lanes else stand.at(-0.97, 0)
    _settle(block, House(parts, door, "temple"), fabric)
    if block.lanes is not None or area(block.outline) > _PRECINCT:
        _churchyard(block, stand, fabric, stream)


def _churchyard(block: Block, stand: _Stand, fabric: Fabric, stream: Stream) -> None:
    """Lawns and graves on either hand of the temple."""
    for side in (-1, 1):
        edge = line_through(stand.at(-side, side), stand.at(side, side))
        ground = tidied(blunted(clip(inset(block.outline, 0.5), edge.moved(1.5)), 3))
        if area(ground) > 45:
            use = USES["graveyard" if side > 0 else "garden"]
            if block.lanes is None:
                fabric.plot(use.ground, ground)
            lay_out(use, ground, fabric, stream)


def keep(block: Block, fabric: Fabric, stream: Stream, town: Point) -> None:
    """A tower with turrets, in a walled bailey if there is room. Its gate faces the `town`."""
    curtain = tidied(inset(block.outline, 2.6), 7)
    walled = area(curtain) > _CASTLE
    ground = inset(curtain, 1) if walled else block.outline
    if walled:
        a, b = min(sides(curtain), key=lambda s: distance(between(*s), town) + 200 * (distance(*s) < 17))
        facing = line_through(a, b)
        _bailey(block, curtain, (a, b), fabric)
    else:
        facing = _facing(block)
    stand = _stand(ground, facing, stream.uniform(13, 16), stream.uniform(11, 13), 4 if walled else 1.8)
    radius = max(1.3, stand.width / 5.5)
    turrets = [stand.turret(along, across, radius) for along in (-1, 1) for across in (-1, 1)]
    house = House([stand.part(-1, 1, -1, 1), *turrets], stand.at(0, -0.95), "keep")
    if walled:
        fabric.houses.append(house)
        _ranges(ground, facing, [stand.part(-1.7, 1.7, -1.8, 1.8)], fabric)
    else:
        _settle(block, house, fabric)


def _bailey(block: Block, curtain: Polygon, entrance: tuple[Point, Point], fabric: Fabric) -> None:
    gate, front = between(*entrance), line_through(*entrance)
    way = [front.point(front.along(gate), depth) for depth in (2.5, -3.6)]
    fabric.plot("square", curtain)
    fabric.path([*way, nearest_on(gate, block.lanes)] if block.lanes else way, 3)
    towers = [(corner, 5.5) for corner in curtain] + [(towards(gate, end, 3.9), 4.5) for end in entrance]
    fabric.shapes += [
        Shape(Tier.WALLS, "town_wall", [*curtain, curtain[0]], 2),
        Shape(Tier.GATES, "gate", way, 3),
        *(Shape(Tier.TOWERS, "tower", [point], width) for point, width in towers),
    ]


def _ranges(ground: Polygon, entrance: Line, taken: Sequence[Polygon], fabric: Fabric) -> None:
    """Long buildings against the inside of the wall."""
    taken = list(taken)
    for a, b in sides(ground):
        wall = line_through(a, b)
        start, end = wall.along(a) + 4, wall.along(b) - 4
        body = rectangle(wall, start, min(end, start + 16), 0.4, 4.6)
        free = all(contains(ground, corner) for corner in body) and all(
            clear_of(body, t) == body for t in taken
        )
        if end - start > 6 and free and wall.nx * entrance.nx + wall.ny * entrance.ny < 0.95:
            taken.append(body)
            fabric.houses.append(House([body], between(body[2], body[3])))
