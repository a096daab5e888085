"""The `parchment` style: pen and wash on aged paper."""

from locations.render.frames import Drawing
from locations.render.journeys import journey_line
from locations.render.worlds.footer import draw_foot, key_entries, terrain_entries
from locations.render.worlds.labels import draw_names, labeller_for
from locations.render.worlds.network import trace
from locations.render.worlds.network_layers import ashore, draw_marks, draw_rivers, draw_roads
from locations.render.worlds.open_sea import OpenSea
from locations.render.worlds.parchment.ornaments import Ornaments, border
from locations.render.worlds.parchment.palette import INK, PAPER, SEA_INK
from locations.render.worlds.parchment.place_symbols import EMBLEMS
from locations.render.worlds.parchment.symbol_placement import country_stamps
from locations.render.worlds.parchment.waters import draw_coast, draw_ripples, draw_swell, washed_paper
from locations.render.worlds.style import Inks
from locations.render.worlds.top_view import Plan, plan_frame
from locations.values import Sheet

__all__ = ["draw", "frame"]

frame = plan_frame
_INKS = Inks(INK, PAPER, "#9fbfba", "#33484a", SEA_INK, "#8a3d22", SEA_INK, EMBLEMS)


def draw(sheet: Sheet) -> Drawing:
    view = frame(sheet)
    plan, network = Plan(sheet, view), trace(sheet, view)
    labeller = labeller_for(network, _INKS, plan.box, plan.shores, plan.peaks)
    ornaments = Ornaments(sheet.location.name, plan, view, OpenSea(plan, network, labeller), labeller)
    names = draw_names(network, _INKS, labeller, sheet.journey)
    entries = key_entries(network, _INKS) + terrain_entries(plan.land.customs, INK)
    parts = [
        ornaments.rhumbs(),
        draw_ripples(plan),
        draw_swell(plan, labeller),
        draw_coast(plan),
        draw_rivers(ashore(network.rivers, plan), _INKS),
        draw_roads(network.roads, _INKS),
        journey_line(network.journey),
        border(plan.box),
        ornaments.draw(),
        draw_marks(network.marks, _INKS),
        names,
        draw_foot(sheet, entries, _INKS, view, 0.44, ornaments.foot),
    ]
    stamps = country_stamps(plan, network, labeller.boxes)
    return Drawing("".join(parts), view, washed_paper(plan, view), stamps)
