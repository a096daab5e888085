"""Sites the named places: settlements by water on easy ground, ruins and dungeons in the wilds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, cycle, islice

import numpy as np

from generators.contract import Kept, Outcome
from generators.errors import CannotFit
from generators.names import Namer
from generators.terrain.appeal import Appeal
from generators.terrain.grids import Cell, Mask, around, grow, marked, pieces
from generators.terrain.landscape import PlaceWish, Target, Wishes, outcome
from generators.terrain.waters import Waters

MAX_PLACES = 1000
_LAND_FOR_EACH = 520
_SMALLEST_SETTLED_ISLAND = 70
_FIRST = ("city", "dungeon", "town", "port")
_THEN = (
    "village",
    "ruin",
    "town",
    "village",
    "port",
    "village",
    "dungeon",
    "village",
    "town",
    "ruin",
    "village",
)
_ROUNDS_FOR_A_CITY = 2
_ORDER = ("city", "port", "town", "village", "dungeon", "ruin")
_ELBOW_ROOM = {"city": 2.2, "town": 1.25, "port": 1.4, "dungeon": 1.4, "ruin": 1.2}
"""How far a place keeps from those of its own kind, in units of the distance between any two places."""


@dataclass(frozen=True)
class Place:
    """A child of the world, on its cell."""

    key: str
    name: str
    kind: str
    cell: Cell
    secret: bool = False


class Siting:
    """Chooses every place's cell: first those that are kept, then those wished for, then the rest."""

    def __init__(self, waters: Waters, seed: int, namer: Namer) -> None:
        self._waters, self._appeal, self._namer = waters, Appeal(waters, seed), namer
        walkable = waters.ground.speeds() > 0
        self._shore = grow(waters.sea) & walkable
        self.islands, self._sizes = pieces(walkable)
        self._free = np.isin(self.islands, self.islands[self._shore])
        self._places: dict[str, Place] = {}
        self._reserved: set[str] = set()
        self._granted: dict[str, Cell] = {}
        self.outcomes: list[Outcome] = []

    def site(self, wishes: Wishes) -> list[Place]:
        """All the places. A kept one that no ship or road could reach is passed over."""
        self._reserved = {kept.key for kept in wishes.kept} | {wish.key for wish in wishes.sites}
        for kept in wishes.kept:
            self._keep(kept)
        for wish in wishes.sites:
            self._grant(wish, next((kept for kept in wishes.kept if kept.key == wish.key), None))
        land = int(self._free.sum())
        wanted = (
            min(max(land // _LAND_FOR_EACH, len(_FIRST)), MAX_PLACES)
            if wishes.places is None
            else wishes.places
        )
        self._scatter(wanted, land)
        if len(self._places) < (wishes.places or 0):
            raise CannotFit(
                f"The land has room for {len(self._places)} places, not {wanted}. "
                "Ask for fewer places, or for a larger map or more land."
            )
        return list(self._places.values())

    def _put(self, place: Place) -> None:
        self._places[place.key] = place
        self._free[around(place.cell, 1)] = False

    def _keep(self, kept: Kept) -> None:
        if kept.map_x is None or kept.map_y is None:
            return
        cell = int(kept.map_x), int(kept.map_y)
        island = self.islands[around(cell, 0)]
        shared = any(place.cell == cell for place in self._places.values())
        if (
            island.any()
            and (self.islands[self._shore] == island.item()).any()
            and not (shared or kept.secret)
        ):
            self._put(Place(kept.key, kept.name, kept.kind, cell))

    def _grant(self, wish: PlaceWish, kept: Kept | None) -> None:
        target = self._target(wish.at)
        if kept and kept.map_x is not None and kept.map_y is not None:
            cell, name, why = (int(kept.map_x), int(kept.map_y)), kept.name, "It is kept where it stood."
        else:
            cell = self._cell_for(wish, target)
            name = wish.name or self._name(wish.kind, cell)
            self._put(Place(wish.key, name, wish.kind, cell))
            lacking = "sea shore" if wish.kind == "port" else "dry land"
            why = f"There is no free {lacking} at {target and target.words}, so it stands on the nearest."
        self._granted[wish.name] = cell
        self.outcomes.append(outcome("place", name, cell, why if target and not target.holds(cell) else ""))

    def _target(self, at: Target | str | None) -> Target | None:
        if not isinstance(at, str):
            return at
        shape = self._free.shape
        for river in self._waters.stored["rivers"]:
            if river["name"] == at:
                x, y = river["points"][len(river["points"]) * 2 // 3]
                return Target(at, (x, y), grow(marked(shape, river["points"]), 2, corners=True))
        return Target(at, self._granted[at], grow(marked(shape, [self._granted[at]]), 8))

    def _cell_for(self, wish: PlaceWish, target: Target | None) -> Cell:
        suitable = self._free & self._shore if wish.kind == "port" else self._free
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
        return next(self._ranked(wish.kind, suitable))

    def _ranked(self, kind: str, cells: Mask) -> Iterator[Cell]:
        ys, xs = np.nonzero(cells)
        order = np.argsort(-self._appeal.of(kind)[ys, xs], kind="stable")
        return zip(xs[order].tolist(), ys[order].tolist(), strict=True)

    def _scatter(self, wanted: int, land: int) -> None:
        """Add places up to the number wanted, closing the ranks if they do not fit at first."""
        kinds = Counter(islice(_kinds(), wanted)) - Counter(place.kind for place in self._places.values())
        gap = int(np.sqrt(land / max(wanted, 1)) * 0.55)
        self._harbour_islands(kinds, wanted)
        while len(self._places) + kinds.total() > wanted and kinds.total():
            kinds[max(reversed(_ORDER), key=lambda kind: kinds[kind])] -= 1
        for reach in (gap, gap // 2, 1):
            for kind in _ORDER:
                kinds[kind] -= self._add(kind, kinds[kind], max(reach, 1))
        self._add("village", kinds.total(), 1)

    def _harbour_islands(self, kinds: Counter[str], wanted: int) -> None:
        """Give a port to each island that needs one, and to the largest others. The rest stay empty."""
        settled = list(
            dict.fromkeys(int(self.islands[y, x]) for x, y in (p.cell for p in self._places.values()))
        )
        reachable = np.unique(self.islands[self._shore])
        largest = reachable[np.argsort(-self._sizes[reachable], kind="stable")].tolist()
        worthy = [each for each in largest[1 : wanted // 4] if self._sizes[each] >= _SMALLEST_SETTLED_ISLAND]
        room = max(wanted - len(self._places) - len(_FIRST), 0)
        islands = list(
            dict.fromkeys([*(largest[:1] if room or not settled else []), *settled, *worthy[: room // 2]])
        )
        self._free &= np.isin(self.islands, islands)
        ported = {int(self.islands[p.cell[1], p.cell[0]]) for p in self._places.values() if p.kind == "port"}
        for cell in self._ranked("port", self._free & self._shore) if len(islands) > 1 else ():
            if (island := int(self.islands[cell[1], cell[0]])) not in ported:
                ported.add(island)
                self._found("port", cell)
                kinds["port" if kinds["port"] > 2 else "village"] -= 1
        kinds += Counter()

    def _add(self, kind: str, number: int, gap: int) -> int:
        """Found up to `number` places on the best cells that keep the gap. Returns how many were founded."""
        if number <= 0:
            return 0
        free = self._free & self._shore if kind == "port" else self._free.copy()
        own = int(gap * _ELBOW_ROOM.get(kind, 1))
        for place in self._places.values():
            free[around(place.cell, own if place.kind == kind else gap)] = False
        founded = 0
        for x, y in self._ranked(kind, free):
            if free[y, x]:
                self._found(kind, (x, y))
                free[around((x, y), own)] = False
                founded += 1
                if founded == number:
                    break
        return founded

    def _found(self, kind: str, cell: Cell) -> None:
        keys = (f"{kind}-{number}" for number in count(1))
        key = next(key for key in keys if key not in self._places and key not in self._reserved)
        self._put(Place(key, self._name(kind, cell), kind, cell))

    def _name(self, kind: str, cell: Cell) -> str:
        near, waters = around(cell, 1), self._waters
        river, sea = bool(waters.flow[near].any()), bool(waters.sea[near].any())
        return self._namer.place(kind, waters.ground.terrain_at(cell), river, sea)


def _kinds() -> Iterator[str]:
    yield from _FIRST
    yield from cycle((*_THEN * _ROUNDS_FOR_A_CITY, "city"))
