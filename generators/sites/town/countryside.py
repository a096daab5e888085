"""The fields, woods and farms around a settlement."""

from collections.abc import Iterable, Iterator

from generators.catalog.landscapes import Landscape
from generators.seeds import Stream
from generators.sites.town.fields import cut_fields
from generators.sites.urban.polygons import (
    Polygon,
    area,
    between,
    distance,
    inset,
    line_through,
    longest_side,
    middle,
    rectangle,
    rounded,
    sides,
    tidied,
)
from generators.sites.urban.settlement_plan import TownPlan
from generators.sites.urban.shared_outlines import outer_rings, parcel_outline
from generators.sites.urban.vector_map import Shape, Tier, snapped


def countryside(plan: TownPlan, patch: int, role: str) -> tuple[list[Shape], list[Polygon]]:
    """The shapes of one country patch, and the parts of its farmhouse if it has one."""
    if role == "meadow":
        return [], []
    outline, stream = parcel_outline(plan, patch), Stream(plan.spec.seed, "country", patch)
    wings: list[Polygon] = []
    if not outline:
        return [], wings
    if role == "farm":
        fields = cut_fields(tidied(inset(outline, 0.6)), stream.uniform(350, 800), stream)
        if len(fields) > 2 and stream.chance(0.3):
            wings = _farmhouse(fields.pop(min(range(len(fields)), key=lambda at: area(fields[at]))), stream)
        plots = [("field", field) for field in fields if stream.chance(0.92)]
    else:
        plots = [
            ("forest" if role == "wood" else role, inset(outline, 1.5) if role == "orchard" else outline)
        ]
    return [Shape(Tier.COUNTRY, terrain, snapped(plot)) for terrain, plot in plots if len(plot) > 2], wings


def patch_shapes(plan: TownPlan, meadows: Iterable[int], landscape: Landscape) -> Iterator[Shape]:
    """Uneven, rounded stretches of the landscape's second terrain, each over up to three meadows."""
    if not landscape.patch:
        return
    stream, mesh = Stream(plan.spec.seed, "patches"), plan.mesh
    green = landscape.irrigated and landscape.patch == "grass"
    watered = mesh.touching(plan.settled) if green else ()
    chosen = {n for n in meadows if (n in watered if green else stream.chance(landscape.patchiness))}
    while chosen:
        first = min(chosen)
        group = {first, *[other for other in plan.on_same_bank(first) if other in chosen][:2]}
        chosen -= group
        ring, wavy = max(outer_rings(plan, group), key=len), []
        for a, b in sides([mesh.points[corner] for corner in ring]):
            side, steps = line_through(a, b), 1 + int(distance(a, b) / 16)
            spots = (between(a, b, (step + 0.5) / steps) for step in range(steps))
            wavy += [side.point(side.along(spot), stream.uniform(0, 8)) for spot in spots]
        start = between(wavy[-1], wavy[0])
        yield Shape(Tier.COUNTRY, landscape.patch, snapped(rounded([start, *wavy, start])[:-1]))


def _farmhouse(ground: Polygon, stream: Stream) -> list[Polygon]:
    line, heart = longest_side(ground), middle(ground)
    along, depth = line.along(heart), line.depth(heart)
    if area(inset(ground, 3)) < 20:
        return []
    wings = [rectangle(line, along - 4.5, along + 4.5, depth - 3, depth + 1.5)]
    if stream.chance(0.6):
        wings.append(rectangle(line, along + 1, along + 4.5, depth - 1, depth + 5))
    return [snapped(wing) for wing in wings]
