"""Walls, towers, gates and bridges."""

import math
from collections.abc import Iterator

from locations.render.colors import lighten
from locations.render.sites.geometry.paths import disc, polyline
from locations.render.sites.model.vector_layers import VectorLayer
from locations.render.sites.towns.canvas import TownCanvas
from locations.render.svg import batched, fill, group, line, paint, placed
from locations.render.svg import number as n


def _shadow(town: TownCanvas, layer: VectorLayer, height: float, margin: float = 0) -> str:
    """The layer's shapes in the shadow's colour, moved to the south-east by `height` squares."""
    shapes = town.draw(layer, town.style.colors["shadow"], margin, town.style.amounts["building_shadow"])
    reach = height * town.square
    return group([shapes], transform=placed(0.8 * reach, reach))


def walls(town: TownCanvas) -> Iterator[str]:
    """The town wall, as a walkway between two parapets. The street is redrawn through each gate."""
    style, stone, hairline = town.style, town.color("stone"), town.hairline
    for layer in town.layers("walls"):
        marks = [polyline(points) for points in layer.shapes]
        yield _shadow(town, layer, 1.2)
        yield from batched(line, marks, style.ink, layer.width + hairline)
        if town.close_up:
            parapet = lighten(stone, 0.35)
            yield from batched(line, marks, parapet, layer.width - 2 * hairline, None, "0.75 0.45")
            yield from batched(line, marks, style.ink, layer.width - 0.95)
            yield from batched(line, marks, lighten(stone, style.amounts["wall_walk"]), layer.width - 1.1)
        else:
            yield from batched(line, marks, stone, layer.width - 1.6 * hairline)
    for layer in town.layers("gates"):
        way = town.draw(_shortened(layer, 3.5 * town.square), town.color("street"), -0.25 * town.square)
        yield group([way], stroke_linecap="butt")


def _shortened(layer: VectorLayer, reach: float) -> VectorLayer:
    """The street through each gate, cut to the thickness of the wall and its shadow."""

    def near(centre: tuple[float, float], end: tuple[float, float]) -> tuple[float, float]:
        share = min(1, reach / (math.dist(centre, end) or 1))
        return centre[0] + (end[0] - centre[0]) * share, centre[1] + (end[1] - centre[1]) * share

    ways = [
        [near(way[1], way[0]), way[1], near(way[1], way[2])] if len(way) == 3 else way for way in layer.shapes
    ]
    return layer._replace(shapes=ways)


def towers(town: TownCanvas) -> Iterator[str]:
    style, stone, hairline = town.style, town.color("stone"), town.hairline
    for layer in town.layers("towers"):

        def discs(radius: float, layer: VectorLayer = layer) -> str:
            return "".join(disc(radius, *points[0]) for points in layer.shapes)

        radius = layer.width / 2
        parts = [_shadow(town, layer, 1.3), fill(discs(radius), stone, 1.5 * hairline)]
        if town.close_up and radius > 1:
            notch = math.tau * (radius - 0.35) / round(4.5 * radius)
            battlements = f"{n(0.62 * notch)} {n(0.38 * notch)}"
            parts.append(line(discs(radius - 0.35), lighten(stone, 0.35), 0.5, dash=battlements))
            parts.append(fill(discs(radius - 0.7), lighten(stone, style.amounts["wall_walk"]), hairline))
        else:
            parts.append(paint(discs(radius * 0.5), lighten(stone, style.amounts["tower_top"])))
        yield group(parts, fill_rule="nonzero")


def bridges(town: TownCanvas) -> Iterator[str]:
    style, hairline = town.style, town.hairline
    for layer in town.layers("bridges"):
        if layer.terrain != "bridge":
            yield town.draw(layer, town.color(layer.terrain))
            continue
        parapet = 0.45 * town.square
        parts = (
            _shadow(town, layer, 0.7, parapet),
            town.draw(layer, style.ink, parapet + hairline),
            town.draw(layer, lighten(town.color("stone"), 0.3), parapet) if town.close_up else "",
            town.draw(layer, style.ink, hairline * 0.8),
            town.draw(layer, town.color("bridge")),
        )
        yield group(parts, stroke_linecap="butt")
