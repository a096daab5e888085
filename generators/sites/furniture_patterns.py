"""The patterns in which furniture stands in a room, such as `columns` in the order `columns:pillar`.

A pattern yields pieces. A piece is a list of squares, and is skipped unless they are all free.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from generators.seeds import Stream
from generators.sites.canvas import SIDES
from generators.sites.legend import Cell

RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class RoomFrame:
    """A room's squares in coordinates that start at its entrance: `across` the room, and `along` it.

    `along` follows the longer side of an oblong room, unless `facing_the_door` makes it lead from the door.
    """

    def __init__(self, cells: Sequence[Cell], entry: Cell, facing_the_door: bool = False) -> None:
        self.cells, self.ground = cells, frozenset(cells)
        xs, ys = zip(*cells, strict=True)
        left, top, width, height = min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        east, south = 2 * (entry[0] - left) + 1 - width, 2 * (entry[1] - top) + 1 - height
        oblong = abs(width - height) > 2 and not facing_the_door
        self._sideways = width > height if oblong else abs(east) * height > abs(south) * width
        self._origin, self._backwards = (left, top), (east if self._sideways else south) > 0
        self.breadth, self.depth = (height, width) if self._sideways else (width, height)

    def at(self, across: int, along: int) -> Cell:
        (left, top), along = self._origin, self.depth - 1 - along if self._backwards else along
        return (left + along, top + across) if self._sideways else (left + across, top + along)

    def walls_beside(self, cell: Cell) -> int:
        x, y = cell
        return 4 - len(self.ground.intersection(((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))))


Piece = list[Cell]
Pattern = Callable[[RoomFrame, Stream], Iterable[Piece]]


def _middle(length: int, extra: int = 0) -> range:
    return range((length - 1) // 2 - extra, length // 2 + 1 + extra)


def _spaced(length: int, margin: int) -> list[int]:
    """About every second position along a length, symmetric about its middle."""
    half = [place for place in range(margin, length, 2) if 2 * place < length - 2 or 2 * place == length - 1]
    return sorted({*half, *(length - 1 - place for place in half)})


def _centre(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    if min(space.breadth, space.depth) >= 4:
        yield [space.at(a, b) for a in _middle(space.breadth) for b in _middle(space.depth)]


def _bier(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    """Two squares end to end, in the middle."""
    if min(space.breadth, space.depth) >= 3:
        steps = (0, 1) if space.depth >= 7 else (-1, 0)
        yield [space.at(space.breadth // 2, space.depth // 2 + step) for step in steps]


def _basin(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    across, along = (_middle(side, max(0, (side - 5) // 2)) for side in (space.breadth, space.depth))
    yield [space.at(a, b) for a in across for b in along]


def _head(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    yield [space.at(a, space.depth - 1 - (space.depth > 4)) for a in _middle(space.breadth)]


def _flanks(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    middle = _middle(space.breadth, 2)
    yield from ([space.at(a, space.depth - 1 - (space.depth > 4))] for a in (middle[0], middle[-1]))


def _columns(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    if space.breadth >= 5:
        inset = 1 + (space.breadth >= 9)
        for along in _spaced(space.depth, 1):
            yield from ([space.at(a, along)] for a in (inset, space.breadth - 1 - inset))


def _rows(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    """Pieces of up to two squares on both sides of an aisle."""
    inset = int(space.breadth >= 7)
    left = range(inset, inset + 1 + (space.breadth >= 6))
    for along in _spaced(space.depth, 1):
        if along < space.depth - 2 or space.depth < 6:
            yield [space.at(a, along) for a in left]
            yield [space.at(space.breadth - 1 - a, along) for a in left]


def _cots(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    """Pieces of two squares that stand out from the side walls, or from one if the room is narrow."""
    for along in _spaced(space.depth, 0):
        yield [space.at(a, along) for a in (0, 1)]
        if space.breadth >= 5:
            yield [space.at(space.breadth - 1 - a, along) for a in (0, 1)]


def _from_the_centre(space: RoomFrame) -> Iterator[tuple[Cell, int, int]]:
    """Each square with its larger and its smaller offset from the centre, in half squares."""
    for across in range(space.breadth):
        for along in range(space.depth):
            offsets = abs(2 * across + 1 - space.breadth), abs(2 * along + 1 - space.depth)
            yield space.at(across, along), max(offsets), min(offsets)


def _ring(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    """Eight pieces, a square in from the wall of a round room."""
    return ([cell] for cell, far, near in _from_the_centre(space) if (far, near) == (space.depth - 3, 3))


def _disc(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    yield [cell for cell, far, near in _from_the_centre(space) if far + near <= space.depth - 6]


def _corners(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    for a, inwards in ((0, 1), (space.breadth - 1, -1)):
        for b, onwards in ((0, 1), (space.depth - 1, -1)):
            diagonal = (space.at(a + step * inwards, b + step * onwards) for step in range(3))
            yield [cell for cell in diagonal if cell in space.ground][:1]


def _corner(space: RoomFrame, random: Stream) -> Iterator[Piece]:
    """One piece, in a corner at the back."""
    yield [space.at(random.choice((0, space.breadth - 1)), space.depth - 1)]


def _back(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    yield from ([space.at(a, space.depth - 1)] for a in range(space.breadth))


def _long(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    inset = 2 if space.depth >= 6 else 1
    yield from ([space.at(space.breadth // 2, along)] for along in range(inset, space.depth - inset))


def _islands(space: RoomFrame, random: Stream) -> Iterator[Piece]:
    for along in range(1, space.depth - 1, 3):
        for across in range(1 + (space.breadth % 3 == 2), space.breadth - 1, 3):
            if random.chance(0.9):
                yield [space.at(across, along)]


def _niches(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    return ([cell] for cell in space.cells if space.walls_beside(cell) == 3)


def _along_walls(chance: float, space: RoomFrame, random: Stream) -> Iterator[Piece]:
    return ([cell] for cell in space.cells if space.walls_beside(cell) and random.chance(chance))


def _heap(space: RoomFrame, random: Stream) -> Iterator[Piece]:
    """A few pieces close together in a corner."""
    x, y = random.choice([cell for cell in space.cells if space.walls_beside(cell) > 1] or space.cells)
    for dx, dy in ((0, 0), *RING)[: 9 if len(space.cells) > 12 else 1]:
        if not (dx or dy) or random.chance(0.3 if dx and dy else 0.8):
            yield [(x + dx, y + dy)]


def _scatter(space: RoomFrame, random: Stream) -> Iterator[Piece]:
    return ([random.choice(space.cells)] for _ in range(1 + len(space.cells) // 12))


def _hearth(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    """The middle of the back wall, or else the nearest free square of that wall."""
    for across in sorted(range(space.breadth), key=lambda across: abs(2 * across + 1 - space.breadth)):
        yield [space.at(across, space.depth - 1)]


def _bed(space: RoomFrame, random: Stream) -> Iterator[Piece]:
    for along in ((space.depth - 1, space.depth - 2), (0, 1)):
        for across in random.shuffled((0, space.breadth - 1)):
            yield [space.at(across, each) for each in along]


def _desk(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    """Near the middle: two squares long, if the room is large."""
    for across, along in ((0, 0), (0, -1), (-1, 0), (1, 0), (0, 1)):
        across, along = space.breadth // 2 + across, space.depth // 2 + along
        yield [space.at(across - step, along) for step in range(1 + (space.breadth >= 5))]


def _spot(space: RoomFrame, random: Stream) -> Iterator[Piece]:
    """One square near the middle."""
    return (piece[:1] for piece in _desk(space, random))


def _block(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    """Two squares by two, as near the middle as they fit."""
    for right, on in ((0, 0), (0, -1), (-1, 0), (-1, -1), (1, 1), (-2, -2), (1, -2), (-2, 1)):
        across, along = (space.breadth - 1) // 2 + right, (space.depth - 1) // 2 + on
        yield [space.at(across + a, along + b) for a in (0, 1) for b in (0, 1)]


def _aisle(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    """A strip down the middle, short of both ends."""
    return ([space.at(a, along) for a in _middle(space.breadth)] for along in range(1, space.depth - 2))


def _spare(space: RoomFrame, random: Stream) -> Iterable[Piece]:
    """One square near the middle, but only in a room of at least 4×4 squares."""
    return _spot(space, random) if min(space.breadth, space.depth) >= 4 else ()


def _anywhere(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    """One square, preferably in a corner."""
    return ([cell] for cell in sorted(space.cells, key=space.walls_beside, reverse=True))


def _pews(space: RoomFrame, _: Stream) -> Iterator[Piece]:
    aisle, inset = _middle(space.breadth), 3 if space.breadth >= 9 else 0
    for along in range(2, space.depth - 4, 2):
        yield from ([space.at(a, along)] for a in range(inset, space.breadth - inset) if a not in aisle)


def _stacks(space: RoomFrame, random: Stream) -> Iterator[Piece]:
    for (cell,) in _islands(space, random):
        yield from ([(cell[0] + dx, cell[1] + dy)] for dx in (0, 1) for dy in (0, 1) if random.chance(0.8))


def _thicket(space: RoomFrame, random: Stream) -> Iterator[Piece]:
    return ([cell] for cell in space.cells if random.chance(0.33))


def _blob(space: RoomFrame, random: Stream) -> Iterator[Piece]:
    """A patch that spreads from near the middle."""
    patch = [space.at(space.breadth // 2 + random.between(-1, 0), space.depth // 2 + random.between(-1, 0))]
    for _ in range(len(space.cells) * 2 // 3):
        (x, y), (dx, dy) = random.choice(patch), random.choice(SIDES)
        if (cell := (x + dx, y + dy)) not in patch and not space.walls_beside(cell):
            patch.append(cell)
    return ([cell] for cell in patch)


PATTERNS: dict[str, Pattern] = {
    pattern.__name__.lstrip("_"): pattern
    for pattern in (
        *(_centre, _basin, _head, _flanks, _columns, _rows, _corners, _corner, _back),
        *(_long, _islands, _niches, _heap, _scatter, _blob, _bier, _thicket, _anywhere),
        *(_hearth, _bed, _desk, _spot, _spare, _pews, _stacks, _cots, _ring, _disc),
        *(_block, _aisle),
    )
}
PATTERNS |= {"walls": partial(_along_walls, 0.7), "fringe": partial(_along_walls, 0.22)}

CHOICES = ("hearth", "bed", "desk", "spot", "spare", "anywhere", "block")
"""The patterns that yield alternatives for a single piece, the best first."""
