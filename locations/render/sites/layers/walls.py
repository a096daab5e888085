"""Rock and masonry: what lies behind a wall, its face, and the shadow that it throws."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from locations.render.colors import lighten, mix
from locations.render.noise import hash01
from locations.render.sites.geometry.cell_outlines import Point, cells
from locations.render.sites.geometry.natural_borders import inner_lines, wall_rings
from locations.render.sites.geometry.paths import blob, box, polygon, polyline
from locations.render.sites.layers.crosshatch import depths, hatch, scatter
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.style import SiteStyle
from locations.render.svg import batched, fill, group, line, paint
from locations.render.svg import number as n

_ROCK = "#6d6358"
_MASONRY = "#8d877c"


class WallLayer:
    def __init__(self, site: SiteGrid, style: SiteStyle) -> None:
        self._site, self._style = site, style
        self.mask = site.mask("wall") & site.solid
        self.rings = wall_rings(site, self.mask)

    @cached_property
    def open_ground(self) -> str:
        """Path data of all that is not wall."""
        return "".join(polygon(self._chipped([*ring, ring[0]])) for ring in self.rings)

    @cached_property
    def _faces(self) -> list[str]:
        site = self._site
        lines = (each for ring in self.rings for each in inner_lines(ring, site.width, site.height))
        return [polyline(self._chipped(each)) + "z" * (each[0] == each[-1]) for each in lines]

    def _chipped(self, points: Sequence[Point]) -> Iterator[Point]:
        """The points, with a small notch added to each slanting stretch if the walls are rough rock."""
        yield points[0]
        for (ax, ay), (bx, by) in pairwise(points):
            if self._site.look.walls == "rock" and ax != bx and ay != by:
                share = 0.3 + 0.4 * hash01(ax, ay)
                nick = (hash01(ax, ay, 1) - 0.6) * 0.13 / math.hypot(bx - ax, by - ay)
                yield ax + (bx - ax) * share + (by - ay) * nick, ay + (by - ay) * share - (bx - ax) * nick
            yield bx, by

    def _along_faces(
        self, color: str, width: float, opacity: float | None = None, dash: str | None = None
    ) -> str:
        join = "round" if self._site.look.walls == "rock" else "miter"
        strokes = batched(line, self._faces, color, width, opacity, dash)
        return group(strokes, stroke_linejoin=join, stroke_linecap="butt", stroke_dashoffset=dash and 0.35)

    def behind(self) -> Iterator[str]:
        """The rock or masonry. It is drawn first, and the ground covers what spills into the rooms."""
        style, site = self._style, self._site
        if not self._faces:
            return
        if site.look.walls == "blocks":
            yield from self._courses()
        elif style.rock == "hatched":
            yield from self._hatching()
        elif site.look.underground:
            yield from self._boulders()
            yield from self._masonry() if site.look.walls == "masonry" else ()
        else:
            color = next(terrain.color for terrain in site.present if terrain.name == "wall")
            yield paint(box(0, 0, site.width, site.height), color)
        heavy = style.rock == "hatched" and site.look.walls != "blocks"
        yield self._along_faces(style.ink, 0.36 * style.rock_pen if heavy else 0.16)

    def _courses(self) -> Iterator[str]:
        """Free-standing walls, as rows of stone blocks."""
        style, site = self._style, self._site
        yield paint(box(0, 0, site.width, site.height), style.tone(_MASONRY, 0.5))
        walls = cells(self.mask) if style.detailed else []
        blocks = [block for x, y in walls for block in self._blocks(x, y)]
        for shade in range(4):
            color = lighten(style.tone(_MASONRY, 0.5), 0.09 * shade - 0.13)
            chosen = [box(*block) for block in blocks if int(hash01(*block[:2]) * 4) == shade]
            yield from batched(fill, chosen, color, 0.03)

    def _blocks(self, x: int, y: int) -> Iterator[tuple[float, float, float, float]]:
        across, down = (
            sum(self._site.has(self.mask, x + sign * east, y + sign * south) for sign in (1, -1))
            for east, south in ((1, 0), (0, 1))
        )
        for course in range(3):
            joint = (0.62, 0.3, 0.52)[course] + 0.16 * hash01(x, y, course)
            for start, length in ((0, joint), (joint, 1 - joint)):
                if across >= down:
                    yield x + start, y + course / 3, length, 1 / 3
                else:
                    yield x + course / 3, y + start, 1 / 3, length

    def _hatching(self) -> Iterator[str]:
        style = self._style
        wash = mix(style.paper, style.colors["hatching_wash"], 0.24)
        if not style.detailed:
            yield self._along_faces(mix(wash, style.ink, 0.3), 1.6)
            return
        centres, strokes = hatch(self.mask)
        dabs = [f"M{n(x)} {n(y)}h.01" for x, y in centres.tolist()]
        yield from batched(line, dabs, wash, 0.95)
        yield from batched(line, strokes, style.ink, 0.048 * style.rock_pen)

    def _boulders(self) -> Iterator[str]:
        """Rough stones that fade into the dark."""
        style = self._style
        yield self._along_faces(mix(style.paper, _ROCK, 0.25), 1.8)
        if not style.detailed:
            return
        points = scatter(self.mask, 0.66)
        depth = depths(self.mask, points)
        for near, far, light in ((0.95, 1.45, 0.2), (0.45, 0.95, 0.5), (-0.16, 0.45, 1.0)):
            spots = points[(depth > near) & (depth <= far)].tolist()
            strength = light if self._site.look.walls == "rock" else light * 0.6
            for shade in range(3):
                color = mix(style.paper, lighten(_ROCK, 0.09 * (shade - 1)), strength)
                stones = [polygon(blob(0.54, 6, 5, x, y)) for x, y in spots if int(hash01(x, y) * 3) == shade]
                edge = lighten(style.paper, -0.3)
                yield group(batched(fill, stones, color), stroke=edge, fill_rule="nonzero")

    def _masonry(self) -> Iterator[str]:
        yield self._along_faces(self._style.ink, 0.92)
        yield self._along_faces(_MASONRY, 0.84)
        yield self._along_faces(lighten(_MASONRY, 0.16), 0.84, dash="0.7 1.4 0.7 2.1 0.7 0.7")
        yield self._along_faces(lighten(_MASONRY, -0.16), 0.84, dash="0 0.7 0.7 2.1 0.7 0.7")
        yield self._along_faces(self._style.ink, 0.84, 0.8, dash="0.04 0.66")

    def shadow(self) -> Iterator[str]:
        """The walls' flat shadow on the ground, for light from the north-west."""
        if self._faces:
            rock = box(0, 0, self._site.width, self._site.height) + self.open_ground
            yield group([paint(rock, self._style.colors["wall_shadow"], 0.2)], transform="translate(.2 .24)")

    def face(self) -> str:
        return self._along_faces(self._style.ink, 0.12)
