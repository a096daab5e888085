"""Plans the walls of one floor. Each block gets a hub, such as a hall or a corridor, and the rest of it is
cut into rooms by a binary space partition that keeps as many of them as it can beside the hub.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import isqrt
from typing import NamedTuple

from generators.catalog.uses import ROOM_USES, USES, RoomUse
from generators.seeds import Stream
from generators.sites.building.bitboard import Board, Rect, union
from generators.sites.building.blocks import floor_of
from generators.sites.building.shell import CELLAR, GROUND, Block, Shell
from generators.sites.legend import known

_BAILEY, _WALL_WALK = "bailey", "wall_walk"
_WALL_WALK_FLOOR = GROUND + 1
_WINDOW_SPACING = 3


class Zone(NamedTuple):
    """A part of a floor with a list of rooms of its own. The first is the room that holds the `anchor`."""

    squares: int
    rooms: Sequence[RoomUse]
    anchor: int


class _Hub(NamedTuple):
    reach: int
    """The tiles that a door from the hub could open on."""
    serves_all: bool
    """Whether every room must have such a tile."""


@dataclass
class FloorPlan:
    """Sets of tiles, as bitboards."""

    board: Board
    floor: int = 0
    walls: int = 0
    doors: int = 0
    windows: int = 0
    """Where there may be a window."""
    lit: int = 0
    """Where there must be one."""
    zones: list[Zone] = field(default_factory=list)
    fixtures: dict[str, int] = field(default_factory=dict)
    """Terrain that replaces floor or wall, such as stairs and gates."""
    landings: int = 0
    entry: int = 0
    """The front door, or on any other floor the stairs that lead towards it."""

    def add(self, terrain: str, squares: int) -> None:
        self.fixtures[terrain] = self.fixtures.get(terrain, 0) | squares


def _named(names: Sequence[str]) -> list[RoomUse]:
    return [ROOM_USES[known(name, ROOM_USES, "room")] for name in names]


def plan_floor(shell: Shell, number: int, kept: Sequence[int], clear: int, random: Stream) -> FloorPlan:
    """The plan of a floor around the `kept` rooms, with no inner wall on a `clear` tile."""
    board = Board(*shell.size)
    plan, main = FloorPlan(board), shell.blocks[0]
    for block in shell.blocks:
        lowest, highest = (shell.floors[0], shell.floors[-1]) if block is main else (GROUND, block.storeys)
        if lowest <= number <= highest:
            if number < highest and block.stairs:
                plan.add("stairs_up", board.rect(*block.flight_above(number)))
            if number > lowest and block.stairs:
                plan.add("stairs_down", board.rect(*block.flight_above(number - 1)))
            _add_block(plan, block, number, kept, clear, random)
    rooms = list(board.pieces(plan.floor | union(kept)))
    plan.floor |= union(kept)
    plan.walls = (plan.walls | board.dilated(plan.floor)) & ~plan.floor
    if number > main.storeys:
        plan.add("battlement", plan.walls & board.dilated(board.all & ~plan.walls & ~plan.floor))
    outdoors = _add_defences(plan, shell, number) if shell.curtain else 0
    if number == GROUND:
        plan.entry = board.rect(*shell.blocks[-1].doors[0])
    else:
        plan.entry = board.rect(*main.flight_above(max(number - 1, CELLAR)))
    if GROUND <= number <= main.storeys:
        open_air = board.all & ~plan.walls & ~plan.floor & ~board.rects(shell.neighbours) | outdoors
        _add_windows(plan, rooms, open_air, random)
    return plan


def _add_block(
    plan: FloorPlan, block: Block, number: int, kept: Sequence[int], clear: int, random: Stream
) -> None:
    board, use = plan.board, USES[known(block.use, USES, "use")]
    wings = [wing for wing in block.wings if wing.storeys >= min(number, block.storeys)]
    body, towers = floor_of(board, wings)
    whole, stairwell = body | union(towers), board.rects(block.stairs)
    plan.landings |= board.rects(block.stairs[2:])
    if number > block.storeys:
        whole = union(wing.squares(board) for wing in wings)
        plan.floor |= whole
        plan.zones.append(Zone(whole, _named([use.roof or ""]), stairwell))
        return
    rooms = _named(use.rooms_on(number))
    doors = board.rects(block.doors) if number == GROUND else 0
    anchor = board.grown(doors) & body or stairwell or body
    free = body & ~board.dilated(union(kept))
    hub = board.rects(_corridor(block, random) if rooms[0].corridor and block.stairs else block.hall)
    hub = (hub | stairwell) & free
    clear |= stairwell | board.grown(doors)
    hub |= board.dilated(board.dilated(hub) & clear & free) & free
    rest = board.opened(free & ~board.dilated(hub))
    others = union(_partition(board, rest, rooms, hub, clear, random))
    # The hub takes every sliver that is too narrow to be a room.
    hub = board.flood(hub, free & ~board.dilated(others))
    plan.floor |= hub | others | union(towers) & ~board.dilated(union(kept))
    plan.walls |= board.dilated(whole)
    plan.zones.append(Zone(whole, rooms, anchor))
    for door in block.doors if doors else ():
        if door[2] * door[3] > 1:
            plan.add("castle_gate", board.rect(*door))
        else:
            plan.doors |= board.rect(*door)


def _corridor(block: Block, random: Stream) -> list[Rect]:
    """A passage along the main wing, with branches to the stairs and to each other wing."""
    upright = block.wings[0].rect[3] > block.wings[0].rect[2]

    def laid(rect: Sequence[int]) -> Rect:
        x, y, width, height = rect
        return (y, x, height, width) if upright else (x, y, width, height)

    x, y, length, depth = laid(block.wings[0].rect)
    stairs = [laid(each) for each in block.stairs]
    left, top = (min(each[axis] for each in stairs) for axis in (0, 1))
    right, bottom = (max(each[axis] + each[axis + 2] for each in stairs) for axis in (0, 1))
    width = 1 + (depth >= 12)
    row = y + (depth - width + random.below(2)) // 2
    if depth < 7:
        row = y if top + bottom < 2 * y + depth else y + depth - 1
    branches = [(left, top, right - left, bottom - top)]
    for wing in block.wings[1:]:
        at, start, across, down = laid(wing.rect)
        column = min(max(at + across // 2, x), x + length - 1)
        if across < 7 and not wing.round:
            column = min(max(at if 2 * at + across > 2 * x + length else at + across - 1, x), x + length - 1)
        inside = 0 if wing.round else max(down - 3, 0)
        end = min(max(row, start - 1 + inside), start + down - inside)
        branches.append((column, min(max(end, y), y + depth - 1) if wing.round else end, 1, 1))
    start = min(x + random.choice((3, 4, 4)), *(each[0] for each in branches))
    end = max(x + length - random.choice((3, 4, 4)), *(each[0] + each[2] for each in branches))
    if length > 14 and random.chance(0.5):
        start, end = x, x + length
    rects = [(a, min(b, row), c, max(b + d, row + 1) - min(b, row)) for a, b, c, d in branches]
    return [laid(each) for each in ((start, row, end - start, width), *rects)]


def _partition(
    board: Board, ground: int, rooms: Sequence[RoomUse], hub: int, clear: int, random: Stream
) -> Iterator[int]:
    """Cuts the ground into about as many rooms as the list has, or more if they would be too large."""
    total, sizes = ground.bit_count(), [room.squares for room in rooms[1:] or rooms]
    wanted = 0
    for size in (*sizes, *sizes[-2:] * (total // 4)):
        total -= size + isqrt(size) if wanted >= len(sizes) else 3 * size // 4
        if total < -size / 3:
            break
        wanted += 1
    reach = union(hub << 2 * step | hub >> 2 * step for step in (1, board.stride))
    for piece in board.pieces(ground):
        count = round(wanted * piece.bit_count() / ground.bit_count())
        yield from _cut(board, piece, count, _Hub(reach, rooms[0].corridor), clear, random)


def _cut(board: Board, piece: int, count: int, hub: _Hub, clear: int, random: Stream) -> Iterator[int]:
    """Cuts a piece in two by the best straight wall, and then each half, until there are `count` rooms."""
    best: tuple[float, int, int] | None = None
    if count > 1:
        x, y, width, height = board.bounds(piece)
        squares, share = piece.bit_count(), (count + random.below(2)) // 2 / count
        halves = [(board.rect(x, y, at, height), 1, width) for at in range(2, width - 2)]
        halves += [(board.rect(x, y, width, at), board.stride, height) for at in range(2, height - 2)]
        for half, step, length in halves:
            one, other = piece & half, piece & ~(half | half << step)
            wall = piece ^ one ^ other
            cut_off = bool(piece & hub.reach) and not (one & hub.reach and other & hub.reach)
            if wall & clear or (cut_off and hub.serves_all):
                continue
            if one and other and board.opened(one | other) == one | other:
                cost = abs(one.bit_count() / (squares - wall.bit_count()) - share) + 0.12 * random.uniform()
                doubled = wall & ~(one << step & other >> step)  # It would lie along a wall that is there.
                cost += 0.6 * cut_off + wall.bit_count() / (4 * length) + 0.15 * doubled.bit_count()
                best = min(best, (cost, one, other)) if best else (cost, one, other)
    if best is None:
        yield piece
        return
    _, one, other = best
    first = min(max(round(count * one.bit_count() / (one | other).bit_count()), 1), count - 1)
    yield from _cut(board, one, first, hub, clear, random)
    yield from _cut(board, other, count - first, hub, clear, random)


def _add_defences(plan: FloorPlan, shell: Shell, number: int) -> int:
    """Adds a castle's bailey or wall walk, and returns the floor on which windows may look out."""
    board = plan.board
    curtain, bailey = board.rects(shell.curtain), board.rects(shell.bailey)
    if number == GROUND:
        bailey &= ~board.dilated(plan.floor)
        enclosed = board.all & ~board.flood(1, board.all & ~curtain)
        plan.floor |= bailey
        plan.add("stone_floor", board.rects(shell.paving) & bailey * (not shell.ruined))
        plan.walls = (plan.walls | enclosed) & ~plan.floor
        plan.zones.append(Zone(bailey, _named([_BAILEY]), bailey))
        return bailey
    if number == _WALL_WALK_FLOOR <= shell.blocks[0].storeys:
        walk = curtain & ~plan.walls & ~plan.floor
        parapet = walk & board.dilated(board.flood(1, board.all & ~curtain))
        plan.floor |= walk & ~parapet
        plan.add("battlement", parapet)
        plan.zones.append(Zone(walk, _named([_WALL_WALK]), walk))
    return 0


def _add_windows(plan: FloorPlan, rooms: Sequence[int], open_air: int, random: Stream) -> None:
    """Windows may stand at every third tile of an outer wall, and each room that has such a wall gets one."""
    board = plan.board
    taken = union(plan.fixtures.values()) | plan.doors
    open_air &= ~taken
    spots = board.between(union(rooms) & ~taken, open_air, plan.walls) & plan.walls & ~board.grown(taken)
    columns, rows = (
        range(side // 2 % _WINDOW_SPACING, side, _WINDOW_SPACING) for side in (board.width, board.height)
    )
    across = plan.walls << 1 & plan.walls >> 1
    plan.windows = spots & (
        across & board.rects((x, 0, 1, board.height) for x in columns)
        | ~across & board.rects((0, y, board.width, 1) for y in rows)
    )
    for room in rooms:
        own = spots & board.grown(room) & ~board.grown(plan.lit)
        if own:
            plan.lit |= board.rect(*random.choice(board.cells(own & plan.windows or own)))
