"""The `town` generator, from its inputs to its draft."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from generators.catalog.kinds import kind_of
from generators.catalog.wards import WARDS
from generators.contract import Context, Draft, DraftEdge
from generators.errors import CannotFit
from generators.map_schema import SQUARE_M
from generators.names import Namer
from generators.seeds import derive_seed
from generators.sites.legend import Cell, Grid
from generators.sites.rectangles import area
from generators.sites.rerolls import cell_of
from generators.sites.stored_map import stored_map
from generators.sites.town import TownOptions
from generators.sites.town.district_briefs import borders, district_brief
from generators.sites.town.layout import TownLayout, lay_out_town
from generators.sites.town.overview import CELL, Overview
from generators.sites.town.overview_houses import TownDrawing, draw_town
from generators.sites.town.plan_inputs import own_districts, plans_for, population_of, size_of
from generators.sites.urban.district_brief import DistrictBrief, Street, TownBrief
from generators.sites.urban.main_streets import main_streets, streets_beside
from generators.sites.urban.place_names import PlaceNamer
from generators.sites.urban.polygons import distance
from generators.sites.urban.rasterizer import paint
from generators.sites.urban.settlement_plan import PATCH
from generators.sites.urban.terrain import urban_legend
from generators.sites.urban.vector_map import ShapeIndex
from generators.sites.urban.zone_solver import tiles_for
from generators.sites.walks import Ground, entrance
from generators.wfc import Pin, stored_wfc
from generators.wording import capitalised, with_article

_PEOPLE = 14


def build_town(seed: int, options: TownOptions, context: Context) -> Draft:
    tiles, pins = tiles_for(options, "town"), options.pins_on(*size_of(options, context))
    refusals = []
    for plan in plans_for(seed, options, context, tiles, pins):
        try:
            layout = lay_out_town(plan, tiles, pins, options, seed, context)
            return _draft(layout, pins, seed, options, context)
        except CannotFit as error:
            refusals.append(error)
    raise refusals[0]


def _draft(
    layout: TownLayout, pins: Sequence[Pin], seed: int, options: TownOptions, context: Context
) -> Draft:
    plan = layout.plan
    namer, around = Namer(seed, context.brief.get("language")), plan.spec.around
    style = "port" if kind_of(context.kind).harbour else "town"
    name = namer.place(style, around.terrain, bool(around.river), bool(around.sea))
    river = namer.river()
    briefs = _district_briefs(layout, namer, seed, options, context)
    drawing = draw_town(layout, briefs, strict=not (context.region or own_districts(context)))
    _check_demands(drawing, options)
    places = PlaceNamer(seed, namer, plan.mesh.points[plan.crossroads], (each.name for each in context.kept))
    streets = main_streets(plan, layout.wards, places, _kept_streets(context))
    briefs = {
        key: replace(
            brief,
            neighbours=drawing.neighbours(key, brief),
            streets=streets_beside(plan, streets, layout.groups[key].patches, brief.origin),
        )
        for key, brief in briefs.items()
    }
    overview, grounds = layout.overview, _district_numbers(layout)
    overview.paint_houses(drawing.shapes, drawing.parts, context)
    cells = _cells(layout, briefs, grounds, context)
    overview.connect(list(cells.values()), grounds > 0)
    children = _children(briefs, cells, drawing, places, context)
    data = stored_map(
        overview.legend,
        overview.terrain,
        theme="town",
        cell_size_m=CELL * SQUARE_M,
        wfc=stored_wfc(layout.tiles, layout.grid, pins, PATCH // CELL),
        areas=[area("district", grounds == number) for number in np.unique(grounds) if number],
        extra={
            "drawing": drawing.stored(layout.frame),
            "charter": plan.spec.stored(),
            **layout.land.stored(),
        },
    )
    return Draft(
        name=name,
        description=_description(layout, len(drawing.landmarks), options, context),
        representation_type="site_map",
        representation_data=data | overview.stored_parts(river),
        children=children,
        edges=_edges(overview, children, cells),
    )


def _district_briefs(
    layout: TownLayout, namer: Namer, seed: int, options: TownOptions, context: Context
) -> dict[str, DistrictBrief]:
    """Each district's brief. One near the crossroads must hold a tavern, and a temple if no ward has one."""
    plan, crossings = layout.plan, borders(layout.plan, layout.groups)
    kept = own_districts(context)
    usual = urban_legend().entries
    added = [entry for entry in layout.overview.legend.entries if entry not in usual]
    briefs, frame = {}, ShapeIndex(layout.frame)
    for key, group in layout.groups.items():
        tiles = [layout.tiles.names[layout.grid[plan.mesh.patches[p].tile[::-1]]] for p in group.patches]
        people, old = [namer.person() for _ in range(_PEOPLE)], kept.get(key)
        briefs[key] = replace(
            district_brief(plan, key, group, layout.parcels, frame, crossings),
            people=old.brief.people if old else people,
            needs=old.brief.needs if old else (),
            terrain=added,
            biome=layout.land.biome.name,
            town=TownBrief(plan.spec, old.town.seed if old else derive_seed(seed, key), group.patches, tiles),
        )

    def tavern_cost(key: str) -> float:
        brief = briefs[key]
        homes = sum(WARDS[parcel.ward].residential for parcel in brief.parcels)
        away = distance(brief.hub_in_town, plan.mesh.points[plan.crossroads])
        return away - 100 * (brief.ward == "market") - 300 * min(homes, 2)

    fresh = [key for key in briefs if key not in kept]
    if fresh and not any("tavern" in brief.needs for brief in briefs.values()):
        key = min(fresh, key=tavern_cost)
        wards = (*layout.wards.values(), *(group.ward for group in layout.groups.values()))
        chapel = "temple" not in wards and options.temple is not False
        needs = ("tavern", *(("temple",) if chapel else ()), *(("smithy",) if len(briefs) == 1 else ()))
        briefs[key] = replace(briefs[key], needs=needs)
    return briefs


