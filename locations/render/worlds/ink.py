"""The `ink` style: the pen drawing of `parchment` in black on white, without its washes."""

import re

from PIL import Image

from locations.render.curves import thinned
from locations.render.frames import Drawing
from locations.render.journeys import journey_line
from locations.render.monochrome import greyed
from locations.render.svg import path_data, stroke
from locations.render.worlds.borders import draw_borders, territories
from locations.render.worlds.footer import draw_footer, key_entries, terrain_entries
from locations.render.worlds.labels import draw_names, labeller_for
from locations.render.worlds.network_layers import ashore, draw_markers, draw_rivers, draw_roads
from locations.render.worlds.open_sea import OpenSea
from locations.render.worlds.parchment.place_symbols import PLACE_SYMBOLS
from locations.render.worlds.parchment.symbol_placement import terrain_stamps
from locations.render.worlds.parchment.waters import draw_coast, draw_ripples, draw_swell
from locations.render.worlds.rulers import draw_rulers
from locations.render.worlds.scene import Scene
from locations.render.worlds.style import WorldStyle
from locations.render.worlds.title import Cartouche, ruled_border
from locations.render.worlds.top_view import PlanView, plan_frame, symbol_scale
from locations.render.worlds.tracing import trace
from locations.render.worlds.unexplored import unexplored_label

__all__ = ["draw", "frame"]

frame = plan_frame
_BLACK, _WHITE, _SHADE = "#000000", "#ffffff", "#969696"
_STYLE = WorldStyle(_BLACK, _WHITE, _SHADE, _BLACK, _BLACK, _BLACK, _BLACK, PLACE_SYMBOLS)
_CONTRAST = {0.33: 0.0, 0.5: 0.78, 0.7: 1.0}
"""Dark colours become black and light ones white, and the shading between them a pale grey."""
_FADE = re.compile(r'fill="url\(#(\w+)\)"')


def draw(scene: Scene) -> Drawing:
    style = _STYLE.enlarged(symbol_scale(scene))
    view = frame(scene)
    plan, network = PlanView(scene, view), trace(scene, view)
    labeller = labeller_for(network, style, plan.box, plan.shores, plan.peaks)
    labeller.avoid([(x, y) for x, y, _ in plan.specks], 12)
    sea = OpenSea(plan, network, labeller)
    cartouche = Cartouche(scene, plan, sea, labeller, (_BLACK, _WHITE, _BLACK))
    blank = scene.layer("labels", unexplored_label("Unexplored", _BLACK, plan, sea))
    names = draw_names(scene, network, style, labeller)
    entries = key_entries(network, style), terrain_entries(plan.land.present, _BLACK, lambda _: _WHITE)
    realms = [realm._replace(color=_BLACK) for realm in territories(scene, plan)]
    parts = [
        draw_rulers(scene, view, _BLACK),
        draw_ripples(plan),
        draw_swell(plan, labeller),
        draw_borders(realms, _BLACK, 0.08),
        _edge_of_the_known(plan),
        draw_coast(plan),
        draw_rivers(ashore(network.rivers, plan), style),
        draw_roads(network.roads, style),
        journey_line(network.journey),
        ruled_border(plan.box, [(0.7, -0.7, _BLACK)]),
        cartouche.svg,
        blank,
        draw_markers(network, style),
        names,
        draw_footer(scene, entries, style, view, cartouche.foot),
    ]
    stamps = terrain_stamps(plan, network, labeller.boxes)
    # Flat tones replace the sketches' fading paint, which printers are slow at.
    flat = _FADE.sub(lambda fade: f'fill="{_SHADE if "shaded" in fade[1] else _WHITE}"', stamps.definitions)
    stamps = stamps._replace(definitions=greyed(flat, _CONTRAST))
    return Drawing(greyed("".join(parts), _CONTRAST), view, Image.new("RGB", (8, 8), _WHITE), stamps)


def _edge_of_the_known(plan: PlanView) -> str:
    """A dotted line around what a party has explored, which would otherwise look like open ground."""
    edges = [] if plan.land.known.all() else thinned(plan.outlines(plan.beyond, 5))
    return stroke(path_data(edges), _BLACK, 1.8, stroke_dasharray="0.1 6", stroke_opacity=0.6)
