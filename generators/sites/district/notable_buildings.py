"""A district's children: its notable buildings, the corner at which it is entered, and the walks between."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from generators.catalog.land_uses import LandUse
from generators.contract import Context, Draft, DraftEdge, Kept
from generators.names import first_unused
from generators.sites.briefs import BuildingBrief
from generators.sites.building.footprint import Footprint
from generators.sites.building_names import BuildingNamer
from generators.sites.district.houses import Contents, House
from generators.sites.district.land_uses import Zone, land_uses
from generators.sites.district.layout import DistrictLayout
from generators.sites.district.outlines import with_outlines_apart
from generators.sites.legend import Cell
from generators.sites.rectangles import rectangles
from generators.sites.rerolls import cell_of
from generators.sites.urban.district_brief import TILE
from generators.sites.urban.polygons import area, distance, middle
from generators.sites.urban.terrain import PAVED, mask_of
from generators.sites.walks import Ground, entrance

HUB = "corner"


def children_of(
    layout: DistrictLayout, seed: int, streets_seed: int | None, context: Context
) -> tuple[list[Draft], list[DraftEdge]]:
    taken = {cell_of(kept) for kept in context.kept}
    free = [h for h in layout.squares.houses if h.door not in taken and _in_region(h.door, context)]
    chosen = dict(_chosen(layout, free, context))
    spare = [house for house in free if house.door not in chosen and not house.landmark]
    children = [child for kept in context.kept if (child := _kept(kept, spare, layout, streets_seed))]
    signs = BuildingNamer(seed, layout.base.brief.people, (kept.name for kept in context.kept))
    keys, used = {kept.key for kept in context.kept}, {kept.number for kept in context.kept}
    numbers = (number for number in count(1) if number not in used)
    for (x, y), (use, house) in sorted(chosen.items(), key=lambda each: (each[0][1] // 24, each[0])):
        key = first_unused((f"{use}-{number}" for number in count(1)), keys)
        keys.add(key)
        name, description = signs.name_and_description(land_uses().get(use) or LandUse(name=use))
        child = Draft(key=key, name=name, kind="building", description=description, number=next(numbers))
        child = replace(child, generator="castle" if house.landmark == "keep" else None)
        stored = _brief(use, house, layout, streets_seed)
        children.append(replace(child, map_x=x + 0.5, map_y=y + 0.5, brief=stored, attributes={"use": use}))
    if HUB not in {child.key for child in children}:
        x, y = layout.base.hub
        children.append(Draft(key=HUB, name="Street corner", kind="junction", map_x=x + 0.5, map_y=y + 0.5))
    return children, _edges(layout, children)


def doors_of(use: str, layout: DistrictLayout) -> list[Cell]:
    """Where the buildings of one use will have their doors, when the district is first generated."""
    squares = replace(layout.squares, houses=Contents([], layout.squares.houses).snapped().houses)
    apart = replace(layout, squares=with_outlines_apart(squares))
    return [door for door, (each, _) in _chosen(apart, apart.squares.houses, Context()) if each == use]


def _in_region(cell: Cell | None, context: Context) -> bool:
    if not (context.region and cell):
        return True
    x, y, width, height = context.region
    return x <= cell[0] // TILE < x + width and y <= cell[1] // TILE < y + height


def _chosen(
    layout: DistrictLayout, free: Sequence[House], context: Context
) -> Iterator[tuple[Cell, tuple[str, House]]]:
    """Yields the door, use and house of each landmark, and of the best house near each notable zone."""
    ordinary = [house for house in free if not house.landmark]
    zones = [zone for zone in layout.zones if zone.use.notable and _in_region(_cell(zone), context)]
    for house in free:
        if house.landmark and house.door:
            alike = [zone for zone in zones if zone.use.form == house.landmark]
            zone = min(alike, key=lambda zone: distance(zone.point, house.front), default=None)
            yield house.door, (zone.use.name if zone else house.landmark, house)
    zones = sorted((zone for zone in zones if zone.use.form == "rows"), key=lambda zone: not zone.pinned)
    wanted = [(zone.use.name, zone.point, zone.pinned) for zone in zones]
    brief, existing = layout.base.brief, {BuildingBrief.read(kept.brief).use for kept in context.kept}
    if "tavern" in brief.needs and "tavern" not in existing | {zone.use.name for zone in zones}:
        wanted.append(("tavern", brief.hub, False))
    if not (wanted or existing or context.region or any(house.landmark for house in free)):
        wanted.append(("shop", brief.hub, False))
    centres = np.array([middle(house.parts[0]) for house in ordinary])
    for use, point, pinned in wanted[: len(ordinary)]:
        east, south = (centres - point).T
        gaps = np.sqrt(east * east + south * south)
        near = np.argsort(gaps, kind="stable")[: 1 if pinned else 4].tolist()
        best = min(near, key=lambda at: gaps[at] - min(area(ordinary[at].parts[0]), 70) / 10)
        centres[best] = np.inf
        yield ordinary[best].door or layout.base.hub, (use, ordinary[best])


def _cell(zone: Zone) -> Cell:
    return zone.tile[0] * TILE, zone.tile[1] * TILE


def _kept(kept: Kept, spare: list[House], layout: DistrictLayout, streets_seed: int | None) -> Draft | None:
    """The draft of a kept child. A building that has no position yet gets the best `spare` house."""
    child = Draft(key=kept.key, name=kept.name, kind=kept.kind, secret=kept.secret, number=kept.number)
    if use := BuildingBrief.read(kept.brief).use:
        child = replace(child, attributes={"use": use})
    if cell := cell_of(kept):
        return replace(child, map_x=cell[0] + 0.5, map_y=cell[1] + 0.5)
    if kept.kind != "building" or not spare:
        return None
    house = max(spare, key=lambda house: area(house.parts[0]) - distance(house.front, layout.base.hub) / 2)
    spare.remove(house)
    x, y = house.door or layout.base.hub
    return replace(child, map_x=x + 0.5, map_y=y + 0.5, brief=_brief(None, house, layout, streets_seed))


def _brief(use: str | None, house: House, layout: DistrictLayout, streets_seed: int | None) -> dict[str, Any]:
    """A building's brief. Its size is measured along its front wall, which is turned to the nearest side."""
    footprint, squares = Footprint(house), layout.squares
    size = list(footprint.size[:: 1 if footprint.side in ("north", "south") else -1])
    x, y = house.door or (int(house.front[0]), int(house.front[1]))
    ground = rectangles(squares.owners == squares.owners[y, x])
    around = footprint.surroundings(squares.terrain, layout.base.legend)
    neighbours = [list(each) for each in footprint.neighbours(squares.houses)]
    return BuildingBrief(
        use, size, footprint.side, house.stored(), ground, streets_seed, around, neighbours
    ).as_json()


def _edges(layout: DistrictLayout, children: Sequence[Draft]) -> list[DraftEdge]:
    """Streets between neighbouring children, and from the hub to each. A secret child has only the latter."""
    cells = {child.key: (int(child.map_x or 0), int(child.map_y or 0)) for child in children}
    legend, terrain = layout.base.legend, layout.squares.terrain
    streets = mask_of(terrain, legend, (*PAVED, "door"))
    on_streets = all(streets[y, x] for x, y in cells.values())
    ground = Ground(legend.speeds[terrain] * (streets | (not on_streets)), aimed=True)
    secret = {child.key for child in children if child.secret} - {HUB}
    edges = ground.network({key: cell for key, cell in cells.items() if key not in secret}, "street")
    joined = {edge.to_key for edge in edges if edge.from_key == HUB} | {HUB}
    for key, cell in cells.items():
        if key not in joined and (walk := ground.walk(cells[HUB], cell)):
            edges += walk.edges(HUB, key, "street", key in secret)
    return [*entrance(HUB), *edges]
