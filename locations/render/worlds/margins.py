"""The foot of a sheet, with its key and scale, and the search for open sea in which to put a title."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.ndimage import uniform_filter

from locations.render.furniture import scale_bar
from locations.render.journeys import RED, journey_caption
from locations.render.labels import Labeller
from locations.render.lettering import Type, shown
from locations.render.svg import stroke, tag, use
from locations.render.worlds.inks import Inks
from locations.render.worlds.land import Biome
from locations.render.worlds.network import Network, Way, dense
from locations.render.worlds.plan import Plan
from locations.render.worlds.ways import draw_roads
from locations.values import Sheet

Entry = tuple[str, Callable[[float, float], str]]
"""A line of the key: its words, and what draws its sample at x, y."""

_MOST_TERRAINS = 8
_SCALE_ROOM = 330
_ROAD_NAMES = {"road": "Road", "trail": "Trail", "sea": "Sea lane"}


def key_entries(network: Network, inks: Inks) -> list[Entry]:
    """The kinds of place and way that the map has."""

    def emblem(name: str) -> Entry:
        drawn = inks.emblems[name]
        scale = min(1.0, 14 / drawn.side, 26 / (drawn.up + drawn.down))
        return name.capitalize(), lambda x, y: use(
            f"place-{name}", x, y + (drawn.up - drawn.down) / 2 * scale, scale
        )

    def road(kind: str) -> Entry:
        return _ROAD_NAMES[kind], lambda x, y: draw_roads(
            [Way(kind, np.array([[x - 14, y], [x + 14, y]]))], inks
        )

    kinds = {inks.emblem_name(mark.kind) for mark in network.marks}
    ways = {way.label if way.label in _ROAD_NAMES else "road" for way in network.roads}
    return [emblem(name) for name in inks.emblems if name in kinds] + [
        road(kind) for kind in _ROAD_NAMES if kind in ways
    ]


def terrain_entries(biomes: Sequence[Biome], ink: str) -> list[Entry]:
    def swatch(color: str) -> Callable[[float, float], str]:
        return lambda x, y: tag(
            "rect", x=x - 11, y=y - 8, width=22, height=16, fill=color, stroke=ink, stroke_width=0.8
        )

    return [(shown(biome.name)[:24].capitalize(), swatch(biome.color)) for biome in biomes[:_MOST_TERRAINS]]


def draw_key(entries: Sequence[Entry], x: float, y: float, room: float, ink: str) -> str:
    """The entries in a row that starts at x, y, made smaller if it would be longer than `room`."""
    words, parts, left = Type(14, ink, italic=True), [], 0.0
    for text, sample in entries:
        parts += [sample(left + 14, 0), words.draw(text, left + 34, 0, "start")]
        left += 34 + words.width(text) + 20
    shrink = min(1.0, room / max(left, 1))
    return tag("g", *parts, class_="key", transform=f"translate({x:.1f} {y:.1f})scale({shrink:.3f})")


def journey_entry(sheet: Sheet) -> list[Entry]:
    if sheet.journey is None:
        return []
    return [(journey_caption(sheet.journey), lambda x, y: stroke(f"M{x - 12:.1f} {y:.1f}h24", RED, 4))]


def draw_foot(
    sheet: Sheet, entries: Sequence[Entry], inks: Inks, width: float, y: float, scale: float
) -> str:
    """The key at the left and the scale bar at the right, at the height y. `scale` is units to a cell."""
    bar = scale_bar(
        width - _SCALE_ROOM - 70, y + 3, _SCALE_ROOM, sheet.data["cell_size_m"] / scale, inks.ink, inks.paper
    )
    return draw_key([*entries, *journey_entry(sheet)], 48, y, width - _SCALE_ROOM - 140, inks.ink) + bar


def open_sea(
    plan: Plan, network: Network, labeller: Labeller, width: float, height: float
) -> tuple[float, float] | None:
    """Claims a box of this size that hides no land, way or label, as near to a corner as may be."""
    grain, inset = 8, 22
    columns, rows = plan.pixels(grain)
    y, x = (np.mgrid[0:rows, 0:columns].reshape(2, -1) + 0.5) * grain
    centres = np.column_stack([x, y]) + plan.corner
    lanes = plan.distance_to([dense([way.line for way in network.roads] + network.journey)], grain)
    shore = plan.sample(plan.offshore, centres).reshape(rows, columns)
    window = (int(height / grain) + 1, int(width / grain) + 1)
    hidden = uniform_filter(((shore < 6) | (lanes < 8)).astype(float), window).ravel()
    crowded = uniform_filter(np.exp(-shore / 50), window).ravel()
    gaps = np.minimum(x, plan.extent[0] - x) - width / 2, np.minimum(y, plan.extent[1] - y) - height / 2
    cost = crowded * 700 + np.hypot(gaps[0] - 2 * inset, gaps[1] - 2 * inset) + y * 0.03 + x * 0.01
    usable = np.flatnonzero((hidden < 1e-6) & (gaps[0] > inset) & (gaps[1] > inset))
    for cx, cy in centres[usable[np.argsort(cost[usable], kind="stable")]].tolist():
        if labeller.free(box := (cx - width / 2, cy - height / 2, cx + width / 2, cy + height / 2)):
            labeller.block(box)
            return cx, cy
    return None
