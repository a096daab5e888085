"""The two sides of a river or a range that a realm was asked to border on, and sites for capitals there."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from generators.grids.components import rooted
from generators.grids.distances import nearest_cells
from generators.grids.masks import STEPS, Cell, Ints, Mask, dilated, marked, nearest
from generators.terrain.landscape import PlaceWish, RealmWish, Target, Wishes
from generators.terrain.meanders import without_corners
from generators.terrain.paths import Pathfinder
from generators.terrain.waters import Waters

SIDES = 1, 2
_CLEARANCE = 4
"""A capital keeps this many cells from its realm's border."""


@dataclass(frozen=True)
class Border:
    """`banks` and `sides` hold 1 or 2: for the cells that touch the line, and for all the land around it."""

    line: Mask
    banks: Ints
    sides: Ints


def find_borders(waters: Waters, ranges: Sequence[Mapping[str, Any]], wishes: Wishes) -> dict[str, Border]:
    """The borders that the wished realms name."""
    crests = {each["name"]: each["points"] for each in ranges}
    return {
        name: _border(waters.rivers.get(name) or _crest(waters.ground.heights, crests[name]), waters)
        for name in dict.fromkeys(wish.border for wish in wishes.realms if wish.border)
    }


def _crest(heights: Ints, points: Sequence[Sequence[int]]) -> list[Cell]:
    """An unbroken line from the first point to the last that keeps to the highest ground near them."""
    lift = np.maximum(heights, 1) / heights.max()
    corridor = dilated(marked(heights.shape, points), 5)
    finder = Pathfinder(np.zeros_like(heights), np.where(corridor, 0.02 + lift * lift, 0.01), 1)
    stops = [(x, y) for x, y in (*points[:-1:4], points[-1])]
    legs = (finder.between(start, end, 0) or [] for start, end in pairwise(stops))
    return without_corners(list(dict.fromkeys(cell for leg in legs for cell in leg)))


def _border(points: Sequence[Cell], waters: Waters) -> Border:
    line = marked(waters.sea.shape, points)
    votes, (height, width) = np.zeros(line.shape, dtype=np.int32), line.shape
    for index, (x, y) in enumerate(points):
        before, after = points[max(index - 1, 0)], points[min(index + 1, len(points) - 1)]
        for dx, dy in STEPS.T.tolist():
            if 0 <= x + dx < width and 0 <= y + dy < height:
                votes[y + dy, x + dx] += (after[0] - before[0]) * dy - (after[1] - before[1]) * dx
    banks = (np.where(votes > 0, *SIDES) * (votes != 0) * ~line).astype(np.int32)
    near_x, near_y = nearest_cells(banks > 0)
    land = rooted(~waters.sea, line) & ~waters.lakes
    return Border(line, banks * land, banks[near_y, near_x] * land)


def with_capitals(wishes: Wishes, waters: Waters, borders: Mapping[str, Border]) -> Wishes:
    """Aims each wished realm's capital at the realm's position, and at its own side of its border."""
    sites = {site.key: site for site in wishes.sites}
    taken: Counter[tuple[str, int]] = Counter()
    realms = sorted(wishes.realms, key=lambda realm: (sites[realm.capital].at or realm.at) is None)
    for realm in realms:
        site = sites[realm.capital]
        target = site.at or realm.at
        if realm.border and not isinstance(target, str):
            border = borders[realm.border]
            side, aimed = _side_for(
                realm, site, border, [taken[realm.border, each] for each in SIDES], waters
            )
            taken[realm.border, side] += 1
            target = aimed or target
        sites[site.key] = replace(site, at=target)
    return replace(wishes, sites=list(sites.values()))


def _side_for(
    realm: RealmWish, site: PlaceWish, border: Border, crowds: list[int], waters: Waters
) -> tuple[int, Target | None]:
    """The less crowded side among those that the capital's position allows, and the target there."""
    asked = site.at if isinstance(site.at, Target) else realm.at
    room = (waters.ground.speeds > 0) & ~dilated(border.line, _CLEARANCE) & (asked.zone if asked else True)
    zones = {side: zone for side in SIDES if (zone := room & (border.sides == side)).any()}
    if not zones:
        return 0, None
    usual = asked and border.sides[asked.cell[1], asked.cell[0]]
    side = min(zones, key=lambda each: (crowds[each - 1], each != usual))
    if asked:
        return side, replace(asked, zone=zones[side])
    fertility = waters.ground.fertility
    good = (
        zones[side] if fertility is None else zones[side] & (fertility >= 0.6 * fertility[zones[side]].max())
    )
    ys, xs = np.nonzero(good)
    middle = nearest(good, (int(xs.sum()) // len(xs), int(ys.sum()) // len(ys))) or (0, 0)
    return side, Target(f"its side of {realm.border}", middle, zones[side])