def _check_demands(drawing: TownDrawing, options: TownOptions) -> None:
    """Raises `CannotFit` unless the districts will have the landmark of each required ward."""
    built = set(drawing.landmarks)
    built |= {"market" for shape in drawing.shapes if shape.terrain == "stall"}
    for ward, demand in options.demands.items():
        if demand.wanted and ward not in built:
            raise CannotFit(f"The option {demand} cannot hold: no free tile has room for the {ward}.")


def _district_numbers(layout: TownLayout) -> Grid:
    """For each cell, the number of its district, from 1, or 0."""
    owners = [(n, patch) for n, group in enumerate(layout.groups.values(), 1) for patch in group.patches]
    outlines = [layout.plan.mesh.outline(patch) for _, patch in owners]
    empty = np.zeros(layout.overview.shape, np.int64)
    return paint(empty, outlines, np.array([n for n, _ in owners]), scale=CELL)


def _cells(
    layout: TownLayout, briefs: Mapping[str, DistrictBrief], grounds: Grid, context: Context
) -> dict[str, Cell]:
    cells = {kept.key: cell for kept in context.kept if (cell := cell_of(kept))}
    for number, (key, brief) in enumerate(briefs.items(), 1):
        if key not in cells:
            cells[key] = layout.overview.free_cell(brief.hub_in_town, grounds == number, list(cells.values()))
    return cells


def _kept_streets(context: Context) -> list[Street]:
    """The streets of the kept districts, in the town's squares. They keep their names."""
    return [
        Street(name, [(x + kept.brief.origin[0], y + kept.brief.origin[1]) for x, y in points])
        for kept in own_districts(context).values()
        for name, points in kept.brief.streets
    ]


def _children(
    briefs: Mapping[str, DistrictBrief],
    cells: Mapping[str, Cell],
    drawing: TownDrawing,
    places: PlaceNamer,
    context: Context,
) -> list[Draft]:
    kept, children = {each.key: each for each in context.kept}, []
    for key, (x, y) in cells.items():
        brief = briefs[key].stored() if key in briefs else {}
        if old := kept.get(key):
            child = Draft(key=key, name=old.name, kind=old.kind, secret=old.secret, number=old.number)
        else:
            name = places.district(briefs[key])
            text = places.description(briefs[key], name, drawing.counts[key])
            child = Draft(key=key, name=name, kind="district", description=text)
        children.append(replace(child, map_x=x + 0.5, map_y=y + 0.5, brief=brief))
    return children


def _edges(overview: Overview, children: Sequence[Draft], cells: Mapping[str, Cell]) -> list[DraftEdge]:
    """The entrance, at the district nearest the crossroads, and streets. Secret children are dead ends."""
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


def _description(layout: TownLayout, houses: int, options: TownOptions, context: Context) -> str:
    plan, around = layout.plan, layout.plan.spec.around
    shore = "on a bay" if plan.spec.bay in around.sea else "by the sea"
    phrases = {"on a river": around.river, shore: around.sea, "by a lake": around.lake}
    waters = [text for text, sides in phrases.items() if sides]
    kind = context.kind if kind_of(context.kind).town_size else "town"
    people = population_of(options, context) or max(50, round(houses * 5, -2 if houses > 100 else -1))
    where = " " * bool(waters) + " and ".join(waters)
    noun = with_article(f"{'walled ' * bool(plan.wall)}{kind}")
    return capitalised(f"{noun}{f' of about {people:,} people' * (people > 1)}{where}.")
