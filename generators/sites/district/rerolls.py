"""What a re-roll keeps of a district: the kept buildings, and all that lies outside a region."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from scipy.spatial import ConvexHull

from generators.contract import Context, Kept
from generators.errors import CannotFit, InvalidOptions
from generators.grids.noise import blocks
from generators.seeds import Stream
from generators.sites.canvas import region_tiles
from generators.sites.district.block_contents import furnish
from generators.sites.district.blocks import Block, as_block, divide
from generators.sites.district.grid import Fixed, Setting
from generators.sites.district.houses import Fabric, House
from generators.sites.district.land_uses import LANDMARKS, USES, Site
from generators.sites.legend import Cell, Mask
from generators.sites.rectangles import covered
from generators.sites.rerolls import ground_of
from generators.sites.urban.district_brief import TILE, Quarter
from generators.sites.urban.polygons import Box, Polygon, area, contains, distance, inset, middle, tidied
from generators.sites.urban.rasterizer import numbered
from generators.sites.urban.vector_map import Shape, Tier, flat, from_layers, paired

_STREET_OVERLAP = 0.5
"""How far into a house's outline the squares of the street beside it may reach."""


def cell_of(kept: Kept) -> Cell | None:
    return None if kept.map_x is None or kept.map_y is None else (int(kept.map_x), int(kept.map_y))


def house_of(kept: Kept) -> House | None:
    """The house of a kept building, unless it was added by hand or has been moved."""
    stored = kept.brief.get("house")
    if not stored or tuple(stored["door"]) != cell_of(kept):
        return None
    return House.read(stored)._replace(ground=ground_of(kept))


def misfit(kept: Kept, setting: Setting) -> str | None:
    """Why a kept child cannot stay where it is, if it cannot."""
    if (cell := cell_of(kept)) is None:
        return None
    house, (height, width) = house_of(kept), setting.frame.shape
    points = [point for part in house.parts for point in part] if house else []
    if not all(0 <= x < width and 0 <= y < height for x, y in (cell, *points)):
        return "would lie off the map"
    ground = setting.legend.entries[setting.frame[cell[::-1]]]
    if not ground["walkable"]:
        return f"would stand on {ground['name'].replace('_', ' ')}"
    if house and (lost := int((_squares_of(house, setting) & (setting.parcels == 0)).sum())):
        return f"would lose {lost} of its squares to a main street, the water or the wall"
    return None


def _squares_of(house: House, setting: Setting) -> Mask:
    """A kept house's squares or, if its brief does not list them, those well inside its outline."""
    if house.ground:
        return covered(house.ground, setting.frame.shape)
    cores = [core for part in house.parts if (core := inset(part, _STREET_OVERLAP))]
    return numbered(setting.frame.shape, cores) > 0


def fixed_by(context: Context, setting: Setting) -> Fixed:
    for kept in context.kept:
        if reason := misfit(kept, setting):
            raise CannotFit(
                f"{kept.name} must be kept, but {reason}. Move it, or undo the change.", kept=kept.name
            )
    houses = {house.door: house for house in map(house_of, context.kept) if house}
    spots = [cell for kept in context.kept if (cell := cell_of(kept)) and cell not in houses]
    if not (context.region and context.previous):
        return Fixed(list(houses.values()), spots)
    old, box = context.previous, _box(context)
    drawn = map(House.read, _extra(context)["drawing"]["houses"])
    for house, stored in zip(drawn, old.get("areas", ()), strict=True):
        if house.door in houses or not all(Shape(Tier.BLOCKS, "", part).within(box) for part in house.parts):
            houses[house.door] = house._replace(ground=stored["rects"])
    editable = blocks(region_tiles(context, setting.quarter.tiles[::-1]), TILE)
    return Fixed(list(houses.values()), spots, setting.legend.adopt(**_terrain(old)), editable)


def _terrain(old: Mapping[str, Any]) -> dict[str, Any]:
    return {"entries": old["terrain"]["legend"], "grid": old["terrain"]["grid"]}


def _extra(context: Context) -> Mapping[str, Any]:
    extra: Mapping[str, Any] = (context.previous or {}).get("extra", {})
    if not {"drawing", "blocks"} <= extra.keys():
        raise InvalidOptions("A region can only be re-rolled on a map that this generator made.")
    return extra


def _box(context: Context) -> Box:
    x, y, width, height = context.region or (0, 0, 0, 0)
    return x * TILE, y * TILE, (x + width) * TILE, (y + height) * TILE


