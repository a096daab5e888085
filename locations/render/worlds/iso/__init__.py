"""The `iso` style: the world as a model on a slab, seen from the south-east."""

from dataclasses import replace

import numpy as np
from PIL import Image

from locations.render.curves import runs
from locations.render.decorations import compass, flourish, scale_bar
from locations.render.frames import Drawing, Frame
from locations.render.journeys import journey_line
from locations.render.labels import Labeller
from locations.render.noise import clouds
from locations.render.rasters import mask, ramp, resized, stretched
from locations.render.svg import number, path_data, stroke, tag
from locations.render.text import Type
from locations.render.worlds.borders import draw_borders, territories
from locations.render.worlds.colors import land_colors, lit, natural_color, patches, water_colors
from locations.render.worlds.footer import KeyEntry, draw_key, journey_entry, key_entries, terrain_entries
from locations.render.worlds.iso.camera import SLAB, Camera, frame
from locations.render.worlds.iso.place_symbols import PLACE_SYMBOLS
from locations.render.worlds.iso.slab import backdrop, draw_sides
from locations.render.worlds.iso.vegetation import vegetation_stamps
from locations.render.worlds.labels import draw_names, labeller_for
from locations.render.worlds.network import MapFeatures, Polyline, RiverLine
from locations.render.worlds.network_layers import ashore, draw_markers, draw_rivers, draw_roads
from locations.render.worlds.relief import Relief, sunlight
from locations.render.worlds.scene import Scene
from locations.render.worlds.style import WorldStyle
from locations.render.worlds.top_view import PlanView, plan_frame, symbol_scale
from locations.render.worlds.tracing import trace
from locations.render.worlds.unexplored import cover_with_clouds

__all__ = ["draw", "frame", "lifts"]

_INK, _PAPER, _NIGHT, _GOLD = "#1d2329", "#fbf6e8", "#1b2531", "#d9a94c"
_STYLE = WorldStyle(
    _INK,
    _PAPER,
    "#6cc6dc",
    "#2d7fa6",
    "#124c78",
    "#f7e6b8",
    "#eaf7fa",
    PLACE_SYMBOLS,
    "#6a4526",
    0.92,
    "#d9edf5",
)
_SUN = (-0.5, 0.8)
_GRAIN = 1.7


def draw(scene: Scene) -> Drawing:
    style = _STYLE.enlarged(symbol_scale(scene))
    view, above = frame(scene), plan_frame(scene)
    plan, network = PlanView(scene, above), trace(scene, above)
    network = replace(network, rivers=ashore(network.rivers, plan))
    relief = Relief(plan, network, plan.grain(_GRAIN))
    camera = Camera(plan, relief, view)
    raised = network.moved(camera.project).snap_crossings(4)
    rivers, roads, behind = _in_sight(network, camera)
    bounds = (20, 20, view.width - 20, view.height - 80)
    shores = [camera.level(line) for line in plan.shores]
    labeller = labeller_for(raised, style, bounds, shores, camera.project(plan.peaks))
    decorations = _decorations(scene, plan, view, key_entries(raised, style), labeller)
    names = draw_names(scene, replace(raised, rivers=rivers), style, labeller)
    hidden = path_data(way.line for way in behind)
    parts = [
        draw_sides(plan, camera),
        draw_borders(territories(scene, plan), _INK, 0.55, camera.project),
        draw_rivers(rivers, style, bank=0.8),
        stroke(hidden, _PAPER, 1.4, stroke_dasharray="0.1 4", stroke_opacity=0.6),
        draw_roads(roads, style),
        journey_line(raised.journey),
        decorations,
        draw_markers(raised, style),
        names,
    ]
    ground, model = backdrop(view, plan, camera), camera.render(_paint(plan, relief, network, camera))
    ground.paste(model, mask=model)
    return Drawing("".join(parts), view, ground, vegetation_stamps(plan, network, camera))


def lifts(scene: Scene) -> np.ndarray:
    """For each cell of the window, how far above sea level its centre is drawn."""
    above, (x, y, columns, rows) = plan_frame(scene), scene.window
    plan, network = PlanView(scene, above), trace(scene, above)
    relief = Relief(plan, replace(network, rivers=ashore(network.rivers, plan)), plan.grain(_GRAIN))
    camera = Camera(plan, relief, frame(scene))
    centres = above.project(np.indices((rows, columns))[::-1].reshape(2, -1).T + np.add((x, y), 0.5))
    return np.asarray(camera.level(centres) - camera.project(centres))[:, 1].reshape(rows, columns)


