"""The `parchment` style: pen and wash on aged paper."""

from locations.render.frames import Drawing
from locations.render.journeys import journey_line
from locations.render.worlds.borders import draw_borders, territories
from locations.render.worlds.footer import draw_footer, key_entries, terrain_entries
from locations.render.worlds.labels import draw_names, labeller_for
from locations.render.worlds.network_layers import ashore, draw_markers, draw_rivers, draw_roads
from locations.render.worlds.open_sea import OpenSea
from locations.render.worlds.parchment.ornaments import Ornaments
from locations.render.worlds.parchment.palette import INK, PAPER, SEA_INK
from locations.render.worlds.parchment.place_symbols import PLACE_SYMBOLS
from locations.render.worlds.parchment.symbol_placement import terrain_stamps
from locations.render.worlds.parchment.waters import draw_coast, draw_ripples, draw_swell, wash, washed_paper
from locations.render.worlds.rulers import draw_rulers
from locations.render.worlds.scene import Scene
from locations.render.worlds.style import WorldStyle
from locations.render.worlds.top_view import PlanView, plan_frame, symbol_scale
from locations.render.worlds.tracing import trace

__all__ = ["draw", "frame"]

frame = plan_frame
_STYLE = WorldStyle(INK, PAPER, "#9fbfba", "#33484a", SEA_INK, "#8a3d22", SEA_INK, PLACE_SYMBOLS)


def draw(scene: Scene) -> Drawing:
    style = _STYLE.enlarged(symbol_scale(scene))
    view = frame(scene)
    plan, network = PlanView(scene, view), trace(scene, view)
    labeller = labeller_for(network, style, plan.box, plan.shores, plan.peaks)
    labeller.avoid([(x, y) for x, y, _ in plan.specks], 12)
    ornaments = Ornaments(scene, plan, OpenSea(plan, network, labeller), labeller)
    names = draw_names(scene, network, style, labeller)
    entries = key_entries(network, style), terrain_entries(plan.land.present, INK, wash)
    parts = [
        draw_rulers(scene, view, INK),
        ornaments.rhumbs(),
        draw_ripples(plan),
        draw_swell(plan, labeller),
        draw_borders(territories(scene, plan), INK, 0.42),
        draw_coast(plan),
        draw_rivers(ashore(network.rivers, plan), style),
        draw_roads(network.roads, style),
        journey_line(network.journey),
        ornaments.draw(),
        draw_markers(network, style),
        names,
        draw_footer(scene, entries, style, view, ornaments.foot),
    ]
    stamps = terrain_stamps(plan, network, labeller.boxes)
    return Drawing("".join(parts), view, washed_paper(plan), stamps)
