"""The large shapes of a settlement: its ground, waters, wall, roads, gates and bridges."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from generators.compass import Side
from generators.contract import Surroundings
from generators.sites.legend import Cell
from generators.sites.urban.voronoi_mesh import Edge, Mesh

PATCH = 48
"""The side of a town's tile, in squares."""


@dataclass(frozen=True, kw_only=True)
class PlanSpec:
    """Every input of a plan. Equal specs give equal plans. It is stored under the key `charter`.

    A re-roll rebuilds the plan around a kept district from its stored spec. So the plan of a spec may never
    change, and a new feature needs a new field whose default leaves it out.
    """

    seed: int
    squares: tuple[int, int]
    around: Surroundings
    extent: int
    """How many tiles are settled. 0 means all dry tiles."""
    walled: bool = False
    rural: bool = False
    """Whether its houses stand apart along lanes, as a village's do."""
    claimed: tuple[Cell, ...] = ()
    """The tiles that must be settled, because a ward is pinned there."""
    tracks: bool = False
    """Whether tracks lead on from every bridge, and to every settled patch that has no street."""
    bay: Side | None = None
    """The shore from which a bay reaches in to the centre."""
    planned: bool = False
    """Whether its main streets form a grid."""
    stretch: float = 1
    """Above 1 the settlement is longer from north to south, and below 1 from east to west."""

    def stored(self) -> dict[str, Any]:
        lists = {"squares": list(self.squares), "claimed": [list(tile) for tile in self.claimed]}
        around = {key: list(v) if isinstance(v, tuple) else v for key, v in asdict(self.around).items()}
        del around["biome"], around["climate"], around["bay"]  # The plan does not read them.
        return asdict(self) | lists | {"around": around}

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "PlanSpec":
        around: Any = {k: tuple(v) if isinstance(v, list) else v for k, v in stored["around"].items()}
        tuples = {"squares": tuple(stored["squares"]), "claimed": tuple(map(tuple, stored["claimed"]))}
        return cls(**{**stored, **tuples, "around": Surroundings(**around)})


class Gate(NamedTuple):
    """A corner of the wall, and the corners to which the way through it leads."""

    inner: int
    corner: int
    outer: int
    postern: bool = False


@dataclass
class TownPlan:
    """A settlement laid out on a mesh. Each integer is the number of one of its patches or corners."""

    spec: PlanSpec
    mesh: Mesh
    centre: Cell
    crossroads: int = 0
    """The corner at which the roads begin."""
    wet: set[int] = field(default_factory=set)
    settled: set[int] = field(default_factory=set)
    paved: set[int] = field(default_factory=set)
    """The settled patches that are built up closely, with streets all round."""
    suburbs: dict[int, int] = field(default_factory=dict)
    """Patches outside a gate, each with the settled patch inside that gate."""
    river: list[int] = field(default_factory=list)
    river_width: int = 0
    wall: list[list[int]] = field(default_factory=list)
    roads: dict[Side, list[int]] = field(default_factory=dict)
    streets: set[Edge] = field(default_factory=set)
    """The edges, both ways, that can be walked from the crossroads."""
    gates: list[Gate] = field(default_factory=list)
    bridges: list[int] = field(default_factory=list)

    @property
    def country(self) -> set[int]:
        return set(range(len(self.mesh.patches))) - self.wet - self.settled

    @property
    def river_edges(self) -> set[Edge]:
        return self._river_edges if self.river else set()

    @cached_property
    def _river_edges(self) -> set[Edge]:
        return both_ways([self.river])

    @cached_property
    def wall_edges(self) -> set[Edge]:
        return both_ways(self.wall)

    @cached_property
    def wall_corners(self) -> set[int]:
        return {corner for path in self.wall for corner in path}

    @cached_property
    def shore_corners(self) -> set[int]:
        return {corner for patch in self.wet for corner in self.mesh.patches[patch].ring}

    @cached_property
    def road_edges(self) -> set[Edge]:
        return both_ways(self.roads.values())

    def on_same_bank(self, patch: int) -> list[int]:
        """The neighbours of a patch, without those across the river."""
        river = self.river_edges
        return [other for edge, other in self.mesh.neighbours(patch) if edge not in river]

    def flanks(self, a: int, b: int) -> list[int]:
        left, right = self.mesh.owner.get((a, b)), self.mesh.owner.get((b, a))
        if left is None:
            return [] if right is None else [right]
        return [left] if right is None else [left, right]

    def is_inner(self, a: int, b: int) -> bool:
        return sum(patch in self.settled for patch in self.flanks(a, b)) == 2


def both_ways(paths: Iterable[list[int]]) -> set[Edge]:
    return {edge for path in paths for a, b in pairwise(path) for edge in ((a, b), (b, a))}
