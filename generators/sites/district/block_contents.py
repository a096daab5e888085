"""Fills a block with houses or open ground, by the `form` of its land use."""

from generators.seeds import Stream
from generators.sites.district import landmarks
from generators.sites.district.blocks import Block
from generators.sites.district.cottages import build_cottages
from generators.sites.district.houses import Contents
from generators.sites.district.land_uses import Zone
from generators.sites.district.open_spaces import add_props
from generators.sites.district.terraces import build_terraces
from generators.sites.urban.polygons import Point, distance, line_through, middle, nearest_on, rectangle
from generators.sites.urban.vector_map import Tier

_NEAR, _NEAR_A_PIN = 9, 5.5
_BUILDERS = {"villa": landmarks.villa, "hall": landmarks.hall, "temple": landmarks.temple}


def build_block(block: Block, hub: Point, stream: Stream) -> Contents:
    contents, use, paved = Contents(), block.use, block.lanes is None
    if paved or (use.form in ("open", "villa") and use.ground != "grass"):
        contents.add_ground(use.ground, block.outline, Tier.BLOCKS)
    elif use.form == "temple":
        contents.add_ground("graveyard", block.outline, Tier.BLOCKS)
    if use.form == "open":
        add_props(use, block.outline, contents, stream, paved)
        if use.ground in ("square", "street") and block.lanes:
            contents.path([middle(block.outline), nearest_on(middle(block.outline), block.lanes)], 3)
    elif use.form == "keep":
        landmarks.keep(block, contents, stream, hub)
    elif use.form != "rows":
        _BUILDERS[use.form](block, contents, stream)
    elif paved:
        build_terraces(block, contents, stream)
    else:
        build_cottages(block, contents, stream)
    for zone in block.zones:
        if zone.required and zone.use.form == "rows" and not _has_house(zone, contents):
            _make_room(block, zone, contents)
    return contents


def _has_house(zone: Zone, contents: Contents) -> bool:
    reach = _NEAR_A_PIN if zone.pinned else _NEAR
    return any(not h.landmark and distance(middle(h.parts[0]), zone.point) < reach for h in contents.houses)


def _make_room(block: Block, zone: Zone, contents: Contents) -> None:
    """Adds a house for a pinned or notable zone that got none, and cuts other houses back from it."""
    if block.lanes is None and block.use.form == "rows" and not zone.pinned:
        return
    lodge = Contents()
    landmarks.lodge(block, lodge, zone.point)
    start, end = lodge.shapes[0].points if lodge.shapes else (zone.point, zone.point)
    way = line_through(start, end)
    taken = [*lodge.houses[0].parts, rectangle(way, way.along(start), way.along(end) + 0.1, -1.3, 1.3)]
    spared = (house if house.landmark else house.clear_of(taken) for house in contents.houses)
    contents.houses = [*filter(None, spared), *lodge.houses]
    contents.shapes += lodge.shapes
