"""Adds corridors to a plan, to connect its parts and to close loops.

Each takes two breadth-first searches. The first marks the tiles that are already a short walk from the plot.
The second runs from the plot through free tiles until it meets a room or corridor that is not marked.
"""

from typing import NamedTuple

from generators.jit import inlined, lean_kernel
from generators.sites.dungeon.plan.tile_plan import (
    CORRIDOR,
    FIXED,
    FREE,
    JUNCTION,
    PASSAGE,
    REMNANT,
    ROCK,
    SECRET,
    STAMP,
    Ints,
    TilePlan,
    count_exits,
    set_side,
    side_length,
    side_tile,
)

ANY_LENGTH, NEAT_SIDE = 1 << 20, 3


class LinkRules(NamedTuple):
    """Allows a corridor of up to `longest` tiles, to a tile that is over `detour` tiles' walk away."""

    detour: int
    longest: int
    flags: int
    least_side: int
    """How long a room's side must be for the corridor to meet it. At 0 it may meet it anywhere."""
    dead_ends: bool = False
    """Whether only plots with one exit get a corridor."""
    prunes: bool = False
    """Whether a dead-end corridor that cannot be continued is removed."""


@inlined
def _mark_nearby(plan: TilePlan, number: int, reach: int) -> int:
    """Stamps the tiles within `reach` steps of a plot, lists them in the queue, and returns their count."""
    plan.counters[STAMP] += 2
    stamp, count, head = plan.counters[STAMP], 0, 0
    plot = plan.plots[number]
    for y in range(plot["height"]):
        for x in range(plot["width"]):
            tile = plot["corner"] + y * plan.stride + x
            if plan.owner[tile] == number:
                plan.stamps[tile], plan.came[tile], plan.queue[count] = stamp, 0, tile
                count += 1
    while head < count and plan.came[plan.queue[head]] < reach:
        tile = plan.queue[head]
        head += 1
        for side in range(4):
            beyond = tile + plan.steps[side]
            if not plan.sides[tile, side] & ROCK and plan.stamps[beyond] != stamp:
                plan.stamps[beyond], plan.came[beyond], plan.queue[count] = stamp, plan.came[tile] + 1, beyond
                count += 1
    return count


@inlined
def _can_attach(plan: TilePlan, tile: int, side: int, least_side: int) -> bool:
    """Whether a corridor may attach here. With `least_side`, not at a wall's end or by another exit."""
    number = plan.owner[tile]
    if plan.sides[tile, side] != ROCK or number < 0:
        return bool(number == PASSAGE and plan.sides[tile, side] == ROCK)
    role: int = plan.plots[number]["role"]
    if not least_side or role == JUNCTION:
        return role <= REMNANT
    length = side_length(plan, number, side)
    for offset in range(length):
        other = side_tile(plan, number, side, offset)
        if plan.sides[other, side] != ROCK or (other == tile and length > 2 and offset in (0, length - 1)):
            return False
    return role <= REMNANT and length >= least_side


@inlined
def _can_start(plan: TilePlan, number: int, tile: int, side: int, lap: int, least_side: int) -> bool:
    """Whether a corridor may start here. Lap 0 accepts the middles of long walls, and lap 1 the rest."""
    if plan.owner[tile] == number and plan.plots[number]["role"] > REMNANT:
        return lap == 0 and not count_exits(plan, number)
    if not _can_attach(plan, tile, side, least_side):
        return False
    return least_side > 0 or _can_attach(plan, tile, side, NEAT_SIDE) == (lap == 0)


@inlined
def _dig(plan: TilePlan, tile: int, side: int, flags: int, owner: int) -> None:
    """Opens a side, and then the corridor along which the search reached it."""
    set_side(plan, tile, side, flags)
    while plan.owner[tile] == FREE:
        plan.owner[tile] = owner
        tile = set_side(plan, tile, (plan.came[tile] % 4 + 2) % 4, flags)


@inlined
def _add_corridor(plan: TilePlan, number: int, search: LinkRules) -> bool:
    """Adds the shortest corridor from a plot that the rules allow. Straight ones win ties.

    With no bound on the detour, it may start anywhere that is connected to the plot.
    """
    detour, longest, flags, least_side = search.detour, search.longest, search.flags, search.least_side
    near, bounded = _mark_nearby(plan, number, detour), detour < ANY_LENGTH
    stamp, secret = plan.counters[STAMP], plan.plots[number]["role"] == SECRET
    head, tail = near, near
    for lap in range(1 if bounded else 2):
        for index in range(near):
            tile = plan.queue[index]
            if bounded and plan.owner[tile] != number:
                break
            for side in range(4):
                leads_away = plan.stamps[tile + plan.steps[side]] != stamp
                if leads_away and _can_start(plan, number, tile, side, lap, least_side):
                    plan.queue[tail] = 4 * tile + side
                    tail += 1
    while head < tail:
        tile, side = divmod(plan.queue[head], 4)
        head += 1
        beyond = tile + plan.steps[side]
        length = plan.came[tile] // 4 if plan.owner[tile] == FREE else 0
        if plan.stamps[beyond] >= stamp:
            continue
        if plan.owner[beyond] == FREE and length < longest:
            plan.stamps[beyond], plan.came[beyond] = stamp + 1, 4 * (length + 1) + side
            for turn in (0, 1, 3):
                plan.queue[tail] = 4 * beyond + (side + turn) % 4
                tail += 1
        elif _can_attach(plan, beyond, (side + 2) % 4, least_side):
            _dig(plan, tile, side, flags, PASSAGE if flags == CORRIDOR and not secret else FIXED)
            plan.secret_doors[beyond, (side + 2) % 4] = secret
            return True
    return False


@inlined
def _prune(plan: TilePlan, tile: int) -> None:
    """Removes a corridor that leads nowhere, back to where it forks."""
    while plan.owner[tile] == PASSAGE or (
        plan.owner[tile] >= 0 and plan.plots[plan.owner[tile]]["role"] == JUNCTION
    ):
        count, way = 0, 0
        for side in range(4):
            if plan.sides[tile, side] != ROCK:
                count, way = count + 1, side
        if count != 1 or plan.owner[tile + plan.steps[way]] == FIXED:
            return
        plan.owner[tile] = FREE
        tile = set_side(plan, tile, way, ROCK)


@lean_kernel
def add_corridors(plan: TilePlan, numbers: Ints, search: LinkRules) -> int:
    """Tries to add a corridor from each of these plots, and returns how many were added."""
    made = 0
    for number in numbers:
        if search.dead_ends and count_exits(plan, number) != 1:
            continue
        if _add_corridor(plan, number, search):
            made += 1
        elif search.prunes:
            _prune(plan, plan.plots[number]["corner"])
    return made
