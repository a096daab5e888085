"""Chooses the cells of a world's named places: each takes the best cell that is far enough from others.

The catalog's kinds say how often each kind occurs, in which order they choose, and how far apart they keep.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count, cycle, islice

import numpy as np

from generators.catalog.kinds import KINDS, kind_of
from generators.compass import STEPS
from generators.contract import Kept, Outcome
from generators.errors import CannotFit
from generators.grids.components import pieces
from generators.grids.distances import distance_to
from generators.grids.masks import Cell, Field, Mask, around, dilated, grow, marked
from generators.grids.noise import blocks
from generators.names import Namer, first_unused
from generators.terrain.landscape import Landscape, PlaceWish, Target, Wishes, kept_cell, outcome
from generators.terrain.site_scores import SiteScores
from generators.terrain.waters import Waters

_MOST_UNASKED = 1000
_LAND_FOR_EACH = 480
_COARSE = 4
_WORTH_SAILING = 8
"""A harbour's score drops by 1 for this many cells of sailing."""
_SMALLEST_SETTLED_ISLAND = 70
_FEWEST_PLACES = 4
_EVEN = 0.52
"""The least distance within a kind that is spread, as a share of that in a square lattice."""


@dataclass(frozen=True)
class Place:
    """A child of the world, on its cell."""

    key: str
    name: str
    kind: str
    cell: Cell


def is_balanced(ground: Landscape, wishes: Wishes) -> bool:
    """Whether each kind of place is spread over all the land, and side roads lead to places, not to forks.

    That would change the first release's worlds, so it holds only for those that it could not make.
    """
    crowded = (wishes.places or 0) > _MOST_UNASKED
    return crowded or ground.fertility is not None or len(ground.coasts) < len(STEPS)


