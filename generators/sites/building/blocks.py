"""Plans one block with its door to the south: its wings, its hall, its front door and its stairs."""

from collections.abc import Callable, Iterator, Sequence

from generators.catalog.uses import Outline, Use
from generators.errors import CannotFit
from generators.grids.discs import SMALLEST_DISC
from generators.seeds import Stream
from generators.sites.building.bitboard import Board, Rect, union
from generators.sites.building.shell import Block, Wing

_LEAST_ROOM = 2
_LEAST_WING = 3
_LONG_STAIRS_FROM = 36
"""A hall of fewer squares has stairs of one square."""


def outline(use: Use, plot: Rect, storeys: int, random: Stream) -> list[Wing]:
    """Wings in one of the use's outlines that reach all four sides of the plot."""
    wings = _OUTLINES[random.choice(use.outlines)](plot, storeys, random)
    return wings or [Wing(plot, storeys)]


def _wings(starts: Sequence[int], breadth: int, plot: Rect, storeys: int, random: Stream) -> list[Wing]:
    """A main wing of the plot's whole width, with a wing before or behind it at each of the `starts`."""
    x, y, width, height = plot
    reach = max(_LEAST_WING, round(height * random.uniform(0.27, 0.38)))
    if height - reach < 5 or breadth < _LEAST_WING or width - len(starts) * breadth < 4:
        return []
    ahead, lower = random.chance(0.55), storeys - (storeys > 1 and random.chance(0.3))
    main = Wing((x, y if ahead else y + reach, width, height - reach), storeys)
    return [
        main,
        *(Wing((x + at, y + height - reach if ahead else y, breadth, reach), lower) for at in starts),
    ]


def _l_shape(plot: Rect, storeys: int, random: Stream) -> list[Wing]:
    breadth = round(plot[2] * random.uniform(0.35, 0.52))
    return _wings([random.choice((0, plot[2] - breadth))], breadth, plot, storeys, random)


def _t_shape(plot: Rect, storeys: int, random: Stream) -> list[Wing]:
    start = round(plot[2] * random.uniform(0.24, 0.33))
    return _wings([start], plot[2] - 2 * start, plot, storeys, random)


def _u_shape(plot: Rect, storeys: int, random: Stream) -> list[Wing]:
    breadth = (plot[2] - 5) // 2 if plot[2] < 15 else round(plot[2] * 0.29)
    return _wings([0, plot[2] - breadth], breadth, plot, storeys, random)


