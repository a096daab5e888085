"""A district's children: its notable buildings, the corner at which it is entered, and the walks between."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from generators.compass import STEPS
from generators.contract import Context, Draft, DraftEdge, Kept
from generators.sites.district.houses import House
from generators.sites.district.land_uses import Site
from generators.sites.district.layout import Plot
from generators.sites.district.rerolls import cell_of
from generators.sites.legend import Cell
from generators.sites.rectangles import rectangles
from generators.sites.rerolls import GROUND
from generators.sites.urban.district_brief import TILE
from generators.sites.urban.names import Signs
from generators.sites.urban.polygons import Point, area, distance, line_through, middle, sides, span
from generators.sites.urban.terrain import PAVED, named
from generators.sites.walks import Ground, entrance

HUB = "corner"


def children_of(plot: Plot, seed: int, context: Context) -> tuple[list[Draft], list[DraftEdge]]:
    taken = {cell_of(kept) for kept in context.kept}
    free = [
        house for house in plot.squares.houses if house.door not in taken and _in_region(house.door, context)
    ]
    chosen = dict(_chosen(plot, free, context))
    spare = [house for house in free if house.door not in chosen and not house.landmark]
    children = [child for kept in context.kept if (child := _kept(kept, spare, plot))]
    signs = Signs(seed, plot.setting.quarter.people, (kept.name for kept in context.kept))
    keys, used = {kept.key for kept in context.kept}, {kept.number for kept in context.kept}
    numbers = (number for number in count(1) if number not in used)
    for (x, y), (use, house) in sorted(chosen.items(), key=lambda each: (each[0][1] // 24, each[0])):
        key = next(key for number in count(1) if (key := f"{use}-{number}") not in keys)
        keys.add(key)
        name, description = signs.sign(use)
        child = Draft(key=key, name=name, kind="building", description=description, number=next(numbers))
        children.append(replace(child, map_x=x + 0.5, map_y=y + 0.5, brief=_brief(use, house, plot)))
    if HUB not in {child.key for child in children}:
        x, y = plot.setting.hub
        children.append(Draft(key=HUB, name="Street corner", kind="junction", map_x=x + 0.5, map_y=y + 0.5))
    return children, _edges(plot, children)


def _in_region(cell: Cell | None, context: Context) -> bool:
    if not (context.region and cell):
        return True
    x, y, width, height = context.region
    return x <= cell[0] // TILE < x + width and y <= cell[1] // TILE < y + height


def _chosen(plot: Plot, free: Sequence[House], context: Context) -> Iterator[tuple[Cell, tuple[str, House]]]:
    """Every landmark, and for each notable tile the best house near it."""
    ordinary = [house for house in free if not house.landmark]
    sites = [site for site in plot.sites if site.use.notable and _in_region(_cell(site), context)]
    for house in free:
        if house.landmark and house.door:
            alike = [site for site in sites if site.use.form == house.landmark]
            site = min(alike, key=lambda site: distance(site.point, house.front), default=None)
            yield house.door, (site.use.name if site else house.landmark, house)
    sites = sorted((site for site in sites if site.use.form == "rows"), key=lambda site: not site.pinned)
    wanted = [(site.use.name, site.point, site.pinned) for site in sites]
    quarter, had = plot.setting.quarter, {kept.brief.get("use") for kept in context.kept}
    if "tavern" in quarter.needs and "tavern" not in had | {site.use.name for site in sites}:
        wanted.append(("tavern", quarter.hub, False))
    if not (wanted or had or context.region or any(house.landmark for house in free)):
        wanted.append(("shop", quarter.hub, False))
    hearts = np.array([middle(house.parts[0]) for house in ordinary])
    for use, point, pinned in wanted[: len(ordinary)]:
        east, south = (hearts - point).T
        gaps = np.sqrt(east * east + south * south)
        near = np.argsort(gaps, kind="stable")[: 1 if pinned else 4].tolist()
        best = min(near, key=lambda at: gaps[at] - min(area(ordinary[at].parts[0]), 70) / 10)
        hearts[best] = np.inf
        yield ordinary[best].door or plot.setting.hub, (use, ordinary[best])


def _cell(site: Site) -> Cell:
    return site.tile[0] * TILE, site.tile[1] * TILE


def _kept(kept: Kept, spare: list[House], plot: Plot) -> Draft | None:
    """A kept child where it stands. A building that has no position yet gets the best house that is left."""
    child = Draft(key=kept.key, name=kept.name, kind=kept.kind, secret=kept.secret, number=kept.number)
    if cell := cell_of(kept):
        return replace(child, map_x=cell[0] + 0.5, map_y=cell[1] + 0.5)
    if kept.kind != "building" or not spare:
        return None
    house = max(spare, key=lambda house: area(house.parts[0]) - distance(house.front, plot.setting.hub) / 2)
    spare.remove(house)
    x, y = house.door or plot.setting.hub
    brief = _brief("house", house, plot)
    del brief["use"]
    return replace(child, map_x=x + 0.5, map_y=y + 0.5, brief=brief)


def _brief(use: str, house: House, plot: Plot) -> dict[str, Any]:
    """Its interior is turned square to the grid, with the door on the side that it faces most."""
    points = [point for part in house.parts for point in part]
    door: Point = (house.door[0] + 0.5, house.door[1] + 0.5) if house.door else house.front
    walls = [line_through(a, b) for a, b in sides(house.parts[0]) if distance(a, b) > 2]
    front = min(walls or [line_through(*house.parts[0][:2])], key=lambda wall: wall.depth(door))
    side = min(STEPS, key=lambda side: STEPS[side][0] * front.nx + STEPS[side][1] * front.ny)
    depth, width = (round(high - low) for low, high in (span(points, front), span(points, front.across(0))))
    size = [width, depth] if side in ("north", "south") else [depth, width]
    owners = plot.squares.owners
    ground = rectangles(owners == owners[int(door[1]), int(door[0])])
    return {"use": use, "size": size, "door": side, "house": house.stored(), GROUND: ground}


def _edges(plot: Plot, children: Sequence[Draft]) -> list[DraftEdge]:
    """Walks between neighbours, and from each child to the corner. A secret child has only that one."""
    cells = {child.key: (int(child.map_x or 0), int(child.map_y or 0)) for child in children}
    legend, terrain = plot.setting.legend, plot.squares.terrain
    streets = named(terrain, legend, (*PAVED, "door"))
    on_streets = all(streets[y, x] for x, y in cells.values())
    ground = Ground(legend.speeds[terrain] * (streets | (not on_streets)), aimed=True)
    secret = {child.key for child in children if child.secret} - {HUB}
    edges = ground.network({key: cell for key, cell in cells.items() if key not in secret}, "street")
    joined = {edge.to_key for edge in edges if edge.from_key == HUB} | {HUB}
    for key, cell in cells.items():
        if key not in joined and (walk := ground.walk(cells[HUB], cell)):
            edges += walk.edges(HUB, key, "street", key in secret)
    return [*entrance(HUB), *edges]
