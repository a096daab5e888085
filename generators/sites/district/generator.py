"""The `district` generator, from its inputs to its draft."""

from dataclasses import replace
from typing import Any

import numpy as np

from generators.catalog.wards import WARDS
from generators.contract import Context, Draft
from generators.errors import CannotFit, InvalidOptions
from generators.names import Namer
from generators.seeds import derive_seed
from generators.sites.briefs import BuildingBrief
from generators.sites.district import DistrictOptions
from generators.sites.district.default_brief import default_brief
from generators.sites.district.land_uses import district_tiles
from generators.sites.district.layout import DistrictLayout, lay_out_district
from generators.sites.district.notable_buildings import children_of
from generators.sites.district.outlines import with_outlines_apart
from generators.sites.district.rerolls import stored_blocks
from generators.sites.land import settled_land
from generators.sites.legend import Grid
from generators.sites.rectangles import rectangles
from generators.sites.rerolls import previous_map, with_old_heights
from generators.sites.stored_map import stored_map
from generators.sites.urban.district_brief import TILE, DistrictBrief, Street, read_district_brief
from generators.sites.urban.place_names import PlaceNamer
from generators.sites.urban.polygons import area
from generators.sites.urban.rasterizer import paint
from generators.sites.urban.shared_outlines import STREET
from generators.sites.urban.terrain import PAVED, heights, mask_of
from generators.sites.urban.vector_map import flat, to_layers
from generators.wfc import Pin, TileSet, stored_wfc

_TRIES = 12


def build_district(seed: int, options: DistrictOptions, context: Context) -> Draft:
    tiles = district_tiles(options)
    if given := read_district_brief(context.brief):
        brief = _with_options(given, options)
        pins, streets = options.pins_on(*brief.tiles), None
        layout = lay_out_district(brief, tiles, pins, seed, context)
    else:
        layout, pins, streets = _lay_out_without_town(seed, tiles, options, context)
    layout = replace(layout, squares=with_outlines_apart(layout.squares))
    children, edges = children_of(layout, seed, streets, context)
    data = _stored(layout, tiles, pins, context)
    if streets is not None:
        data["extra"]["streets_seed"] = streets
    brief, (height, width) = layout.base.brief, layout.base.frame.shape
    places = PlaceNamer(derive_seed(seed, "district"), Namer(seed), (width / 2, height / 2))
    name = context.name or places.district(brief)
    return Draft(
        name=name,
        description=places.description(brief, name, len(layout.squares.houses)),
        representation_type="site_map",
        representation_data=data,
        children=children,
        edges=edges,
    )


def _with_options(brief: DistrictBrief, options: DistrictOptions) -> DistrictBrief:
    """The town's brief with the option `ward` applied. Options that the town has fixed are refused."""
    if options.size not in (None, brief.tiles):
        width, height = brief.tiles
        raise InvalidOptions(
            f"Its town has fixed this district at {width}x{height} tiles, so that it meets its neighbours."
            " Leave out the size, or change the town's."
        )
    if given := [key for key in ("roads", "river", "sea", "biome") if getattr(options, key) is not None]:
        raise InvalidOptions(f"Its town has fixed this district's {given[0]}. Set that on the town instead.")
    if options.ward in (None, brief.ward):
        return brief
    largest = max(brief.parcels, key=lambda parcel: area(parcel.outline), default=None)
    ward = options.ward or brief.ward
    outskirts = WARDS[ward].outskirts or ward
    parcels = [p._replace(ward=ward if p is largest else outskirts) for p in brief.parcels]
    return replace(brief, ward=ward, parcels=parcels)


def _lay_out_without_town(
    seed: int, tiles: TileSet, options: DistrictOptions, context: Context
) -> tuple[DistrictLayout, list[Pin], int]:
    """Lays out a district with no town, trying seeds for its main streets unless a re-roll must keep them."""
    seeds = [BuildingBrief.read(kept.brief).streets_seed for kept in context.kept]
    if old := previous_map(context):
        seeds.append(old.extra.get("streets_seed"))
    held = [each for each in seeds if each is not None]
    refusals, empty = [], []
    for streets in held[-1:] or [derive_seed(seed, "streets", attempt) for attempt in range(_TRIES)]:
        brief = default_brief(streets, options, context)
        pins = options.pins_on(*brief.tiles)
        try:
            layout = lay_out_district(brief, tiles, pins, seed, context)
        except CannotFit as error:
            refusals.append(error)
            continue
        if layout.squares.houses:
            return layout, pins, streets
        empty.append((layout, pins, streets))
    if empty:  # Pins or weights may ask for open ground alone.
        return empty[0]
    raise refusals[0]


def _stored(layout: DistrictLayout, tiles: TileSet, pins: list[Pin], context: Context) -> dict[str, Any]:
    brief, legend, squares = layout.base.brief, layout.base.legend, layout.squares
    drawing = {
        "layers": to_layers([*brief.frame, *squares.shapes]),
        "houses": [house.stored() for house in squares.houses],
        "border": [flat(ring) for ring in brief.border],
        "neighbours": list(brief.neighbours),
    }
    slope = heights(brief.rise, brief.origin, layout.base.frame == legend["water"])
    streets = [each for street in brief.streets if (each := _named_area(street, layout))]
    return ({"named_areas": streets} if streets else {}) | stored_map(
        legend,
        squares.terrain,
        theme="district",
        wfc=stored_wfc(tiles, layout.grid, pins, TILE),
        areas=_areas(squares.owners, len(squares.houses)),
        heightfield=with_old_heights(slope, context),
        extra={
            "ward": brief.ward,
            "origin": list(brief.origin),
            "borders": list(brief.crossings),
            "drawing": drawing,
            "blocks": stored_blocks(layout.blocks),
            **settled_land(None, brief.biome).stored(),
        },
    )


def _named_area(street: Street, layout: DistrictLayout) -> dict[str, Any] | None:
    """A street as an entry of `named_areas`: its paved squares, and the line for its name."""
    terrain = layout.squares.terrain
    paved = mask_of(terrain, layout.base.legend, PAVED)
    ground = paved & (paint(np.zeros(terrain.shape, np.int64), [street.points], 1, width=STREET) > 0)
    line = [[int(x), int(y)] for x, y in street.points]
    label = [[min(max(x, 0), paved.shape[1] - 1), min(max(y, 0), paved.shape[0] - 1)] for x, y in line]
    entry = {"type": "street", "name": street.name, "label": min(label, label[::-1])}
    return entry | {"rects": rectangles(ground)} if ground.any() else None


def _areas(owners: Grid, count: int) -> list[dict[str, Any]]:
    """The stored `areas`: each house's squares as runs along rows, with equal runs merged downwards."""
    framed = np.pad(owners, ((0, 0), (1, 1)))
    rows, columns = np.nonzero(framed[:, 1:] != framed[:, :-1])
    numbers, widths = framed[rows, columns + 1][:-1], np.diff(columns)
    runs = np.stack([numbers, columns[:-1], rows[:-1], widths], axis=1)[numbers > 0]
    rects: list[list[list[int]]] = [[] for _ in range(count + 1)]
    for number, x, y, width in runs.tolist():
        own = rects[number]
        if own and own[-1][0] == x and own[-1][2] == width and own[-1][1] + own[-1][3] == y:
            own[-1][3] += 1
        else:
            own.append([x, y, width, 1])
    return [{"kind": "building", "rects": own} for own in rects if own]
