"""What a re-roll keeps of a district: the kept buildings, and all that lies outside a region."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.spatial import ConvexHull

from generators.catalog.land_uses import LAND_USES
from generators.contract import Context, Kept
from generators.errors import CannotFit, InvalidOptions
from generators.grids.noise import blocks
from generators.map_view import MapView
from generators.seeds import Stream
from generators.sites.briefs import BuildingBrief
from generators.sites.canvas import region_tiles
from generators.sites.district.block_contents import build_block
from generators.sites.district.blocks import Block, as_block, divide
from generators.sites.district.grid import BaseMap, KeptParts
from generators.sites.district.houses import Contents, House
from generators.sites.district.land_uses import LANDMARKS, Zone
from generators.sites.legend import Mask
from generators.sites.rectangles import covered
from generators.sites.rerolls import cell_of, ground_of, previous_map
from generators.sites.urban.district_brief import TILE, DistrictBrief
from generators.sites.urban.polygons import Box, Polygon, area, contains, distance, inset, middle, tidied
from generators.sites.urban.rasterizer import numbered
from generators.sites.urban.terrain import legend_entries
from generators.sites.urban.vector_map import Shape, Tier, flat, from_layers, paired

_STREET_OVERLAP = 0.5
"""How far into a house's outline the squares of the street beside it may reach."""


def house_of(kept: Kept) -> House | None:
    """The house of a kept building, unless it was added by hand or has been moved."""
    stored = BuildingBrief.read(kept.brief).house
    if not stored or tuple(stored["door"]) != cell_of(kept):
        return None
    return House.read(stored)._replace(ground=ground_of(kept))


def why_it_cannot_stay(kept: Kept, base: BaseMap) -> str | None:
    """Why a kept child cannot stay where it is, if it cannot."""
    if (cell := cell_of(kept)) is None:
        return None
    house, (height, width) = house_of(kept), base.frame.shape
    points = [point for part in house.parts for point in part] if house else []
    if not all(0 <= x < width and 0 <= y < height for x, y in (cell, *points)):
        return "would lie off the map"
    ground = base.legend.entries[base.frame[cell[::-1]]]
    if not ground["walkable"]:
        return f"would stand on {ground['name'].replace('_', ' ')}"
    if house and (lost := int((_squares_of(house, base) & (base.parcels == 0)).sum())):
        return f"would lose {lost} of its squares to a main street, the water or the wall"
    return None


def _squares_of(house: House, base: BaseMap) -> Mask:
    """A kept house's squares or, if its brief does not list them, those well inside its outline."""
    if house.ground:
        return covered(house.ground, base.frame.shape)
    cores = [core for part in house.parts if (core := inset(part, _STREET_OVERLAP))]
    return numbered(base.frame.shape, cores) > 0


def kept_parts(context: Context, base: BaseMap) -> KeptParts:
    for kept in context.kept:
        if reason := why_it_cannot_stay(kept, base):
            raise CannotFit(
                f"{kept.name} must be kept, but {reason}. Move it, or undo the change.", kept=kept.name
            )
    houses = {house.door: house for house in map(house_of, context.kept) if house}
    spots = [cell for kept in context.kept if (cell := cell_of(kept)) and cell not in houses]
    if not (context.region and context.previous):
        return KeptParts(list(houses.values()), spots)
    old, box = _previous(context), _box(context)
    drawn = map(House.read, old.extra["drawing"]["houses"])
    for house, stored in zip(drawn, old.areas, strict=True):
        if house.door in houses or not all(Shape(Tier.BLOCKS, "", part).within(box) for part in house.parts):
            houses[house.door] = house._replace(ground=stored.rects)
    editable = blocks(region_tiles(context, base.brief.tiles[::-1]), TILE)
    return KeptParts(list(houses.values()), spots, base.legend.adopt(legend_entries(old), old.grid), editable)


def _previous(context: Context) -> MapView:
    old = previous_map(context)
    if old is None or not {"drawing", "blocks"} <= old.extra.keys():
        raise InvalidOptions("A region can only be re-rolled on a map that this generator made.")
    return old


def _box(context: Context) -> Box:
    x, y, width, height = context.region or (0, 0, 0, 0)
    return x * TILE, y * TILE, (x + width) * TILE, (y + height) * TILE


