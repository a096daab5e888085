"""Builds on a block as its use asks."""

from generators.seeds import Stream
from generators.sites.district import landmarks
from generators.sites.district.blocks import Block
from generators.sites.district.cottages import straggle
from generators.sites.district.houses import Fabric
from generators.sites.district.land_uses import Site
from generators.sites.district.open_spaces import lay_out
from generators.sites.district.terraces import terrace
from generators.sites.urban.polygons import Point, distance, line_through, middle, nearest_on, rectangle
from generators.sites.urban.vector_map import Tier

_NEAR, _NEAR_A_PIN = 9, 5.5


def furnish(block: Block, hub: Point, stream: Stream) -> Fabric:
    fabric, use, paved = Fabric(), block.use, block.lanes is None
    if paved or (use.form in ("open", "villa") and use.ground != "grass"):
        fabric.plot(use.ground, block.outline, Tier.BLOCKS)
    elif use.form == "temple":
        fabric.plot("graveyard", block.outline, Tier.BLOCKS)
    if use.form == "open":
        lay_out(use, block.outline, fabric, stream, paved)
        if use.ground in ("square", "street") and block.lanes:
            fabric.path([middle(block.outline), nearest_on(middle(block.outline), block.lanes)], 3)
    elif use.form == "keep":
        landmarks.keep(block, fabric, stream, hub)
    elif use.form != "rows":
        {"villa": landmarks.villa, "hall": landmarks.hall, "temple": landmarks.temple}[use.form](
            block, fabric, stream
        )
    elif paved:
        terrace(block, fabric, stream)
    else:
        straggle(block, fabric, stream)
    for site in block.sites:
        if site.firm and site.use.form == "rows" and not _has_house(site, fabric):
            _make_room(block, site, fabric)
    return fabric


def _has_house(site: Site, fabric: Fabric) -> bool:
    reach = _NEAR_A_PIN if site.pinned else _NEAR
    return any(not h.landmark and distance(middle(h.parts[0]), site.point) < reach for h in fabric.houses)


def _make_room(block: Block, site: Site, fabric: Fabric) -> None:
    """A house for a pinned or notable tile that the block's own pattern has passed over."""
    if block.lanes is None and block.use.form == "rows" and not site.pinned:
        return
    lodge = Fabric()
    landmarks.lodge(block, lodge, site.point)
    start, end = lodge.shapes[0].points if lodge.shapes else (site.point, site.point)
    way = line_through(start, end)
    taken = [*lodge.houses[0].parts, rectangle(way, way.along(start), way.along(end) + 0.1, -1.3, 1.3)]
    spared = (house if house.landmark else house.clear_of(taken) for house in fabric.houses)
    fabric.houses = [*filter(None, spared), *lodge.houses]
    fabric.shapes += lodge.shapes
