"""The border, the title, the compass with its rhumb lines, a ship and a sea serpent."""

import numpy as np

from locations.render.curves import runs, spaced
from locations.render.frames import Frame
from locations.render.labels import Labeller
from locations.render.svg import fill, path_data, placed, stroke, tag
from locations.render.text import Box
from locations.render.worlds.open_sea import OpenSea
from locations.render.worlds.parchment.palette import INK, LIGHT, RED, SEA_INK, SHADE
from locations.render.worlds.title import Cartouche
from locations.render.worlds.top_view import PlanView


class Ornaments:
    """Reserves open sea for the ornaments. Make it before any label is placed."""

    def __init__(self, title: str, plan: PlanView, view: Frame, sea: OpenSea, labeller: Labeller) -> None:
        self._plan = plan
        self._cartouche = Cartouche(title, view, sea, labeller, (INK, LIGHT, RED))
        self.foot = self._cartouche.foot
        self._sights = [
            tag("g", drawing, transform=placed(*centre))
            for drawing, size in ((_SHIP, (130, 120)), (_SERPENT, (190, 110)))
            if (centre := sea.claim(*size, cornered=False))
        ]

    def draw(self) -> str:
        return "".join(self._sights) + self._cartouche.svg

    def rhumbs(self) -> str:
        """Bearings from the compass, over the sea only."""
        plan, centre = self._plan, self._cartouche.compass_at
        if centre is None:
            return ""
        lines = []
        for turn in np.arange(32) * np.pi / 16:
            way = np.array([np.cos(turn), np.sin(turn)])
            ray = spaced(centre + np.outer([60, np.hypot(*plan.extent)], way), 3)
            inside = ((ray > plan.corner) & (ray < plan.corner + plan.extent)).all(axis=1)
            afloat = (plan.sample(plan.offshore, ray) > 12) & plan.sample(plan.land.sea, ray)
            lines += [run[[0, -1]] for run in runs(ray, inside & afloat)]
        return stroke(path_data(lines), "#6b4a2a", 0.7, stroke_opacity=0.24)


def border(box: Box) -> str:
    """A graduated band between rules, with a rosette in each corner."""
    left, top, right, bottom = box

    def rule(out: float, width: float) -> str:
        d = f"M{left - out:.1f} {top - out:.1f}H{right + out:.1f}V{bottom + out:.1f}H{left - out:.1f}z"
        return stroke(d, INK, width, stroke_linejoin="miter")

    bars = []
    for start, end, upright in ((left, right, False), (top, bottom, True)):
        stops = np.linspace(start, end, int((end - start) / 92) * 2 + 2).reshape(-1, 2)
        for side in (left - 4.5, right + 4.5) if upright else (top - 4.5, bottom + 4.5):
            bars += [[(side, at) if upright else (at, side) for at in pair] for pair in stops.tolist()]
    rosette = tag("rect", x=-9, y=-9, width=18, height=18, fill=LIGHT, stroke=INK, stroke_width=1.4) + fill(
        "M0-7l2 5l5 2l-5 2l-2 5l-2-5l-5-2l5-2z", RED
    )
    corners = (
        tag("g", rosette, transform=placed(x, y))
        for x in (left - 9, right + 9)
        for y in (top - 9, bottom + 9)
    )
    band = stroke(path_data(bars), INK, 4, stroke_linecap="butt", stroke_opacity=0.85)
    return tag("g", rule(0, 1.4), band, rule(9, 1), rule(15, 3), *corners, class_="border")


def _inked(d: str, color: str) -> str:
    return fill(d, color, stroke=INK, stroke_width=1.1, stroke_linejoin="round")


def _wake(x: float, y: float, crests: int) -> str:
    return stroke(f"M{x} {y}" + "q4 1.4 6-3q2 4.4 6 3" * crests, SEA_INK, 1)


_SHIP = "".join(
    [
        stroke("M0 20v-62M-21 16v-42M20 16v-40M30 14l22-11", INK, 1.5),
        stroke("M0-38L-33 8M0-38L20-22L50 4M-21-24L-37 6", INK, 0.5),
        _inked("M-12-17h25q6 13 0 26q-12-4-25 0q6-13 0-26z", LIGHT),
        _inked("M-8-35h17q4 8 1 15q-9-2-19 0q4-7 1-15z", LIGHT),
        _inked("M16-18h14q6 11 1 23q-6-3-14 0q4-12-1-23z", LIGHT),
        _inked("M-15-24q-10 12-20 27q9-3 17 1q-1-14 3-28z", LIGHT),
        fill("M-7-16.5h5q6 12 0 23l-5 1q6-12 0-24zM3-16.5h5q6 12 0 24l-5-1q6-11 0-23z", RED),
        fill("M0-43q8-3 17 1q-8 0-17 3zM20-25q5-2 11 1q-5 0-11 2z", RED),
        _inked("M-39 6l16 2l1 6q20 5 42 0l2-4l14-1q-3 14-13 21h-52q-8-10-10-24z", SHADE),
        stroke("M-36 16q34 11 67 2M-33 23q30 8 60 1", INK, 0.6),
        stroke("M-34 11.4h.1M-29 12h.1M-12 19h.1M-3 19.6h.1M6 19.4h.1M15 18.4h.1", INK, 1.8),
        _wake(-46, 32, 7),
        _wake(-28, 39, 4),
    ]
)
_SERPENT = "".join(
    [
        fill(
            "M-21 6l-3-8l7 1l0-9l7 4l4-9l4 8l7-5l0 9l7-1l-3 10zM25 10l-1-7l6 1l2-8l5 6l6-5l1 8l6 0l-3 7z", RED
        ),
        fill("M-50-28l9-5l-1 8l9 0l-5 7l8 4l-8 4l5 7l-8 1l3 8l-9-1z", RED),
        _inked("M-24 22c0-34 37-34 37 0h-10c0-19-17-19-17 0z", "#a9b58a"),
        _inked("M23 22c0-26 29-26 29 0h-8c0-14-13-14-13 0z", "#a9b58a"),
        _inked("M60 22c6-5 7-11 6-17l-6-9l9 4l8-7l-4 12c1 7-1 12-5 17z", "#a9b58a"),
        _inked(
            "M-52 22c-5-14 6-26 1-35q-3-4-9-1l-11 3l-1-3l9-4l-13-1l0-4l12-3q8-7 17-1c15 11-1 30 7 49z",
            "#a9b58a",
        ),
        stroke("M-64-17q-8 1-13 5l-4-1m4 1l-2 3", RED, 0.9),
        stroke("M-60-23h.1", INK, 2.2),
        stroke(
            "M-51 15h4M-51 9h4M-50 3l4 .6M-49-3l4 .6M-49-9l4 0M-15 15l-4-1M-13 10l-4-2M-9 7l-2-4M-3 7l1-4"
            "M1 10l3-3M3 15l4-1M31 16l-3-1M35 12l-2-3M40 12l2-3M44 17l3-1",
            INK,
            0.6,
        ),
        _wake(-66, 24, 12),
        _wake(-40, 31, 7),
    ]
)
