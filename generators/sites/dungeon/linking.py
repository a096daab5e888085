"""Joins a plan's plots into one network, and closes loops in it."""

from typing import Any, NamedTuple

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


class _Search(NamedTuple):
    """A link of up to `longest` tiles, to a tile that is more than `detour` tiles' walk away."""

    detour: int
    longest: int
    kinds: int


_JOIN = _Search(_ANY_LENGTH, _ANY_LENGTH, WAY)
_RELIEF = _Search(8, 4, WAY)
_SHORTCUTS = _Search(18, 2, WAY), _Search(18, 2, WAY | SHUT)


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
    """Whether a new way may leave by this side. A fussy one shuns a wall's ends, and walls with a way."""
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
def _starts(plan: Plan, number: Any, tile: Any, side: Any, lap: Any) -> Any:
    """Whether a link may start here: in lap 0 if the place is a neat one, and else in lap 1."""
    if plan.owner[tile] == number and plan.plots[number]["role"] > REMNANT:
        return lap == 0 and not exits(plan, number)
    return _takes_a_way(plan, tile, side, False) and _takes_a_way(plan, tile, side, True) == (lap == 0)


@inlined
def _lay(plan: Plan, tile: Any, side: Any, kinds: Any, owner: Any) -> None:
    """Open a side, and the passage by which the search came to it."""
    join(plan, tile, side, kinds)
    while plan.owner[tile] == FREE:
        plan.owner[tile] = owner
        tile = join(plan, tile, (plan.came[tile] % 4 + 2) % 4, kinds)


@inlined
def _link(plan: Plan, number: Any, search: _Search) -> bool:
    """Make the shortest new way from a plot that the search allows. Straight ones win ties.

    With no bound on the detour, it may start anywhere in the plot's part of the network.
    """
    detour, longest, kinds = search
    near, fussy = _flood(plan, number, detour), detour < _ANY_LENGTH
    stamp, secret = plan.counters[STAMP], plan.plots[number]["role"] == SECRET
    head, tail = near, near
    for lap in range(1 if fussy else 2):
        for index in range(near):
            tile = plan.queue[index]
            if fussy and plan.owner[tile] != number:
                break
            for side in range(4):
                if plan.stamps[tile + plan.steps[side]] != stamp and _starts(plan, number, tile, side, lap):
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
    """Join all parts, lead dead ends on to somewhere else, and offer the solver some shortcuts.

    A part that is boxed in is left to the mending.
    """
    plots, parts = plan.plots[: plan.counters[PLOTS]], 0
    for plot in plots:
        parts += plot["facing"] < 0 and plot["role"] != SECRET
    for secret in (False, True):
        for number in range(len(plots)):
            apart = plots[number]["facing"] < 0 and (plots[number]["role"] == SECRET) == secret
            while apart and (secret or parts > 1):
                apart = _link(plan, number, _JOIN) and not secret
                parts -= apart
    for turn in range(2 * len(plots)):
        number = len(plots) - 1 - turn % len(plots)
        role, relieving = plots[number]["role"], turn < len(plots)
        if role <= JUNCTION and exits(plan, number) == 1 if relieving else role == ROOM and not roll(plan, 4):
            search = _RELIEF if relieving else _SHORTCUTS[roll(plan, 2)]
            if not _link(plan, number, search) and role == JUNCTION:
                _prune(plan, plots[number]["corner"])
