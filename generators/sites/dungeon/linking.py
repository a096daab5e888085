"""Joins a plan's plots into one network, and closes loops in it."""

from typing import Any

import numpy as np

from generators.jit import inlined, lean_kernel
from generators.sites.dungeon.plan import (
    FIXED,
    FREE,
    JUNCTION,
    PASSAGE,
    PLOTS,
    REMNANT,
    ROOM,
    SECRET,
    SHUT,
    STAMP,
    WAY,
    Plan,
    exits,
    gate,
    join,
    roll,
    side_length,
)

_ANY_LENGTH = 1 << 20
_LOOP_DETOUR, _LOOP_LINK = 8, 5
"""A link of up to so many tiles relieves a dead end, if it leads further than so many tiles' walk."""
_SHORTCUT_DETOUR, _SHORTCUT_LINK = 16, 2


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
def _takes_a_way(plan: Plan, tile: Any, side: Any, fussy: Any) -> Any:
    """Whether a new way may leave by this side. A fussy one shuns a long wall's ends, and other ways' flanks."""
    number = plan.owner[tile]
    if plan.sides[tile, side] != SHUT or number < 0:
        return number == PASSAGE and plan.sides[tile, side] == SHUT
    if not fussy or plan.plots[number]["role"] == JUNCTION:
        return plan.plots[number]["role"] <= REMNANT
    length = side_length(plan, number, side)
    for offset in range(length):
        other = gate(plan, number, side, offset)
        if plan.sides[other, side] != SHUT or (other == tile and length > 2 and offset in (0, length - 1)):
            return False
    return plan.plots[number]["role"] <= REMNANT


@inlined
def _lay(plan: Plan, tile: Any, side: Any, kinds: Any, owner: Any) -> None:
    """Open a side, and the passage by which the search came to it."""
    join(plan, tile, side, kinds)
    while plan.owner[tile] == FREE:
        plan.owner[tile] = owner
        tile = join(plan, tile, (plan.came[tile] % 4 + 2) % 4, kinds)


@lean_kernel
def link(plan: Plan, number: int, detour: int, longest: int, kinds: int) -> bool:
    """Make the shortest new way from a plot to a tile more than `detour` away. Straight ones win ties.

    With no bound on the detour, it may start anywhere in the plot's part of the network.
    """
    near, fussy = _flood(plan, number, detour), detour < _ANY_LENGTH
    stamp, secret = plan.counters[STAMP], plan.plots[number]["role"] == SECRET
    head, tail = near, near
    for attempt in range(8 * near):
        lap, rest = divmod(attempt, 4 * near)
        tile, side = plan.queue[rest // 4], rest % 4
        own, neat = plan.owner[tile] == number, _takes_a_way(plan, tile, side, True)
        if own and plan.plots[number]["role"] > REMNANT:
            starts = plan.sides[tile, side] == SHUT and lap == 0 and (secret or not exits(plan, number))
        elif lap == 0:
            starts = neat and (own or not fussy)
        else:
            starts = not (fussy or neat) and _takes_a_way(plan, tile, side, False)
        if starts:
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
        elif _takes_a_way(plan, beyond, (side + 2) % 4, fussy):
            _lay(plan, tile, side, kinds, PASSAGE if kinds == WAY and not secret else FIXED)
            plan.hinges[beyond, (side + 2) % 4] = secret
            return True
    return False


@inlined
def _link(plan: Plan, number: Any, detour: Any, longest: Any, kinds: Any) -> Any:
    """With one signature, so that `link` is compiled once."""
    return link(plan, np.int64(number), np.int64(detour), np.int64(longest), np.int64(kinds))  # type: ignore[arg-type]


@inlined
def _join_all(plan: Plan) -> None:
    """Link each separate part to its nearest neighbour. One that is boxed in is left to the mending."""
    for secrets in (False, True):
        for number in range(plan.counters[PLOTS]):
            plot = plan.plots[number]
            if (plot["role"] == SECRET) != secrets or plot["facing"] >= 0:
                continue
            while _link(plan, number, _ANY_LENGTH, _ANY_LENGTH, WAY) and not secrets:
                pass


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
def connect(plan: Plan) -> None:
    """Join all parts, lead dead ends on to somewhere else, and offer the solver some shortcuts."""
    _join_all(plan)
    count = plan.counters[PLOTS]
    for number in range(count - 1, -1, -1):
        plot = plan.plots[number]
        if plot["role"] <= JUNCTION and exits(plan, number) == 1:
            relieved = _link(plan, number, _LOOP_DETOUR, _LOOP_LINK, WAY)
            if not relieved and plot["role"] == JUNCTION:
                _prune(plan, plot["corner"])
    for number in range(count):
        if plan.plots[number]["role"] == ROOM and roll(plan, 3):
            _link(plan, number, _SHORTCUT_DETOUR, _SHORTCUT_LINK, WAY if roll(plan, 2) else WAY | SHUT)
