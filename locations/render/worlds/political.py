"""The `political` style: realms in flat colours, as in a school atlas."""

import numpy as np
from PIL import Image, ImageDraw
from scipy.ndimage import gaussian_filter

from locations.render.colors import gradient, mix
from locations.render.curves import thinned
from locations.render.frames import Drawing
from locations.render.journeys import journey_line
from locations.render.rasters import mask, picture, ramp, resized, stretched
from locations.render.stamps import Stamp, Stamps
from locations.render.svg import path_data, stroke, tag
from locations.render.worlds.atlas_symbols import badges
from locations.render.worlds.borders import Territory, draw_borders, territories
from locations.render.worlds.colors import on_paper
from locations.render.worlds.footer import draw_footer, key_entries, terrain_entries
from locations.render.worlds.labels import draw_names, labeller_for
from locations.render.worlds.network import dense
from locations.render.worlds.network_layers import ashore, draw_markers, draw_rivers, draw_roads
from locations.render.worlds.open_sea import OpenSea
from locations.render.worlds.pictograms import pictogram
from locations.render.worlds.relief import sunlight
from locations.render.worlds.rulers import draw_rulers
from locations.render.worlds.scene import Scene
from locations.render.worlds.style import WorldStyle
from locations.render.worlds.terrains import DrawnTerrain
from locations.render.worlds.title import Cartouche, ruled_border
from locations.render.worlds.top_view import PlanView, plan_frame, symbol_scale
from locations.render.worlds.tracing import trace
from locations.render.worlds.unexplored import unexplored_label

__all__ = ["draw", "frame"]

frame = plan_frame
_INK, _PAPER, _WILD, _SHORE, _BLANK = "#2a2a30", "#fcfaf3", "#f1eddf", "#3d7399", "#e4e2dc"
_STYLE = WorldStyle(_INK, _PAPER, "#a9d3ea", _SHORE, "#1f5a86", "#8c4a3a", _SHORE, badges(_INK, _PAPER))
_SEA = {0.0: "#b4d9ec", 14.0: "#cbe5f1", 70.0: "#deeef5"}
_PICTOGRAM_GAP = 30


def draw(scene: Scene) -> Drawing:
    style = _STYLE.enlarged(symbol_scale(scene))
    view = frame(scene)
    plan, network = PlanView(scene, view), trace(scene, view)
    realms = territories(scene, plan)
    labeller = labeller_for(network, style, plan.box, plan.shores)
    sea = OpenSea(plan, network, labeller)
    cartouche = Cartouche(scene, plan, sea, labeller, (_INK, _PAPER, _SHORE))
    blank = scene.layer("labels", unexplored_label("Unexplored", "#8b8a86", plan, sea))
    names = draw_names(scene, network, style, labeller)

    def swatch(terrain: DrawnTerrain) -> str:
        return _tint(terrain) if terrain.custom or not realms else _WILD

    entries = key_entries(network, style), terrain_entries(plan.land.present, _INK, swatch)
    parts = [
        draw_rulers(scene, view, _SHORE, 0.3),
        draw_borders(realms, _INK, 0.6),
        stroke(path_data(thinned(plan.shores)), _SHORE, 1.3, class_="coast"),
        draw_rivers(ashore(network.rivers, plan), style, bank=0.8),
        draw_roads(network.roads, style),
        journey_line(network.journey),
        ruled_border(
            plan.box, ((11, 9, _INK), (1, 0, _INK)) if scene.shows("ornaments") else ((1, 0, _INK),)
        ),
        cartouche.svg,
        blank,
        draw_markers(network, style),
        names,
        draw_footer(scene, entries, style, view, cartouche.foot),
    ]
    clear = plan.distance_to(dense([way.line for way in network.roads]), labeller.boxes, grain=4)
    ground = on_paper(_ground(plan, realms), plan, _PAPER)
    return Drawing("".join(parts), view, ground, _pictograms(plan, clear))


def _tint(terrain: DrawnTerrain) -> str:
    return mix(
        terrain.zone.color if terrain.zone else terrain.color, _PAPER, 0.25 if terrain.custom else 0.55
    )


def _ground(plan: PlanView, realms: list[Territory]) -> Image.Image:
    """Flat colours under faint hill shading. Without realms, the colours are those of the terrain."""
    land, size = plan.land, plan.pixels(plan.grain(1))
    tints = stretched(picture(land.colors(_tint)), size)
    image = Image.new("RGB", size, _WILD) if realms else tints.copy()
    for realm in realms:
        area = Image.new("1", size)
        for ring in realm.rings:
            # An outline runs one way round, and a hole the other.
            x, y = ((ring - plan.corner) / plan.extent * size).T
            is_outline = x[:-1] @ y[1:] > x[1:] @ y[:-1]
            ImageDraw.Draw(area).polygon(np.column_stack([x, y]).ravel().tolist(), fill=int(is_outline))
        image.paste(mix(realm.color, _PAPER, 0.62), mask=area)
    if (own := land.is_custom(land.ground)).any():
        image.paste(tints, mask=stretched(mask(own * 0.8), size))
    light = sunlight(resized(gaussian_filter(land.altitude, 0.7), plan.pixels(4)) * 40, 4)
    image.paste("#3a3450", mask=stretched(mask((1 - light).clip(0, 1) * 0.3), size))
    water = picture(gradient(resized(plan.offshore, plan.pixels(4), smooth=False), _SEA))
    if (own := land.is_custom(land.grid) & land.water).any():
        stain = stretched(picture(land.colors(_tint, land.grid)), water.size)
        water.paste(stain, mask=stretched(mask(own * 0.7), water.size))
    image.paste(stretched(water, size), mask=stretched(mask(ramp(plan.dry, 0.53, 0.47)), size))
    if not land.known.all():
        image.paste(_BLANK, mask=stretched(mask(plan.veil), size))
    return image


def _pictograms(plan: PlanView, clear: np.ndarray) -> Stamps:
    """A faint sign of the terrain here and there, and one on each of its specks."""
    land, spots = plan.land, plan.scatter(_PICTOGRAM_GAP, 6, 0.45)
    room = np.minimum(plan.sample(clear, spots), plan.sample(plan.inland, spots))
    spots = spots[(room > 9) & plan.is_explored(spots)]
    terrains = [land.terrains[at] for at in plan.sample(land.ground, spots)]
    signs = [
        (each.symbol, x, y)
        for each, (x, y, chance, _) in zip(terrains, spots.tolist(), strict=True)
        if chance < (0.3 if each.cover == "grass" and each.look.relief == "flat" else 0.9)
    ]
    signs += [(each.symbol, x, y) for x, y, each in plan.specks if not each.biome.water]
    names = sorted({name for name, _, _ in signs})
    drawn = (tag("g", pictogram(name, _INK, "#d8d8d8"), id=f"sign-{name}", opacity=0.24) for name in names)
    copies = [Stamp(f"sign-{name}", round(x, 1), round(y, 1), 0.6) for name, x, y in signs]
    return Stamps(tag("defs", *drawn), {f"sign-{name}": (17, 15, 14) for name in names}, copies)
