"""Plans a castle with its gate to the south: curtain wall, towers, gatehouse, keep and outbuildings."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from generators.catalog.uses import USES, Use
from generators.seeds import Stream
from generators.sites.building.bitboard import Board, Rect, shifted, union
from generators.sites.building.blocks import floor_of, outline, plan_block, with_stairs
from generators.sites.building.shell import Block, Shell, Wing, turned_rect
from generators.sites.legend import Cell, known

_TOWER, _GATE_PASSAGE = "wall_tower", "gatehouse"
_TOWER_RADIUS = 2
_GATE_TOWERS = 5
"""How far the centre of each gate tower is from that of the gate."""
_LEAST_KEEP = 6
_LONG_WALL = 27
"""A longer stretch of curtain may get a tower in its middle."""


def plan_castle(shell: Shell, use: Use, storeys: int, keep_size: Sequence[int], clear: int) -> Shell:
    """Adds the blocks, the curtain wall and the bailey to a shell. No stairs stand on `clear` squares."""
    board, random = Board(*shell.size), Stream(shell.seed, "castle")
    moat = min(shell.size) >= 46 and random.chance(0.4)
    margin = 7 if moat else 5
    left, right = margin + random.below(2), board.width - 1 - margin - random.below(2)
    top, bottom = margin, board.height - 2 - margin
    corners, (west, east) = _corners(left, top, right, bottom, random)
    gate = random.between((west + east) // 2, (west + east + 1) // 2)
    if east - west > 36:
        gate += random.between(-4, 4)
    sides = list(pairwise([*corners, corners[0]]))
    curtain = [(min(a, c) - 1, min(b, d) - 1, abs(a - c) + 3, abs(b - d) + 3) for (a, b), (c, d) in sides]
    inside = board.flood(board.rect(gate, top + 3), board.all & ~board.rects(curtain))

    rounded, height = random.chance(0.7), min(storeys, 2)
    centres = [(gate - _GATE_TOWERS, bottom), (gate + _GATE_TOWERS, bottom), *corners]
    centres += [
        (a, (b + d) // 2) for (a, b), (c, d) in sides if abs(b - d) > _LONG_WALL and random.chance(0.5)
    ]
    reach = 1 if rounded else _TOWER_RADIUS
    passage = (gate - 1, bottom - reach, 3, 2 * reach + 1)
    gates = [(gate - 1, bottom + reach + 1, 3, 1), (gate - 1, bottom - reach - 1, 3, 1)]
    gatehouse = Block(_GATE_PASSAGE, [Wing(passage, height)], [passage], gates)
    size = 2 * _TOWER_RADIUS + 1
    wings = [Wing((x - _TOWER_RADIUS, y - _TOWER_RADIUS, size, size), height, rounded) for x, y in centres]
    built = board.dilated(union(wing.squares(board) for wing in wings) | board.rect(*passage))
    yard = inside & ~built
    towers, recesses = [], 0
    for wing, centre in zip(wings, centres, strict=True):
        door, recess = next(_tower_doors(board, centre, yard, board.rects(curtain) & ~built))
        towers.append(Block(_TOWER, [wing], [wing.rect], [(*door, 1, 1)]))
        recesses |= board.rect(*recess)

    def leaves_a_way(*blocks: Block) -> bool:
        """Whether every tower's door can still be reached from the gate."""
        ground = (yard | recesses) & ~board.dilated(union(_floor(board, block) for block in blocks))
        return not recesses & ~board.flood(board.rect(gate, bottom - 4), ground)

    width, depth = min(keep_size[0], right - left - 15), min(keep_size[1], bottom - top - 14)
    for less in range(max(1, min(width, depth) - _LEAST_KEEP)):
        start = random.choice((left + 7, *[(left + right - width) // 2 + 1] * 2, right - 6 - width))
        start = min(max(start, west + 5), east - 4 - width) if bottom - top - depth < 20 else start
        plot = start + (less + 1) // 2, top + 3, width - less, depth - less
        keep = plan_block(board, use, _keep_wings(use, plot, storeys, random), None, random)
        if leaves_a_way(keep):
            break
    paving = _paving(board, keep, gate, bottom)
    ways = board.dilated(recesses | board.rects([*gates, *paving]))
    free = yard & ~ways & ~board.dilated(_floor(board, keep), 3)
    blocks = [keep]
    for block in _outbuildings(board, use, free, inside, random):
        blocks += [block] * leaves_a_way(*blocks, block)
    blocks += [*towers, gatehouse]
    for at, block in enumerate(blocks[:-1]):
        if block.storeys > 1 or (not at and (shell.cellar or shell.roof)):
            blocks[at] = with_stairs(board, block, clear, random)
    bailey = (inside | recesses) & ~board.dilated(union(_floor(board, block) for block in blocks))
    bailey = board.flood(board.rect(gate, bottom - 4), bailey)
    rects = [(x, y, across, down) for x, y, across, down in board.cover(bailey)]
    return shell._replace(blocks=blocks, curtain=curtain, bailey=rects, moat=moat, paving=paving)


def _paving(board: Board, keep: Block, gate: int, bottom: int) -> list[Rect]:
    """A way three squares wide from the gate to the keep's door, which turns in front of the keep."""
    (x, y, *_), (_, top, _, depth) = keep.doors[0], board.bounds(_floor(board, keep))
    turn = top + depth + 2
    across = min(x, gate) - 1, turn, abs(x - gate) + 3, 3
    return [(x - 1, y + 1, 3, turn - y), across, (gate - 1, turn, 3, bottom - turn)]


def _floor(board: Board, block: Block) -> int:
    body, towers = floor_of(board, block.wings)
    return body | union(towers)


def _keep_wings(use: Use, plot: Rect, storeys: int, random: Stream) -> list[Wing]:
    """An outline whose main wing stands against the curtain, so that a door can lead to the wall walk."""
    tries = (outline(use, plot, storeys, random) for _ in range(6))
    fit = (wings for wings in tries if wings[0].rect[1] == plot[1] and not wings[0].round)
    return next(fit, [Wing(plot, storeys)])


def _corners(
    left: int, top: int, right: int, bottom: int, random: Stream
) -> tuple[list[Cell], tuple[int, int]]:
    """The corners of a rectangle or an L, clockwise, and the columns at which its front wall ends."""
    cut = min(right - left - 28, (right - left) // 3)
    if cut < 8 or bottom - top < 31 or random.chance(0.55):
        return [(left, top), (right, top), (right, bottom), (left, bottom)], (left, right)
    step = bottom - random.between(9, (bottom - top) // 3)
    if random.chance(0.5):
        front = [(right, step), (right - cut, step), (right - cut, bottom), (left, bottom)]
        return [(left, top), (right, top), *front], (left, right - cut)
    front = [(right, bottom), (left + cut, bottom), (left + cut, step), (left, step)]
    return [(left, top), (right, top), *front], (left + cut, right)


def _tower_doors(board: Board, centre: Cell, yard: int, curtain: int) -> Iterator[tuple[Cell, Cell]]:
    """Where a tower can have its door, each with the recess in the curtain that leads to it."""
    x, y = centre
    for east, south in ((0, -1), (0, 1), (1, 0), (-1, 0)):
        for side in (1, -1):
            door, recess, step = (
                (x + along * east + side * across * south, y + along * south + side * across * east)
                for along, across in ((_TOWER_RADIUS + 1, 1), (_TOWER_RADIUS + 2, 1), (_TOWER_RADIUS + 2, 2))
            )
            if board.rect(*recess) & curtain and board.rect(*step) & yard:
                yield door, recess


def _outbuildings(board: Board, use: Use, free: int, inside: int, random: Stream) -> Iterator[Block]:
    """Buildings of one storey that stand with their backs to the curtain, as many as fit."""
    size = board.width, board.height
    for name in random.shuffled(use.outbuildings):
        depth = random.between(4, 5)
        for width, turns in (
            (w, t) for w in (random.between(8, 10), 6, 5) for t in random.shuffled(range(4))
        ):
            across, down = (depth + 2, width + 2) if turns % 2 else (width + 2, depth + 2)
            fits = free
            for offset, count in ((1, across), (board.stride, down)):
                for _ in range(count - 1):
                    fits &= fits >> offset
            behind = [-board.stride + across // 2, down // 2 * board.stride + across]
            behind += (down * board.stride + across // 2, down // 2 * board.stride - 1)
            outside = board.all & ~inside
            fits &= shifted(outside, -behind[turns])
            if fits:
                x, y = random.choice(
                    [board.cell((fits & -fits).bit_length() - 1), board.cell(fits.bit_length() - 1)]
                )
                free &= ~board.dilated(board.rect(x, y, across, down), 2)
                turned_size = size[:: -1 if turns % 2 else 1]
                plot = turned_rect((x + 1, y + 1, across - 2, down - 2), size, -turns % 4)
                block = plan_block(
                    Board(*turned_size), USES[known(name, USES, "use")], [Wing(plot, 1)], None, random
                )
                yield block.turned(turned_size, turns)
                break
