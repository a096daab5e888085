"""The ground of a town: fields, streets, squares, yards and gardens."""

from collections.abc import Iterator, Sequence
from itertools import product

from locations.render.colors import lighten, mix
from locations.render.noise import hash01
from locations.render.sites.geometry.cell_outlines import Point
from locations.render.sites.geometry.paths import box, polygon, polyline
from locations.render.sites.geometry.polygons import HalfPlane, centre, hatch_lines, longest_side
from locations.render.sites.model.vector_layers import VectorLayer
from locations.render.sites.towns.canvas import TownCanvas, filled
from locations.render.svg import batched, group, line, paint, tag
from locations.render.svg import number as n

_PATH = 2.2
"""The widest garden path, in squares."""
_CROPS = ("#d9c56e", "#a9b566", "#b89a66", "#c8b96c", "#bfc078")


def country(town: TownCanvas) -> Iterator[str]:
    yield paint(box(0, 0, town.site.width, town.site.height), town.color(town.ground))
    yield from _tufts(town)
    for layer in town.layers("country"):
        yield from _ground(town, layer)


def streets_and_blocks(town: TownCanvas) -> Iterator[str]:
    """All the edges of the streets are drawn before any of them is filled, so that they run together."""
    style, street = town.style, town.color("street")
    streets = [layer for layer in town.layers("streets") if layer.width > _PATH * town.square]
    paths = [layer for layer in town.layers("streets") if layer not in streets]
    ways = town.layers("paving") + streets
    kerb, cobbled = mix(street, style.ink, 0.55), f"url(#{town.prefix}cobbles)"
    yield from (town.draw(layer, kerb, town.hairline) for layer in ways)
    yield from (town.draw(layer, street, 0 if layer.width else town.hairline / 4) for layer in ways)
    if town.close_up:
        yield _cobbles(town)
        yield from (town.draw(layer, cobbled) for layer in town.layers("paving"))
    for layer in town.layers("blocks", "plots"):
        yield from _ground(town, layer)
    yield from (town.draw(layer, mix(street, style.ink, 0.3), town.hairline / 2) for layer in paths)
    yield from (town.draw(layer, street) for layer in paths)
    yield from (town.draw(layer, street, -town.hairline / 2) for layer in streets)
    if town.close_up:
        yield from (town.draw(layer, cobbled) for layer in streets)


def _ground(town: TownCanvas, layer: VectorLayer) -> Iterator[str]:
    style, name, color = town.style, layer.terrain, town.color(layer.terrain)
    outlines = [polygon(shape) for shape in layer.shapes]
    if name == "field":
        yield from _fields(town, layer.shapes)
        return
    if layer.tier == "country" and name == town.site.landscape.patch and name != "shallows":
        yield from batched(line, outlines, color, 5 * town.square, 0.15)
        yield filled(layer.shapes, color, 0.5)
        return
    if name not in ("forest", "square", "street"):
        edge = mix(color, style.ink, 0.9 if name == "water" else 0.42)
        yield from batched(line, outlines, edge, 1.5 * town.hairline)
    if name != "forest" and not (name == "square" and layer.tier == "blocks" and not town.close_up):
        yield filled(layer.shapes, color)
    if name == "garden" and layer.tier == "plots" and town.close_up:
        beds = [polyline(ends) for shape in layer.shapes for ends in _furrows(shape, 0.9)]
        yield from batched(line, beds, lighten(color, -0.35), 0.26, 0.55, "0.3 0.32")
    elif name == "square" and town.close_up:
        for shape in layer.shapes:
            grain = longest_side(shape) or HalfPlane(1, 0, 0)
            across = HalfPlane(-grain.south, grain.east, 0)
            joints = [polyline(ends) for side in (grain, across) for ends in hatch_lines(shape, side, 1.5)]
            yield from batched(line, joints, style.ink, town.hairline * 0.8, 0.12)


def _furrows(shape: Sequence[Point], gap: float) -> Iterator[tuple[Point, Point]]:
    if side := longest_side(shape):
        yield from hatch_lines(shape, side, gap)


def _fields(town: TownCanvas, shapes: Sequence[Sequence[Point]]) -> Iterator[str]:
    style, color = town.style, town.color("field")
    for number, crop in enumerate(_CROPS):
        sown = [shape for shape in shapes if int(hash01(*centre(shape)) * len(_CROPS)) == number]
        local = mix(crop, town.site.landscape.colors.get("field", crop), 0.75)
        yield filled(sown, style.tint(local, 0.16, color))
    gap = (0.9 if town.close_up else 1.7) * town.square
    furrows = [polyline(ends) for shape in shapes for ends in _furrows(shape, gap)]
    yield from batched(line, furrows, style.ink, town.hairline * 0.9, 0.2)
    yield from batched(line, [polygon(shape) for shape in shapes], style.colors["hedge"], town.hairline, 0.45)


def _tufts(town: TownCanvas) -> Iterator[str]:
    site, size = town.site, 3 * town.hairline
    step = 4 if town.close_up else 2
    spots = [
        (x + step * hash01(x, y, 1), y + step * hash01(x, y, 2))
        for y in range(0, site.height, step)
        for x in range(0, site.width, step)
        if hash01(x, y) < 0.45
    ]
    lean, up = n(size / 2), n(size)
    blades = f"l-{lean}-{up}m{n(size * 1.2)} {up}v-{up}m{n(size * 0.7)} {up}l{lean}-{up}"
    if town.ground != "grass":  # The wind's ripples.
        blades = f"q{n(2 * size)}-{n(1.5 * size)} {n(4 * size)}-{lean}t{n(3 * size)}-{lean}"
    tufts = [f"M{n(x)} {n(y)}{blades}" for x, y in spots]
    yield from batched(
        line, tufts, town.style.ink, town.hairline * 0.8, 0.3 if town.ground == "grass" else 0.18
    )


def _cobbles(town: TownCanvas) -> str:
    """An SVG pattern of scattered stones, large enough that its repetition does not show."""
    side, name = 13, f"{town.prefix}cobbles"
    stones = []
    for x, y in product(range(side), repeat=2):
        if hash01(x, y) < town.style.amounts["cobbles"]:
            east, south, size = (hash01(x, y, salt) for salt in (1, 2, 3))
            centre_x, centre_y = x + 0.25 + east / 2, y + 0.25 + south / 2
            stones.append(tag("ellipse", cx=centre_x, cy=centre_y, rx=0.13 + size / 9, ry=0.13))
    faint = group(stones, fill=town.style.ink, fill_opacity=0.11, stroke="none")
    return tag("pattern", faint, id=name, width=side, height=side, patternUnits="userSpaceOnUse")
