"""A district's brief: its ground, streets, walls and water, as its town has fixed them."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pydantic_core import to_json

from generators.sites.legend import Cell
from generators.sites.urban.polygons import Point, Polygon, distance, middle, sides
from generators.sites.urban.settlement_plan import PlanSpec, TownPlan
from generators.sites.urban.shared_outlines import outer_rings, parcel_outline
from generators.sites.urban.vector_map import Shape, flat, from_layers, paired, snapped, to_layers

TILE = 12
"""The side of a district's tile, in squares."""


class Parcel(NamedTuple):
    """A convex piece of ground between the town's main streets, which the district cuts into blocks."""

    ward: str
    outline: Polygon
    lanes: list[tuple[Point, Point]] | None
    """The centre lines of the streets beside it, or None if it is paved all round."""

    def moved(self, dx: float, dy: float) -> "Parcel":
        def move(point: Point) -> Point:
            return point[0] + dx, point[1] + dy

        lanes = None if self.lanes is None else [(move(a), move(b)) for a, b in self.lanes]
        return Parcel(self.ward, [move(point) for point in self.outline], lanes)


class Street(NamedTuple):
    name: str
    points: Sequence[Point]
    """Its centre line."""


class TownBrief(NamedTuple):
    """What a re-roll of the town needs to build around a kept district. It is stored as `town`."""

    spec: PlanSpec
    seed: int
    """The seed from which the town's overview draws the district's houses."""
    patches: list[int]
    tiles: list[str]
    """The name of each patch's tile."""

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "TownBrief | None":
        if "charter" not in stored:
            return None
        return cls(PlanSpec.read(stored["charter"]), stored["seed"], stored["patches"], stored["tiles"])

    def stored(self) -> dict[str, Any]:
        spec = self.spec.stored()
        return {"charter": spec, "seed": self.seed, "patches": self.patches, "tiles": self.tiles}


@dataclass(frozen=True, kw_only=True)
class DistrictBrief:
    """All that a district needs to meet its neighbours. Positions are in squares on its own map."""

    ward: str
    origin: Cell
    """Where its top left corner lies in the town."""
    tiles: tuple[int, int]
    hub: Point
    """The street corner from which ways to other districts are measured."""
    parcels: Sequence[Parcel]
    frame: Sequence[Shape]
    """The town's streets, water, walls and fields, as far as they touch this map."""
    border: Sequence[Polygon] = ()
    crossings: Sequence[Mapping[str, Any]] = ()
    needs: Sequence[str] = ()
    """The uses of the notable buildings that it must have."""
    rise: Sequence[float] = (0, 0, 0)
    """The height at the town's top left corner, and the rise over run eastwards and southwards."""
    people: Sequence[str] = ()
    """Given names in the town's language, which no other district has."""
    neighbours: Sequence[Sequence[float]] = ()
    """The outlines of other districts' houses, for pictures."""
    terrain: Sequence[Mapping[str, Any]] = ()
    """Legend entries for the ground that a user's tile set has put around the town."""
    town: TownBrief | None = None
    streets: Sequence[Street] = ()
    """The main streets that have names."""
    biome: str = "plains"

    @property
    def shape(self) -> tuple[int, int]:
        return self.tiles[1] * TILE, self.tiles[0] * TILE

    @property
    def hub_in_town(self) -> Point:
        return self.hub[0] + self.origin[0], self.hub[1] + self.origin[1]

    def stored(self) -> dict[str, Any]:
        parcels: list[dict[str, object]] = [
            {"ward": ward, "outline": flat(outline), "lanes": lanes and [flat(lane) for lane in lanes]}
            for ward, outline, lanes in self.parcels
        ]
        listed = ("origin", "tiles", "hub", "needs", "rise", "people", "terrain")
        return vars(self) | {
            **{key: list(getattr(self, key)) for key in listed},
            # As text, which PostgreSQL stores several times as fast as so many numbers.
            "neighbours": to_json(self.neighbours).decode(),
            "town": self.town.stored() if self.town else {},
            "parcels": parcels,
            "frame": to_layers(self.frame),
            "border": [flat(ring) for ring in self.border],
            "streets": [{"name": name, "points": flat(points)} for name, points in self.streets],
        }

    @classmethod
    def read(cls, brief: Mapping[str, Any]) -> "DistrictBrief":
        def lanes(stored: list[list[float]] | None) -> list[tuple[Point, Point]] | None:
            return None if stored is None else [((ax, ay), (bx, by)) for ax, ay, bx, by in stored]

        neighbours = brief.get("neighbours", ())
        parts: dict[str, Any] = {
            "neighbours": json.loads(neighbours) if isinstance(neighbours, str) else neighbours,
            **{key: tuple(brief[key]) for key in ("origin", "tiles", "hub")},
            "parcels": [Parcel(p["ward"], paired(p["outline"]), lanes(p["lanes"])) for p in brief["parcels"]],
            "frame": list(from_layers(brief["frame"])),
            "border": [paired(ring) for ring in brief["border"]],
            "streets": [Street(each["name"], paired(each["points"])) for each in brief.get("streets", ())],
            "town": TownBrief.read(brief.get("town", {})),
        }
        return cls(**{**brief, **parts})


def read_district_brief(stored: Mapping[str, Any]) -> DistrictBrief | None:
    """The brief of a district, or None if no town wrote it."""
    return DistrictBrief.read(stored) if "parcels" in stored else None


def parcels_of(plan: TownPlan, wards: Mapping[int, str]) -> dict[int, Parcel]:
    """The parcel of each of these patches that has room for one, in the town's squares."""
    mesh, parcels = plan.mesh, {}
    for patch, ward in sorted(wards.items()):
        if outline := parcel_outline(plan, patch):
            beside = [edge for edge in sides(mesh.patches[patch].ring) if edge in plan.streets]
            ends = [snapped(mesh.points[corner] for corner in edge) for edge in beside]
            parcels[patch] = Parcel(ward, outline, None if patch in plan.paved else [(a, b) for a, b in ends])
    return parcels


def hub_of(plan: TownPlan, patches: Collection[int]) -> Point:
    """The dry street corner nearest the centre of a group of patches."""
    mesh = plan.mesh
    corners = sorted({corner for patch in patches for corner in mesh.patches[patch].ring})
    heart = middle([mesh.centre(patch) for patch in sorted(patches) if patch in plan.settled])

    def badness(corner: int) -> float:
        streets = sum((corner, other) in plan.streets for other in mesh.links[corner])
        blocked = corner in plan.river or corner in plan.wall_corners or mesh.on_rim(corner)
        foreign = sum(patch not in patches for patch in mesh.patches_at(corner))
        penalty = 4000 * (not streets) + 1000 * blocked + 500 * (corner in plan.shore_corners) + 25 * foreign
        penalty += 2000 * plan.settled.isdisjoint(mesh.patches_at(corner))
        return penalty + distance(mesh.points[corner], heart)

    return snapped([mesh.points[min(corners, key=badness)]])[0]


def border_of(plan: TownPlan, patches: Iterable[int]) -> list[Polygon]:
    return [snapped(plan.mesh.points[corner] for corner in ring) for ring in outer_rings(plan, set(patches))]
