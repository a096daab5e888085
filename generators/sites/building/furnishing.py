"""Furnishes a room by its orders, such as `wall:hearth islands:table_for_four`, and keeps it passable.

An arrangement fits wherever the shifted copies of the free floor, one for each of its squares, all overlap.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import cycle, islice
from typing import NamedTuple

from generators.catalog.props import PROPS, Prop
from generators.catalog.uses import ARRANGEMENTS
from generators.seeds import Stream
from generators.sites.building.bitboard import Board, indices, shifted, union
from generators.sites.legend import known

_OPEN, _ANYTHING = ".", "?"
_TRIES = 5
_LONGEST_ROW = 5
_AISLED = 9
"""A room this wide keeps its rows clear of the side aisles, where the columns stand."""

Rows = tuple[tuple[str, ...], ...]
Swaps = frozenset[tuple[str, str]] | tuple[()]
"""Names, each with what stands in for it."""


class Shape(NamedTuple):
    """An arrangement in one orientation, as offsets and sets of squares from its first square."""

    props: tuple[tuple[str, int], ...]
    """The main one first."""
    merging: tuple[str, ...]
    """Its props that would join a neighbour of their own kind."""
    squares: int
    blocking: int
    """The squares whose furniture slows or stops a walker."""
    solid: int
    """The squares whose furniture stops a walker."""
    filled: tuple[int, ...]
    kept_open: tuple[int, ...]
    behind: tuple[int, ...]
    ends: tuple[int, int]
    """The squares at both ends of its back row."""
    forward: int
    middle: tuple[float, float]
    tall: bool
    """Whether it would block a window."""


@lru_cache(maxsize=4096)
def _shape(rows: Rows, stride: int, back: int, mirrored: bool) -> Shape:
    """The arrangement with its first row towards one of the four sides, numbered clockwise from north."""
    width, depth = max(map(len, rows)), len(rows)
    across, down = (depth, width) if back % 2 else (width, depth)

    def offset(column: int, row: int) -> int:
        column = width - 1 - column if mirrored else column
        x, y = ((column, row), (depth - 1 - row, column), (column, depth - 1 - row), (row, column))[back]
        return y * stride + x

    squares = [
        (name, offset(column, row)) for row, names in enumerate(rows) for column, name in enumerate(names)
    ]
    filled = [(name, at) for name, at in squares if name not in (_OPEN, _ANYTHING)]
    backed = [(column, name) for column, name in enumerate(rows[0]) if name not in (_OPEN, _ANYTHING)]
    counts = Counter(name for name, _ in filled)
    ranks = {
        name: (PROPS[name].speed == 1, not PROPS[name].merges, PROPS[name].speed, counts[name])
        for name in counts
    }
    return Shape(
        props=tuple(
            (name, union(1 << at for each, at in filled if each == name))
            for name in sorted(ranks, key=ranks.__getitem__)
        ),
        merging=tuple(name for name in counts if PROPS[name].merges),
        squares=union(1 << at for _, at in filled),
        blocking=union(1 << at for name, at in filled if PROPS[name].speed < 1),
        solid=union(1 << at for name, at in filled if PROPS[name].speed == 0),
        filled=tuple(at for _, at in filled),
        kept_open=tuple(at for name, at in squares if name == _OPEN),
        behind=tuple(offset(column, -1) for column, _ in backed),
        ends=(offset(-1, 0), offset(width, 0)),
        forward=offset(0, 1) - offset(0, 0),
        middle=(across / 2, down / 2),
        tall=any(_is_tall(PROPS[name]) for _, name in backed),
    )


def _is_tall(prop: Prop) -> bool:
    """Whether it is high, or is a fire with a chimney."""
    return prop.cover == "three_quarters" or (prop.merges and prop.light > 2)


@lru_cache(maxsize=1024)
def _parsed(orders: str, swaps: Swaps) -> list[tuple["Place", list[Rows]]]:
    parts = (order.partition(":") for order in orders.split())
    found = (
        (
            _PLACES[known(place, _PLACES, "furniture pattern")],
            [_rows(each, dict(swaps)) for each in things.split("|")],
        )
        for place, _, things in parts
    )
    return [(place, list(filter(None, choices))) for place, choices in found if any(choices)]


def _rows(thing: str, swap: Mapping[str, str]) -> Rows:
    """The rows of an arrangement or a prop. A prop that is swapped for nothing leaves its squares open."""
    thing = swap.get(thing, thing)
    if thing in ARRANGEMENTS:
        rows = [row.split() for row in ARRANGEMENTS[thing].rows]
    elif thing:
        width, depth = PROPS[known(thing, PROPS, "prop")].size
        rows = [[thing] * width] * depth
    else:
        return ()
    found = tuple(tuple(swap.get(name, name) or _OPEN for name in row) for row in rows)
    names = [known(name, PROPS, "prop") for row in found for name in row if name not in (_OPEN, _ANYTHING)]
    return found if names else ()


Spot = tuple[Shape, int]


class Furnisher:
    """Furnishes one room. The result is in `placed`, in the order of placing."""

    def __init__(
        self,
        board: Board,
        room: int,
        free: int,
        walkable: int,
        walls: tuple[int, int],
        entry: int,
        random: Stream,
    ) -> None:
        """Furniture may stand on `free` squares. `walls` are the walls without, and with, their windows."""
        self.placed: dict[str, int] = {}
        self.open = self._walkable = room & walkable
        """The squares that can be walked without climbing over anything that is placed."""
        self._board, self._room, self._free, self._random = board, room, free & room, random
        self._blind_walls, self._walls = walls
        self._taken = 0
        x, y, width, height = self._bounds = board.bounds(room)
        self._centre = x + width / 2, y + height / 2
        entry_x, entry_y = board.cell((entry or room).bit_length() - 1)
        east, south = entry_x + 0.5 - self._centre[0], entry_y + 0.5 - self._centre[1]
        sideways = width > height if abs(width - height) > 2 else abs(east) * height > abs(south) * width
        self._head = (3 if east > 0 else 1) if sideways else (0 if south > 0 else 2)
        """The side at the far end from the entrance."""
        self._long_sides = (0, 2) if width >= height else (1, 3)

    def furnish(self, orders: str, swaps: Swaps = ()) -> None:
        for carry_out, choices in _parsed(orders, swaps):
            if self._free:
                carry_out(self, choices)

    def _fits(self, rows: Rows, back: int, *, backed: bool, avoid: int = 0, mirror: bool = True) -> Spot:
        """The arrangement turned to a side, and the set of squares at which it can start."""
        board = self._board
        shape = _shape(rows, board.stride, back, mirror and len(rows[0]) > 1 and self._random.chance(0.5))
        free = self._free & ~avoid
        for name in shape.merging:
            if name in self.placed:
                free &= ~board.dilated(self.placed[name])
        spots = -1
        for offset in shape.filled:
            if not (spots := spots & free >> offset):
                return shape, 0
        for offset in shape.kept_open:
            spots &= self.open >> offset
        for offset in shape.behind if backed else ():
            spots &= shifted(self._blind_walls if shape.tall else self._walls, -offset)
        return shape, spots

    def _put(self, shape: Shape, at: int, *, reachable: bool = True) -> bool:
        """Places an arrangement unless it would split the floor. `reachable` keeps a way to it free."""
        board, blocking, solid = self._board, shape.blocking << at, shape.solid << at
        still_open, still_walkable = self.open & ~blocking, self._walkable & ~solid
        around = board.grown(blocking)
        for ground, gone in (
            (still_open, blocking),
            (still_walkable, solid and still_walkable != still_open),
        ):
            goal = around & ground
            if gone and not (goal and board.flood(goal & -goal, ground, goal) & goal == goal):
                return False
        access = 0
        for offset in shape.kept_open:
            access |= 1 << at + offset
        if reachable and blocking and not access:
            access = shifted(blocking, shape.forward) & still_open or around & still_open
            access = access & ~self._free or access
            access &= -access
        self.open, self._walkable = still_open, still_walkable
        self._free &= ~(shape.squares << at | access)
        self._taken |= blocking
        for name, own in shape.props:
            self.placed[name] = self.placed.get(name, 0) | own << at
        return True

    def _anywhere(self, shape: Shape, spots: int) -> bool:
        """Places an arrangement at a random one of the spots."""
        for _ in range(_TRIES):
            if not spots:
                break
            later = spots
            for _ in range(self._random.below(count) if (count := spots.bit_count()) > 1 else 0):
                later &= later - 1
            spots ^= (chosen := later & -later)
            if self._put(shape, chosen.bit_length() - 1):
                return True
        return False

    def _central(self, shape: Shape, spots: int) -> bool:
        """Places an arrangement as near to the room's centre as it can."""
        if not spots:
            return False
        x, y, stride = (
            self._centre[0] - shape.middle[0],
            self._centre[1] - shape.middle[1],
            self._board.stride,
        )
        nearest = sorted(indices(spots), key=lambda at: (at % stride - x) ** 2 + (at // stride - y) ** 2)
        return any(self._put(shape, at) for at in nearest[: 2 * _TRIES])

    def _wall(self, choices: Sequence[Rows], *, corner: bool = False) -> bool:
        """Places the first of the choices that fits against a wall: in a `corner`, if it fits in one."""
        first, walls = self._random.below(4), self._walls
        for rows in choices:
            elsewhere = []
            for turn in range(4 if self._free else 0):
                shape, spots = self._fits(rows, (first + turn) % 4, backed=True)
                if spots:
                    best = (
                        shifted(walls, -shape.ends[0]) | shifted(walls, -shape.ends[1]) if corner else spots
                    )
                    if self._anywhere(shape, spots & best):
                        return True
                    elsewhere.append((shape, spots & ~best))
            if elsewhere and any(self._anywhere(*each) for each in elsewhere):
                return True
        return False

    def _corner(self, choices: Sequence[Rows]) -> bool:
        return self._wall(choices, corner=True)

    def _head_wall(self, choices: Sequence[Rows]) -> bool:
        sides = [(self._head + turn) % 4 for turn in (0, 1, 3, 2)]
        tries = [(rows, back) for group in (sides[:1], sides[1:]) for rows in choices for back in group]
        return any(self._central(*self._fits(rows, back, backed=True)) for rows, back in tries)

    def _middle(self, choices: Sequence[Rows]) -> bool:
        edge = self._board.grown(self._board.all & ~self._room)
        return any(
            self._central(*self._fits(rows, self._long_sides[0], backed=False, avoid=avoid))
            for avoid in (edge | self._board.grown(self._taken), edge, 0)[: 2 + (self._room.bit_count() < 20)]
            for rows in choices
        )

    def _along_walls(self, choices: Sequence[Rows]) -> None:
        """Fills about half of the floor that is still free along the walls."""
        count = (self._free & self._board.grown(self._walls)).bit_count() * 0.5
        for rows in islice(cycle(self._random.shuffled(choices)), int(count + 0.5)):
            count -= len(rows[0])
            self._wall([rows])
            if count <= 0:
                return

    def _pack(self, choices: Iterable[Rows], sides: Sequence[int], *, backed: bool) -> None:
        """Places arrangements in reading order, with a gangway around each, until none fits."""
        spacing = self._board.grown
        avoid, failed = spacing(self._taken) * (not backed), set[Rows]()
        for rows in cycle(choices := list(choices)):
            if len(failed) == len(set(choices)):
                return
            if rows in failed:
                continue
            fits = [self._fits(rows, back, backed=backed, avoid=avoid, mirror=not backed) for back in sides]
            spots = sorted(((at, turn) for turn, fit in enumerate(fits) for at in indices(fit[1])))
            before = self._taken
            if not any(self._put(fits[turn][0], at) for at, turn in spots[: 2 * _TRIES]):
                failed.add(rows)
            elif not (backed and len(rows[0]) > 1):
                avoid |= spacing(self._taken ^ before)

    def _islands(self, choices: Sequence[Rows]) -> None:
        """Fills the floor with free-standing things. If all are alike, they follow the room's length."""
        sides = self._random.shuffled((0, 1)) if len(choices) > 1 else self._long_sides[:1]
        self._pack(choices, sides, backed=False)

    def _lined(self, choices: Sequence[Rows]) -> None:
        before = self._taken
        for sides in (self._long_sides, range(4)):
            for rows in choices:
                self._pack([rows], sides, backed=True)
                if self._taken != before:
                    return

    def _heap(self, choices: Sequence[Rows]) -> None:
        """A few things close together, starting in a corner."""
        before = self._taken
        self._corner([self._random.choice(choices)])
        for _ in range(min(self._room.bit_count() // 9, self._random.between(2, 4))):
            far = ~self._board.grown(self._taken ^ before)
            shape, spots = self._fits(self._random.choice(choices), 0, backed=False, avoid=far)
            self._anywhere(shape, spots & self._board.grown(self._walls) or spots)

    def _scatter(self, choices: Sequence[Rows]) -> None:
        for _ in range((self._free.bit_count() + self._random.below(24)) // 24):
            shape, spots = self._fits(self._random.choice(choices), 0, backed=False)
            self._anywhere(shape, spots & self._random_squares())

    def _random_squares(self) -> int:
        """A random row and column of the room, so that a large one need not be listed square by square."""
        x, y, width, height = self._bounds
        rect, below = self._board.rect, self._random.below
        return rect(x + below(width), y, 1, height) | rect(x, y + below(height), width, 1)

    def _apart(self, choices: Sequence[Rows]) -> bool:
        """One thing that stands clear of walls and of all else."""
        avoid = self._board.dilated(self._walls | self._taken)
        fits = (self._fits(rows, self._random.below(4), backed=False, avoid=avoid) for rows in choices)
        return any(self._anywhere(shape, spots & self._random_squares() or spots) for shape, spots in fits)

    def _across(
        self, name: str, runs: Callable[[int], Iterable[tuple[int, int]]], lines: Iterable[int]
    ) -> None:
        """Places runs of a prop across the room, mirrored about its axis, at distances from its head."""
        x, y, width, height = self._bounds
        breadth, depth = (height, width) if self._head % 2 else (width, height)
        for line in (each for each in lines if each < depth - 1):
            along = line if self._head in (0, 3) else depth - 1 - line
            for start, length in runs(breadth):
                for first in (start, breadth - start - length):
                    left, top = (x + along, y + first) if self._head % 2 else (x + first, y + along)
                    shape, spots = self._fits(((name,) * length,), self._head, backed=False)
                    if spots >> (at := top * self._board.stride + left) & 1:
                        self._put(shape, at, reachable=False)

    def _in_rows(self, choices: Sequence[Rows]) -> None:
        def runs(breadth: int) -> list[tuple[int, int]]:
            inset = 2 if breadth >= _AISLED else 0
            length = min((breadth - 1) // 2 - inset, _LONGEST_ROW)
            return [((breadth - 1) // 2 - length, length)] * (length > 0)

        depth = self._bounds[3 - self._head % 2]
        self._across(choices[0][0][0], runs, range(2 + (depth > 6) + (depth > 9) + (depth > 13), depth, 2))

    def _columns(self, choices: Sequence[Rows]) -> None:
        self._across(
            choices[0][0][0], lambda breadth: [(1, 1)] * (breadth >= 7), range(3, max(self._bounds[2:]), 3)
        )

    def _aisle(self, choices: Sequence[Rows]) -> None:
        """The longest strip that is free down the room's axis. Only a prop that can be walked on is laid."""
        (x, y, width, height), board, name = self._bounds, self._board, choices[0][0][0]
        across = board.rect(x, y + (height - 1) // 2, width, 2 - height % 2)
        down = board.rect(x + (width - 1) // 2, y, 2 - width % 2, height)
        axis, step = (across, board.stride) if self._head % 2 else (down, 1)
        free = axis & self._free & ~board.dilated(self.placed.get(name, 0))
        if (height if self._head % 2 else width) % 2 == 0:
            free &= free >> step
            free |= free << step
        strip = max(board.pieces(free), key=int.bit_count, default=0)
        if PROPS[name].speed == 1 and strip.bit_count() > 2:
            self._free &= ~strip
            self.placed[name] = self.placed.get(name, 0) | strip


Place = Callable[[Furnisher, Sequence[Rows]], object]

_PLACES: dict[str, Place] = {
    "wall": Furnisher._wall,
    "corner": Furnisher._corner,
    "head": Furnisher._head_wall,
    "centre": Furnisher._middle,
    "apart": Furnisher._apart,
    "walls": Furnisher._along_walls,
    "lined": Furnisher._lined,
    "islands": Furnisher._islands,
    "heap": Furnisher._heap,
    "scatter": Furnisher._scatter,
    "rows": Furnisher._in_rows,
    "columns": Furnisher._columns,
    "aisle": Furnisher._aisle,
}
