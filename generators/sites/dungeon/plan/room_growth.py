"""Grows a plan outwards from its first plots, room from room.

A queue holds the sides of all plots. Each step takes one of the oldest, tries a room of random size at the
end of a short corridor from it, and may mirror that room to make the level symmetric.
"""

from typing import NamedTuple

from generators.jit import inlined, lean_kernel
from generators.sites.dungeon.plan.tile_plan import (
    CORRIDOR,
    FIXED,
    FREE,
    JUNCTION,
    PASSAGE,
    PLOT_COUNT,
    REMNANT,
    ROCK,
    ROOM,
    SECRET,
    USED_TILES,
    Ints,
    TilePlan,
    claim_plot,
    random_below,
    set_side,
    side_length,
    side_tile,
)

_TRIES_PER_SIDE = 2


class GrowthRules(NamedTuple):
    """The fields of the catalog's `PlanRules` that `grow_rooms` needs, in types that a kernel can take."""

    sizes: Ints
    gaps: Ints
    winding: int
    symmetry: int
    disorder: int
    neat: bool


class Branch(NamedTuple):
    """A plot to try beyond a tile's side, at the end of a corridor of `gap` tiles."""

    side: int
    gap: int
    shift: int
    """How far that corridor jogs to the right."""
    breadth: int
    depth: int
    lean: int
    """Which of two middle tiles to take, where a side has an even length."""


@inlined
def _heading(branch: Branch, step: int) -> int:
    """The direction of a corridor's step: sideways during its jog, and otherwise straight on."""
    turn = (1 if branch.shift > 0 else 3) if 0 < step <= abs(branch.shift) else 0
    return (branch.side + turn) % 4


@lean_kernel
def add_branch(plan: TilePlan, start: int, branch: Branch, role: int) -> int:
    """Adds a plot and the corridor to it from a tile. Returns its number, or -1 if they do not fit."""
    length, tile = branch.gap + abs(branch.shift) + 1, start
    for step in range(length):
        tile += plan.steps[_heading(branch, step)]
        if plan.owner[tile] != FREE:
            return -1
    ahead, right = plan.steps[branch.side], plan.steps[(branch.side + 1) % 4]
    corner = tile - (branch.breadth - branch.lean) // 2 * right
    corner += min(0, (branch.breadth - 1) * right) + min(0, (branch.depth - 1) * ahead)
    width, height = (branch.depth, branch.breadth) if branch.side % 2 else (branch.breadth, branch.depth)
    number = claim_plot(plan, corner, width, height, JUNCTION if width * height == 1 else role)
    if number >= 0:
        plan.plots[number]["facing"], tile = branch.side, start
        for step in range(length):
            tile = set_side(plan, tile, _heading(branch, step), CORRIDOR)
            if step < length - 1:
                plan.owner[tile] = FIXED if role == SECRET else PASSAGE
        plan.counters[USED_TILES] += length - 1
    return number


@inlined
def _branch_from(plan: TilePlan, number: int, branch: Branch, role: int) -> int:
    start = side_tile(plan, number, branch.side, (side_length(plan, number, branch.side) - branch.lean) // 2)
    if plan.owner[start] != number or plan.sides[start, branch.side] != ROCK:
        return -1
    child = add_branch(plan, start, branch, role)
    hidden = role == SECRET and plan.plots[number]["role"] != SECRET
    plan.secret_doors[start, branch.side] = child >= 0 and hidden
    return child


@inlined
def _mirror(plan: TilePlan, number: int, child: int, branch: Branch) -> None:
    """Adds a new plot's mirror image: to its parent's mirror image, or else on the parent's other side."""
    parent = plan.plots[number]
    origin, axis = (parent["twin"], parent["axis"]) if parent["twin"] >= 0 else (number, branch.side % 2)
    if origin == number and parent["facing"] % 2 == axis:
        return
    side = (branch.side + 2) % 4 if branch.side % 2 == axis else branch.side
    image = Branch(side, branch.gap, -branch.shift, branch.breadth, branch.depth, 1 - branch.lean)
    twin = _branch_from(plan, origin, image, ROOM)
    if twin >= 0:
        plan.plots[child]["twin"], plan.plots[twin]["twin"] = twin, child
        plan.plots[child]["axis"] = plan.plots[twin]["axis"] = axis


@lean_kernel
def grow_rooms(plan: TilePlan, growth: GrowthRules, full: int) -> None:
    """Adds plots until `full` tiles are used, or every side has been tried."""
    sides, first, last, queued = plan.queue, 0, 0, 0
    while plan.counters[USED_TILES] < full:
        for number in range(queued, plan.counters[PLOT_COUNT]):
            for side in range(4 if plan.plots[number]["role"] <= REMNANT else 0):
                sides[last] = 4 * number + side
                last += not growth.neat or side_length(plan, number, side) != 2
        queued = plan.counters[PLOT_COUNT]
        if first == last:
            return
        chosen = first + random_below(plan, min(last - first, growth.disorder))
        number, side = divmod(sides[chosen], 4)
        sides[chosen] = sides[first]
        first += 1
        for _ in range(_TRIES_PER_SIDE):
            size = growth.sizes[random_below(plan, len(growth.sizes))]
            gap = growth.gaps[random_below(plan, len(growth.gaps))]
            shift = (1 + random_below(plan, 3) // 2) * (2 * random_below(plan, 2) - 1)
            shift *= gap > 0 and random_below(plan, 100) < growth.winding
            branch = Branch(side, gap, shift, size[0], size[1], random_below(plan, 2))
            child = _branch_from(plan, number, branch, ROOM)
            if child >= 0:
                if random_below(plan, 100) < growth.symmetry:
                    _mirror(plan, number, child, branch)
                break


@lean_kernel
def attach_room(plan: TilePlan, number: int, side: int, sizes: Ints, role: int) -> int:
    """Adds a room of the first size that fits, on this side of a plot if it can. Returns it, or -1."""
    for attempt in range(16 * len(sizes)):
        size, rest = divmod(attempt // 2, 8)
        turn = (0, 1, 3, 2)[rest // 2]
        branch = Branch((side + turn) % 4, rest % 2, 0, sizes[size, 0], sizes[size, 1], attempt % 2)
        child = _branch_from(plan, number, branch, role)
        if child >= 0:
            return child
    return -1


@lean_kernel
def attach_secret_rooms(plan: TilePlan, hosts: Ints, sizes: Ints, wanted: int) -> None:
    """Attaches secret rooms to randomly chosen `hosts`. One in five gets a second secret room behind it."""
    count, host = len(hosts), -1
    while host >= 0 or (wanted > 0 and count):
        first = host < 0
        if first:
            chosen = random_below(plan, count)
            count -= 1
            host, hosts[chosen] = hosts[chosen], hosts[count]
        side = random_below(plan, 4)
        secret = attach_room(plan, host, side, sizes[random_below(plan, len(sizes)) :], SECRET)
        wanted -= first and secret >= 0
        host = secret if first and not random_below(plan, 5) else -1
