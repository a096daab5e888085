"""The strip below a map, with its key and scale bar."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from locations.render.decorations import scale_bar
from locations.render.frames import Frame
from locations.render.journeys import RED, journey_caption
from locations.render.svg import placed, stroke, tag, use
from locations.render.text import Type, shown
from locations.render.worlds.network import MapFeatures, Polyline
from locations.render.worlds.network_layers import draw_roads, secret_ring
from locations.render.worlds.style import WorldStyle
from locations.render.worlds.top_view import FOOT
from locations.render.worlds.world_grid import DrawnTerrain
from locations.values import Sheet

KeyEntry = tuple[str, Callable[[float, float], str]]
"""A line of the key: its words, and what draws its sample at x, y."""

_MOST_TERRAINS = 8
_SCALE_ROOM = 330
_ROAD_NAMES = {"road": "Road", "trail": "Trail", "sea": "Sea lane"}


def key_entries(network: MapFeatures, style: WorldStyle) -> list[KeyEntry]:
    """An entry for each place symbol and kind of road that the map has."""

    def symbol(name: str) -> KeyEntry:
        drawn = style.symbols[name]
        scale = min(1.0, 14 / drawn.side, 26 / (drawn.up + drawn.down))
        lift = (drawn.up - drawn.down) / 2 * scale
        return name.capitalize(), lambda x, y: use(f"place-{name}", x, y + lift, scale)

    def road(kind: str) -> KeyEntry:
        on_paper = replace(style, sea_lane=style.water_text)
        return _ROAD_NAMES[kind], lambda x, y: draw_roads(
            [Polyline(kind, np.array([[x - 14, y], [x + 14, y]]))], on_paper
        )

    kinds = {marker.kind.symbol for marker in network.markers}
    ways = {way.label if way.label in _ROAD_NAMES else "road" for way in network.roads}
    entries = [symbol(name) for name in style.symbols if name in kinds]
    if any(marker.place and marker.place.secret for marker in network.markers):
        entries.append(("Secret", lambda x, y: secret_ring(x, y, 10, style)))
    return entries + [road(kind) for kind in _ROAD_NAMES if kind in ways]


def terrain_entries(terrains: Sequence[DrawnTerrain], ink: str) -> list[KeyEntry]:
    def swatch(color: str) -> Callable[[float, float], str]:
        return lambda x, y: tag(
            "rect", x=x - 11, y=y - 8, width=22, height=16, fill=color, stroke=ink, stroke_width=0.8
        )

    return [(shown(each.name)[:24].capitalize(), swatch(each.color)) for each in terrains[:_MOST_TERRAINS]]


def draw_key(
    entries: Sequence[KeyEntry],
    x: float,
    y: float,
    room: float,
    ink: str,
    *,
    from_right: bool = False,
    plate: str | None = None,
) -> str:
    """The entries in a row that starts or ends at x, y, made smaller if it would be longer than `room`."""
    words, parts, left = Type(14, ink, italic=True), [], 0.0
    for text, sample in entries:
        parts += [sample(left + 14, 0), words.draw(text, left + 34, 0, "start")]
        left += 34 + words.width(text) + 20
    if plate and entries:
        parts.insert(0, tag("rect", x=-14, y=-21, width=left + 12, height=42, rx=8, fill=plate))
    shrink = min(1.0, room / max(left, 1))
    return tag("g", *parts, class_="key", transform=placed(x - left * shrink * from_right, y, shrink))


def journey_entry(sheet: Sheet) -> list[KeyEntry]:
    if sheet.journey is None:
        return []
    return [(journey_caption(sheet.journey), lambda x, y: stroke(f"M{x - 12:.1f} {y:.1f}h24", RED, 4))]


def draw_footer(
    sheet: Sheet,
    entries: Sequence[KeyEntry],
    style: WorldStyle,
    view: Frame,
    rise: float = 0.5,
    rose: str = "",
) -> str:
    """The key, the compass `rose` if any, and the scale bar, at the share `rise` of the footer's height."""
    width, y, metres = view.width, view.height - FOOT * rise, sheet.view.cell_size_m / view.matrix[0]
    bar = scale_bar(width - _SCALE_ROOM - 70, y + 3, _SCALE_ROOM, metres, style.ink, style.paper)
    key = draw_key([*entries, *journey_entry(sheet)], 48, y, width - _SCALE_ROOM - 210, style.ink)
    return key + (rose and tag("g", rose, transform=placed(width - _SCALE_ROOM - 120, y + 3))) + bar
