"""What a town fixes for one of its districts: the district's brief."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from generators.sites.legend import Cell
from generators.sites.urban.polygons import Point, Polygon, distance, middle, sides
from generators.sites.urban.settlement_plan import Plan
from generators.sites.urban.shared_outlines import outer_rings, parcel_outline
from generators.sites.urban.vector_map import Shape, flat, from_layers, paired, snapped, to_layers

TILE = 12
"""The side of a district's tile, in squares."""


class Parcel(NamedTuple):
    """Convex ground between the town's streets, which the district divides and builds on."""

    ward: str
    outline: Polygon
    lanes: list[tuple[Point, Point]] | None
    """The middles of the streets beside it. None if it is paved all round."""

    def moved(self, dx: float, dy: float) -> "Parcel":
        def move(point: Point) -> Point:
            return point[0] + dx, point[1] + dy

        lanes = None if self.lanes is None else [(move(a), move(b)) for a, b in self.lanes]
        return Parcel(self.ward, [move(point) for point in self.outline], lanes)


@dataclass(frozen=True, kw_only=True)
class Quarter:
    """Positions are in squares on the district's own map."""

    ward: str
    origin: Cell
    """Where its top left corner lies in the town."""
    tiles: tuple[int, int]
    hub: Point
    """The street corner from which ways to other districts are measured."""
    parcels: Sequence[Parcel]
    frame: Sequence[Shape]
    """All that the town has fixed and that reaches on to the map."""
    border: Sequence[Polygon] = ()
    crossings: Sequence[Mapping[str, Any]] = ()
    needs: Sequence[str] = ()
    """Tiles that it must hold."""
    rise: Sequence[float] = (0, 0, 0)
    """The height at the town's top left corner, and the rise over run eastwards and southwards."""
    people: Sequence[str] = ()
    """Given names in the town's language, which no other district has."""
    neighbours: Sequence[Sequence[float]] = ()
    """The outlines of other districts' houses, for pictures."""
    terrain: Sequence[Mapping[str, Any]] = ()
    """Legend entries for the ground that a user's tile set has put around the town."""
    town: Mapping[str, Any] = field(default_factory=dict)
    """What the town needs to build around this district again."""

    @property
    def shape(self) -> tuple[int, int]:
        return self.tiles[1] * TILE, self.tiles[0] * TILE

    def as_brief(self) -> dict[str, Any]:
        parcels: list[dict[str, object]] = [
            {"ward": ward, "outline": flat(outline), "lanes": lanes and [flat(lane) for lane in lanes]}
            for ward, outline, lanes in self.parcels
        ]
        return vars(self) | {
            **{
                key: list(getattr(self, key))
                for key in ("origin", "tiles", "hub", "needs", "rise", "people", "neighbours", "terrain")
            },
            "parcels": parcels,
            "frame": to_layers(self.frame),
            "border": [flat(ring) for ring in self.border],
        }

    @classmethod
    def read(cls, brief: Mapping[str, Any]) -> "Quarter":
        def lanes(stored: list[list[float]] | None) -> list[tuple[Point, Point]] | None:
            return None if stored is None else [((ax, ay), (bx, by)) for ax, ay, bx, by in stored]

        parts: dict[str, Any] = {
            **{key: tuple(brief[key]) for key in ("origin", "tiles", "hub")},
            "parcels": [Parcel(p["ward"], paired(p["outline"]), lanes(p["lanes"])) for p in brief["parcels"]],
            "frame": list(from_layers(brief["frame"])),
            "border": [paired(ring) for ring in brief["border"]],
        }
        return cls(**{**brief, **parts})


def parcels_of(plan: Plan, wards: Mapping[int, str]) -> dict[int, Parcel]:
    """The parcel of each of these patches that has room for one, in the town's squares."""
    mesh, parcels = plan.mesh, {}
    for patch, ward in sorted(wards.items()):
        if outline := parcel_outline(plan, patch):
            beside = [edge for edge in sides(mesh.patches[patch].ring) if edge in plan.streets]
            ends = [snapped(mesh.points[corner] for corner in edge) for edge in beside]
            parcels[patch] = Parcel(ward, outline, None if patch in plan.paved else [(a, b) for a, b in ends])
    return parcels


def hub_of(plan: Plan, patches: Collection[int]) -> Point:
    """The street corner that is most at the heart of a group of patches."""
    mesh = plan.mesh
    corners = sorted({corner for patch in patches for corner in mesh.patches[patch].ring})
    heart = middle([mesh.centre(patch) for patch in sorted(patches) if patch in plan.settled])

    def unfitness(corner: int) -> float:
        streets = sum((corner, other) in plan.streets for other in mesh.links[corner])
        blocked = corner in plan.river or corner in plan.wall_corners or mesh.on_rim(corner)
        foreign = sum(patch not in patches for patch in mesh.patches_at(corner))
        toll = 4000 * (not streets) + 1000 * blocked + 500 * (corner in plan.shore_corners) + 25 * foreign
        toll += 2000 * plan.settled.isdisjoint(mesh.patches_at(corner))
        return toll + distance(mesh.points[corner], heart)

    return snapped([mesh.points[min(corners, key=unfitness)]])[0]


def border_of(plan: Plan, patches: Iterable[int]) -> list[Polygon]:
    return [snapped(plan.mesh.points[corner] for corner in ring) for ring in outer_rings(plan, set(patches))]
