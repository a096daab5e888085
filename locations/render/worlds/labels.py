"""Labels the places, realms, named areas, ranges, lakes and rivers of a world, the most important first."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from locations.render.colors import mix
from locations.render.curves import Line, lengths, smoothed
from locations.render.journeys import journey_label
from locations.render.labels import Labeller
from locations.render.svg import Points, tag
from locations.render.text import Box, Type
from locations.render.worlds.network import MapFeatures, Marker, Polyline, dense, greatest_first
from locations.render.worlds.network_layers import PARTY, PARTY_REACH
from locations.render.worlds.regions import REALM, Region, letter_across
from locations.render.worlds.scene import Scene
from locations.render.worlds.style import WorldStyle
from locations.render.worlds.top_view import text_scale

_ROOM_A_PLACE = 16_000  # square units; with less, the crossings go unnamed
_SHORTEST_NAMED_RIVER = 110
_NAMED_PONDS, _POND_AREA = 8, 1100
_GREAT = 20  # places whose lettering is at least this size are named before the realms
_SMALL_REALM = 200  # units across; a smaller one is named after all places


def marker_box(marker: Marker, style: WorldStyle) -> Box:
    if marker.minor:
        return marker.x - 1.5, marker.y - 1.5, marker.x + 1.5, marker.y + 1.5
    symbol = style.symbols[marker.symbol]
    return (
        marker.x - symbol.side,
        marker.y - symbol.up - 10 * marker.capital,
        marker.x + symbol.side,
        marker.y + symbol.down,
    )


def _banner_box(party: Polyline) -> Box:
    x, y = party.line[0].tolist()
    return x - 5, y - PARTY_REACH[1], x + PARTY_REACH[0], y - 12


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
    """Blocks the markers' boxes for labels, and makes spots over roads and rivers less preferred."""
    for marker in network.markers:
        labeller.block(marker_box(marker, style))
    for party in network.parties:
        labeller.block(_banner_box(party))
    labeller.avoid(dense([way.line for way in network.roads]), 0.5)
    labeller.avoid(
        dense([way.line for way in network.ways_out] + [w.line for w in network.roads if w.closed]), 3
    )
    labeller.avoid(dense([river.line for river in network.rivers]), 0.3)
    labeller.avoid(dense(network.journey), 3)


def draw_names(scene: Scene, network: MapFeatures, style: WorldStyle, labeller: Labeller) -> str:
    if not scene.shows("labels"):
        return ""
    places = sorted((each for each in network.markers if each.name and not each.minor), key=greatest_first)
    great = [each for each in places if each.capital or each.kind.label.size >= _GREAT]
    lesser = [each for each in places[len(great) :] if not each.kind.crossing]
    size, scale = 14 * style.text_size, text_scale(labeller.bounds)
    water = Type(size, style.water_text, italic=True, spacing=0.05, halo=style.paper, halo_opacity=0.8)
    banner = Type(size * 1.15, PARTY, bold=True, halo=style.paper, halo_width=0.3, halo_opacity=0.95)
    parts = [labeller.around(party.label, banner, _banner_box(party)) for party in network.parties]
    parts += [_place_name(marker, style, labeller, scale**0.6) for marker in great]
    for marker in lesser:  # A realm's name should leave room for theirs.
        labeller.avoid([(marker.x + dx, marker.y) for dx in range(-48, 49, 4)], 1.5)
    realms = [each for each in network.regions if each.type == REALM]
    parts += [_realm_name(each, style, labeller, scale) for each in realms if each.span >= _SMALL_REALM]
    parts += [_place_name(marker, style, labeller) for marker in lesser]
    parts += [_realm_name(each, style, labeller, scale) for each in realms if 40 < each.span < _SMALL_REALM]
    if scene.sheet.journey and network.journey:
        parts.append(journey_label(scene.sheet.journey, network.journey, labeller))
    parts += [_range_name(chain, style, labeller) for chain in network.ranges]
    parts += [_area_name(each, style, labeller, scale) for each in network.regions if each.type != REALM]
    parts += _lake_names(network.lakes, water, labeller)
    longest = {river.name: river for river in sorted(network.rivers, key=lambda river: len(river.line))}
    for river in (river for river in network.rivers if longest[river.name] is river):
        if lengths(river.line)[-1] > max(1.5 * water.width(river.name), _SHORTEST_NAMED_RIVER):
            parts.append(labeller.along(river.name, water, smoothed(river.line, 16, 4), [water.size * 0.95]))
    left, top, right, bottom = labeller.bounds
    if len(places) * _ROOM_A_PLACE < (right - left) * (bottom - top):
        parts += [_place_name(marker, style, labeller) for marker in places if marker.kind.crossing]
    return tag("g", *parts, class_="labels")


def _place_name(marker: Marker, style: WorldStyle, labeller: Labeller, scale: float = 1) -> str:
    """The label beside a marker, shrunk if need be, or "" if it has no room."""
    font = marker.kind.label
    size = font.size * style.text_size * scale
    type_ = Type(size, style.ink, bold=font.bold, italic=font.italic, spacing=font.spacing, halo=style.paper)
    for shrink in (1,) if marker.kind.crossing else (1, 0.8, 0.65):
        smaller = replace(type_, size=max(type_.size * shrink, min(type_.size, 10)))
        if label := labeller.around(marker.name, smaller, marker_box(marker, style)):
            return label
    return ""


def _realm_name(realm: Region, style: WorldStyle, labeller: Labeller, scale: float) -> str:
    """The realm's name in wide capitals, with its form of rule in small letters above if there is room."""
    size = min(max(realm.span / 12, 17), 38 * scale) * min(style.text_size, 1.2)
    color = mix(realm.color, style.ink, 0.62)
    type_ = Type(size, color, bold=True, spacing=0.36, halo=style.paper, halo_width=0.2, halo_opacity=0.7)
    if not labeller.bends:
        return letter_across(realm, realm.title.upper(), type_, labeller, 13)
    taken = len(labeller.boxes)
    name = letter_across(realm, realm.name.upper(), type_, labeller, 13)
    letters = np.reshape(labeller.boxes[taken:], (-1, 4))
    if len(letters) < 3 or not (form := realm.title.removesuffix(realm.name).strip()):
        return name
    height = float(letters[0, 3] - letters[0, 1])
    small = replace(type_, size=max(height * 0.4, 12), bold=False, italic=True, spacing=0.1, halo_width=0.28)
    above = smoothed((letters[:, :2] + letters[:, 2:]) / 2 - (0, height * 0.62 + small.size * 0.75), 20, 4)
    return name + labeller.along(form, small, above)


def _area_name(area: Region, style: WorldStyle, labeller: Labeller, scale: float) -> str:
    """The name across an area. One that is too small for it has it alongside."""
    size = min(max(area.span / 13, 13), (30 if area.afloat else 18) * scale) * style.text_size
    type_ = Type(size, mix(style.ink, "#8a5a2b", 0.3), italic=True, spacing=size / 90, halo=style.paper)
    if area.afloat:
        halo = style.water_text if style.sea_text else None
        type_ = replace(
            type_, color=style.sea_text or style.water_text, halo=halo, halo_width=0.16, halo_opacity=0.6
        )
    if area.span < 24 * scale:
        return ""
    if label := letter_across(area, area.name, type_, labeller, 12):
        return label
    (left, top), (right, bottom) = area.points.min(axis=0), area.points.max(axis=0)
    small = replace(type_, size=12.5, spacing=0.06)
    return labeller.around(area.name, small, (left, top, right, bottom)) if area.span < 60 else ""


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