def stored_blocks(blocks: Sequence[Block]) -> list[dict[str, Any]]:
    return [{"path": block.path, "form": block.use.form, "outline": flat(block.outline)} for block in blocks]


def reroll_region(
    quarter: Quarter,
    sites: Sequence[Sequence[Site]],
    obstacles: Sequence[Polygon],
    context: Context,
    stream: Stream,
) -> tuple[list[Block], Fabric]:
    """Lanes that cross the region's edge stay, and so does a landmark that reaches over it."""
    extra, box = _extra(context), _box(context)
    shapes = list(from_layers(extra["drawing"]["layers"]))
    frame = {_identity(shape) for shape in quarter.frame}
    blocks, spared, fabric = [], [], Fabric()
    for path, outline, form in _merged(extra["blocks"], box):
        parcel, ground = int(path.partition(":")[0]), Shape(Tier.BLOCKS, "", outline)
        near = _sites_in(outline, sites[parcel])
        if ground.within(box):
            fresh = list(
                divide(as_block(path, outline, near, quarter.parcels[parcel].lanes), obstacles, stream)
            )
        elif form in LANDMARKS or form == "villa" or not ground.touches(box):
            blocks.append(
                Block(
                    path,
                    outline,
                    USES["villas" if form == "villa" else form if form in USES else "houses"]._replace(
                        form=form
                    ),
                    near,
                    None,
                )
            )
            spared += [outline] * ground.touches(box)
            continue
        else:
            fresh = [_in_part(as_block(path, outline, near, quarter.parcels[parcel].lanes))]
        blocks += fresh
        for block in fresh:
            _add_inside(furnish(block, quarter.hub, stream), box, fabric)
    for shape in shapes:
        if _identity(shape) not in frame:
            stays = any(contains(outline, middle(shape.points)) for outline in spared)
            fabric.shapes += [shape] if stays or not shape.touches(box) else shape.outside(box)
    for house in map(House.read, extra["drawing"]["houses"]):
        if any(contains(outline, middle(house.parts[0])) for outline in spared):
            fabric.houses.append(house._replace(door=None))
    return blocks, fabric


def _identity(shape: Shape) -> tuple[object, ...]:
    return shape.tier, shape.terrain, shape.width, *flat(shape.points)


def _merged(stored: Sequence[Mapping[str, Any]], box: Box) -> Iterator[tuple[str, Polygon, Any]]:
    """The blocks, with the halves of each cut joined again where both lie in the box."""
    blocks = {each["path"]: (paired(each["outline"]), each["form"]) for each in stored}
    straddling = [path for path, (ring, _) in blocks.items() if not Shape(Tier.BLOCKS, "", ring).within(box)]
    groups: dict[str, list[str]] = {}
    for path in blocks:
        prefixes = (path[:end] for end in range(path.index(":") + 1, len(path)))
        top = next(
            (each for each in prefixes if not any(other.startswith(each) for other in straddling)), path
        )
        groups.setdefault(top, []).append(path)
    for top, paths in groups.items():
        if len(paths) == 1:
            yield paths[0], *blocks[paths[0]]
        else:
            points = [point for path in paths for point in blocks[path][0]]
            hull = [points[each] for each in ConvexHull(np.array(points)).vertices]
            yield top, tidied(hull[hull.index(min(hull)) :] + hull[: hull.index(min(hull))]), "rows"


def _sites_in(outline: Polygon, sites: Sequence[Site]) -> list[Site]:
    heart = middle(outline)
    inside = [site for site in sites if contains(outline, site.point)]
    plain = [site for site in sites if not site.firm]
    return inside or sorted(plain, key=lambda site: distance(site.point, heart))[:1]


def _in_part(block: Block) -> Block:
    """A block that is rebuilt only in part keeps its shape, and so is built lot by lot."""
    if block.use.form in ("rows", "open") and len({site.use.group for site in block.sites}) == 1:
        return block
    return block if block.use.form == "rows" else block._replace(use=USES["houses"])


def _add_inside(built: Fabric, box: Box, fabric: Fabric) -> None:
    fabric.shapes += [part for shape in built.shapes for part in shape.inside(box)]
    for house in built.houses:
        parts = [list(p.points) for part in house.parts for p in Shape(Tier.BLOCKS, "", part).inside(box)]
        if len(parts) == len(house.parts) and area(parts[0]) > area(house.parts[0]) / 2:
            fabric.houses.append(house._replace(parts=parts))
