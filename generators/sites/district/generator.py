"""The `district` generator, from its inputs to its draft."""

from dataclasses import replace
from typing import Any

import numpy as np

from generators.contract import Context, Draft
from generators.errors import CannotFit, InvalidOptions
from generators.seeds import Stream, derive_seed
from generators.sites.district import DistrictOptions
from generators.sites.district.default_brief import own_quarter
from generators.sites.district.layout import Plot, plot
from generators.sites.district.notable_buildings import children_of
from generators.sites.district.outlines import with_outlines_apart
from generators.sites.district.rerolls import stored_blocks
from generators.sites.district.wards import outskirts
from generators.sites.legend import Grid
from generators.sites.rerolls import with_old_heights
from generators.sites.stored_map import stored_map
from generators.sites.urban.district_brief import TILE, Quarter
from generators.sites.urban.names import district_line, district_name
from generators.sites.urban.polygons import area
from generators.sites.urban.terrain import heights
from generators.sites.urban.vector_map import flat, to_layers
from generators.sites.urban.zone_solver import tiles_for
from generators.wfc import Pin, TileSet, stored_wfc

_TRIES = 12


def build_district(seed: int, options: DistrictOptions, context: Context) -> Draft:
    tiles = tiles_for(options, "district")
    if "parcels" in context.brief:
        quarter = _given_quarter(options, context)
        pins, streets = options.pins_on(*quarter.tiles), None
        laid = plot(quarter, tiles, pins, seed, context)
    else:
        laid, pins, streets = _alone(seed, tiles, options, context)
    laid = replace(laid, squares=with_outlines_apart(laid.squares))
    children, edges = children_of(laid, seed, context)
    data = _stored(laid, tiles, pins, context)
    if streets is not None:
        data["extra"]["streets_seed"] = streets
        children = [
            replace(c, brief={**c.brief, "streets_seed": streets}) if c.brief else c for c in children
        ]
    ward, stream = laid.setting.quarter.ward, Stream(seed, "name")
    return Draft(
        name=district_name(ward, stream),
        description=district_line(ward, stream),
        representation_type="site_map",
        representation_data=data,
        children=children,
        edges=edges,
    )


def _given_quarter(options: DistrictOptions, context: Context) -> Quarter:
    quarter = Quarter.read(context.brief)
    if options.size not in (None, quarter.tiles):
        width, height = quarter.tiles
        raise InvalidOptions(
            f"Its town has fixed this district at {width}x{height} tiles, so that it meets its neighbours."
            " Leave out the size, or change the town's."
        )
    if given := [key for key in ("roads", "river", "sea") if getattr(options, key) is not None]:
        raise InvalidOptions(f"Its town has fixed this district's {given[0]}. Set that on the town instead.")
    if options.ward in (None, quarter.ward):
        return quarter
    largest = max(quarter.parcels, key=lambda parcel: area(parcel.outline), default=None)
    ward = options.ward or quarter.ward
    parcels = [p._replace(ward=ward if p is largest else outskirts(ward)) for p in quarter.parcels]
    return replace(quarter, ward=ward, parcels=parcels)


def _alone(
    seed: int, tiles: TileSet, options: DistrictOptions, context: Context
) -> tuple[Plot, list[Pin], int]:
    """Kept buildings and a region hold on to the main streets. Otherwise others are tried, until all fits."""
    held = [
        each["streets_seed"]
        for each in (*(k.brief for k in context.kept), (context.previous or {}).get("extra", {}))
        if "streets_seed" in each
    ]
    refusals, empty = [], []
    for streets in held[-1:] or [derive_seed(seed, "streets", attempt) for attempt in range(_TRIES)]:
        quarter = own_quarter(streets, options, context)
        pins = options.pins_on(*quarter.tiles)
        try:
            laid = plot(quarter, tiles, pins, seed, context)
        except CannotFit as error:
            refusals.append(error)
            continue
        if laid.squares.houses:
            return laid, pins, streets
        empty.append((laid, pins, streets))
    if empty:  # Pins or weights may ask for open ground alone.
        return empty[0]
    raise refusals[0]


def _stored(laid: Plot, tiles: TileSet, pins: list[Pin], context: Context) -> dict[str, Any]:
    quarter, legend, squares = laid.setting.quarter, laid.setting.legend, laid.squares
    drawing = {
        "layers": to_layers([*quarter.frame, *squares.shapes]),
        "houses": [house.stored() for house in squares.houses],
        "border": [flat(ring) for ring in quarter.border],
        "neighbours": list(quarter.neighbours),
    }
    slope = heights(quarter.rise, quarter.origin, laid.setting.frame == legend["water"])
    return stored_map(
        legend,
        squares.terrain,
        theme="district",
        wfc=stored_wfc(tiles, laid.grid, pins, TILE),
        areas=_areas(squares.owners, len(squares.houses)),
        heightfield=with_old_heights(slope, context),
        extra={
            "ward": quarter.ward,
            "origin": list(quarter.origin),
            "borders": list(quarter.crossings),
            "drawing": drawing,
            "blocks": stored_blocks(laid.blocks),
        },
    )


def _areas(owners: Grid, count: int) -> list[dict[str, Any]]:
    """Each house's squares, row by row."""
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