def _cross(plot: Rect, storeys: int, random: Stream) -> list[Wing]:
    """A nave from front to back, crossed by a transept."""
    x, y, width, height = plot
    if width < 11 or height < 12:
        return []
    arm, depth = 3 + (width >= 17), random.between(4, max(4, height // 3))
    crossing = (x, y + random.between(2, 4), width, depth)
    return [Wing((x + arm, y, width - 2 * arm, height), storeys), Wing(crossing, storeys)]


def _round(plot: Rect, storeys: int, _: Stream) -> list[Wing]:
    return [Wing(plot, storeys, True)] if plot[2] == plot[3] >= SMALLEST_DISC else []


def _turrets(count: int) -> Callable[[Rect, int, Stream], list[Wing]]:
    """Round towers on one corner, on both front corners, or on all four."""

    def wings(plot: Rect, storeys: int, random: Stream) -> list[Wing]:
        x, y, width, height = plot
        if min(width, height) < (15 if count > 2 else 10) or (count > 1 and width < 15):
            return []
        sides = random.shuffled((x, x + width - 5))
        corners = [(left, top) for top in (y + height - 5, y) for left in sides][:count]
        west, east = (2 * any(left == side for left, _ in corners) for side in sorted(sides))
        north = 3 * (count > 2)
        main = Wing((x + west, y + north, width - west - east, height - 3 - north), storeys)
        return [main, *(Wing((left, top, 5, 5), storeys, True) for left, top in corners)]

    return wings


_OUTLINES: dict[Outline, Callable[[Rect, int, Stream], list[Wing]]] = {
    "plain": lambda *_: [],
    "l": _l_shape,
    "t": _t_shape,
    "u": _u_shape,
    "cross": _cross,
    "round": _round,
    "turret": _turrets(1),
    "two_turrets": _turrets(2),
    "four_turrets": _turrets(4),
}


def floor_of(board: Board, wings: Sequence[Wing]) -> tuple[int, list[int]]:
    """The squares of the wings that are open to each other, and those of each round tower beside them."""
    towers = [wing.squares(board) for wing in wings[1:] if wing.round]
    body = union(wing.squares(board) for wing in wings if wing is wings[0] or not wing.round)
    return body & ~board.dilated(union(towers)), towers


def plan_block(board: Board, use: Use, wings: Sequence[Wing], door_x: int | None, random: Stream) -> Block:
    """A block whose door is as near to the column `door_x` as may be. By default it is before the hall."""
    body, towers = floor_of(board, wings)
    built = board.dilated(body | union(towers))
    walls = built & ~body & ~union(towers)
    x, _, width, _ = wings[0].rect
    sheltered = union(built >> board.stride * step for step in range(1, board.height))
    spots = board.cells(board.between(body, board.all & ~built, walls) & body << board.stride & ~sheltered)
    if not spots:
        raise CannotFit("The building has no wall on that side that could hold its door.")
    wanted = x + width // 2 if door_x is None else door_x
    door = min(spots, key=lambda spot: abs(spot[0] - wanted))
    hall = _hall(wings[0].rect, door[0], use, random)
    step = board.rect(door[0], door[1] - 1)
    porch = [] if board.rect(*hall) & step else [next(w.rect for w in wings if w.squares(board) & step)]
    return Block(use.name, wings, [hall, *porch], [(*door, 1, 1)])


def _hall(main: Rect, door_x: int, use: Use, random: Stream) -> Rect:
    """The hall takes its share of the main wing. Other rooms flank it in a wide wing, or else lie behind."""
    x, y, width, height = main
    share = min(1, use.hall * random.uniform(0.92, 1.1)) if use.hall < 1 else 1
    if width > 1.3 * height:
        spare = round(width * (1 - share))
        spare = spare and max(spare, _LEAST_ROOM + 1)
        halves = [(spare // 2, spare - spare // 2)] * 2 * (spare > 2 * _LEAST_ROOM + 2)
        for west, east in random.shuffled([*halves, (spare, 0), (0, spare)]):
            if x + west <= door_x < x + width - east and width - spare > _LEAST_ROOM:
                return x + west, y, width - spare, height
    back = round(height * (1 - share))
    back = back and min(max(back, _LEAST_ROOM + 1), height - _LEAST_ROOM - 1)
    return (x, y + back, width, height - back) if back > _LEAST_ROOM else main


def with_stairs(board: Board, block: Block, clear: int, random: Stream) -> Block:
    """The block with stairs against a wall of its hall, in a corner if one is free, and off `clear`."""
    body, towers = floor_of(board, block.wings)
    body &= block.wings[0].squares(board)
    tower_doors = board.dilated(union(towers), 2)
    hall = body & board.rect(*block.hall[0])
    steps = board.grown(board.rects(block.doors))
    length = 1 + (hall.bit_count() >= _LONG_STAIRS_FROM and not block.wings[0].round)
    for ground, flight in ((hall, length), (hall, 1), (body, 1)):
        ranked = []
        for stairs, behind, beside in _stairwells(board.bounds(ground), flight):
            flights, landing = board.rects(stairs[:2]), board.rect(*stairs[2])
            fits = not (flights | landing) & ~(ground & ~clear) and not flights & steps
            if fits and not board.rect(*behind) & ground:
                outer = sum(not board.rect(*each) & body for each in (behind, beside))
                cornered = not board.rect(*beside) & ground
                in_the_way = 2 * bool(landing & steps) + 8 * bool(flights & tower_doors)
                ranked.append((4 * cornered + outer + 2 * random.uniform() - in_the_way, stairs))
        if ranked:
            return block._replace(stairs=max(ranked)[1])
    raise CannotFit(
        "The building has no place for its stairs. Make it larger, pin fewer squares, or ask for one storey"
        " and no cellar."
    )


def _stairwells(bounds: Rect, length: int) -> Iterator[tuple[list[Rect], Rect, Rect]]:
    """Two flights and their landing at each side of a rectangle, with the squares behind and beside them."""
    x, y, width, height = bounds
    for upright, (start, extent, side, depth) in enumerate(((y, height, x, width), (x, width, y, height))):
        for back, landing, first in (
            (side - 1, side + length, side),
            (side + depth, side + depth - length - 1, side + depth - length),
        ):
            for at in range(start, start + extent - 1):
                inwards = 1 if 2 * (at - start) < extent - 1 else -1
                near = at + (inwards < 0)
                rects = [(near, first, 1, length), (near + inwards, first, 1, length), (at, landing, 2, 1)]
                rects += [(at, back, 2, 1), (near - inwards, first, 1, length)]
                *stairs, behind, beside = rects if upright else [(b, a, d, c) for a, b, c, d in rects]
                yield stairs, behind, beside