def _paint(plan: PlanView, relief: Relief, network: MapFeatures, camera: Camera) -> Image.Image:
    """Paints the model's surface as seen from above, to be used as its texture."""
    size, image = relief.size, land_colors(plan, relief, network)
    floor = patches(plan, plan.land.share("trees"), plan.pixels(4), 9)
    image.paste("#43793f", mask=stretched(mask(floor * 0.65), size))
    image.paste("#a98358", mask=mask(ramp(camera.cliffs, 1, 0.8)))
    image = lit(image, sunlight(relief.shaded + camera.cliffs, relief.grain, _SUN) * 1.05)
    water = stretched(water_colors(plan), plan.size)
    breakers = np.abs(plan.offshore - 9 - 3 * clouds(plan.size, 9, plan.land.salt + 11, finest=4))
    water.paste("#f2fdfb", mask=mask(ramp(plan.offshore, 5, 2) * 0.7 + ramp(breakers, 2.2, 0.4) * 0.3))
    image.paste(stretched(water, size), mask=mask(ramp(resized(plan.dry, size, smooth=False), 0.53, 0.47)))
    cover_with_clouds(image, plan)
    return image


def _in_sight(network: MapFeatures, camera: Camera) -> tuple[list[RiverLine], list[Polyline], list[Polyline]]:
    """The rivers and roads that can be seen, and the roads that run behind a ridge."""
    rivers, roads, behind = [], [], []
    for river in network.rivers:
        course = np.column_stack([camera.project(river.line), river.widths * 0.85])
        visible = runs(course, camera.sees(river.line))
        rivers += [river._replace(line=run[:, :2], widths=run[:, 2]) for run in visible]
    for way in network.roads:
        line, seen = camera.project(way.line), camera.sees(way.line)
        roads += [way._replace(line=run) for run in runs(line, seen)]
        behind += [way._replace(line=run) for run in runs(line, ~seen)]
    return rivers, roads, behind


def _decorations(
    scene: Scene, plan: PlanView, view: Frame, entries: list[KeyEntry], labeller: Labeller
) -> str:
    """The title and the key, and the compass and the scale bar, which lie in the plane of the map."""
    sheet = scene.sheet
    name, (a, b, c, d, _, _) = sheet.location.name, view.matrix
    title = Type(68, _PAPER, bold=True, spacing=0.05).fitted(name, 400)
    width = max(title.width(name), 160)
    labeller.block((56, 40, 64 + width, 150))

    def lying(x: float, y: float, drawing: str) -> str:
        """Lays a drawing flat in the plane of the map at x, y, keeping its lengths along both axes."""
        turn = (number(each / np.hypot(a, b), 4) for each in (a, b, c, d))
        return tag("g", drawing, transform=f"matrix({' '.join(turn)} {x:.1f} {y:.1f})")

    corner_x, corner_y = view.to_picture(scene.window.x, scene.window.y + scene.window.height)
    bar_x, bar_y = corner_x + 30, corner_y + SLAB + 76
    for along in range(0, 400, 40):
        x, y = bar_x + along * 0.866, bar_y + along / 2
        labeller.block((x - 20, y - 30, x + 40, y + 20))
    labeller.block((view.width - 280, 60, view.width - 40, 190))
    metres = sheet.view.cell_size_m / float(np.hypot(a, b))
    bar = scale_bar(0, 0, 330, metres, _PAPER, _NIGHT)
    rows = (
        entries + journey_entry(sheet),
        terrain_entries(plan.land.present, _INK, natural_color),
    )
    keys = [
        draw_key(row, 52, view.height - y, view.width / shrink - 104, _INK, plate=_PAPER)
        for row, y, shrink in zip(rows, (30, 76), (1, 1.8), strict=True)
    ]
    ornament = flourish(60 + width / 2, 136, width, _GOLD)
    heading = tag("g", title.draw(name, 60, 84, "start"), ornament, class_="title")
    rose = lying(view.width - 170, 130, compass(0, 0, 84, "#c9d3dc", _NIGHT, _GOLD))
    return scene.layer("ornaments", heading, rose) + scene.layer("key", lying(bar_x, bar_y, bar), *keys)
