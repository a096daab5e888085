"""Labels the places, ranges, lakes and rivers of a world, the most important first."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from locations.render.curves import Line, lengths, smoothed
from locations.render.journeys import journey_label
from locations.render.labels import Labeller
from locations.render.svg import Points, tag
from locations.render.text import Box, Type
from locations.render.worlds.network import MapFeatures, Marker, Polyline, dense
from locations.render.worlds.style import WorldStyle
from locations.values import Journey

_ROOM_A_PLACE = 16_000  # square units; with less, the crossings go unnamed
_SHORTEST_NAMED_RIVER = 110
_NAMED_PONDS, _POND_AREA = 8, 1100


def marker_box(marker: Marker, style: WorldStyle) -> Box:
    symbol = style.symbols[marker.kind.symbol]
    return marker.x - symbol.side, marker.y - symbol.up, marker.x + symbol.side, marker.y + symbol.down


def labeller_for(
    network: MapFeatures, style: WorldStyle, bounds: Box, shores: Sequence[Line] = (), peaks: Points = ()
) -> Labeller:
    """A labeller that keeps off the markers, and prefers to leave lines, shores and `peaks` uncovered."""
    labeller = Labeller(bounds)
    reserve(labeller, network, style)
    labeller.avoid(dense(shores), 0.3)
    labeller.avoid(peaks, 0.35)
    return labeller


def reserve(labeller: Labeller, network: MapFeatures, style: WorldStyle) -> None:
    """Keep labels off the markers, and off the lines where that can be done."""
    for marker in network.markers:
        labeller.block(marker_box(marker, style))
    labeller.avoid(dense([way.line for way in network.roads]), 0.5)
    labeller.avoid(dense([river.line for river in network.rivers]), 0.3)
    labeller.avoid(dense(network.journey), 3)


def draw_names(network: MapFeatures, style: WorldStyle, labeller: Labeller, journey: Journey | None) -> str:
    places = sorted(
        (marker for marker in network.markers if marker.place), key=lambda marker: -marker.kind.label.size
    )
    size = 14 * style.text_size
    water = Type(size, style.water_text, italic=True, spacing=0.05, halo=style.paper, halo_opacity=0.8)
    parts = [_place_name(marker, style, labeller) for marker in places if not marker.kind.crossing]
    if journey and network.journey:
        parts.append(journey_label(journey, network.journey, labeller))
    parts += [_range_name(chain, style, labeller) for chain in network.ranges]
    parts += _lake_names(network.lakes, water, labeller)
    for river in network.rivers:
        if lengths(river.line)[-1] > max(1.5 * water.width(river.name), _SHORTEST_NAMED_RIVER):
            parts.append(labeller.along(river.name, water, smoothed(river.line, 16, 4), [water.size * 0.95]))
    left, top, right, bottom = labeller.bounds
    if len(places) * _ROOM_A_PLACE < (right - left) * (bottom - top):
        parts += [_place_name(marker, style, labeller) for marker in places if marker.kind.crossing]
    return tag("g", *parts, class_="labels")


def _place_name(marker: Marker, style: WorldStyle, labeller: Labeller) -> str:
    """The label beside a marker, shrunk if need be, or "" if it has no room."""
    font = marker.kind.label
    size = font.size * style.text_size
    type_ = Type(size, style.ink, bold=font.bold, italic=font.italic, spacing=font.spacing, halo=style.paper)
    name = marker.place.name if marker.place else ""
    for shrink in (1,) if marker.kind.crossing else (1, 0.8, 0.65):
        smaller = replace(type_, size=max(type_.size * shrink, min(type_.size, 10)))
        if label := labeller.around(name, smaller, marker_box(marker, style)):
            return label
    return ""


def _range_name(chain: Polyline, style: WorldStyle, labeller: Labeller) -> str:
    """The label along a crest, which is extended at both ends if the name is longer."""
    type_ = Type(17 * style.text_size, style.ink, bold=True, spacing=0.26, halo=style.paper, halo_width=0.3)
    name = chain.label.upper()
    heading = chain.line[-1] - chain.line[0]
    heading = heading / np.hypot(*heading) if heading.any() else np.array([1.0, 0.0])
    extra = heading * max(type_.width(name) * 1.5 - lengths(chain.line)[-1], 2) / 2
    crest = smoothed(np.vstack([chain.line[0] - extra, chain.line, chain.line[-1] + extra]), 50, 5)
    x, y = crest[len(crest) // 2]
    smaller = replace(type_, size=type_.size * 0.8, spacing=0.14)
    return (
        labeller.along(name, type_, crest, (0, 22, 44))
        or labeller.along(name, smaller, crest, (0, 16, 32, 48, 64))
        or labeller.beside(name, smaller, x, y, 0)
    )


def _lake_names(lakes: Sequence[Polyline], type_: Type, labeller: Labeller) -> list[str]:
    """Labels on the lakes that are wide enough, and beside the others. Only a few ponds are named."""
    parts = []
    for rank, lake in enumerate(sorted(lakes, key=lambda lake: -len(lake.line))):
        (left, top), (right, bottom) = lake.line.min(axis=0), lake.line.max(axis=0)
        if rank < _NAMED_PONDS or (right - left) * (bottom - top) > _POND_AREA:
            gaps = np.hypot(*(lake.line - lake.line.mean(axis=0)).T)
            inner = lake.line[np.argsort(gaps, kind="stable")[: len(gaps) // 2 + 1 : len(gaps) // 40 + 1]]
            fits = right - left > 0.8 * type_.width(lake.label)
            inside = fits and labeller.over(lake.label, type_, inner)
            outside = left - 3, top - 3, right + 3, bottom + 3
            parts.append(inside or labeller.around(lake.label, type_, outside))
    return parts
