"""Fills a plan in its theme's manner: rooms by the stairs, growth, links, and secret rooms last."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from generators.grids.noise import FULL, white_noise
from generators.seeds import Stream
from generators.sites.canvas import SIDES
from generators.sites.dungeon.plan.corridors import ANY_LENGTH, NEAT_SIDE, Search, link
from generators.sites.dungeon.plan.room_growth import Habit, attach, grow, tuck
from generators.sites.dungeon.plan.tile_plan import (
    FIXED,
    FREE,
    JUNCTION,
    PLOTS,
    ROOM,
    SECRET,
    SHUT,
    TAKEN,
    WAY,
    Ints,
    Plan,
)


@dataclass(frozen=True)
class Manner:
    habit: Habit
    cover: int
    """The hundredths of the tiles at which growth stops."""
    slack: int
    """The hundredths of the rooms that the solver may widen."""
    reliefs: tuple[Search, ...]
    """The searches that lead a dead end on to somewhere else, the neatest first."""
    shuns_the_edge: bool = False
    """Whether it keeps off the map's outermost tiles, which would cut its walls straight."""


def _sizes(text: str) -> Ints:
    return np.array([size.split("x") for size in text.split()], np.int64)


SMALL = _sizes("3x3 3x2 3x2 2x2 2x3")
MANNERS = {
    "crypt": Manner(
        Habit(
            _sizes("3x3 3x3 3x3 3x3 3x3 3x3 3x3 3x2 3x2 3x2 3x2 1x1 1x1 1x1 2x2 3x4 3x5 3x5 5x3 4x4"),
            gaps=np.array([0, 0, 0, 0, 0, 1, 1, 2], np.int64),
            winding=5,
            symmetry=92,
            disorder=7,
            neat=True,
            tries=2,
        ),
        cover=52,
        slack=15,
        reliefs=(
            Search(8, 2, WAY, NEAT_SIDE, dead_ends=True),
            Search(8, 1, WAY, 1, dead_ends=True),
            Search(8, 4, WAY, NEAT_SIDE, dead_ends=True, prunes=True),
        ),
    ),
    "cave": Manner(
        Habit(
            _sizes("2x2 2x2 2x2 3x2 3x2 2x3 2x3 3x3 3x3 4x3 1x1 1x1"),
            gaps=np.array([1, 1, 1, 2, 2], np.int64),
            winding=90,
            symmetry=0,
            disorder=ANY_LENGTH,
            neat=False,
            tries=2,
        ),
        cover=40,
        slack=100,
        reliefs=(Search(8, 4, WAY, 1, dead_ends=True, prunes=True),),
        shuns_the_edge=True,
    ),
}
_JOIN = Search(ANY_LENGTH, ANY_LENGTH, WAY, 0)
_SHORTCUT_DETOUR, _SHORTCUT_LENGTH = 15, 2
_ROOMS_TO_A_SECRET = 10
_ROOMY = 12


def fill_plan(plan: Plan, manner: Manner, stairs: list[int], free: int, random: Stream) -> None:
    """Give each stair a room, grow from there over a share of the `free` tiles, and link it all."""
    habit, (height, width) = manner.habit, plan.grid(plan.owner).shape
    for plot in stairs:
        x, y, _, _ = plan.rect(plot)
        inwards = [dx * (width - 1 - 2 * x) + dy * (height - 1 - 2 * y) for dx, dy in SIDES]
        attach(plan, plot, inwards.index(max(inwards)), SMALL[not habit.neat :], ROOM)
    full = free * manner.cover // 100
    with _edge_set_aside(plan, manner):
        for sizes in (habit.sizes, habit.sizes, SMALL[:3]):
            if plan.counters[TAKEN] < full:
                grow(plan, habit._replace(sizes=sizes), full)
    _join_parts(plan)
    with _edge_set_aside(plan, manner):
        _close_loops(plan, manner, random)


@contextmanager
def _edge_set_aside(plan: Plan, manner: Manner) -> Iterator[None]:
    owner = plan.grid(plan.owner)
    edge = (owner == FREE) & (manner.shuns_the_edge and min(owner.shape) >= _ROOMY)
    edge[1:-1, 1:-1] = False
    owner[edge] = FIXED
    yield
    owner[edge] = FREE


def _close_loops(plan: Plan, manner: Manner, random: Stream) -> None:
    roles = _roles(plan)
    for search in manner.reliefs:
        link(plan, np.flatnonzero(roles <= JUNCTION)[::-1].copy(), search)
    # A quarter of the rooms look for a shortcut. Half of these are left to the solver to open or not.
    lots = white_noise(random.below(1 << 30), "shortcuts", (1, len(roles)))[0] * 8 // FULL
    for lot, kinds in enumerate((WAY, WAY | SHUT)):
        search = Search(_SHORTCUT_DETOUR, _SHORTCUT_LENGTH, kinds, NEAT_SIDE if manner.habit.neat else 1)
        link(plan, np.flatnonzero((roles == ROOM) & (lots == lot)), search)


def _roles(plan: Plan) -> Ints:
    return plan.plots["role"][: plan.counters[PLOTS]]


def _join_parts(plan: Plan) -> None:
    """Each part grew from a plot that faces no way. One that is boxed in is left to the mending."""
    first, secret = plan.plots["facing"][: plan.counters[PLOTS]] < 0, _roles(plan) == SECRET
    parts = np.flatnonzero(first & ~secret)
    apart = len(parts)
    for number in parts:
        while apart > 1 and link(plan, np.array([number], np.int64), _JOIN):
            apart -= 1
    if (first & secret).any():
        link(plan, np.flatnonzero(first & secret), _JOIN)


def add_secret_rooms(plan: Plan, more: int, at_least: int, random: Stream) -> None:
    """Tuck small rooms, with one way in, behind others.

    There are to be `more` than the plan has already, and `at_least` so many in all.
    """
    roles = _roles(plan)
    hosts, hidden = np.flatnonzero(roles == ROOM), int((roles == SECRET).sum())
    wanted = (len(hosts) + random.below(_ROOMS_TO_A_SECRET)) // _ROOMS_TO_A_SECRET
    tuck(plan, hosts, SMALL, max(wanted - hidden, more, at_least - hidden))
