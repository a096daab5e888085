"""Draws rivers, roads and the markers of places."""

from collections.abc import Sequence

import numpy as np

from locations.render.curves import Line, ribbon, thinned
from locations.render.svg import escape, fill, path_data, stroke, tag, use
from locations.render.worlds.network import Mark, River, Way
from locations.render.worlds.style import Inks
from locations.render.worlds.top_view import Plan

_SECRET = "#7d2f9c"


def ashore(rivers: Sequence[River], plan: Plan) -> list[River]:
    """The rivers without the parts of their ends that lie out in a lake or the sea."""
    kept = []
    for river in rivers:
        dry = np.flatnonzero(plan.sample(plan.dry, river.line, blend=True) > 0.5)
        if len(dry):
            part = slice(max(dry[0] - 1, 0), dry[-1] + 2)
            kept.append(river._replace(line=river.line[part], widths=river.widths[part]))
    return kept


def draw_rivers(rivers: Sequence[River], inks: Inks, bank: float = 1.2) -> str:
    """All banks go under all water, so that rivers flow into each other."""

    def ribbons(extra: float) -> str:
        outlines = (ribbon(river.line, river.widths + extra, thin=True) for river in rivers)
        return path_data(outlines, closed=True)

    return tag("g", fill(ribbons(bank), inks.bank), fill(ribbons(-0.5), inks.river), class_="rivers")


def draw_roads(roads: Sequence[Way], inks: Inks) -> str:
    """Trails and sea lanes are broken lines. Any other kind is drawn as a road."""
    lines: dict[str, list[Line]] = {"road": [], "trail": [], "sea": []}
    for way in roads:
        lines.get(way.label, lines["road"]).append(way.line)
    road, trail, sea = (path_data(thinned(each)) for each in lines.values())
    parts = [stroke(sea, inks.sea_lane, 1.7, stroke_dasharray="0.1 5 5 5")]
    if inks.road_casing:
        parts += [
            stroke(trail, inks.road_casing, 3.4, stroke_opacity=0.55),
            stroke(trail, inks.road, 1.7, stroke_dasharray="4.5 3", stroke_linecap="butt"),
            stroke(road, inks.road_casing, 4, stroke_opacity=0.8),
            stroke(road, inks.road, 2.2),
        ]
    else:
        parts += [
            stroke(road + trail, inks.paper, 4.5, stroke_opacity=0.5),
            stroke(trail, inks.road, 1.8, stroke_dasharray="0.1 4.2"),
            stroke(road, inks.road, 2, stroke_dasharray="8.5 2.8", stroke_linecap="butt"),
        ]
    return tag("g", *parts, class_="roads")


def secret_ring(x: float, y: float, radius: float, inks: Inks) -> str:
    """What tells the game master that players do not see a place."""
    ring = f"M{x - radius:.1f} {y:.1f}a{radius} {radius} 0 1 0 0-.1"
    halo = stroke(ring, inks.paper, 4, stroke_opacity=0.8)
    return halo + stroke(ring, _SECRET, 1.8, stroke_dasharray="3 4")


def draw_marks(marks: Sequence[Mark], inks: Inks) -> str:
    """Crossings, then places from north to south. A place carries its id, and its name as a tooltip."""
    parts = [tag("defs", *(tag("g", each.svg, id=f"place-{name}") for name, each in inks.emblems.items()))]
    for mark in sorted(marks, key=lambda mark: (not mark.kind.crossing, mark.y)):
        emblem = use(f"place-{mark.kind.symbol}", mark.x, mark.y, 1, mark.degrees)
        if mark.place is None:
            parts.append(tag("g", emblem, class_="crossing"))
        else:
            tooltip = tag("title", escape(mark.place.name))
            emblem += secret_ring(mark.x, mark.y - 2, 15, inks) if mark.place.secret else ""
            kind = mark.place.kind
            parts.append(tag("g", tooltip, emblem, class_="place", data_id=mark.place.id, data_kind=kind))
    return "".join(parts)
