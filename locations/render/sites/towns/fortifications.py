"""Walls, towers, gates and bridges."""

import math
from collections.abc import Iterator

from locations.render.sites.model.vector_layers import Layer
from locations.render.sites.style import disc, fill, group, line, lit, shape, stroke
from locations.render.sites.towns.style import Easel, strokes
from locations.render.svg import number as n


def _shadow(easel: Easel, parts: list[str], fall: float) -> str:
    reach = fall * easel.square
    return group(parts, transform=f"translate({n(0.8 * reach)} {n(reach)})")


def _shade(easel: Easel) -> tuple[str, float]:
    return ("#14101c", 0.32) if easel.look.painted else ("#4a3820", 0.24)


def walls(easel: Easel) -> Iterator[str]:
    """A walk between two parapets, and the street laid again through each gate."""
    look, stone, hair = easel.look, easel.color("stone"), easel.hair
    color, strength = _shade(easel)
    for layer in easel.layers("walls"):
        marks = [line(points) for points in layer.shapes]
        yield _shadow(easel, [easel.spread(layer, color, 0, strength)], 1.2)
        yield from strokes(marks, look.ink, layer.width + hair)
        if easel.near:
            yield from strokes(marks, lit(stone, 0.35), layer.width - 2 * hair, None, "0.75 0.45")
            yield from strokes(marks, look.ink, layer.width - 0.95)
            yield from strokes(marks, lit(stone, 0.05 if look.painted else 0.55), layer.width - 1.1)
        else:
            yield from strokes(marks, stone, layer.width - 1.6 * hair)
    for layer in easel.layers("gates"):
        yield group(
            [
                easel.spread(
                    _shortened(layer, 3.5 * easel.square), easel.color("street"), -0.25 * easel.square
                )
            ],
            stroke_linecap="butt",
        )


def _shortened(layer: Layer, reach: float) -> Layer:
    """Each way through a gate, no longer than the wall and its shadow are thick."""

    def near(centre: tuple[float, float], end: tuple[float, float]) -> tuple[float, float]:
        share = min(1, reach / (math.dist(centre, end) or 1))
        return centre[0] + (end[0] - centre[0]) * share, centre[1] + (end[1] - centre[1]) * share

    ways = [
        [near(way[1], way[0]), way[1], near(way[1], way[2])] if len(way) == 3 else way for way in layer.shapes
    ]
    return layer._replace(shapes=ways)


def towers(easel: Easel) -> Iterator[str]:
    look, stone, hair = easel.look, easel.color("stone"), easel.hair
    color, strength = _shade(easel)
    for layer in easel.layers("towers"):

        def discs(radius: float, layer: Layer = layer) -> str:
            return "".join(disc(radius, *points[0]) for points in layer.shapes)

        radius = layer.width / 2
        parts = [
            _shadow(easel, [fill(discs(radius), color, strength)], 1.3),
            shape(discs(radius), stone, 1.5 * hair),
        ]
        if easel.near and radius > 1:
            notch = math.tau * (radius - 0.35) / round(4.5 * radius)
            parts.append(
                stroke(
                    discs(radius - 0.35), lit(stone, 0.35), 0.5, dash=f"{n(0.62 * notch)} {n(0.38 * notch)}"
                )
            )
            parts.append(shape(discs(radius - 0.7), lit(stone, 0.05 if look.painted else 0.55), hair))
        else:
            parts.append(fill(discs(radius * 0.5), lit(stone, -0.25 if look.painted else 0.5)))
        yield group(parts, fill_rule="nonzero")


def bridges(easel: Easel) -> Iterator[str]:
    look, hair = easel.look, easel.hair
    color, strength = _shade(easel)
    for layer in easel.layers("bridges"):
        if layer.terrain != "bridge":
            yield easel.spread(layer, easel.color(layer.terrain))
            continue
        parapet = 0.45 * easel.square
        parts = (
            _shadow(easel, [easel.spread(layer, color, parapet, strength)], 0.7),
            easel.spread(layer, look.ink, parapet + hair),
            easel.spread(layer, lit(easel.color("stone"), 0.3), parapet) if easel.near else "",
            easel.spread(layer, look.ink, hair * 0.8),
            easel.spread(layer, easel.color("bridge")),
        )
        yield group(parts, stroke_linecap="butt")
