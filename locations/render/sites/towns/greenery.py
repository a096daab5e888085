"""Trees, and the small things that stand in squares and yards."""

import math
from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np
import shapely

from locations.render.colors import lighten, mix
from locations.render.noise import hash01
from locations.render.sites.geometry.cell_outlines import Point
from locations.render.sites.geometry.paths import blob, disc, polygon, polyline, scalloped
from locations.render.sites.geometry.polygons import centre, hatch_lines, longest_side, sides
from locations.render.sites.props.drawings import PropInstance
from locations.render.sites.props.registry import VARIANTS, find_drawing
from locations.render.sites.towns.canvas import TownCanvas
from locations.render.svg import batched, fill, group, line, paint, tag, use

_VARIANT_COUNT = 6
_AWNINGS = ("#b5493d", "#4a739b", "#d0a544", "#66894f")

Crown = tuple[float, float, float]


def props(town: TownCanvas) -> Iterator[str]:
    style, hairline = town.style, town.hairline
    for layer in town.layers("props"):
        if layer.terrain == "stall":
            yield from _stalls(town, layer.shapes)
        elif not layer.width:
            yield fill("".join(map(polygon, layer.shapes)), style.tone("#c4c0b4", 0.15), 0.8 * hairline)
        elif layer.terrain != "tree" and town.close_up and (prop := find_drawing(layer.terrain)):
            name = f"{town.prefix}{layer.terrain}-{round(layer.width * 100)}"
            yield tag("defs", group([prop.draw(PropInstance(style, "#9a8f80"))], id=name))
            yield from (use(name, *points[0], layer.width) for points in layer.shapes)
        elif layer.terrain != "tree":
            discs = "".join(disc(layer.width / 2, *points[0]) for points in layer.shapes)
            yield fill(discs, town.color("water" if layer.terrain == "well" else "bridge"), 1.2 * hairline)


def _stalls(town: TownCanvas, stalls: Sequence[Sequence[Point]]) -> Iterator[str]:
    style = town.style
    for number, cloth in enumerate(_AWNINGS):
        own = [stall for stall in stalls if int(hash01(*centre(stall)) * len(_AWNINGS)) == number]
        outlines = "".join(map(polygon, own))
        yield paint(outlines, style.tint(cloth, 0.55))
        if town.close_up:
            stripes: list[str] = []
            for stall in filter(sides, own):
                end = min(sides(stall), key=lambda side: side.length)
                stripes += map(polyline, hatch_lines(stall, end, 0.6))
            yield group(batched(line, stripes, "#f6eed8", 0.24, 0.85), stroke_linecap="butt")
        yield line(outlines, None, town.hairline)


def trees(town: TownCanvas) -> Iterator[str]:
    """Single trees, orchards and woods, drawn from north to south over their shadows."""
    style, square = town.style, town.square
    planted = [layer for layer in town.layers("props") if layer.terrain == "tree"]
    lone = [(*points[0], layer.width / 2) for layer in planted for points in layer.shapes]
    for orchard in town.shapes("orchard", "country"):
        lone += [(x, y, 1.6 * square) for x, y in _planted(orchard, 4.6 * square)]
    spots = [spot for wood in town.shapes("forest", "country") for spot in _planted(wood, 4.7 * square)]
    wild = []
    for x, y in spots:
        east, south, size, chance = (hash01(x, y, salt) for salt in (1, 2, 3, 4))
        if chance < 0.93:
            radius = (2.5 + 1.3 * size) * square
            wild.append((x + 3 * square * (east - 0.5), y + 3 * square * (south - 0.5), radius))
    site, wild = town.site, _off_the_roads(town, wild)
    crowns = [(x, y, r) for x, y, r in lone + wild if -4 < x < site.width + 4 and -4 < y < site.height + 4]
    crowns.sort(key=lambda crown: crown[1])
    girth = VARIANTS[site.landscape.props.get("tree", "tree")].shadow / VARIANTS["tree"].shadow
    shadows = [disc(girth * r, x + 0.3 * r, y + 0.38 * r) for x, y, r in crowns]
    shade = style.colors["shadow"], style.amounts["wood_shadow"]
    yield group([paint("".join(shadows), *shade)], fill_rule="nonzero")
    for variant in range(_VARIANT_COUNT):
        yield tag("defs", group(_crown(town, variant), id=f"{town.prefix}crown-{variant}"))
    for x, y, radius in crowns:
        yield use(f"{town.prefix}crown-{int(hash01(x, y) * _VARIANT_COUNT)}", x, y, radius)


def _off_the_roads(town: TownCanvas, crowns: list[Crown]) -> list[Crown]:
    """The crowns that hang over no more than the edge of a road or a river."""
    x, y, radius = np.array(crowns).reshape(-1, 3).T
    centres, clear = shapely.points(x, y), np.ones(len(crowns), bool)
    for layer in town.layers("streets", "water"):
        if layer.width > 2.5 * town.square:
            ways = shapely.MultiLineString([way for way in layer.shapes if len(way) > 1])
            clear &= ~shapely.dwithin(centres, ways, layer.width / 2 + 0.85 * radius)
    return list(compress(crowns, clear))


def _crown(town: TownCanvas, variant: int) -> Iterator[str]:
    """A tree of radius 1."""
    style = town.style
    if shape := town.site.landscape.props.get("tree"):
        yield group(
            [VARIANTS[shape].draw(PropInstance(style, town.color("tree"), variant=variant))],
            transform="scale(1.1)",
        )
        return
    green = mix(town.color("tree"), style.colors["leaf_highlight"], 0.08 * (variant % 4))
    outline = scalloped(blob(0.92, 9 if town.close_up else 7, variant, uneven=0.16))
    yield paint(outline, lighten(green, -0.16))
    yield paint(scalloped(blob(0.68, 7, variant + 9, -0.13, -0.16, 0.2)), lighten(green, 0.05))
    if town.close_up:
        yield paint(scalloped(blob(0.34, 5, variant + 19, -0.25, -0.3)), lighten(green, 0.2))
    yield line(outline, None, 0.05 if town.close_up else 0.11, 0.8)


def _planted(outline: Sequence[Point], gap: float) -> Iterator[Point]:
    """Points in rows along the longest side."""
    if not (grain := longest_side(outline)):
        return
    for a, b in hatch_lines(outline, grain._replace(offset=grain.offset - gap * 0.6), gap * 0.9):
        count = int(math.dist(a, b) / gap + 0.5)
        for step in range(count):
            share = (step + 0.5) / count
            yield a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
