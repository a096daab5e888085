"""Gathers a town's patches into districts."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from generators.sites.urban.polygons import area, bounds
from generators.sites.urban.settlement_plan import Plan

_LEAST, _MOST = 8000, 16500
"""Areas in squares. A patch has about 2,300."""
_WIDEST = 170
FOES = {"keep": "slum", "slum": "keep"}
"""Districts that never touch."""
_NAMING = ("keep", "market", "temple")
_CLASSES = {
    "keep": 0,
    "noble": 0,
    "park": 0,
    "garrison": 1,
    "temple": 1,
    "market": 2,
    "merchants": 2,
    "slum": 4,
    "docks": 4,
}


class Group(NamedTuple):
    ward: str
    patches: list[int]


def group_patches(plan: Plan, wards: Mapping[int, str], kept: Sequence[Group]) -> list[Group]:
    """The districts besides the kept ones. Like joins like, until each is a fair size."""
    taken = {patch for group in kept for patch in group.patches}
    free = sorted(plan.settled - taken)
    if plan.charter.rural:
        groups = [Group("village", free)] if free else []
    else:
        groups = _Merger(plan, wards, free, kept).merge()
    for suburb, inside in sorted(plan.suburbs.items()):
        beside = {near for corner in plan.mesh.patches[suburb].ring for near in plan.mesh.patches_at(corner)}
        near = {group.ward for group in (*kept, *groups) if not beside.isdisjoint(group.patches)}
        for group in groups:
            if inside in group.patches and suburb not in taken and FOES.get(group.ward) not in near:
                group.patches.append(suburb)
    return groups


class _Merger:
    def __init__(
        self, plan: Plan, wards: Mapping[int, str], free: Sequence[int], kept: Sequence[Group]
    ) -> None:
        self._plan, self._wards = plan, wards
        self._areas = {patch: area(plan.mesh.outline(patch)) for patch in free}
        self._groups = {patch: [patch] for patch in free}
        self._owner = {patch: patch for patch in free}
        self._kept = {patch: group.ward for group in kept for patch in group.patches}

    def merge(self) -> list[Group]:
        """The smallest district that can join a neighbour does, again and again."""
        settled: set[int] = set()
        while waiting := [number for number in self._groups if number not in settled]:
            small = min(waiting, key=lambda number: self._area(self._groups[number]))
            if offers := sorted(self._offers(small)):
                into = offers[0][1]
                self._owner |= dict.fromkeys(self._groups[small], into)
                self._groups[into] += self._groups.pop(small)
            else:
                settled.add(small)
        return [Group(self._ward(patches), sorted(patches)) for patches in self._groups.values()]

    def _area(self, patches: Collection[int]) -> int:
        return sum(round(self._areas[patch]) for patch in patches)

    def _ward(self, patches: Collection[int]) -> str:
        shares: Counter[str] = Counter()
        for patch in sorted(patches):
            ward = self._wards.get(patch, "park")
            shares[ward] += round(self._areas[patch]) * (2 if ward == "docks" else 1)
        ward = next((ward for ward in _NAMING if ward in shares), max(shares, key=lambda ward: shares[ward]))
        return "park" if ward == "green" else ward

    def _offers(self, number: int) -> Iterator[tuple[float, int]]:
        """The cost of joining each neighbour that it may join."""
        plan, own = self._plan, self._groups[number]
        borders: Counter[int] = Counter()
        for patch in own:
            for edge, other in plan.mesh.neighbours(patch):
                if self._owner.get(other, number) != number and edge in plan.streets:
                    borders[self._owner[other]] += round(plan.mesh.length(*edge))
        size, ward = self._area(own), self._ward(own)
        if (
            not borders and size < _LEAST / 3
        ):  # A scrap of the far bank belongs to the other end of its bridge.
            bridges = (c for c in plan.bridges if not set(own).isdisjoint(plan.mesh.patches_at(c)))
            borders.update(self._owner.get(p, number) for c in bridges for p in plan.mesh.patches_at(c))
            del borders[number]
        for other, length in borders.items():
            both, theirs = own + self._groups[other], self._ward(self._groups[other])
            left, top, right, bottom = bounds([point for patch in both for point in plan.mesh.outline(patch)])
            width, total = max(right - left, bottom - top), self._area(both)
            large = total > _MOST or width > _WIDEST
            if size > _LEAST and (large or ward != theirs):
                continue
            rivals = ward != theirs and {ward, theirs} <= {*_NAMING, "docks"}
            if self._offends(both) or (large and size > _LEAST / 2) or (rivals and size > _LEAST / 8):
                continue
            apart = abs(_CLASSES.get(ward, 3) - _CLASSES.get(theirs, 3)) + (ward != theirs)
            sprawl = 100 * (right - left) * (bottom - top) / (total + 1)
            yield (
                22 * apart + 110 * rivals + 200 * large + (width + sprawl) / 2 + total / 300 - length / 2,
                other,
            )

    def _offends(self, patches: Collection[int]) -> bool:
        """Whether they would make a slum that touches the keep's district, or the other way round."""
        ward = self._ward(patches)
        if ward not in FOES:
            return False
        if {"keep", "slum"} <= {self._wards.get(patch) for patch in patches}:
            return True
        mesh = self._plan.mesh
        beside = {n for patch in patches for c in mesh.patches[patch].ring for n in mesh.patches_at(c)} - set(
            patches
        )
        wards = {self._kept[each] for each in beside if each in self._kept}
        wards |= {
            self._ward(self._groups[n]) for n in {self._owner[each] for each in beside if each in self._owner}
        }
        return FOES[ward] in wards
