"""Joins a plan's plots into one network, and closes loops in it."""

from typing import Any, NamedTuple

from generators.jit import inlined, lean_kernel
from generators.sites.dungeon.plan.tile_plan import (
    FIXED,
    FREE,
    JUNCTION,
    PASSAGE,
    REMNANT,
    SECRET,
    SHUT,
    STAMP,
    WAY,
    Ints,
    Plan,
    exits,
    gate,
    join,
    side_length,
)

ANY_LENGTH, NEAT_SIDE = 1 << 20, 3


class Search(NamedTuple):
    """A link of up to `longest` tiles, to a tile that is more than `detour` tiles' walk away."""

    detour: int
    longest: int
    kinds: int
    least_side: int
    """How long a room's side must be for the link to meet it. At 0 it may meet it anywhere."""
    dead_ends: bool = False
    """Whether only plots with one way out get a link."""
    prunes: bool = False
    """Whether a passage that gets none is taken out."""


@inlined
def _flood(plan: Plan, number: Any, reach: Any) -> Any:
    """Stamp the tiles within a walk of a plot, and list them in the queue. Gives their count."""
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
            if not plan.sides[tile, side] & SHUT and plan.stamps[beyond] != stamp:
                plan.stamps[beyond], plan.came[beyond], plan.queue[count] = stamp, plan.came[tile] + 1, beyond
                count += 1
    return count


@inlined
def _takes_a_way(plan: Plan, tile: Any, side: Any, least_side: Any) -> Any:
    """Whether a new way may leave here. With a `least_side`, it shuns a wall's ends and a second way."""
    number = plan.owner[tile]
    if plan.sides[tile, side] != SHUT or number < 0:
        return number == PASSAGE and plan.sides[tile, side] == SHUT
    if not least_side or plan.plots[number]["role"] == JUNCTION:
        return plan.plots[number]["role"] <= REMNANT
    length = side_length(plan, number, side)
    for offset in range(length):
        other = gate(plan, number, side, offset)
        if plan.sides[other, side] != SHUT or (other == tile and length > 2 and offset in (0, length - 1)):
            return False
    return plan.plots[number]["role"] <= REMNANT and length >= least_side


@inlined
def _starts(plan: Plan, number: Any, tile: Any, side: Any, lap: Any, least_side: Any) -> Any:
    """Whether a link may start here: in lap 0 if the place is a neat one, and else in lap 1."""
    if plan.owner[tile] == number and plan.plots[number]["role"] > REMNANT:
        return lap == 0 and not exits(plan, number)
    if not _takes_a_way(plan, tile, side, least_side):
        return False
    return least_side > 0 or _takes_a_way(plan, tile, side, NEAT_SIDE) == (lap == 0)


@inlined
def _lay(plan: Plan, tile: Any, side: Any, kinds: Any, owner: Any) -> None:
    """Open a side, and the passage by which the search came to it."""
    join(plan, tile, side, kinds)
    while plan.owner[tile] == FREE:
        plan.owner[tile] = owner
        tile = join(plan, tile, (plan.came[tile] % 4 + 2) % 4, kinds)


@inlined
def _link(plan: Plan, number: Any, search: Search) -> bool:
    """Make the shortest new way from a plot that the search allows. Straight ones win ties.

    With no bound on the detour, it may start anywhere in the plot's part of the network.
    """
    detour, longest, kinds, least_side = search.detour, search.longest, search.kinds, search.least_side
    near, fussy = _flood(plan, number, detour), detour < ANY_LENGTH
    stamp, secret = plan.counters[STAMP], plan.plots[number]["role"] == SECRET
    head, tail = near, near
    for lap in range(1 if fussy else 2):
        for index in range(near):
            tile = plan.queue[index]
            if fussy and plan.owner[tile] != number:
                break
            for side in range(4):
                if plan.stamps[tile + plan.steps[side]] != stamp and _starts(
                    plan, number, tile, side, lap, least_side
                ):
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
        elif _takes_a_way(plan, beyond, (side + 2) % 4, least_side):
            _lay(plan, tile, side, kinds, PASSAGE if kinds == WAY and not secret else FIXED)
            plan.hinges[beyond, (side + 2) % 4] = secret
            return True
    return False


@inlined
def _prune(plan: Plan, tile: Any) -> None:
    """Take out a passage that leads nowhere, back to where it forks."""
    while plan.owner[tile] == PASSAGE or (
        plan.owner[tile] >= 0 and plan.plots[plan.owner[tile]]["role"] == JUNCTION
    ):
        count, way = 0, 0
        for side in range(4):
            if plan.sides[tile, side] != SHUT:
                count, way = count + 1, side
        if count != 1 or plan.owner[tile + plan.steps[way]] == FIXED:
            return
        plan.owner[tile] = FREE
        tile = join(plan, tile, way, SHUT)


@lean_kernel
def link(plan: Plan, numbers: Ints, search: Search) -> int:
    """Give each of these plots a new way, if the search finds one. Gives the count of those that got one."""
    made = 0
    for number in numbers:
        if search.dead_ends and exits(plan, number) != 1:
            continue
        if _link(plan, number, search):
            made += 1
        elif search.prunes:
            _prune(plan, plan.plots[number]["corner"])
    return made
