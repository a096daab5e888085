"""Gathers a town's patches into districts, by agglomerative clustering.

Each patch starts as a district. The smallest one repeatedly joins its cheapest neighbour, where similar
wards, a long shared street and a compact result are cheap. It ends when no district can join another.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from generators.catalog.wards import WARDS
from generators.sites.urban.polygons import area, bounds
from generators.sites.urban.settlement_plan import TownPlan

_LEAST, _MOST = 8000, 16500
"""The usual range of a district's area, in squares. A patch has about 2,300."""
_WIDEST = 170
_ONE_DISTRICT = 9
"""A town of no more tiles than this is not divided."""


class PatchGroup(NamedTuple):
    ward: str
    patches: list[int]


def group_patches(plan: TownPlan, wards: Mapping[int, str], kept: Sequence[PatchGroup]) -> list[PatchGroup]:
    """Groups the patches that no kept district has. A suburb joins the district inside its gate."""
    taken = {patch for group in kept for patch in group.patches}
    free = sorted(plan.settled - taken)
    if plan.spec.rural:
        groups = [PatchGroup("village", free)] if free else []
    elif plan.spec.extent <= _ONE_DISTRICT:
        groups = [_Merger(plan, wards, free, kept).as_one()] if free else []
    else:
        groups = _Merger(plan, wards, free, kept).merge()
    for suburb, inside in sorted(plan.suburbs.items()):
        beside = plan.mesh.touching([suburb])
        near = {group.ward for group in (*kept, *groups) if not beside.isdisjoint(group.patches)}
        for group in groups:
            if inside in group.patches and suburb not in taken and WARDS[group.ward].avoids not in near:
                group.patches.append(suburb)
    return groups


class _Merger:
    def __init__(
        self, plan: TownPlan, wards: Mapping[int, str], free: Sequence[int], kept: Sequence[PatchGroup]
    ) -> None:
        self._plan, self._wards = plan, wards
        self._areas = {patch: round(area(plan.mesh.outline(patch))) for patch in free}
        self._boxes = {patch: bounds(plan.mesh.outline(patch)) for patch in free}
        self._known_wards: dict[frozenset[int], str] = {}
        self._groups = {patch: [patch] for patch in free}
        self._owner = {patch: patch for patch in free}
        self._kept = {patch: group.ward for group in kept for patch in group.patches}

    def merge(self) -> list[PatchGroup]:
        settled: set[int] = set()
        while waiting := [number for number in self._groups if number not in settled]:
            small = min(waiting, key=lambda number: self._area(self._groups[number]))
            if offers := sorted(self._merge_costs(small)):
                into = offers[0][1]
                self._owner |= dict.fromkeys(self._groups[small], into)
                self._groups[into] += self._groups.pop(small)
            else:
                settled.add(small)
        return [PatchGroup(self._ward(patches), sorted(patches)) for patches in self._groups.values()]

    def as_one(self) -> PatchGroup:
        return PatchGroup(self._ward(self._groups), sorted(self._groups))

    def _area(self, patches: Collection[int]) -> int:
        return sum(map(self._areas.__getitem__, patches))

    def _ward(self, patches: Collection[int]) -> str:
        if (group := frozenset(patches)) not in self._known_wards:
            self._known_wards[group] = self._leading_ward(group)
        return self._known_wards[group]

    def _leading_ward(self, patches: Collection[int]) -> str:
        shares: defaultdict[str, int] = defaultdict(int)
        for patch in sorted(patches):
            ward = self._wards.get(patch, "park")
            shares[ward] += self._areas[patch] * (2 if WARDS[ward].waterfront else 1)
        ward = max(shares, key=lambda ward: (WARDS[ward].naming_priority, shares[ward]))
        return WARDS[ward].district_ward or ward

    def _merge_costs(self, number: int) -> Iterator[tuple[float, int]]:
        """The cost and the number of each neighbouring district that this one may join."""
        plan, own = self._plan, self._groups[number]
        borders: Counter[int] = Counter()
        for patch in own:
            for edge, other in plan.mesh.neighbours(patch):
                if self._owner.get(other, number) != number and edge in plan.streets:
                    borders[self._owner[other]] += round(plan.mesh.length(*edge))
        size, ward = self._area(own), self._ward(own)
        if not borders and size < _LEAST / 3:  # A scrap on the far bank joins the other end of its bridge.
            bridges = (c for c in plan.bridges if not set(own).isdisjoint(plan.mesh.patches_at(c)))
            borders.update(self._owner.get(p, number) for c in bridges for p in plan.mesh.patches_at(c))
            del borders[number]
        for other, length in borders.items():
            both, theirs = own + self._groups[other], self._ward(self._groups[other])
            lefts, tops, rights, bottoms = zip(*map(self._boxes.__getitem__, both), strict=True)
            left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
            width, total = max(right - left, bottom - top), self._area(both)
            large = total > _MOST or width > _WIDEST
            if size > _LEAST and (large or ward != theirs):
                continue
            pair = WARDS[ward], WARDS[theirs]
            rivals = ward != theirs and all(each.naming_priority or each.waterfront for each in pair)
            if self._clashes(both) or (large and size > _LEAST / 2) or (rivals and size > _LEAST / 8):
                continue
            apart = abs(pair[0].status - pair[1].status) + (ward != theirs)
            sprawl = 100 * (right - left) * (bottom - top) / (total + 1)
            cost = 22 * apart + 110 * rivals + 200 * large + (width + sprawl) / 2 + total / 300 - length / 2
            yield cost, other

    def _clashes(self, patches: Collection[int]) -> bool:
        """Whether a district of these patches would hold or touch the ward that its own ward `avoids`."""
        ward = self._ward(patches)
        if (avoided := WARDS[ward].avoids) is None:
            return False
        if {ward, avoided} <= {self._wards.get(patch) for patch in patches}:
            return True
        beside = self._plan.mesh.touching(patches) - set(patches)
        groups = {self._owner[each] for each in beside if each in self._owner}
        wards = {self._kept.get(each) for each in beside} | {self._ward(self._groups[n]) for n in groups}
        return avoided in wards
