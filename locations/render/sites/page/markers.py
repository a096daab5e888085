"""The places on a site's map: numbers for those that the key lists, and names for the others."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from scipy import ndimage

from locations.render.labels import Labeller
from locations.render.sites.geometry.cell_outlines import Point
from locations.render.sites.geometry.paths import disc, rounded
from locations.render.sites.layers.ground import is_object
from locations.render.sites.model.areas import OwnedArea, areas
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.page.layout import PageLayout
from locations.render.sites.signs import PARTY_COLOR, token
from locations.render.sites.style import SiteStyle
from locations.render.sites.towns.lettering import street_names, tavern_signs
from locations.render.svg import escape, line, tag
from locations.render.svg import number as n
from locations.render.text import Type
from locations.values import Location

MAX_NAMES = 300
_SEARCH = 3
_LONG = 10
_SHIFTS = sorted(product(range(-100, 101, 25), range(-80, 81, 20)), key=lambda shift: math.hypot(*shift))


class Markers:
    def __init__(self, site: SiteGrid, page: PageLayout, style: SiteStyle) -> None:
        self._site, self._page, self._style = site, page, style
        self._labels, self._landmarks = Labeller(page.map), Labeller(page.map)
        for house in site.houses:
            if house.landmark:
                corners = page.frame.project(np.concatenate(house.parts)).clip(page.map[:2], page.map[2:])
                (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
                self._landmarks.block((left, top, right, bottom))
        self._grounds = {each.place.id: each for each in areas(site.sheet) if each.place}
        self._bare = site.where(lambda terrain: terrain.walkable and not is_object(terrain))
        self._radius = min(max(0.56 * page.scale, 12), 22)
        for party in site.sheet.markers:
            x, y = int(party.x), int(party.y)
            self._bare[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2] = False

    def draw(self, *, labelled: bool = True) -> Iterator[str]:
        """The places' marks and names. All marks are positioned first, so that no name covers one."""
        shown = self._page.places if labelled else []
        # A building's upper floors all stand on its stairs. The lowest is drawn last, so that it shows.
        places = sorted(shown, key=lambda place: -(place.number or 0) * (place.kind == "level"))
        places.sort(key=lambda place: (place.secret, place.kind != "district"))
        spots = [self._spot(place) for place in places]
        marks = [self._mark(place, spot) for place, spot in zip(places, spots, strict=True)]
        parties = list(self._parties(spots))
        lettering = self._site, self._page.frame, self._labels, self._style
        yield from tavern_signs(*lettering)
        for index, (place, spot, mark) in enumerate(zip(places, spots, marks, strict=True)):
            name = self._name(place, spot) if index < MAX_NAMES else ""
            yield tag("g", tag("title", escape(place.name)), mark, name, data_id=place.id, class_="place")
        yield from street_names(*lettering)
        yield from parties

    def _parties(self, taken: Sequence[Point]) -> Iterator[str]:
        """A token for each spot at which parties stand. It moves aside from a place's mark."""
        page, style = self._page, self._style
        names: dict[Point, list[str]] = {}
        for party in self._site.sheet.markers:
            names.setdefault(page.frame.to_picture(party.x, party.y), []).append(party.name)
        size = min(page.sign_size * page.scale, 48)
        words = Type(20, PARTY_COLOR, bold=True, halo=style.halo, halo_width=0.3, halo_opacity=0.92)
        for (x, y), here in names.items():
            if any(math.dist((x, y), spot) < size / 2 for spot in taken):
                x, y = x + 0.62 * size, y - 0.62 * size
            reach, name = 0.56 * size, here[0] + (f" and {len(here) - 1} more" if here[1:] else "")
            self._labels.block((x - reach, y - reach, x + reach, y + reach))
            title, label = (
                tag("title", escape(", ".join(here))),
                self._labels.beside(name, words, x, y, reach),
            )
            yield tag("g", title, token(x, y, style, size), label, class_="party")

    def _spot(self, place: Location) -> Point:
        """Where a place's mark goes. A number moves off stairs and furniture, to its room's bare floor."""
        x, y = place.map_x or 0, place.map_y or 0
        if place.kind == "room" and place.number is not None and place.id in self._grounds:
            x, y = self._bare_spot(self._grounds[place.id], int(x), int(y))
        return self._page.frame.to_picture(x, y)

    def _bare_spot(self, ground: OwnedArea, x: int, y: int) -> Point:
        left, top, width, height = ground.box
        bare = ground.mask() & self._bare[top : top + height, left : left + width]
        if not bare.any():
            return x + 0.5, y + 0.5
        clear = np.asarray(ndimage.distance_transform_edt(np.pad(bare, 1)))[1:-1, 1:-1]
        rows, columns = np.indices(bare.shape)
        worth = np.where(bare, _SEARCH * np.minimum(clear, 1.4), -np.inf)
        row, column = divmod(int((worth - np.hypot(columns + left - x, rows + top - y) / 2).argmax()), width)
        return left + column + 0.5, top + row + 0.5

    def _mark(self, place: Location, spot: Point) -> str:
        style, (x, y) = self._style, spot
        color = style.secret if place.secret else style.ink
        if place.number is None and place.kind == "district":
            return tag("path", d=disc(8, x, y), fill="none", pointer_events="all")
        if place.number is None:
            self._labels.block((x - 6, y - 6, x + 6, y + 6))
            return tag("path", d=disc(5, x, y), fill=color, stroke=style.halo, stroke_width=2)
        radius, digits = self._radius, str(place.number)
        self._labels.block((x - radius, y - radius, x + radius, y + radius))
        figure = Type(1.3 * radius, color, bold=True).fitted(digits, 1.5 * radius)
        badge = tag("path", d=disc(radius, x, y), fill=style.halo, stroke=color, stroke_width=1.5)
        return badge + figure.draw(digits, x, y)

    def _name(self, place: Location, spot: Point) -> str:
        style = self._style
        if place.number is not None and place.kind != "district":
            return ""
        color = style.secret if place.secret else style.ink
        words = Type(
            19, color, bold=True, italic=place.secret, halo=style.halo, halo_width=0.3, halo_opacity=0.92
        )
        if place.kind != "district":
            return self._labels.beside(place.name, words, *spot, 5)
        rows, spots = _rows(place.name.upper()), self._around(place, spot)
        labels = (
            self._stacked(rows, replace(words, size=size, spacing=0.14), spots) for size in (26, 22, 18, 14)
        )
        return next(filter(None, labels), "")

    def _stacked(self, rows: list[str], words: Type, spots: list[Point]) -> str:
        """Draws the rows at the first free spot, preferring one that hides no landmark."""
        step = 1.15 * words.size
        across, down = max(map(words.width, rows)) / 2 + step / 2, (len(rows) + 0.5) * step / 2
        boxes = {(x, y): (x - across, y - down, x + across, y + down) for x, y in spots}
        free = [spot for spot, box in boxes.items() if self._labels.free(box)]
        if not free:
            return ""
        x, y = min(free, key=lambda spot: self._landmarks.hits(boxes[spot]))
        self._labels.block(boxes[x, y])
        return "".join(
            words.draw(row, x, y + (at - (len(rows) - 1) / 2) * step) for at, row in enumerate(rows)
        )

    def _around(self, place: Location, spot: Point) -> list[Point]:
        """Spots near the middle of a district's houses."""
        x, y = spot
        if ground := self._grounds.get(place.id):
            left, top, width, height = ground.box
            built = ground.mask() & self._site.mask("building")[top : top + height, left : left + width]
            if built.any():
                row, column = np.argwhere(built).mean(axis=0)
                x, y = self._page.frame.to_picture(left + column + 0.5, top + row + 0.5)
        return [(x + east, y + south) for east, south in _SHIFTS]


def _rows(name: str) -> list[str]:
    """A long name in two rows of about one length."""
    gaps = [at for at, letter in enumerate(name) if letter == " " and at > len("THE")]
    if len(name) < _LONG or not gaps:
        return [name]
    gap = min(gaps, key=lambda at: abs(2 * at - len(name)))
    return [name[:gap], name[gap + 1 :]]


def journey(site: SiteGrid, page: PageLayout, style: SiteStyle) -> Iterator[str]:
    """A dashed line along the way, with a ring at each end."""
    if not site.sheet.journey:
        return
    width = min(max(page.scale / 5, 4), 7)
    for stretch in filter(None, site.sheet.journey.stretches):
        points = [(x, y) for x, y in page.frame.project(np.add(stretch, 0.5)).tolist()]
        way = rounded(points, page.scale, closed=False)
        ends = disc(1.3 * width, *points[0]) + disc(1.3 * width, *points[-1])
        yield tag(
            "g",
            line(way, style.halo, 2 * width, 0.8),
            line(way, style.secret, width, dash=f"{n(2.6 * width)} {n(1.2 * width)}"),
            tag("path", d=ends, fill=style.secret, stroke=style.halo, stroke_width=2),
            class_="journey",
            stroke_linejoin="round",
        )
