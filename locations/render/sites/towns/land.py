"""The ground of a town: fields, streets, squares, yards and gardens."""

from collections.abc import Iterator, Sequence

from locations.render.sites.geometry.cell_outlines import Point
from locations.render.sites.geometry.jitter import roll
from locations.render.sites.geometry.polygons import Side, centre, rulings, sides
from locations.render.sites.model.vector_layers import Layer
from locations.render.sites.style import box, fill, line, lit, mix, polygon
from locations.render.sites.towns.style import Easel, filled, strokes
from locations.render.svg import number as n
from locations.render.svg import tag

_PATH = 2.2
"""The widest garden path, in squares."""
_CROPS = ("#d9c56e", "#a9b566", "#b89a66", "#c8b96c", "#bfc078")


def country(easel: Easel) -> Iterator[str]:
    yield fill(box(0, 0, easel.plan.width, easel.plan.height), easel.color("grass"))
    yield from _tufts(easel)
    for layer in easel.layers("country"):
        yield from _ground(easel, layer)


def streets_and_blocks(easel: Easel) -> Iterator[str]:
    """All the edges of the streets are drawn before any of them is filled, so that they run together."""
    look, street = easel.look, easel.color("street")
    streets = [layer for layer in easel.layers("streets") if layer.width > _PATH * easel.square]
    paths = [layer for layer in easel.layers("streets") if layer not in streets]
    ways = easel.layers("paving") + streets
    kerb, cobbled = mix(street, look.ink, 0.55), f"url(#{easel.prefix}cobbles)"
    yield from (easel.spread(layer, kerb, easel.hair) for layer in ways)
    yield from (easel.spread(layer, street, 0 if layer.width else easel.hair / 4) for layer in ways)
    if easel.near:
        yield _cobbles(easel)
        yield from (easel.spread(layer, cobbled) for layer in easel.layers("paving"))
    for layer in easel.layers("blocks", "plots"):
        yield from _ground(easel, layer)
    yield from (easel.spread(layer, mix(street, look.ink, 0.3), easel.hair / 2) for layer in paths)
    yield from (easel.spread(layer, street) for layer in paths)
    yield from (easel.spread(layer, street, -easel.hair / 2) for layer in streets)
    if easel.near:
        yield from (easel.spread(layer, cobbled) for layer in streets)


def _ground(easel: Easel, layer: Layer) -> Iterator[str]:
    look, name, color = easel.look, layer.terrain, easel.color(layer.terrain)
    outlines = [polygon(shape) for shape in layer.shapes]
    if name == "field":
        yield from _fields(easel, layer.shapes)
        return
    if name not in ("forest", "square", "street"):
        yield from strokes(outlines, mix(color, look.ink, 0.9 if name == "water" else 0.42), 1.5 * easel.hair)
    if name != "forest" and not (name == "square" and layer.tier == "blocks" and not easel.near):
        yield filled(layer.shapes, color)
    if name == "garden" and layer.tier == "plots" and easel.near:
        beds = [line(ends) for shape in layer.shapes for ends in _furrows(shape, 0.9)]
        yield from strokes(beds, lit(color, -0.35), 0.26, 0.55, "0.3 0.32")
    elif name == "square" and easel.near:
        for shape in layer.shapes:
            grain = max(sides(shape), key=lambda side: side.length, default=Side(1, 0, 0))
            joints = [*rulings(shape, grain, 1.5), *rulings(shape, Side(-grain.south, grain.east, 0), 1.5)]
            yield from strokes([line(ends) for ends in joints], look.ink, easel.hair * 0.8, 0.12)


def _furrows(shape: Sequence[Point], gap: float) -> Iterator[tuple[Point, Point]]:
    if edges := sides(shape):
        yield from rulings(shape, max(edges, key=lambda side: side.length), gap)


def _fields(easel: Easel, shapes: Sequence[Sequence[Point]]) -> Iterator[str]:
    look, color = easel.look, easel.color("field")
    for number, crop in enumerate(_CROPS):
        sown = [shape for shape in shapes if int(roll(*centre(shape)) * len(_CROPS)) == number]
        yield filled(sown, crop if look.painted else mix(color, crop, 0.16))
    gap = (0.9 if easel.near else 1.7) * easel.square
    furrows = [line(ends) for shape in shapes for ends in _furrows(shape, gap)]
    yield from strokes(furrows, look.ink, easel.hair * 0.9, 0.2)
    yield from strokes(
        [polygon(shape) for shape in shapes], "#4d5a2c" if look.painted else look.ink, easel.hair, 0.45
    )


def _tufts(easel: Easel) -> Iterator[str]:
    plan, size = easel.plan, 3 * easel.hair
    step = 4 if easel.near else 2
    spots = [
        (x + step * roll(x, y, 1), y + step * roll(x, y, 2))
        for y in range(0, plan.height, step)
        for x in range(0, plan.width, step)
        if roll(x, y) < 0.45
    ]
    lean, up = n(size / 2), n(size)
    blades = f"l-{lean}-{up}m{n(size * 1.2)} {up}v-{up}m{n(size * 0.7)} {up}l{lean}-{up}"
    yield from strokes([f"M{n(x)} {n(y)}{blades}" for x, y in spots], easel.look.ink, easel.hair * 0.8, 0.3)


def _cobbles(easel: Easel) -> str:
    """A scatter of stones, which repeats too seldom to be seen to."""
    side, name = 13, f"{easel.prefix}cobbles"
    stones = [
        tag(
            "ellipse",
            cx=x + 0.25 + roll(x, y, 1) / 2,
            cy=y + 0.25 + roll(x, y, 2) / 2,
            rx=0.13 + roll(x, y, 3) / 9,
            ry=0.13,
        )
        for x in range(side)
        for y in range(side)
        if roll(x, y) < (0.7 if easel.look.painted else 0.22)
    ]
    paint = {"fill": easel.look.ink, "fill_opacity": 0.11, "stroke": "none"}
    return tag(
        "pattern", tag("g", *stones, **paint), id=name, width=side, height=side, patternUnits="userSpaceOnUse"
    )
