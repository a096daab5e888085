"""A Tiled JSON map: the terrain as a tile layer, its legend as a tile sheet, and the children as objects."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from generators.map_view import LegendEntry, MapView
from locations.errors import InvalidInput
from locations.export.formats import ExportOptions, json_bytes
from locations.render.sites.model.areas import areas
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.vtt_image import tile_sheet
from locations.values import Location, Sheet

TILE = 32
MAX_TILES = 4096
_LINE_COLORS = {"rivers": "#3f7fd0", "roads": "#7a4a21", "closed": "#a8281a", "ways_out": "#e6a955"}

Json = dict[str, Any]


def files(floors: Mapping[str, Sheet], _options: ExportOptions) -> Iterator[tuple[str, bytes]]:
    for stem, sheet in floors.items():
        document, image = tiled_map(sheet, image_name := f"{stem}-tiles.png")
        yield f"{stem}.tmj", json_bytes(document)
        yield image_name, image


def tiled_map(sheet: Sheet, image_name: str) -> tuple[Json, bytes]:
    """The map, and the PNG that it refers to as `image_name`."""
    view, legend = sheet.view, sheet.view.legend
    if len(legend) > MAX_TILES:
        raise InvalidInput(
            f"The map has {len(legend):,} kinds of terrain, and the limit for Tiled is {MAX_TILES:,}."
        )
    columns = math.isqrt(len(legend) - 1) + 1
    ids = count(1)
    layers = [_terrain_layer(view)]
    for name, objects in _object_groups(sheet):
        if objects or name == "children":
            layers.append(_object_layer(name, [{"id": next(ids)} | each for each in objects]))
    document = {
        "type": "map",
        "version": "1.10",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "width": view.width,
        "height": view.height,
        "tilewidth": TILE,
        "tileheight": TILE,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(ids),
        "properties": _properties(
            name=sheet.location.name, address=sheet.location.address, cell_size_m=float(view.cell_size_m)
        ),
        "tilesets": [_tileset(legend, image_name, columns)],
        "layers": [{"id": number} | layer for number, layer in enumerate(layers, 1)],
    }
    return document, tile_sheet(SiteGrid(sheet), columns, TILE)


def _tileset(legend: Sequence[LegendEntry], image_name: str, columns: int) -> Json:
    rows = -(-len(legend) // columns)
    return {
        "firstgid": 1,
        "name": "terrain",
        "image": image_name,
        "imagewidth": columns * TILE,
        "imageheight": rows * TILE,
        "tilewidth": TILE,
        "tileheight": TILE,
        "tilecount": columns * rows,
        "columns": columns,
        "margin": 0,
        "spacing": 0,
        "tiles": [_tile(index, entry) for index, entry in enumerate(legend)],
    }


def _tile(index: int, entry: LegendEntry) -> Json:
    name, walkable, opaque, _, speed, cover = entry
    properties = _properties(name=name, walkable=walkable, opaque=opaque, speed=float(speed), cover=cover)
    return {"id": index, "type": name, "properties": properties}


def _layer(kind: str, name: str) -> Json:
    return {"type": kind, "name": name, "x": 0, "y": 0, "opacity": 1, "visible": True}


def _terrain_layer(view: MapView) -> Json:
    tiles = [index + 1 for row in view.grid for index in row]
    return _layer("tilelayer", "terrain") | {"width": view.width, "height": view.height, "data": tiles}


def _object_layer(name: str, objects: list[Json]) -> Json:
    color = {"color": _LINE_COLORS[name]} if name in _LINE_COLORS else {}
    layer = _layer("objectgroup", name) | {"visible": name != "areas"}
    return layer | {"draworder": "topdown", "objects": objects} | color


def _object_groups(sheet: Sheet) -> Iterator[tuple[str, list[Json]]]:
    yield "children", [_child(place) for place in sheet.places if place.cell]
    yield "rivers", [_polyline(river.name, "river", river.points) for river in sheet.view.rivers]
    yield "roads", [_polyline("", road.kind, road.points) for road in sheet.view.roads]
    yield "closed", [_polyline("", "closed", way) for way in sheet.closed]
    yield "ways_out", [_polyline("", "way_out", way) for way in sheet.ways_out]
    yield "parties", [_object(each.name, "party", each.x, each.y) | {"point": True} for each in sheet.markers]
    named = [(each.place.name if each.place else "", each) for each in areas(sheet)]
    yield "areas", [_object(name, each.kind, *rect) for name, each in named for rect in each.rects]


def _object(name: str, kind: str, x: float, y: float, width: float = 0, height: float = 0) -> Json:
    box = {"x": x * TILE, "y": y * TILE, "width": width * TILE, "height": height * TILE}
    return {"name": name, "type": kind, **box, "rotation": 0, "visible": True}


def _child(place: Location) -> Json:
    facts = _properties(
        location_id=str(place.id),  # Tiled's integers have 32 bits
        address=place.address,
        kind=place.kind,
        description=place.description,
        number=place.number,
        secret=place.secret or None,
    )
    point = _object(place.name, place.kind, place.map_x or 0, place.map_y or 0)
    return point | {"point": True, "properties": facts}


def _polyline(name: str, kind: str, cells: Sequence[Sequence[int]]) -> Json:
    left, top = cells[0]
    points = [{"x": (x - left) * TILE, "y": (y - top) * TILE} for x, y in cells]
    return _object(name, kind, left + 0.5, top + 0.5) | {"polyline": points}


def _properties(**values: str | float | bool | None) -> list[Json]:
    types = {str: "string", bool: "bool", int: "int", float: "float"}
    return [{"name": name, "type": types[type(v)], "value": v} for name, v in values.items() if v is not None]
