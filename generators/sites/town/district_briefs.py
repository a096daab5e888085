"""Writes each district's brief: its ground, and all that it must share with its neighbours."""

from collections.abc import Mapping, Sequence
from math import ceil, floor
from typing import Any

from generators.sites.town.districts import PatchGroup
from generators.sites.urban.district_brief import TILE, DistrictBrief, Parcel, border_of, hub_of
from generators.sites.urban.polygons import Box, bounds, distance_to_path
from generators.sites.urban.settlement_plan import TownPlan
from generators.sites.urban.shared_outlines import river_course
from generators.sites.urban.terrain import rise_of
from generators.sites.urban.vector_map import Shape, ShapeIndex, Tier

_MARGIN = 9
_QUAY_MARGIN = 18


def borders(plan: TownPlan, groups: Mapping[str, PatchGroup]) -> list[dict[str, Any]]:
    """Where streets, bridges and the river pass between two districts, in the town's squares."""
    mesh, found, river = plan.mesh, [], river_course(plan) if plan.river else []
    owner = {patch: key for key, group in groups.items() for patch in group.patches}
    for corner, (x, y) in enumerate(mesh.points):
        keys = sorted({owner[patch] for patch in mesh.patches_at(corner) if patch in owner})
        if len(keys) < 2 or corner in plan.wall_corners or corner in plan.shore_corners:
            continue
        if corner in plan.river:
            kind = "bridge" if corner in plan.bridges else "river"
        elif river and distance_to_path((x, y), river) < plan.river_width / 2 + 1:
            continue  # The river has washed this corner away.
        elif any((corner, other) in plan.streets for other in mesh.links[corner]):
            kind = "street"
        else:
            continue
        found.append({"kind": kind, "x": floor(x), "y": floor(y), "between": keys})
    return found


def district_brief(
    plan: TownPlan,
    key: str,
    group: PatchGroup,
    parcels: Mapping[int, Parcel],
    frame: ShapeIndex,
    crossings: Sequence[Mapping[str, Any]],
) -> DistrictBrief:
    """Every outline in it is `snapped`, so the brief is the same after it has been stored."""
    border = border_of(plan, group.patches)
    left, top, right, bottom = _box(plan, group)
    tiles = ceil((right - left) / TILE), ceil((bottom - top) / TILE)
    x, y = floor((left + right - tiles[0] * TILE) / 2), floor((top + bottom - tiles[1] * TILE) / 2)
    x = max(0, min(x, plan.spec.squares[0] - tiles[0] * TILE))
    y = max(0, min(y, plan.spec.squares[1] - tiles[1] * TILE))
    box = x - 1, y - 1, x + tiles[0] * TILE + 1, y + tiles[1] * TILE + 1
    others = [
        Shape(Tier.NEIGHBOURS, "beyond", p.outline) for n, p in parcels.items() if n not in group.patches
    ]
    hub = hub_of(plan, group.patches)
    return DistrictBrief(
        ward=group.ward,
        origin=(x, y),
        tiles=tiles,
        hub=(hub[0] - x, hub[1] - y),
        parcels=[parcels[patch].moved(-x, -y) for patch in group.patches if patch in parcels],
        frame=frame.seen_from((x, y), box) + [each.moved(-x, -y) for each in others if each.touches(box)],
        border=[[(px - x, py - y) for px, py in ring] for ring in border],
        crossings=[
            {"kind": each["kind"], "x": each["x"] - x, "y": each["y"] - y}
            for each in crossings
            if key in each["between"]
        ],
        rise=rise_of(plan.spec.around, plan.spec.squares),
    )


def _box(plan: TownPlan, group: PatchGroup) -> Box:
    """The bounds of a district's patches, widened to hold its border streets and its piers."""
    mesh, corners = plan.mesh, []
    for corner in {corner for patch in group.patches for corner in mesh.patches[patch].ring}:
        x, y = mesh.points[corner]
        reach = _QUAY_MARGIN if corner in plan.shore_corners else _MARGIN + 3 * (corner in plan.river)
        corners += [(x - reach, y - reach), (x + reach, y + reach)]
    left, top, right, bottom = bounds(corners)
    return max(0, left), max(0, top), min(mesh.width, right), min(mesh.height, bottom)
