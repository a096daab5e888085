"""The `painted` style: shaded relief in natural colours, as in a physical atlas."""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from locations.render.curves import thinned
from locations.render.frames import Drawing, Frame
from locations.render.journeys import journey_line
from locations.render.noise import clouds, gradient, picture, ramp, resized, uniform
from locations.render.svg import fill, path_data, stroke, tag
from locations.render.text import Box
from locations.render.worlds.atlas_symbols import badges
from locations.render.worlds.colors import land_colors, lit, mask, stretched, water_colors
from locations.render.worlds.footer import draw_footer, key_entries, terrain_entries
from locations.render.worlds.labels import draw_names, labeller_for
from locations.render.worlds.network import MapFeatures, trace
from locations.render.worlds.network_layers import ashore, draw_markers, draw_rivers, draw_roads
from locations.render.worlds.open_sea import OpenSea
from locations.render.worlds.relief import Relief, sunlight
from locations.render.worlds.style import WorldStyle
from locations.render.worlds.title import Cartouche
from locations.render.worlds.top_view import PlanView, plan_frame
from locations.values import Sheet

__all__ = ["draw", "frame"]

frame = plan_frame
_INK, _PAPER, _GOLD = "#20262b", "#f8f3e4", "#b5893a"
_STYLE = WorldStyle(
    _INK, _PAPER, "#74bfd0", "#357c9c", "#14507a", "#f6e7bd", "#e6f4f6", badges(_INK, _PAPER), "#5a3d24"
)
_CANOPY = {-1.0: "#33673f", 0.0: "#4b8045", 1.0: "#73974a"}
_GRAIN = 1.2


def draw(sheet: Sheet) -> Drawing:
    view = frame(sheet)
    plan, network = PlanView(sheet, view), trace(sheet, view)
    labeller = labeller_for(network, _STYLE, plan.box, plan.shores, plan.peaks)
    sea = OpenSea(plan, network, labeller)
    cartouche = Cartouche(sheet.location.name, view, sea, labeller, (_INK, _PAPER, _GOLD), afloat=_PAPER)
    entries = key_entries(network, _STYLE) + terrain_entries(plan.land.customs, _INK)
    parts = [
        stroke(path_data(thinned(plan.shores)), "#2d5560", 1.1, stroke_opacity=0.8, class_="coast"),
        draw_rivers(ashore(network.rivers, plan), _STYLE),
        draw_roads(network.roads, _STYLE),
        journey_line(network.journey),
        _border(plan.box),
        cartouche.svg,
        draw_markers(network.markers, _STYLE),
        draw_names(network, _STYLE, labeller, sheet.journey),
        draw_footer(sheet, entries, _STYLE, view, 0.46, cartouche.foot),
    ]
    return Drawing("".join(parts), view, _on_paper(_painting(plan, network), plan, view))


def _painting(plan: PlanView, network: MapFeatures) -> Image.Image:
    relief, land = Relief(plan, network, plan.grain(_GRAIN)), plan.land
    size, image, coarse = relief.size, land_colors(plan, relief, network), plan.pixels(4)
    crowns = gaussian_filter(uniform(size[::-1], land.salt + 8) - 0.5, 0.95, truncate=2.5) * 5.6
    glades = clouds(coarse, 9, land.salt + 9, roughness=0.8)
    fertile = land.share("trees") * 0.62 + land.share("grass", "scrub", "trees") * land.moisture * 0.42
    density = resized(gaussian_filter(fertile, 1.3), coarse) + 0.17 * glades
    density *= ramp(resized(plan.inland, coarse, smooth=False), 0, 7)
    wood = ramp(resized(density, size, smooth=False) + 0.17 * crowns, 0.42, 0.58)
    leaves = picture(gradient(glades * 0.6 - density + 0.8, _CANOPY))
    image.paste(stretched(leaves, size), mask=mask(wood * 0.9))
    image = lit(image, sunlight(relief.surface + wood * (0.7 + 0.42 * crowns) + 0.03 * crowns, relief.grain))
    water = stretched(water_colors(plan), plan.size)
    surf = ramp(plan.offshore, 5, 1) * 0.4 + ramp(np.abs(plan.offshore - 9), 2.4, 0) * 0.13
    water.paste("#e8faf4", mask=mask(surf))
    image.paste(stretched(water, size), mask=mask(ramp(resized(plan.dry, size, smooth=False), 0.53, 0.47)))
    return image


def _on_paper(painting: Image.Image, plan: PlanView, view: Frame) -> Image.Image:
    sheet = Image.new("RGB", (round(view.width), round(view.height)), _PAPER)
    left, top, right, bottom = (round(side) for side in plan.box)
    sheet.paste(painting.resize((right - left, bottom - top), Image.Resampling.BICUBIC), (left, top))
    return sheet


def _border(box: Box) -> str:
    left, top, right, bottom = box

    def rule(out: float) -> str:
        return f"M{left - out:.1f} {top - out:.1f}H{right + out:.1f}V{bottom + out:.1f}H{left - out:.1f}z"

    bands = ((14, 13, _INK), (9, 6, _GOLD), (2, -0.6, _INK))
    rules = (fill(rule(outer) + rule(inner), color, fill_rule="evenodd") for outer, inner, color in bands)
    return tag("g", *rules, class_="border")
