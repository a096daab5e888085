"""The `town` generator, from its inputs to its draft."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from generators.contract import Context, Draft, DraftEdge
from generators.errors import CannotFit
from generators.map_schema import SQUARE_M
from generators.names import Namer
from generators.seeds import Stream, derive_seed
from generators.sites.legend import Cell, Grid
from generators.sites.rectangles import area
from generators.sites.stored_map import stored_map
from generators.sites.town import TownOptions
from generators.sites.town.district_briefs import borders, quarter_of
from generators.sites.town.layout import Layout, lay_out
from generators.sites.town.overview import CELL, Overview
from generators.sites.town.overview_houses import draw_town
from generators.sites.town.plan_inputs import own_districts, plans_for, size_of
from generators.sites.urban.district_brief import Quarter
from generators.sites.urban.names import district_line, district_name
from generators.sites.urban.polygons import distance
from generators.sites.urban.rasterizer import paint
from generators.sites.urban.settlement_plan import PATCH
from generators.sites.urban.terrain import urban_legend
from generators.sites.urban.zone_solver import tiles_for
from generators.sites.walks import Ground, entrance
from generators.wfc import stored_wfc

_PEOPLE = 14


def build_town(seed: int, options: TownOptions, context: Context) -> Draft:
    tiles, pins = tiles_for(options, "town"), options.pins_on(*size_of(options, context))
    refusals = []
    for plan in plans_for(seed, options, context, tiles, pins):
        try:
            layout = lay_out(plan, tiles, pins, seed, context)
            break
        except CannotFit as error:
            refusals.append(error)
    else:
        raise refusals[0]
    namer, around = Namer(seed), plan.charter.around
    name = namer.place(
        context.kind if context.kind == "port" else "town",
        around.terrain,
        bool(around.river),
        bool(around.sea),
    )
    river = namer.river()
    quarters = _quarters(layout, namer, seed, context)
    drawing = draw_town(layout, quarters)
    quarters = {
        key: replace(each, neighbours=drawing.neighbours(key, each)) for key, each in quarters.items()
    }
    overview, grounds = layout.overview, _grounds(layout)
    overview.build(drawing.shapes, [part for house in drawing.houses for part in house.parts], context)
    cells = _cells(layout, quarters, grounds, context)
    overview.join(list(cells.values()), grounds > 0)
    children = _children(layout, quarters, cells, Stream(seed, "districts"), context)
    data = stored_map(
        overview.legend,
        overview.terrain,
        theme="town",
        cell_size_m=CELL * SQUARE_M,
        wfc=stored_wfc(tiles, layout.grid, pins, PATCH // CELL),
        areas=[
            area("district", grounds == n) for n in range(1, len(layout.groups) + 1) if (grounds == n).any()
        ],
        extra={"drawing": drawing.stored(layout.frame), "charter": plan.charter.stored()},
    )
    return Draft(
        name=name,
        description=_description(layout, len(drawing.houses), context),
        representation_type="site_map",
        representation_data=data | overview.lines(river),
        children=children,
        edges=_edges(overview, children, cells),
    )


def _quarters(layout: Layout, namer: Namer, seed: int, context: Context) -> dict[str, Quarter]:
    """The tavern, and a village's temple and smithy, are asked of the district nearest the crossroads."""
    plan, crossings = layout.plan, borders(layout.plan, layout.groups)
    kept = {each.key: each for each in own_districts(context)}
    usual = urban_legend().entries
    added = [entry for entry in layout.overview.legend.entries if entry not in usual]
    quarters = {}
    for key, group in layout.groups.items():
        tiles = {patch: plan.mesh.patches[patch].tile for patch in group.patches}
        quarters[key] = replace(
            quarter_of(plan, key, group, layout.parcels, layout.frame, crossings),
            people=[namer.person() for _ in range(_PEOPLE)],
            terrain=added,
            town={
                "charter": plan.charter.stored(),
                "seed": kept[key].brief["town"]["seed"] if key in kept else derive_seed(seed, key),
                "patches": group.patches,
                "tiles": [layout.tiles.names[layout.grid[y, x]] for x, y in tiles.values()],
            },
        )
        if key in kept:
            quarters[key] = replace(
                quarters[key], needs=kept[key].brief["needs"], people=kept[key].brief["people"]
            )
    fresh = [key for key in quarters if key not in kept]
    if fresh and not any("tavern" in quarter.needs for quarter in quarters.values()):
        centre = plan.mesh.points[plan.crossroads]

        def unfitness(key: str) -> float:
            (x, y), (left, top) = quarters[key].hub, quarters[key].origin
            homes = sum(parcel.ward not in ("keep", "park", "green") for parcel in quarters[key].parcels)
            return (
                distance((x + left, y + top), centre)
                - 100 * (quarters[key].ward == "market")
                - 300 * min(homes, 2)
            )

        key = min(fresh, key=unfitness)
        temple = (
            any(group.ward == "temple" for group in layout.groups.values())
            or "temple" in layout.wards.values()
        )
        needs = ("tavern", *(() if temple else ("temple",)), *(("smithy",) if len(quarters) == 1 else ()))
        quarters[key] = replace(quarters[key], needs=needs)
    return quarters


