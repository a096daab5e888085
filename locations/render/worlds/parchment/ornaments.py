"""The border, the title, the compass with its rhumb lines, a ship and a monster, which vary by world."""

import numpy as np

from locations.render.curves import runs, spaced
from locations.render.labels import Labeller
from locations.render.svg import fill, path_data, placed, stroke, tag
from locations.render.worlds.open_sea import OpenSea
from locations.render.worlds.parchment.palette import INK, LIGHT, RED
from locations.render.worlds.parchment.sea_creatures import MONSTERS, SHIPS
from locations.render.worlds.scene import Scene
from locations.render.worlds.title import Cartouche, ruled_border
from locations.render.worlds.top_view import PlanView
from locations.render.worlds.unexplored import unexplored_label

_ACCENTS = (RED, "#35617d", "#4f6f3a", "#a87b22", "#6d3f5c")
_BANDS: tuple[dict[str, object], ...] = (
    {"stroke_width": 4, "stroke": INK, "stroke_dasharray": "46"},
    {"stroke_width": 4.4, "stroke_dasharray": "0.1 9", "stroke_linecap": "round"},
    {"stroke_width": 8, "stroke_dasharray": "9", "stroke_opacity": 0.7},
    {"stroke_width": 3.4, "stroke_dasharray": "34 7 0.1 7", "stroke_linecap": "round"},
)
_ROSETTES = (
    "M0-7l2 5l5 2l-5 2l-2 5l-2-5l-5-2l5-2z",
    "M-3-3a3.2 3.2 0 1 1 6 0a3.2 3.2 0 1 1 0 6a3.2 3.2 0 1 1-6 0a3.2 3.2 0 1 1 0-6z",
    "M0 0l-3-7h6zM0 0l7-3v6zM0 0l3 7h-6zM0 0l-7 3v-6z",
)


class Ornaments:
    """Reserves open sea for the ornaments. Make it before any label is placed."""

    def __init__(self, scene: Scene, plan: PlanView, sea: OpenSea, labeller: Labeller) -> None:
        self._scene, self._plan, self._accent = scene, plan, plan.choose(_ACCENTS, "accent")
        self._cartouche = Cartouche(scene, plan, sea, labeller, (INK, LIGHT, self._accent))
        self.foot = self._cartouche.foot
        self._sights = [scene.layer("labels", unexplored_label("Terra Incognita", "#8b7350", plan, sea))]
        sights = [(plan.choose(SHIPS, "ship"), 130, 120), (plan.choose(MONSTERS, "monster"), 190, 110)]
        # A ship on unexplored ground would say that it is sea. A monster only says that it is unknown.
        for drawing, width, height in sights[not plan.land.known.all() :] if scene.shows("ornaments") else ():
            if centre := sea.claim(width * plan.text_scale, height * plan.text_scale, cornered=False):
                facing = f"scale({plan.choose((1, -1), f'facing {width}')} 1)"
                self._sights.append(
                    tag("g", drawing, transform=placed(*centre, plan.text_scale) + facing, class_="sight")
                )

    def draw(self) -> str:
        return self._border() + "".join(self._sights) + self._cartouche.svg

    def rhumbs(self) -> str:
        """Bearings from the compass, over the sea and the unexplored."""
        plan, centre = self._plan, self._cartouche.compass_at
        if centre is None:
            return ""
        lines = []
        for turn in np.arange(32) * np.pi / 16:
            way = np.array([np.cos(turn), np.sin(turn)])
            ray = spaced(centre + np.outer([60, np.hypot(*plan.extent)], way), 3)
            inside = ((ray > plan.corner) & (ray < plan.corner + plan.extent)).all(axis=1)
            afloat = (plan.sample(plan.offshore, ray) > 12) & plan.sample(plan.land.sea, ray)
            lines += [run[[0, -1]] for run in runs(ray, inside & (afloat | ~plan.is_explored(ray)))]
        return stroke(path_data(lines), "#6b4a2a", 0.7, stroke_opacity=0.24)

    def _border(self) -> str:
        """A patterned band between rules, with a rosette in each corner."""
        plan, (left, top, right, bottom) = self._plan, self._plan.box
        if not self._scene.shows("ornaments"):
            return ruled_border(plan.box, [(0.7, -0.7, INK)])
        around = f"M{left - 4.6:.1f} {top - 4.6:.1f}H{right + 4.6:.1f}V{bottom + 4.6:.1f}H{left - 4.6:.1f}z"
        band = tag("path", d=around, fill="none", **{"stroke": self._accent} | plan.choose(_BANDS, "border"))
        rosette = tag("rect", x=-9, y=-9, width=18, height=18, fill=LIGHT, stroke=INK, stroke_width=1.4)
        rosette += fill(plan.choose(_ROSETTES, "rosette"), self._accent)
        corners = (
            tag("g", rosette, transform=placed(x, y))
            for x in (left - 9, right + 9)
            for y in (top - 9, bottom + 9)
        )
        return (
            band
            + ruled_border(plan.box, [(0.7, -0.7, INK), (9.5, 8.5, INK), (16.5, 13.5, INK)])
            + "".join(corners)
        )
