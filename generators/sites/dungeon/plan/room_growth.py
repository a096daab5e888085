"""Grows a plan outwards, room from room, with the symmetry that builders like."""

from typing import Any, NamedTuple

from generators.jit import inlined, lean_kernel
from generators.sites.dungeon.plan.tile_plan import (
    FIXED,
    FREE,
    JUNCTION,
    PASSAGE,
    PLOTS,
    REMNANT,
    ROOM,
    SECRET,
    SHUT,
    TAKEN,
    WAY,
    Ints,
    Plan,
    claim,
    gate,
    join,
    roll,
    side_length,
)


class Habit(NamedTuple):
    """How a theme's plan grows. Chances are in hundredths, and a repeated entry is a likelier one."""

    sizes: Ints
    """Breadth and depth in tiles, seen from the way in. One tile is a fork in a passage."""
    gaps: Ints
    winding: int
    symmetry: int
    disorder: int
    """Among how many of the oldest buds the next one is drawn."""
    neat: bool
    """Whether ways shun a room's short sides, where they would lie in a corner."""
    tries: int
    """How many plots are tried on a bud."""


class Shoot(NamedTuple):
    """A plot to try beyond a tile's side."""

    side: int
    gap: int
    shift: int
    """How far the passage to it jogs to the right."""
    breadth: int
    depth: int
    lean: int
    """Which of two middle tiles to take, where a side has an even length."""


@inlined
def _heading(shoot: Shoot, step: Any) -> Any:
    return (shoot.side + (1 if shoot.shift > 0 else 3)) % 4 if 0 < step <= abs(shoot.shift) else shoot.side


@lean_kernel
def sprout(plan: Plan, start: int, shoot: Shoot, role: int) -> int:
    """Add a plot and the passage to it from a tile. Gives its number, or -1 if they do not fit."""
    length, tile = shoot.gap + abs(shoot.shift) + 1, start
    for step in range(length):
        tile += plan.steps[_heading(shoot, step)]
        if plan.owner[tile] != FREE:
            return -1
    ahead, right = plan.steps[shoot.side], plan.steps[(shoot.side + 1) % 4]
    corner = tile - (shoot.breadth - shoot.lean) // 2 * right
    corner += min(0, (shoot.breadth - 1) * right) + min(0, (shoot.depth - 1) * ahead)
    width, height = (shoot.depth, shoot.breadth) if shoot.side % 2 else (shoot.breadth, shoot.depth)
    number = claim(plan, corner, width, height, JUNCTION if width * height == 1 else role)
    if number >= 0:
        plan.plots[number]["facing"], tile = shoot.side, start
        for step in range(length):
            tile = join(plan, tile, _heading(shoot, step), WAY)
            if step < length - 1:
                plan.owner[tile] = FIXED if role == SECRET else PASSAGE
        plan.counters[TAKEN] += length - 1
    return number


@inlined
def _sprout_from(plan: Plan, number: Any, shoot: Shoot, role: Any) -> Any:
    start = gate(plan, number, shoot.side, (side_length(plan, number, shoot.side) - shoot.lean) // 2)
    if plan.owner[start] != number or plan.sides[start, shoot.side] != SHUT:
        return -1
    child = sprout(plan, start, shoot, role)
    plan.hinges[start, shoot.side] = child >= 0 and role == SECRET and plan.plots[number]["role"] != SECRET
    return child


@inlined
def _mirror(plan: Plan, number: Any, child: Any, shoot: Shoot) -> None:
    """Repeat a new plot on its parent's twin or, if it branches sideways, on the parent's other flank."""
    parent = plan.plots[number]
    origin, axis = (parent["twin"], parent["axis"]) if parent["twin"] >= 0 else (number, shoot.side % 2)
    if origin == number and parent["facing"] % 2 == axis:
        return
    side = (shoot.side + 2) % 4 if shoot.side % 2 == axis else shoot.side
    image = Shoot(side, shoot.gap, -shoot.shift, shoot.breadth, shoot.depth, 1 - shoot.lean)
    twin = _sprout_from(plan, origin, image, ROOM)
    if twin >= 0:
        plan.plots[child]["twin"], plan.plots[twin]["twin"] = twin, child
        plan.plots[child]["axis"] = plan.plots[twin]["axis"] = axis


@lean_kernel
def grow(plan: Plan, habit: Habit, full: int) -> None:
    """Try new plots on each side of each plot, the older ones first, until `full` tiles are taken."""
    buds, first, last, budded = plan.queue, 0, 0, 0
    while plan.counters[TAKEN] < full:
        for number in range(budded, plan.counters[PLOTS]):
            for side in range(4 if plan.plots[number]["role"] <= REMNANT else 0):
                buds[last] = 4 * number + side
                last += not habit.neat or side_length(plan, number, side) != 2
        budded = plan.counters[PLOTS]
        if first == last:
            return
        chosen = first + roll(plan, min(last - first, habit.disorder))
        number, side = divmod(buds[chosen], 4)
        buds[chosen] = buds[first]
        first += 1
        for _ in range(habit.tries):
            size, gap = roll(plan, len(habit.sizes)), habit.gaps[roll(plan, len(habit.gaps))]
            shift = (1 + roll(plan, 3) // 2) * (2 * roll(plan, 2) - 1)
            shift *= gap > 0 and roll(plan, 100) < habit.winding
            shoot = Shoot(side, gap, shift, habit.sizes[size, 0], habit.sizes[size, 1], roll(plan, 2))
            child = _sprout_from(plan, number, shoot, ROOM)
            if child >= 0:
                if roll(plan, 100) < habit.symmetry:
                    _mirror(plan, number, child, shoot)
                break


@lean_kernel
def attach(plan: Plan, number: int, side: int, sizes: Ints, role: int) -> int:
    """Add the first size that fits, on this side of a plot or else on any. Gives its number, or -1."""
    for attempt in range(16 * len(sizes)):
        size, rest = divmod(attempt // 2, 8)
        turn = (0, 1, 3, 2)[rest // 2]
        shoot = Shoot((side + turn) % 4, rest % 2, 0, sizes[size, 0], sizes[size, 1], attempt % 2)
        child: int = _sprout_from(plan, number, shoot, role)
        if child >= 0:
            return child
    return -1


@lean_kernel
def tuck(plan: Plan, hosts: Ints, sizes: Ints, wanted: int) -> None:
    """Attach secret rooms to hosts drawn by lot. Some get a second secret room behind them."""
    count, host = len(hosts), -1
    while host >= 0 or (wanted > 0 and count):
        first = host < 0
        if first:
            chosen = roll(plan, count)
            count -= 1
            host, hosts[chosen] = hosts[chosen], hosts[count]
        secret = attach(plan, host, roll(plan, 4), sizes[roll(plan, len(sizes)) :], SECRET)
        wanted -= first and secret >= 0
        host = secret if first and not roll(plan, 5) else -1