def _grounds(layout: Layout) -> Grid:
    """For each cell, the number of its district, from 1, or 0."""
    owners = [(n, patch) for n, group in enumerate(layout.groups.values(), 1) for patch in group.patches]
    outlines = [layout.plan.mesh.outline(patch) for _, patch in owners]
    return paint(
        np.zeros(layout.overview.shape, np.int64), outlines, np.array([n for n, _ in owners]), scale=CELL
    )


def _cells(
    layout: Layout, quarters: Mapping[str, Quarter], grounds: Grid, context: Context
) -> dict[str, Cell]:
    cells = {
        k.key: (int(k.map_x), int(k.map_y))
        for k in context.kept
        if k.map_x is not None and k.map_y is not None
    }
    for number, (key, quarter) in enumerate(quarters.items(), 1):
        if key not in cells:
            hub = quarter.hub[0] + quarter.origin[0], quarter.hub[1] + quarter.origin[1]
            cells[key] = layout.overview.stand(hub, grounds == number, list(cells.values()))
    return cells


def _children(
    layout: Layout,
    quarters: Mapping[str, Quarter],
    cells: Mapping[str, Cell],
    stream: Stream,
    context: Context,
) -> list[Draft]:
    kept = {each.key: each for each in context.kept}
    names, children = {each.name for each in context.kept}, []
    for key, (x, y) in cells.items():
        brief = quarters[key].as_brief() if key in quarters else {}
        if old := kept.get(key):
            child = Draft(key=key, name=old.name, kind=old.kind, secret=old.secret, number=old.number)
        else:
            ward = quarters[key].ward
            child = Draft(
                key=key,
                name=district_name(ward, stream, names),
                kind="district",
                description=district_line(ward, stream),
            )
            names.add(child.name)
        children.append(replace(child, map_x=x + 0.5, map_y=y + 0.5, brief=brief))
    return children


def _edges(overview: Overview, children: Sequence[Draft], cells: Mapping[str, Cell]) -> list[DraftEdge]:
    """The town is entered at the district nearest its crossroads. No way leads through a secret child."""
    ground = Ground(overview.legend.speeds[overview.terrain], CELL * SQUARE_M, aimed=True)
    first = min(
        children, key=lambda c: (c.secret, c.kind != "district", distance(cells[c.key], overview.centre))
    )
    public = {child.key: cells[child.key] for child in children if not child.secret or child is first}
    edges = [*entrance(first.key), *ground.network(public, "street")]
    for key in sorted(cells.keys() - public.keys()):
        near = min(public, key=lambda other: distance(cells[other], cells[key]))
        if walk := ground.walk(cells[near], cells[key]):
            edges += walk.edges(near, key, "street", secret=True)
    return edges


def _description(layout: Layout, houses: int, context: Context) -> str:
    plan, around = layout.plan, layout.plan.charter.around
    waters = [
        text
        for text, sides in (
            ("on a river", around.river),
            ("by the sea", around.sea),
            ("by a lake", around.lake),
        )
        if sides
    ]
    kind = context.kind if context.kind in ("village", "city", "port") else "town"
    people = max(50, round(houses * 5, -2 if houses > 100 else -1))
    where = " " * bool(waters) + " and ".join(waters)
    return f"A {'walled ' * bool(plan.wall)}{kind} of about {people:,} people{where}."
