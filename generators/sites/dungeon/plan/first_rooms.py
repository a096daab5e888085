"""Adds the plots from which a plan grows: the rooms at the stairs, a spine, towers and requested rooms."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from generators.catalog.themes import PlanRules
from generators.grids.masks import dilated, rim
from generators.seeds import Stream
from generators.sites.canvas import cells_of
from generators.sites.dungeon.options import RoomRequest
from generators.sites.dungeon.plan.planner import SMALL_ROOMS, add_stair_room, sizes_in
from generators.sites.dungeon.plan.room_growth import attach_room
from generators.sites.dungeon.plan.tile_plan import CORRIDOR, FIXED, FREE, PASSAGE, ROOM, SECRET, TilePlan
from generators.sites.legend import Cell

_TILES = {"small": [(2, 2)], "medium": [(3, 3), (4, 2)], "large": [(5, 4), (4, 5), (4, 4)]}
"""The plots that give a room of each size, the best first."""
_STAIR_ROLES = {"stairs_up": "entrance", "stairs_down": "descent"}
_TOWER, _LEAST_SIDE_FOR_TOWERS = 4, 12


def add_first_rooms(
    plan: TilePlan,
    rules: PlanRules,
    stairs: Mapping[str, int],
    requests: Sequence[RoomRequest],
    entrance: Cell,
    random: Stream,
) -> list[int]:
    """`stairs` holds the stairs' plots, and `entrance` is a tile. Returns the plots that have a set size."""
    sizes, sized, rooms = {str(each.role): each.size for each in requests}, list[int](), {}
    for name, stair in stairs.items():
        size = sizes.get(_STAIR_ROLES[name])
        choices = np.array([*_TILES[size], *SMALL_ROOMS]) if size else SMALL_ROOMS[not rules.neat :]
        rooms[name] = add_stair_room(plan, stair, choices) if stair >= 0 else -1
        sized += [rooms[name]] * bool(size)
    if rules.spine and (first := rooms["stairs_up"]) >= 0:
        attach_room(plan, first, int(plan.plots[first]["facing"]), sizes_in(rules.spine), ROOM)
    if rules.towers and min(plan.grid(plan.owner).shape) >= _LEAST_SIDE_FOR_TOWERS:
        _add_towers(plan)
    for each in sorted(requests, key=lambda each: (each.role != "goal", each.size != "large")):
        if each.role == "secret" or (each.size and each.role not in _STAIR_ROLES.values()):
            sized.append(_reserve(plan, each, entrance, random))
    return [plot for plot in sized if plot >= 0]


def _reserve(plan: TilePlan, request: RoomRequest, entrance: Cell, random: Stream) -> int:
    """Adds a plot apart from all others, or returns -1. A goal lies as far from the entrance as it can."""
    taken = plan.grid(plan.owner) != FREE
    for blocked in (dilated(taken) | rim(taken.shape), taken):
        for width, height in _TILES[request.size or "small"]:
            windows = sliding_window_view(blocked, (height, width))
            if corners := cells_of(windows.sum(axis=(2, 3)) == 0):
                x, y = random.choice(corners)
                if request.role == "goal":
                    left, top = entrance[0] - width // 2, entrance[1] - height // 2
                    x, y = max(random.shuffled(corners), key=lambda at: abs(at[0] - left) + abs(at[1] - top))
                return plan.add((x, y, width, height), SECRET if request.role == "secret" else ROOM)
    return -1


def _add_towers(plan: TilePlan) -> None:
    """Adds a plot in each corner, and a gallery round the map, one tile in from its edge."""
    owner = plan.grid(plan.owner)
    height, width = owner.shape
    for x in (0, width - _TOWER):
        for y in (0, height - _TOWER):
            plan.add((x, y, _TOWER, _TOWER), ROOM)
    corners = [plan.tile(x, y) for x, y in ((1, 1), (width - 2, 1), (width - 2, height - 2), (1, height - 2))]
    ring = [
        (tile, side % 4)
        for side, (start, end) in enumerate(pairwise([*corners, corners[0]]), 1)
        for tile in range(start, end, plan.steps[side % 4])
    ]
    stops = [index for index, (tile, _) in enumerate(ring) if plan.owner[tile] != FREE]
    for first, last in pairwise([*stops, *(index + len(ring) for index in stops[:1])]):
        stretch = (ring * 2)[first : last + 1]
        ends = plan.owner[[stretch[0][0], stretch[-1][0]]]
        if ends.min() >= 0 and ends[0] != ends[1] and (plan.plots["role"][ends] == ROOM).all():
            for (tile, side), (beyond, _) in pairwise(stretch):
                plan.sides[tile, side] = plan.sides[beyond, (side + 2) % 4] = CORRIDOR
            plan.owner[[tile for tile, _ in stretch[1:-1]]] = PASSAGE
    owner[rim(owner.shape) & (owner == FREE)] = FIXED
