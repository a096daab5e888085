"""The `painted` style: shaded relief in natural colours, as in a physical atlas."""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from locations.render.curves import thinned
from locations.render.frames import Drawing
from locations.render.journeys import journey_line
from locations.render.noise import clouds, uniform
from locations.render.rasters import mask, picture, ramp, repeated, resized, stretched
from locations.render.svg import path_data, stroke
from locations.render.worlds.atlas_symbols import badges
from locations.render.worlds.borders import draw_borders, territories
from locations.render.worlds.colors import land_colors, lit, natural_color, on_paper, water_colors
from locations.render.worlds.footer import draw_footer, key_entries, terrain_entries
from locations.render.worlds.labels import draw_names, labeller_for
from locations.render.worlds.network import MapFeatures
from locations.render.worlds.network_layers import ashore, draw_markers, draw_rivers, draw_roads
from locations.render.worlds.open_sea import OpenSea
from locations.render.worlds.relief import Relief, sunlight
from locations.render.worlds.rulers import draw_rulers
from locations.render.worlds.scene import Scene
from locations.render.worlds.style import WorldStyle
from locations.render.worlds.terrains import DrawnTerrain
from locations.render.worlds.title import Cartouche, ruled_border
from locations.render.worlds.top_view import PlanView, plan_frame, symbol_scale
from locations.render.worlds.tracing import trace
from locations.render.worlds.unexplored import cover_with_clouds, unexplored_label

__all__ = ["draw", "frame"]

frame = plan_frame
_INK, _PAPER = "#20262b", "#f8f3e4"
_ACCENTS = ("#b5893a", "#9c3f32", "#3f7268", "#5a5f8f")
_STYLE = WorldStyle(
    _INK,
    _PAPER,
    "#74bfd0",
    "#357c9c",
    "#14507a",
    "#f6e7bd",
    "#e6f4f6",
    badges(_INK, _PAPER),
    "#5a3d24",
    sea_text="#d9edf5",
)
_LEAVES = {"trees": "#487e43", "firs": "#35604a", "palms": "#27753a", "acacias": "#6b7f3a"}
_GRAIN = 1.4
_SHARPEN = [min(max(128 + (level - 128) * 6, 0), 255) for level in range(256)]
_TILE = 256  # pixels after which the texture of the treetops repeats


def draw(scene: Scene) -> Drawing:
    style = _STYLE.enlarged(symbol_scale(scene))
    view = frame(scene)
    plan, network = PlanView(scene, view), trace(scene, view)
    labeller = labeller_for(network, style, plan.box, plan.shores, plan.peaks)
    sea, accent = OpenSea(plan, network, labeller), plan.choose(_ACCENTS, "accent")
    cartouche = Cartouche(scene, plan, sea, labeller, (_INK, _PAPER, accent), afloat=_PAPER)
    entries = key_entries(network, style), terrain_entries(plan.land.present, _INK, natural_color)
    bands = ((14, 13, _INK), (9, 6, accent)) if scene.shows("ornaments") else ()
    parts = [
        draw_rulers(scene, view, _INK),
        stroke(path_data(thinned(plan.shores)), "#2d5560", 1.1, stroke_opacity=0.8, class_="coast"),
        draw_borders(territories(scene, plan), _INK, 0.55),
        draw_rivers(ashore(network.rivers, plan), style),
        draw_roads(network.roads, style),
        journey_line(network.journey),
        ruled_border(plan.box, (*bands, (2, -0.6, _INK))),
        cartouche.svg,
        scene.layer("labels", unexplored_label("Unexplored", "#aab4c1", plan, sea)),
        draw_markers(network, style),
        draw_names(scene, network, style, labeller),
        draw_footer(scene, entries, style, view, cartouche.foot),
    ]
    return Drawing("".join(parts), view, on_paper(_painting(plan, network), plan, _PAPER))


def _leaf_color(terrain: DrawnTerrain) -> str:
    return terrain.color if terrain.custom and terrain.wooded else _LEAVES[terrain.growth.tree]


def _painting(plan: PlanView, network: MapFeatures) -> Image.Image:
    relief, land = Relief(plan, network, plan.grain(_GRAIN)), plan.land
    size, image, coarse = relief.size, land_colors(plan, relief, network), plan.pixels(4)
    tile = gaussian_filter(uniform((_TILE, _TILE), land.salt + 8) - 0.5, 0.85, mode="wrap") * 5
    crowns = np.tile(tile, (size[1] // _TILE + 1, size[0] // _TILE + 1))[: size[1], : size[0]]
    glades = clouds(coarse, 9, land.salt + 9, roughness=0.8)
    woods = land.measure(lambda each: each.woods)
    fertile = np.sqrt(woods) * 0.62 + land.share("grass", "scrub", "trees") * land.moisture * np.where(
        woods % 1, 0.1, 0.42
    )
    density = resized(gaussian_filter(fertile, 1.3), coarse)
    density = (density + 0.17 * glades) * ramp(resized(plan.inland, coarse, smooth=False), 0, 7) - 0.2 * (
        density < 0.03
    )
    _keep_specks(density, plan)
    wood = ramp(resized(density, size, smooth=False) + 0.17 * crowns, 0.42, 0.58)
    leaves = np.asarray(stretched(picture(gaussian_filter(land.colors(_leaf_color), (1.5, 1.5, 0))), coarse))
    sunny = (glades * 0.6 - density + 0.8).clip(-1, 1)[..., None]
    image.paste(repeated(picture(leaves + sunny * (32, 24, 5)), size), mask=mask(wood * 0.9))
    image = lit(image, sunlight(relief.shaded + wood * (0.7 + 0.42 * crowns) + 0.03 * crowns, relief.grain))
    water = stretched(water_colors(plan), plan.size)
    surf = ramp(plan.offshore, 5, 1) * 0.4 + ramp(np.abs(plan.offshore - 9), 2.4, 0) * 0.13
    water.paste("#e8faf4", mask=mask(surf))
    afloat = stretched(mask(0.5 + (0.5 - plan.dry) * 4), size).point(_SHARPEN)
    image.paste(repeated(water, size), mask=afloat)
    cover_with_clouds(image, plan)
    return image


def _keep_specks(density: np.ndarray, plan: PlanView) -> None:
    """Makes a grove of each speck of woods, and a clearing of any other, which blurring would lose."""
    for x, y, terrain in plan.specks:
        column, row = ((np.array([x, y]) - plan.corner) / plan.extent * density.shape[::-1]).astype(int)
        density[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2] = 0.8 * terrain.woods