def stored_blocks(blocks: Sequence[Block]) -> list[dict[str, Any]]:
    return [{"path": block.path, "form": block.use.form, "outline": flat(block.outline)} for block in blocks]


def reroll_region(
    brief: DistrictBrief,
    zones: Sequence[Sequence[Zone]],
    obstacles: Sequence[Polygon],
    context: Context,
    stream: Stream,
) -> tuple[list[Block], Contents]:
    """Rebuilds the blocks in the region. Lanes, villas and landmarks that cross its edge stay as they are."""
    extra, box = _previous(context).extra, _box(context)
    shapes = list(from_layers(extra["drawing"]["layers"]))
    frame = {_shape_key(shape) for shape in brief.frame}
    blocks, spared, contents = [], [], Contents()
    for path, outline, form in _merged(extra["blocks"], box):
        parcel, ground = int(path.partition(":")[0]), Shape(Tier.BLOCKS, "", outline)
        near = _zones_in(outline, zones[parcel])
        block = as_block(path, outline, near, brief.parcels[parcel].lanes)
        if ground.within(box):
            fresh = list(divide(block, obstacles, stream))
        elif form in LANDMARKS or form == "villa" or not ground.touches(box):
            blocks.append(block._replace(use=replace(block.use, form=form)))
            spared += [outline] * ground.touches(box)
            continue
        else:
            fresh = [_for_partial_rebuild(block)]
        blocks += fresh
        for block in fresh:
            _add_inside(build_block(block, brief.hub, stream), box, contents)
    for shape in shapes:
        if _shape_key(shape) not in frame:
            stays = any(contains(outline, middle(shape.points)) for outline in spared)
            contents.shapes += [shape] if stays or not shape.touches(box) else shape.outside(box)
    for house in map(House.read, extra["drawing"]["houses"]):
        if any(contains(outline, middle(house.parts[0])) for outline in spared):
            contents.houses.append(house._replace(door=None))
    return blocks, contents


def _shape_key(shape: Shape) -> tuple[object, ...]:
    return shape.tier, shape.terrain, shape.width, *flat(shape.points)


def _merged(stored: Sequence[Mapping[str, Any]], box: Box) -> Iterator[tuple[str, Polygon, Any]]:
    """The path, outline and form of each stored block, after undoing the cuts that lie wholly in the box."""
    blocks = {each["path"]: (paired(each["outline"]), each["form"]) for each in stored}
    straddling = [path for path, (ring, _) in blocks.items() if not Shape(Tier.BLOCKS, "", ring).within(box)]
    groups: dict[str, list[str]] = {}
    for path in blocks:
        prefixes = (path[:end] for end in range(path.index(":") + 1, len(path)))
        whole = (each for each in prefixes if not any(other.startswith(each) for other in straddling))
        top = next(whole, path)
        groups.setdefault(top, []).append(path)
    for top, paths in groups.items():
        if len(paths) == 1:
            yield paths[0], *blocks[paths[0]]
        else:
            points = [point for path in paths for point in blocks[path][0]]
            hull = [points[each] for each in ConvexHull(np.array(points)).vertices]
            yield top, tidied(hull[hull.index(min(hull)) :] + hull[: hull.index(min(hull))]), "rows"


def _zones_in(outline: Polygon, zones: Sequence[Zone]) -> list[Zone]:
    centre = middle(outline)
    inside = [zone for zone in zones if contains(outline, zone.point)]
    plain = [zone for zone in zones if not zone.required]
    return inside or sorted(plain, key=lambda zone: distance(zone.point, centre))[:1]


def _for_partial_rebuild(block: Block) -> Block:
    """Adapts a block that crosses the region's edge. It is not cut, so mixed uses become houses."""
    if block.use.form in ("rows", "open") and len({zone.use.group for zone in block.zones}) == 1:
        return block
    return block if block.use.form == "rows" else block._replace(use=LAND_USES["houses"])


def _add_inside(built: Contents, box: Box, contents: Contents) -> None:
    contents.shapes += [part for shape in built.shapes for part in shape.inside(box)]
    for house in built.houses:
        parts = [list(p.points) for part in house.parts for p in Shape(Tier.BLOCKS, "", part).inside(box)]
        if len(parts) == len(house.parts) and area(parts[0]) > area(house.parts[0]) / 2:
            contents.houses.append(house._replace(parts=parts))
