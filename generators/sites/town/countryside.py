"""The fields, woods and farms around a settlement."""

from collections.abc import Iterator

from generators.seeds import Stream
from generators.sites.urban.polygons import (
    Polygon,
    area,
    clip,
    inset,
    longest_side,
    middle,
    rectangle,
    span,
    tidied,
)
from generators.sites.urban.settlement_plan import TownPlan
from generators.sites.urban.shared_outlines import parcel_outline
from generators.sites.urban.vector_map import Shape, Tier, snapped

_GROUNDS = {"wood": "forest", "meadow": "grass"}


def countryside(plan: TownPlan, patch: int, role: str, seed: int) -> tuple[list[Shape], list[Polygon]]:
    """The shapes of one country patch, and the parts of its farmhouse if it has one."""
    outline, stream = parcel_outline(plan, patch), Stream(seed, "country", patch)
    wings: list[Polygon] = []
    if not outline or role == "meadow":
        return [], wings
    if role == "farm":
        fields = list(_fields(tidied(inset(outline, 0.6)), stream.uniform(350, 800), stream))
        if len(fields) > 2 and stream.chance(0.3):
            wings = _farmhouse(fields.pop(min(range(len(fields)), key=lambda at: area(fields[at]))), stream)
        plots = [("field", field) for field in fields if stream.chance(0.92)]
    else:
        plots = [(_GROUNDS.get(role, role), inset(outline, 1.5) if role == "orchard" else outline)]
    return [Shape(Tier.COUNTRY, terrain, snapped(plot)) for terrain, plot in plots if len(plot) > 2], wings


def _fields(outline: Polygon, largest: float, stream: Stream) -> Iterator[Polygon]:
    """Cuts ground in two recursively, mostly along its longest side, until no field exceeds `largest`."""
    if area(outline) < largest:
        if area(outline) > 40:
            yield outline
        return
    line = longest_side(outline)
    low, high = span(outline, line)
    if high < 22 or stream.chance(0.3):
        line = line.across(0)
        low, high = span(outline, line)
    cut = line.moved(low + (high - low) * stream.uniform(0.38, 0.62))
    for side in (cut, cut.flipped()):
        yield from _fields(tidied(clip(outline, side.moved(0.6))), largest, stream)


def _farmhouse(ground: Polygon, stream: Stream) -> list[Polygon]:
    line, heart = longest_side(ground), middle(ground)
    along, depth = line.along(heart), line.depth(heart)
    if area(inset(ground, 3)) < 20:
        return []
    wings = [rectangle(line, along - 4.5, along + 4.5, depth - 3, depth + 1.5)]
    if stream.chance(0.6):
        wings.append(rectangle(line, along + 1, along + 4.5, depth - 1, depth + 5))
    return [snapped(wing) for wing in wings]
