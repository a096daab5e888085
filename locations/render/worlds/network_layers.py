"""Draws rivers, roads, and the markers of places and parties."""

from collections.abc import Sequence

import numpy as np

from locations.render.curves import Line, lengths, ribbon, spaced, thinned
from locations.render.svg import Points, escape, fill, path_data, placed, stroke, tag, use
from locations.render.worlds.network import MapFeatures, Polyline, RiverLine
from locations.render.worlds.style import WorldStyle
from locations.render.worlds.top_view import PlanView

PARTY = "#b0123c"
PARTY_REACH = 27, 40
"""How far a party's banner reaches to the right of its foot, and up."""

_SECRET, _BARRED = "#7d2f9c", "#c1272d"
_BARRIER_GAP = 110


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
        if not way.closed:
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
    return tag("g", *parts, class_="roads") + _closed([way.line for way in roads if way.closed], style)


def _closed(lines: Sequence[Line], style: WorldStyle) -> str:
    """Closed ways as faint lines, barred with red crosses."""
    stops = [
        stop
        for line in lines
        for stop in spaced(line, lengths(line)[-1] / (2 * (lengths(line)[-1] // _BARRIER_GAP) + 1.5) or 1)[
            1::2
        ]
    ]
    d = path_data(thinned(lines))
    parts = (
        stroke(d, style.paper, 3.6, stroke_opacity=0.55),
        stroke(d, style.ink, 1.3, stroke_opacity=0.6, stroke_dasharray="3 3.5", stroke_linecap="butt"),
        _crosses(stops, 4.5, style),
    )
    return tag("g", *parts, class_="closed") if lines else ""


def _crosses(centres: Points, reach: float, style: WorldStyle) -> str:
    side = 2 * reach
    d = "".join(f"M{x - reach:.1f} {y - reach:.1f}l{side} {side}m0-{side}l-{side} {side}" for x, y in centres)
    return stroke(d, style.paper, 5.6) + stroke(d, _BARRED, 2.6)


def way_out(line: Line, style: WorldStyle) -> str:
    """An arrow along a way into the unexplored."""
    (x, y), (dx, dy) = line[-1], line[-1] - line[0]
    pose = placed(x, y, 1, float(np.degrees(np.arctan2(dy, dx))))
    d = f"M{-np.hypot(dx, dy):.1f} 0H0M-6.5-5.5L1 0l-7.5 5.5"
    return tag("g", stroke(d, style.paper, 5), stroke(d, style.ink, 1.9), transform=pose, class_="way-out")


def party_banner(x: float, y: float, style: WorldStyle, scale: float = 1) -> str:
    """A banner whose pole stands on x, y."""
    flag = "M0-38q7-3 13 0t13 0l-5 8l5 8q-7 3-13 0t-13 0z"
    return tag(
        "g",
        stroke("M0 0v-39" + flag, style.paper, 5.5),
        tag("circle", r=4.6, fill=PARTY, stroke=style.paper, stroke_width=1.8),
        fill(flag, PARTY, stroke=style.ink, stroke_width=1, stroke_linejoin="round"),
        fill("M10-35l1.3 3.4h3.6l-2.9 2.3l1 3.6l-3-2.1l-3 2.1l1-3.6l-2.9-2.3h3.6z", "#ffe9a8"),
        stroke("M0 0v-39", style.ink, 1.8),
        transform=placed(x, y, scale),
    )


def secret_ring(x: float, y: float, radius: float, style: WorldStyle) -> str:
    """The dashed ring that shows the game master which places are secret."""
    ring = f"M{x - radius:.1f} {y:.1f}a{radius} {radius} 0 1 0 0-.1"
    halo = stroke(ring, style.paper, 4, stroke_opacity=0.8)
    return halo + stroke(ring, _SECRET, 1.8, stroke_dasharray="3 4")


def crown(x: float, y: float, style: WorldStyle) -> str:
    """The mark of a capital, which stands on x, y."""
    d = f"M{x - 5.5:.1f} {y - 1:.1f}l-1.8-8l4.3 3.4l3-5.4l3 5.4l4.3-3.4l-1.8 8z"
    return fill(d, "#f2c230", stroke=style.ink, stroke_width=1, stroke_linejoin="round", class_="capital")


def draw_markers(network: MapFeatures, style: WorldStyle) -> str:
    """Draws crossings, places from north to south, and then parties. A place has its id, and a tooltip."""
    used = {marker.symbol for marker in network.markers}
    symbols = [tag("g", each.svg, id=f"place-{name}") for name, each in style.symbols.items() if name in used]
    dot = tag("circle", r=2.6, fill=style.ink, stroke=style.paper, stroke_width=1.2, id="place-minor")
    parts = [tag("defs", *symbols, dot), *(way_out(way.line, style) for way in network.ways_out)]
    for marker in sorted(network.markers, key=lambda marker: (not marker.kind.crossing, marker.y)):
        name = "minor" if marker.minor else marker.symbol
        symbol = use(f"place-{name}", marker.x, marker.y, 1, marker.degrees)
        symbol += crown(marker.x, marker.y - style.symbols[marker.symbol].up, style) if marker.capital else ""
        if marker.closed:
            symbol += tag("g", _crosses([(marker.x, marker.y)], 7, style), class_="closed")
        if marker.place is None:
            parts.append(tag("g", symbol, class_="landmark" if marker.landmark else "crossing"))
        else:
            tooltip = tag("title", escape(marker.place.name))
            symbol += secret_ring(marker.x, marker.y - 2, 15, style) if marker.place.secret else ""
            kind = marker.place.kind
            parts.append(tag("g", tooltip, symbol, class_="place", data_id=marker.place.id, data_kind=kind))
    for party in network.parties:
        banner = party_banner(party.line[0, 0], party.line[0, 1], style)
        parts.append(tag("g", tag("title", escape(party.label)), banner, class_="party"))
    return "".join(parts)
