"""The strip below a map, with its key and scale bar."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from locations.render.colors import is_dark, mix
from locations.render.decorations import scale_bar
from locations.render.frames import Frame
from locations.render.journeys import RED, journey_caption
from locations.render.svg import placed, stroke, tag, use
from locations.render.text import Type, shown
from locations.render.worlds.borders import border_line
from locations.render.worlds.network import MapFeatures, Polyline
from locations.render.worlds.network_layers import crown, draw_roads, party_banner, secret_ring, way_out
from locations.render.worlds.pictograms import pictogram
from locations.render.worlds.regions import REALM
from locations.render.worlds.scene import Scene
from locations.render.worlds.style import WorldStyle
from locations.render.worlds.terrains import DrawnTerrain
from locations.render.worlds.top_view import FOOT
from locations.values import Sheet

KeyEntry = tuple[str, Callable[[float, float], str]]
"""A line of the key: its words, and what draws its sample at x, y."""

_MOST_TERRAINS, _LONGEST_LABEL = 16, 26
_SCALE_ROOM = 330
_ROAD_NAMES = {"road": "Road", "trail": "Trail", "sea": "Sea lane"}


def key_entries(network: MapFeatures, style: WorldStyle) -> list[KeyEntry]:
    """An entry for each place symbol and kind of road that the map has."""

    def symbol(name: str) -> KeyEntry:
        drawn = style.symbols[name]
        scale = min(1.0, 14 / drawn.side, 26 / (drawn.up + drawn.down))
        lift = (drawn.up - drawn.down) / 2 * scale
        return name.capitalize(), lambda x, y: use(f"place-{name}", x, y + lift, scale)

    def sample(x: float, y: float) -> np.ndarray:
        return np.array([[x - 14, y], [x + 14, y]])

    def road(words: str, kind: str, closed: bool = False) -> KeyEntry:
        on_paper = replace(style, sea_lane=style.water_text)
        return words, lambda x, y: draw_roads([Polyline(kind, sample(x, y), closed)], on_paper)

    kinds = {marker.symbol for marker in network.markers if not marker.minor}
    ways = {way.label if way.label in _ROAD_NAMES else "road" for way in network.roads if not way.closed}
    entries = [symbol(name) for name in style.symbols if name in kinds]
    if any(marker.place and marker.place.secret for marker in network.markers):
        entries.append(("Secret", lambda x, y: secret_ring(x, y, 10, style)))
    if any(marker.capital for marker in network.markers):
        entries.append(("Capital", lambda x, y: crown(x + 4, y + 6, style)))
    if any(marker.minor for marker in network.markers):
        entries.append(("Lesser place", lambda x, y: use("place-minor", x + 6, y)))
    entries += [road(words, kind) for kind, words in _ROAD_NAMES.items() if kind in ways]
    if any(way.closed for way in network.roads):
        entries.append(road("Closed", "road", closed=True))
    if any(region.type == REALM for region in network.regions):
        entries.append(("Border", lambda x, y: border_line(f"M{x - 14} {y}h28", style.ink)))
    if network.ways_out:
        entries.append(("Way on", lambda x, y: way_out(sample(x, y), style)))
    if network.parties:
        entries.append(("Party", lambda x, y: party_banner(x, y + 11, style, 0.6)))
    return entries


def key_label(name: str) -> str:
    """A terrain's name as the key prints it: capitalised, and shortened if it is long."""
    text = shown(name).capitalize()
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def terrain_entries(
    terrains: Sequence[DrawnTerrain], ink: str, color: Callable[[DrawnTerrain], str]
) -> list[KeyEntry]:
    """An entry for each custom terrain and each biome among these, in the `color` that a style gives it."""

    def entry(name: str, terrain: DrawnTerrain) -> KeyEntry:
        ground = color(terrain)
        dark = mix(ground, "#ffffff" if is_dark(ground) else ink, 0.7)
        sign = pictogram(terrain.zone.symbol if terrain.zone else terrain.symbol, dark, ground)
        tile = tag("rect", x=-12, y=-9, width=24, height=18, fill=ground, stroke=ink, stroke_width=0.8)
        sample = tile + tag("g", sign, transform="translate(0 -.6)scale(.6)")
        return key_label(name), lambda x, y: tag("g", sample, transform=placed(x, y))

    named = {each.name: each for each in terrains if each.custom}
    for each in sorted(terrains, key=lambda each: each.look.relief != "flat"):
        if each.zone:
            named.setdefault(each.zone.name, each)
    return [entry(*each) for each in named.items()][:_MOST_TERRAINS]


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
    scene: Scene, rows: Sequence[Sequence[KeyEntry]], style: WorldStyle, view: Frame, rose: str = ""
) -> str:
    """The key in one or two `rows`, the compass `rose` if any, and the scale bar."""
    width, y, metres = view.width, view.height - FOOT * 0.36, scene.sheet.view.cell_size_m / view.matrix[0]
    bar = scale_bar(width - _SCALE_ROOM - 70, y + 6, _SCALE_ROOM, metres, style.ink, style.paper)
    rows = [row for row in ([*rows[0], *journey_entry(scene.sheet)], *rows[1:]) if row]
    keys = (
        draw_key(row, 48, y + 28 * (order - (len(rows) - 1) / 2), width - _SCALE_ROOM - 210, style.ink)
        for order, row in enumerate(rows)
    )
    rose = rose and tag("g", rose, transform=placed(width - _SCALE_ROOM - 120, y + 3))
    return scene.layer("key", *keys, bar) + scene.layer("ornaments", rose)
