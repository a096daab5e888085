"""The `parchment` style: pen and wash on aged paper."""

from locations.render.frames import Drawing
from locations.render.journeys import journey_line
from locations.render.worlds.footer import draw_footer, key_entries, terrain_entries
from locations.render.worlds.labels import draw_names, labeller_for
from locations.render.worlds.network import trace
from locations.render.worlds.network_layers import ashore, draw_markers, draw_rivers, draw_roads
from locations.render.worlds.open_sea import OpenSea
from locations.render.worlds.parchment.ornaments import Ornaments, border
from locations.render.worlds.parchment.palette import INK, PAPER, SEA_INK
from locations.render.worlds.parchment.place_symbols import PLACE_SYMBOLS
from locations.render.worlds.parchment.symbol_placement import terrain_stamps
from locations.render.worlds.parchment.waters import draw_coast, draw_ripples, draw_swell, washed_paper
from locations.render.worlds.style import WorldStyle
from locations.render.worlds.top_view import PlanView, plan_frame
from locations.values import Sheet

__all__ = ["draw", "frame"]

frame = plan_frame
_STYLE = WorldStyle(INK, PAPER, "#9fbfba", "#33484a", SEA_INK, "#8a3d22", SEA_INK, PLACE_SYMBOLS)


def draw(sheet: Sheet) -> Drawing:
    view = frame(sheet)
    plan, network = PlanView(sheet, view), trace(sheet, view)
    labeller = labeller_for(network, _STYLE, plan.box, plan.shores, plan.peaks)
    ornaments = Ornaments(sheet.location.name, plan, view, OpenSea(plan, network, labeller), labeller)
    names = draw_names(network, _STYLE, labeller, sheet.journey)
    entries = key_entries(network, _STYLE) + terrain_entries(plan.land.customs, INK)
    parts = [
        ornaments.rhumbs(),
        draw_ripples(plan),
        draw_swell(plan, labeller),
        draw_coast(plan),
        draw_rivers(ashore(network.rivers, plan), _STYLE),
        draw_roads(network.roads, _STYLE),
        journey_line(network.journey),
        border(plan.box),
        ornaments.draw(),
        draw_markers(network.markers, _STYLE),
        names,
        draw_footer(sheet, entries, _STYLE, view, 0.44, ornaments.foot),
    ]
    stamps = terrain_stamps(plan, network, labeller.boxes)
    return Drawing("".join(parts), view, washed_paper(plan, view), stamps)