class PlaceLocator:
    """Chooses every place's cell: first those that are kept, then the requested ones, then the rest."""

    def __init__(self, waters: Waters, seed: int, namer: Namer) -> None:
        walkable = waters.ground.speeds > 0
        self._waters, self._scores, self._namer = waters, SiteScores(waters, walkable, seed), namer
        self._shore = grow(waters.sea) & walkable
        self._by_river, self._by_sea = dilated(waters.flow > 0), dilated(waters.sea)
        self.islands, self._sizes = pieces(walkable)
        self._reachable = np.unique(self.islands[self._shore | waters.ground.outlets & walkable])
        self._free = self._on(self._reachable.tolist()) & ~dilated(waters.ground.outlets, 2)
        self._places: dict[str, Place] = {}
        self._standing = np.zeros_like(walkable)
        self._order = sorted(KINDS, key=lambda kind: KINDS[kind].site_order)
        self._reserved: set[str] = set()
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
        self._requested: dict[str, Cell] = {}
        self.outcomes: list[Outcome] = []

    def site(self, wishes: Wishes, *, balanced: bool = False) -> list[Place]:
        """Returns all the places, except a kept one that no ship or road could reach."""
        self._reserved = {kept.key for kept in wishes.kept} | {wish.key for wish in wishes.sites}
        for kept in wishes.kept:
            self._keep(kept)
        for wish in wishes.sites:
            self._add_requested(wish, next((kept for kept in wishes.kept if kept.key == wish.key), None))
        land, fertility = int(self._free.sum()), self._waters.ground.fertility
        if fertility is not None:  # Barren land counts for less, so it gets fewer places and closer gaps.
            land = int(np.minimum(22 + 100 * fertility[self._free], 100).astype(np.int32).sum()) // 100
        usual = min(max(land // _LAND_FOR_EACH, _FEWEST_PLACES), _MOST_UNASKED)
        wanted = usual if wishes.places is None else wishes.places
        self._scatter(wanted, land, balanced)
        if len(self._places) < (wishes.places or 0):
            raise CannotFit(
                f"The land has room for {len(self._places)} places, not {wanted}. "
                "Ask for fewer places, or for a larger map or more land."
            )
        return list(self._places.values())

    def _on(self, islands: list[int]) -> Mask:
        chosen = np.zeros(len(self._sizes), dtype=bool)
        chosen[islands] = True
        return chosen.take(self.islands)

    def _island(self, cell: Cell) -> int:
        return int(self.islands[cell[1], cell[0]])

    def _put(self, place: Place) -> None:
        self._places[place.key] = place
        self._free[around(place.cell, 1)] = False
        self._standing[place.cell[::-1]] = True

    def _keep(self, kept: Kept) -> None:
        if not (cell := kept_cell(kept)):
            return
        island = self.islands[around(cell, 0)]
        shared = any(place.cell == cell for place in self._places.values())
        if island.any() and island.item() in self._reachable and not (shared or kept.secret):
            self._put(Place(kept.key, kept.name, kept.kind, cell))

    def _add_requested(self, wish: PlaceWish, kept: Kept | None) -> None:
        target = self._target(wish.at)
        if kept and (cell := kept_cell(kept)):
            name, why = kept.name, "It is kept where it stood."
        else:
            cell = self._cell_for(wish, target)
            name = wish.name or self._name(wish.kind, cell)
            self._put(Place(wish.key, name, wish.kind, cell))
            lacking = "sea shore" if kind_of(wish.kind).harbour else "dry land"
            why = f"There is no free {lacking} at {target and target.words}, so it stands on the nearest."
        self._requested[wish.name] = cell
        if wish.implied:
            return
        self._namer.reserve(name)
        self.outcomes.append(outcome("place", name, cell, why if target and not target.holds(cell) else ""))

    def _target(self, at: Target | str | None) -> Target | None:
        if not isinstance(at, str):
            return at
        shape = self._free.shape
        if points := self._waters.rivers.get(at):
            return Target(at, points[len(points) * 2 // 3], dilated(marked(shape, points), 2))
        return Target(at, self._requested[at], grow(marked(shape, [self._requested[at]]), 8))

    def _cell_for(self, wish: PlaceWish, target: Target | None) -> Cell:
        suitable = self._free & self._shore if kind_of(wish.kind).harbour else self._free
        if not suitable.any():
            raise CannotFit(
                f"No free land is left for the {wish.kind} {wish.name}".rstrip() + ". Ask for a larger map.",
                feature=wish.name,
            )
        if target:
            near = np.zeros_like(suitable)
            near[around(target.best_of(suitable) or target.cell, 4)] = True
            inside = suitable & target.zone
            suitable = near & (inside if inside.any() else suitable)
        return next(self._scores.ranked(wish.kind, suitable))

    def _scatter(self, wanted: int, land: int, balanced: bool) -> None:
        """Adds places until there are `wanted`, with smaller gaps between them if they do not fit."""
        kinds = Counter(islice(_kinds(), wanted)) - Counter(place.kind for place in self._places.values())
        if inland := len(STEPS) - len(self._waters.ground.coasts):  # A shorter coast has towns for ports.
            port, town = (
                next(
                    name for name in self._order if KINDS[name].harbour == by_sea and not KINDS[name].capital
                )
                for by_sea in (True, False)
            )
            fewer = kinds[port] * inland // len(STEPS)
            kinds += Counter({port: -fewer, town: fewer})
        gap = int(np.sqrt(land / max(wanted, 1)) * 0.55)
        self._harbour_islands(kinds, wanted, gap)
        while len(self._places) + kinds.total() > wanted and kinds.total():
            kinds[max(reversed(self._order), key=lambda kind: kinds[kind])] -= 1
        for reach in (gap, gap // 2, 1):
            for kind in self._order:
                apart = _EVEN * np.sqrt(land / max(kinds[kind], 1)) if balanced and reach == gap else 0
                kinds[kind] -= self._add(kind, kinds[kind], max(reach, 1), apart=int(apart))
        self._add(max(KINDS, key=lambda kind: len(KINDS[kind].turns)), kinds.total(), 1)

    def _harbour_islands(self, kinds: Counter[str], wanted: int, gap: int) -> None:
        """Chooses which islands are settled, gives each a port, and deducts the ports from `kinds`."""
        largest = self._reachable[np.argsort(-self._sizes[self._reachable], kind="stable")].tolist()
        settled = [self._island(place.cell) for place in self._places.values()]
        share = int(self._sizes[largest].sum()) / max(wanted, 1)
        worthy = [
            each
            for rank, each in enumerate(largest[1:], 1)
            if self._sizes[each] >= (_SMALLEST_SETTLED_ISLAND if rank <= wanted // 12 else 0.6 * share)
        ]
        room = wanted - len(self._places)
        chief = largest[:1] if room > 1 or not settled else []
        islands = list(dict.fromkeys([*chief, *settled, *worthy[: max(room - _FEWEST_PLACES, 0) // 2]]))
        self._free &= self._on(islands)
        if len(islands) < 2 or not self._shore.any():
            return
        port = next(kind for kind in KINDS if KINDS[kind].harbour)
        ported = {self._island(each.cell) for each in self._places.values() if kind_of(each.kind).harbour}
        chief_shore = self._shore & (self.islands == islands[0])
        outer_shore = self._shore & self._on(islands[1:])
        for cell in self._scores.ranked(port, self._free & outer_shore, _sailing_penalty(chief_shore)):
            if ported.issuperset(islands[1:]):
                break
            if self._island(cell) not in ported:
                ported.add(self._island(cell))
                self._create(port, cell)
                kinds[max(reversed(self._order), key=kinds.__getitem__)] -= 1
        # The chief island's first ports face the others.
        facing = max(kinds[port] * 2 // 3, islands[0] not in ported)
        added = self._add(port, facing, gap, _sailing_penalty(outer_shore), chief_shore)
        if not added and islands[0] not in ported:
            added = self._add(port, 1, 1, _sailing_penalty(outer_shore), chief_shore)
        kinds[port] -= added
        kinds += Counter()

    def _add(
        self,
        kind: str,
        number: int,
        gap: int,
        penalty: Field | None = None,
        within: Mask | bool = True,
        apart: int = 0,
    ) -> int:
        """Adds up to `number` places on the best cells that keep the gap, and stay `apart` from their kind.

        Returns how many it added.
        """
        if number <= 0:
            return 0
        free = self._free & within & (self._shore if kind_of(kind).harbour else True)
        own = max(int(gap * kind_of(kind).spacing), apart)
        others = self._standing.copy()
        for place in self._places.values():
            if place.kind == kind:
                free[around(place.cell, own)] = others[place.cell[::-1]] = False
        free &= ~dilated(others, gap)
        added = 0
        for cell in islice(self._scores.ranked(kind, free, penalty), number):
            self._create(kind, cell)
            free[around(cell, own)] = False
            added += 1
        return added

    def _create(self, kind: str, cell: Cell) -> None:
        keys = (f"{kind}-{number}" for number in self._numbers[kind])
        key = first_unused(keys, self._reserved)
        self._put(Place(key, self._name(kind, cell), kind, cell))

    def _name(self, kind: str, cell: Cell) -> str:
        river, sea = self._by_river.item(cell[::-1]), self._by_sea.item(cell[::-1])
        return self._namer.place(kind, self._waters.ground.terrain_at(cell), river, sea)


def _sailing_penalty(shore: Mask) -> Field:
    """Each cell's penalty as a harbour for its distance from this shore."""
    coarse = dilated(shore, _COARSE // 2)[::_COARSE, ::_COARSE]
    return blocks(distance_to(coarse) * _COARSE / _WORTH_SAILING, _COARSE)[: shore.shape[0], : shore.shape[1]]


def _kinds() -> Iterator[str]:
    """The kinds of a world's first, second and later places, without end."""
    opening = [(kind.opening_turn, name) for name, kind in KINDS.items() if kind.opening_turn is not None]
    repeated = [(turn, name) for name, kind in KINDS.items() for turn in kind.turns]
    return (name for _, name in chain(sorted(opening), cycle(sorted(repeated))))
