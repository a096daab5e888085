"""The walls of a building, drawn thin along their centre lines, with their doors, windows and battlements."""

import math
from collections.abc import Iterator
from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient

from locations.render.colors import lighten, mix
from locations.render.sites.geometry.cell_outlines import Point
from locations.render.sites.geometry.paths import box, disc, polygon, polyline, rectangle
from locations.render.sites.model.site_grid import Opening, SiteGrid
from locations.render.sites.props.doors import door_drawing
from locations.render.sites.props.drawings import IRON, STONE
from locations.render.sites.style import SiteStyle
from locations.render.svg import clip, fill, group, line, paint, placed

_CORE = "#4a443d"
_DOOR = "#a04e26"
_BEAM = "#4e3520"
_FACING = 0.5
"""How deep the stones go on the face of a thick wall."""


def _rings(shape: BaseGeometry) -> list[list[Point]]:
    parts = (
        orient(part) for part in shapely.get_parts(shape) if isinstance(part, shapely.Polygon) and part.area
    )
    return [
        [(x, y) for x, y in ring.coords[:-1]] for part in parts for ring in (part.exterior, *part.interiors)
    ]


def _path(shape: BaseGeometry) -> str:
    return "".join(map(polygon, _rings(shape)))


class ThinWallLayer:
    """It has the methods of `WallLayer`, but the ground runs on under its walls."""

    def __init__(self, site: SiteGrid, style: SiteStyle, prefix: str) -> None:
        assert site.wall_lines
        self._site, self._style, self._prefix, self._lines = site, style, prefix, site.wall_lines
        self._color = site.look.colors.get("wall", STONE)
        self._spans = {each: self._lines.span(*each[:3]) for each in site.openings}
        whole = shapely.box(0, 0, site.width, site.height)
        self._solid = self._lines.solid(list(self._spans.values())).intersection(whole.buffer(1))
        self.mask = self._lines.cells
        self.rings = _rings(whole.difference(self._solid))
        self.open_ground = box(0, 0, site.width, site.height)

    @cached_property
    def _outline(self) -> str:
        return _path(self._solid)

    def behind(self) -> Iterator[str]:
        yield from ()

    def shadow(self) -> Iterator[str]:
        yield group(
            [paint(self._outline, self._style.colors["wall_shadow"], 0.22)], transform="translate(.12 .14)"
        )

    def face(self) -> str:
        parts = [*self._battlements(), *map(self._opening, self._spans), *self._walls()]
        return group(parts, stroke_linejoin="miter", stroke_linecap="butt")

    def _walls(self) -> Iterator[str]:
        style, outline = self._style, self._outline
        yield paint(outline, style.tone(self._color, 0.9))
        if style.textures == "full" and style.detailed:
            yield clip(f"{self._prefix}walls", outline, self._material())
        core = _path(self._lines.mass.buffer(0.02 - _FACING / 2, join_style="mitre"))
        yield fill(core, style.tone(_CORE, 0.55), 0.04)
        yield line(outline, None, 0.06)

    def _material(self) -> Iterator[str]:
        """Posts and beams, logs, or courses of stone along the lines."""
        kind, color, ink = self._site.look.walls, self._color, self._style.ink
        for outer, width in zip((False, True), self._lines.widths[::-1], strict=True):
            along = "".join(map(polyline, self._lines.lines(outer=outer)))
            if kind == "timber":
                yield line(along, _BEAM, width, dash="0.12 1.76 0.12 0")
            elif kind == "logs":
                yield line(along, lighten(color, 0.22), 0.45 * width) + line(
                    along, ink, 0.015, 0.5, "1.3 0.4 0.5 0.3"
                )
            elif kind == "blocks":
                yield line(along, lighten(color, 0.14), width, dash="0.55 1.1 0.55 1.65 0.55 0.55")
                yield line(along, lighten(color, -0.14), width, dash="0 0.55 0.55 1.65 0.55 0.55")
                yield line(along, ink, width, 0.6, "0.03 0.52") + line(along, ink, 0.025, 0.45) * outer
        if kind == "timber":
            yield line(self._outline, _BEAM, 0.13)

    def _battlements(self) -> Iterator[str]:
        along, style = "".join(map(polyline, self._lines.parapet_lines())), self._style
        width = self._lines.widths[0]
        yield line(along, None, width + 0.06) + line(
            along, style.tone(lighten(self._color, -0.25), 0.25), width - 0.04
        )
        yield line(along, None, width, dash="0.62 0.38")
        merlons = line(along, style.tone(lighten(self._color, 0.2), 0.7), width - 0.04, dash="0.54 0.46")
        yield group([merlons], stroke_dashoffset=-0.04)

    def _opening(self, opening: Opening) -> str:
        (ax, ay), (bx, by) = self._spans[opening]
        length, width = math.hypot(bx - ax, by - ay), self._lines.width_at(opening.x, opening.y)
        where = placed((ax + bx) / 2, (ay + by) / 2, degrees=math.degrees(math.atan2(by - ay, bx - ax)))
        style = self._style
        if opening.terrain.name == "window":
            sill = fill(rectangle(length, width), style.tone(mix(self._color, STONE, 0.5), 0.05), 0.04)
            glass = fill(rectangle(length - 0.2, 0.12), style.tone("#a5d8ee"), 0.035)
            return group([sill, glass, line("M0-.06v.12", None, 0.035)], transform=where)
        if opening.terrain.name == "secret_door":
            return group([door_drawing(opening, style)], transform=where)
        depth = 0.3 if opening.terrain.name == "door" else 0.42
        leaf = fill(rectangle(length - 0.04, depth), style.tone(_DOOR), 0.07)
        if style.props == "pictures":
            leaf += line(f"M{-length / 2:.2f} 0h{length:.2f}", lighten(_DOOR, -0.4), 0.025)
            leaf += paint(rectangle(0.07, depth, -0.27) + rectangle(0.07, depth, 0.05), IRON)
            leaf += fill(disc(0.06, 0.3, 0.17) + disc(0.06, 0.3, -0.17), "#e6c455", 0.02)
        return group([leaf], transform=where)
