"""Draws rivers, roads and the markers of places."""

from collections.abc import Sequence

import numpy as np

from locations.render.curves import Line, ribbon, thinned
from locations.render.svg import escape, fill, path_data, stroke, tag, use
from locations.render.worlds.network import Marker, Polyline, RiverLine
from locations.render.worlds.style import WorldStyle
from locations.render.worlds.top_view import PlanView

_SECRET = "#7d2f9c"


def ashore(rivers: Sequence[RiverLine], plan: PlanView) -> list[RiverLine]:
    """The rivers without the parts of their ends that lie out in a lake or the sea."""
    kept = []
    for river in rivers:
        dry = np.flatnonzero(plan.sample(plan.dry, river.line, blend=True) > 0.5)
        if len(dry):
            part = slice(max(dry[0] - 1, 0), dry[-1] + 2)
            kept.append(river._replace(line=river.line[part], widths=river.widths[part]))
    return kept


def draw_rivers(rivers: Sequence[RiverLine], style: WorldStyle, bank: float = 1.2) -> str:
    """Draws all banks first and all water over them, so that no bank crosses a confluence."""

    def ribbons(extra: float) -> str:
        outlines = (ribbon(river.line, river.widths + extra, thin=True) for river in rivers)
        return path_data(outlines, closed=True)

    return tag("g", fill(ribbons(bank), style.bank), fill(ribbons(-0.5), style.river), class_="rivers")


def draw_roads(roads: Sequence[Polyline], style: WorldStyle) -> str:
    """Draws trails and sea lanes as broken lines, and any other kind of way as a road."""
    lines: dict[str, list[Line]] = {"road": [], "trail": [], "sea": []}
    for way in roads:
        lines.get(way.label, lines["road"]).append(way.line)
    road, trail, sea = (path_data(thinned(each)) for each in lines.values())
    parts = [stroke(sea, style.sea_lane, 1.7, stroke_dasharray="0.1 5 5 5")]
    if style.road_casing:
        parts += [
            stroke(trail, style.road_casing, 3.4, stroke_opacity=0.55),
            stroke(trail, style.road, 1.7, stroke_dasharray="4.5 3", stroke_linecap="butt"),
            stroke(road, style.road_casing, 4, stroke_opacity=0.8),
            stroke(road, style.road, 2.2),
        ]
    else:
        parts += [
            stroke(road + trail, style.paper, 4.5, stroke_opacity=0.5),
            stroke(trail, style.road, 1.8, stroke_dasharray="0.1 4.2"),
            stroke(road, style.road, 2, stroke_dasharray="8.5 2.8", stroke_linecap="butt"),
        ]
    return tag("g", *parts, class_="roads")


def secret_ring(x: float, y: float, radius: float, style: WorldStyle) -> str:
    """The dashed ring that shows the game master which places are secret."""
    ring = f"M{x - radius:.1f} {y:.1f}a{radius} {radius} 0 1 0 0-.1"
    halo = stroke(ring, style.paper, 4, stroke_opacity=0.8)
    return halo + stroke(ring, _SECRET, 1.8, stroke_dasharray="3 4")


def draw_markers(markers: Sequence[Marker], style: WorldStyle) -> str:
    """Draws crossings, then places from north to south, each with its id and its name as a tooltip."""
    parts = [tag("defs", *(tag("g", each.svg, id=f"place-{name}") for name, each in style.symbols.items()))]
    for marker in sorted(markers, key=lambda marker: (not marker.kind.crossing, marker.y)):
        symbol = use(f"place-{marker.kind.symbol}", marker.x, marker.y, 1, marker.degrees)
        if marker.place is None:
            parts.append(tag("g", symbol, class_="crossing"))
        else:
            tooltip = tag("title", escape(marker.place.name))
            symbol += secret_ring(marker.x, marker.y - 2, 15, style) if marker.place.secret else ""
            kind = marker.place.kind
            parts.append(tag("g", tooltip, symbol, class_="place", data_id=marker.place.id, data_kind=kind))
    return "".join(parts)
