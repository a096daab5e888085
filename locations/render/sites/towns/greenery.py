"""Trees, and the small things that stand in squares and yards."""

import math
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise

import numpy as np

from locations.render.sites.geometry.cell_outlines import Point
from locations.render.sites.geometry.jitter import roll
from locations.render.sites.geometry.polygons import centre, rulings, sides
from locations.render.sites.props.drawings import PROPS, Item
from locations.render.sites.style import disc, fill, group, line, lit, lump, mix, polygon, puff, shape, stroke
from locations.render.sites.towns.style import Easel, strokes
from locations.render.svg import tag, use

_VARIETIES = 6
_AWNINGS = ("#b5493d", "#4a739b", "#d0a544", "#66894f")

Crown = tuple[float, float, float]


def props(easel: Easel) -> Iterator[str]:
    look, hair = easel.look, easel.hair
    for layer in easel.layers("props"):
        if layer.terrain == "stall":
            yield from _stalls(easel, layer.shapes)
        elif not layer.width:
            yield shape("".join(map(polygon, layer.shapes)), look.tone("#c4c0b4", 0.15), 0.8 * hair)
        elif layer.terrain in PROPS and layer.terrain != "tree" and easel.near:
            name = f"{easel.prefix}{layer.terrain}-{round(layer.width * 100)}"
            yield tag("defs", group([PROPS[layer.terrain].draw(Item(look, "#9a8f80"))], id=name))
            yield from (use(name, *points[0], layer.width) for points in layer.shapes)
        elif layer.terrain != "tree":
            discs = "".join(disc(layer.width / 2, *points[0]) for points in layer.shapes)
            yield shape(discs, easel.color("water" if layer.terrain == "well" else "bridge"), 1.2 * hair)


def _stalls(easel: Easel, stalls: Sequence[Sequence[Point]]) -> Iterator[str]:
    look = easel.look
    for number, cloth in enumerate(_AWNINGS):
        own = [stall for stall in stalls if int(roll(*centre(stall)) * len(_AWNINGS)) == number]
        outlines = "".join(map(polygon, own))
        yield fill(outlines, cloth if look.painted else mix(look.blank, cloth, 0.55))
        if easel.near:
            ends = (min(edges, key=lambda side: side.length) for stall in own if (edges := sides(stall)))
            stripes = [
                line(pair) for stall, end in zip(own, ends, strict=False) for pair in rulings(stall, end, 0.6)
            ]
            yield group(strokes(stripes, "#f6eed8", 0.24, 0.85), stroke_linecap="butt")
        yield stroke(outlines, None, easel.hair)


def trees(easel: Easel) -> Iterator[str]:
    """A wood's crowns are outlined together, so that it reads as one mass."""
    look, square = easel.look, easel.square
    lone = [
        (*s[0], layer.width / 2)
        for layer in easel.layers("props")
        if layer.terrain == "tree"
        for s in layer.shapes
    ]
    for orchard in easel.shapes("orchard", "country"):
        lone += [(x, y, 1.6 * square) for x, y in _planted(orchard, 4.6 * square)]
    wild = [
        (
            x + 3 * square * (roll(x, y, 1) - 0.5),
            y + 3 * square * (roll(x, y, 2) - 0.5),
            (2.5 + 1.3 * roll(x, y, 3)) * square,
        )
        for wood in easel.shapes("forest", "country")
        for x, y in _planted(wood, 4.7 * square)
        if roll(x, y, 4) < 0.93
    ]
    plan, wild = easel.plan, _off_the_roads(easel, wild)
    crowns = [
        c
        for c in sorted(lone + wild, key=lambda c: c[1])
        if -4 < c[0] < plan.width + 4 and -4 < c[1] < plan.height + 4
    ]
    shadows = [disc(r, x + 0.3 * r, y + 0.38 * r) for x, y, r in crowns]
    shade = ("#14101c", 0.28) if look.painted else ("#4a3820", 0.18)
    yield group([fill("".join(shadows), *shade)], fill_rule="nonzero")
    for variety in range(_VARIETIES):
        yield tag("defs", group(_crown(easel, variety), id=f"{easel.prefix}crown-{variety}"))
    yield from (use(f"{easel.prefix}crown-{int(roll(x, y) * _VARIETIES)}", x, y, r) for x, y, r in crowns)


def _off_the_roads(easel: Easel, crowns: list[Crown]) -> list[Crown]:
    """The crowns that hang over no more than the edge of a road or a river."""
    x, y, radius = np.array(crowns).reshape(-1, 3).T
    clear = np.ones(len(crowns), bool)
    for layer in easel.layers("streets", "water"):
        wide = layer.shapes if layer.width > 2.5 * easel.square else ()
        for (ax, ay), (bx, by) in (stretch for way in wide for stretch in pairwise(way)):
            dx, dy = bx - ax, by - ay
            share = np.clip(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1), 0, 1)
            clear &= np.hypot(x - ax - share * dx, y - ay - share * dy) > layer.width / 2 + 0.85 * radius
    return list(compress(crowns, clear))


def _crown(easel: Easel, variety: int) -> Iterator[str]:
    """A tree of radius 1."""
    look = easel.look
    green = mix(easel.color("tree"), "#9aa03c" if look.painted else "#d8d3a0", 0.08 * (variety % 4))
    outline = puff(lump(0.92, 9 if easel.near else 7, variety, uneven=0.16))
    yield fill(outline, lit(green, -0.16))
    yield fill(puff(lump(0.68, 7, variety + 9, -0.13, -0.16, 0.2)), lit(green, 0.05))
    if easel.near:
        yield fill(puff(lump(0.34, 5, variety + 19, -0.25, -0.3)), lit(green, 0.2))
    yield stroke(outline, None, 0.05 if easel.near else 0.11, 0.8)


def _planted(outline: Sequence[Point], gap: float) -> Iterator[Point]:
    """Points in rows along the longest side."""
    if not (edges := sides(outline)):
        return
    grain = max(edges, key=lambda side: side.length)
    for a, b in rulings(outline, grain._replace(offset=grain.offset - gap * 0.6), gap * 0.9):
        count = int(math.dist(a, b) / gap + 0.5)
        for step in range(count):
            share = (step + 0.5) / count
            yield a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
