"""Fills a plan by its theme's rules: growth from its first rooms, loops, then secret rooms."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from generators.catalog.themes import PlanRules
from generators.grids.noise import FULL, white_noise
from generators.seeds import Stream
from generators.sites.canvas import SIDES
from generators.sites.dungeon.plan.corridors import ANY_LENGTH, NEAT_SIDE, LinkRules, add_corridors
from generators.sites.dungeon.plan.room_growth import (
    GrowthRules,
    attach_room,
    attach_secret_rooms,
    grow_rooms,
)
from generators.sites.dungeon.plan.tile_plan import (
    CORRIDOR,
    FIXED,
    FREE,
    JUNCTION,
    PLOT_COUNT,
    ROCK,
    ROOM,
    SECRET,
    USED_TILES,
    Ints,
    TilePlan,
)


def sizes_in(text: str) -> Ints:
    return np.array([size.split("x") for size in text.split()], np.int64)


SMALL_ROOMS = sizes_in("3x3 3x2 3x2 2x2 2x3")
_JOIN = LinkRules(ANY_LENGTH, ANY_LENGTH, CORRIDOR, 0)
_DEAD_END_DETOUR, _SHORTCUT_DETOUR, _SHORTCUT_LENGTH = 8, 15, 2
_ROOMS_PER_SECRET = 10
_LEAST_SIDE_TO_AVOID_EDGE = 12


def add_stair_room(plan: TilePlan, stair: int, sizes: Ints) -> int:
    """Adds a room beside a stair's plot, towards the middle of the map if it can. Returns it, or -1."""
    (height, width), (x, y, _, _) = plan.grid(plan.owner).shape, plan.rect(stair)
    inwards = [dx * (width - 1 - 2 * x) + dy * (height - 1 - 2 * y) for dx, dy in SIDES]
    return attach_room(plan, stair, inwards.index(max(inwards)), sizes, ROOM)


def fill_plan(plan: TilePlan, rules: PlanRules, free: int, random: Stream) -> None:
    """Grows rooms over a share of the `free` tiles, and connects them all."""
    own_sizes, gaps = sizes_in(rules.room_sizes), np.array(rules.gaps, np.int64)
    growth = GrowthRules(own_sizes, gaps, rules.winding, rules.symmetry, rules.disorder, rules.neat)
    full = free * rules.cover // 100
    with _edge_blocked(plan, rules):
        for sizes in (growth.sizes, growth.sizes, SMALL_ROOMS[:3]):
            if plan.counters[USED_TILES] < full:
                grow_rooms(plan, growth._replace(sizes=sizes), full)
    _join_parts(plan)
    with _edge_blocked(plan, rules):
        _close_loops(plan, rules, random)


@contextmanager
def _edge_blocked(plan: TilePlan, rules: PlanRules) -> Iterator[None]:
    owner = plan.grid(plan.owner)
    edge = (owner == FREE) & (rules.avoids_edge and min(owner.shape) >= _LEAST_SIDE_TO_AVOID_EDGE)
    edge[1:-1, 1:-1] = False
    owner[edge] = FIXED
    yield
    owner[edge] = FREE


def _close_loops(plan: TilePlan, rules: PlanRules, random: Stream) -> None:
    roles = _roles(plan)
    for number, each in enumerate(rules.dead_end_links, 1):
        search = LinkRules(_DEAD_END_DETOUR, each.get("longest", 1), CORRIDOR, each.get("least_side", 1))
        search = search._replace(dead_ends=True, prunes=number == len(rules.dead_end_links))
        add_corridors(plan, np.flatnonzero(roles <= JUNCTION)[::-1].copy(), search)
    # A quarter of the rooms look for a shortcut. Half of these are left to the solver to open or not.
    lots = white_noise(random.below(1 << 30), "shortcuts", (1, len(roles)))[0] * 8 // FULL
    for lot, flags in enumerate((CORRIDOR, CORRIDOR | ROCK)):
        search = LinkRules(_SHORTCUT_DETOUR, _SHORTCUT_LENGTH, flags, NEAT_SIDE if rules.neat else 1)
        add_corridors(plan, np.flatnonzero((roles == ROOM) & (lots == lot)), search)


def _roles(plan: TilePlan) -> Ints:
    return plan.plots["role"][: plan.counters[PLOT_COUNT]]


def _join_parts(plan: TilePlan) -> None:
    """Connects the parts that grew from separate first plots. One that is boxed in is dug out later."""
    first, secret = plan.plots["facing"][: plan.counters[PLOT_COUNT]] < 0, _roles(plan) == SECRET
    parts = np.flatnonzero(first & ~secret)
    apart = len(parts)
    for number in parts:
        while apart > 1 and add_corridors(plan, np.array([number], np.int64), _JOIN):
            apart -= 1
    if (first & secret).any():
        add_corridors(plan, np.flatnonzero(first & secret), _JOIN)


def add_secret_rooms(plan: TilePlan, more: int, at_least: int, random: Stream) -> None:
    """Adds about one secret room per ten rooms, but no fewer than `more` new and `at_least` in all."""
    roles = _roles(plan)
    hosts, hidden = np.flatnonzero(roles == ROOM), int((roles == SECRET).sum())
    wanted = (len(hosts) + random.below(_ROOMS_PER_SECRET)) // _ROOMS_PER_SECRET
    attach_secret_rooms(plan, hosts, SMALL_ROOMS, max(wanted - hidden, more, at_least - hidden))
