"""Rock and masonry: what lies behind a wall, its face, and the shadow that it throws."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from locations.render.sites.geometry.cell_outlines import Point, cells
from locations.render.sites.geometry.jitter import roll
from locations.render.sites.geometry.natural_borders import inner_lines, wall_rings
from locations.render.sites.layers.crosshatch import depths, hatch, scatter
from locations.render.sites.model.site_grid import Plan
from locations.render.sites.style import (
    Look,
    batches,
    box,
    fill,
    group,
    line,
    lit,
    lump,
    mix,
    polygon,
    shape,
    stroke,
)
from locations.render.svg import number as n

_ROCK = "#6d6358"
_MASONRY = "#8d877c"


class Walls:
    def __init__(self, plan: Plan, look: Look) -> None:
        self._plan, self._look = plan, look
        self.mask = plan.named("wall") & plan.solid
        self.rings = wall_rings(plan, self.mask)

    @cached_property
    def open_ground(self) -> str:
        """Path data of all that is not wall."""
        return "".join(polygon(self._chipped([*ring, ring[0]])) for ring in self.rings)

    @cached_property
    def _faces(self) -> list[str]:
        plan = self._plan
        lines = (each for ring in self.rings for each in inner_lines(ring, plan.width, plan.height))
        return [line(self._chipped(each)) + "z" * (each[0] == each[-1]) for each in lines]

    def _chipped(self, points: Sequence[Point]) -> Iterator[Point]:
        """A cave's wall, with a nick in each slanting stretch that stays within the width of its line."""
        yield points[0]
        for (ax, ay), (bx, by) in pairwise(points):
            if self._plan.theme == "cave" and ax != bx and ay != by:
                share, nick = (
                    0.3 + 0.4 * roll(ax, ay),
                    (roll(ax, ay, 1) - 0.6) * 0.13 / math.hypot(bx - ax, by - ay),
                )
                yield ax + (bx - ax) * share + (by - ay) * nick, ay + (by - ay) * share - (bx - ax) * nick
            yield bx, by

    def _traced(self, color: str, width: float, opacity: float | None = None, dash: str | None = None) -> str:
        join = "round" if self._plan.theme == "cave" else "miter"
        strokes = (stroke(d, color, width, opacity, dash) for d in batches(self._faces))
        return group(strokes, stroke_linejoin=join, stroke_linecap="butt", stroke_dashoffset=dash and 0.35)

    def behind(self) -> Iterator[str]:
        """Drawn first. The ground then covers the half of it that spills over the wall's face."""
        look, plan = self._look, self._plan
        if not self._faces:
            return
        if plan.theme in ("interior", "outdoors"):
            yield from self._courses()
        elif not look.painted:
            yield from self._hatching()
        elif plan.underground:
            yield from self._boulders()
            yield from self._masonry() if plan.theme == "crypt" else ()
        else:
            color = next(terrain.color for terrain in plan.present if terrain.name == "wall")
            yield fill(box(0, 0, plan.width, plan.height), color)
        yield self._traced(look.ink, 0.16 if look.painted or plan.theme in ("interior", "outdoors") else 0.36)

    def _courses(self) -> Iterator[str]:
        """A wall that stands free, built of blocks that run along it."""
        look, plan = self._look, self._plan
        yield fill(box(0, 0, plan.width, plan.height), look.tone(_MASONRY, 0.5))
        blocks = [block for x, y in cells(self.mask) for block in self._blocks(x, y)] if look.fine else []
        for shade in range(4):
            color = lit(look.tone(_MASONRY, 0.5), 0.09 * shade - 0.13)
            chosen = [box(*block) for block in blocks if int(roll(*block[:2]) * 4) == shade]
            yield from (shape(d, color, 0.03) for d in batches(chosen))

    def _blocks(self, x: int, y: int) -> Iterator[tuple[float, float, float, float]]:
        across, down = (
            sum(self._plan.has(self.mask, x + sign * east, y + sign * south) for sign in (1, -1))
            for east, south in ((1, 0), (0, 1))
        )
        for course in range(3):
            joint = (0.62, 0.3, 0.52)[course] + 0.16 * roll(x, y, course)
            for start, length in ((0, joint), (joint, 1 - joint)):
                if across >= down:
                    yield x + start, y + course / 3, length, 1 / 3
                else:
                    yield x + course / 3, y + start, 1 / 3, length

    def _hatching(self) -> Iterator[str]:
        look = self._look
        wash = mix(look.paper, "#80602a", 0.24)
        if not look.fine:
            yield self._traced(mix(wash, look.ink, 0.3), 1.6)
            return
        centres, strokes = hatch(self.mask)
        dabs = [f"M{n(x)} {n(y)}h.01" for x, y in centres.tolist()]
        yield from (stroke(d, wash, 0.95) for d in batches(dabs))
        yield from (stroke(d, look.ink, 0.048) for d in batches(strokes))

    def _boulders(self) -> Iterator[str]:
        """Rough stones that fade into the dark."""
        look = self._look
        yield self._traced(mix(look.paper, _ROCK, 0.25), 1.8)
        if not look.fine:
            return
        points = scatter(self.mask, 0.66)
        depth = depths(self.mask, points)
        for near, far, light in ((0.95, 1.45, 0.2), (0.45, 0.95, 0.5), (-0.16, 0.45, 1.0)):
            spots = points[(depth > near) & (depth <= far)].tolist()
            strength = light if self._plan.theme == "cave" else light * 0.6
            for shade in range(3):
                color = mix(look.paper, lit(_ROCK, 0.09 * (shade - 1)), strength)
                stones = [polygon(lump(0.54, 6, 5, x, y)) for x, y in spots if int(roll(x, y) * 3) == shade]
                yield group(
                    (shape(d, color) for d in batches(stones)),
                    stroke=lit(look.paper, -0.3),
                    fill_rule="nonzero",
                )

    def _masonry(self) -> Iterator[str]:
        yield self._traced(self._look.ink, 0.92)
        yield self._traced(_MASONRY, 0.84)
        yield self._traced(lit(_MASONRY, 0.16), 0.84, dash="0.7 1.4 0.7 2.1 0.7 0.7")
        yield self._traced(lit(_MASONRY, -0.16), 0.84, dash="0 0.7 0.7 2.1 0.7 0.7")
        yield self._traced(self._look.ink, 0.84, 0.8, dash="0.04 0.66")

    def shadow(self) -> Iterator[str]:
        """Drawn on the ground. The light comes from the north-west."""
        if self._faces:
            rock = box(0, 0, self._plan.width, self._plan.height) + self.open_ground
            yield group([fill(rock, "#6b5530", 0.2)], transform="translate(.2 .24)")

    def face(self) -> str:
        return self._traced(self._look.ink, 0.12)
