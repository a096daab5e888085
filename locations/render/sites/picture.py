"""Puts a site's picture together: the paper, the map, the places on it and the words around it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
from PIL.Image import Image

from locations.render.colors import rgb
from locations.render.frames import Drawing, Frame
from locations.render.monochrome import greyed
from locations.render.paper import aged_paper
from locations.render.rasters import picture
from locations.render.sites.fog import Fog
from locations.render.sites.geometry.paths import box
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.page import captions
from locations.render.sites.page.layout import PageLayout
from locations.render.sites.page.markers import Markers, journey
from locations.render.sites.scene import scene
from locations.render.sites.signs import closed_ways, ways_out
from locations.render.sites.style import SiteStyle, site_styles
from locations.render.svg import group, line
from locations.values import Sheet

_PAPER_PIXELS = 800
_FINE_CELLS = 200 * 200
"""A larger map is drawn without hatching and textures, which would be too small to see."""


def frame(sheet: Sheet) -> Frame:
    """Where the cells lie in the picture, which is the same in every style."""
    return PageLayout(SiteGrid(sheet)).frame


def draw(
    sheet: Sheet, style_name: str, hidden: frozenset[str] = frozenset(), room_key: bool = True
) -> Drawing:
    """`hidden` names the layers to leave out. Without the `room_key`, the picture is narrower."""
    site = SiteGrid(sheet)
    page = PageLayout(site, room_key)
    style = replace(site_styles()[style_name], detailed=site.width * site.height <= _FINE_CELLS)
    if "grid" in hidden:
        style = replace(style, amounts={**style.amounts, "grid": 0})

    def layer(name: str, *pieces: Iterable[str]) -> Iterable[str]:
        return () if name in hidden else chain(*pieces)

    drawn, (left, top) = scene(site, style), page.origin
    if site.unexplored.any():
        drawn = Fog(site, style, page.window).masking(drawn)
    signs = (draw(site, style, page.sign_size) for draw in (closed_ways, ways_out))
    parts = (
        *layer("ornaments", _border(page, style)),
        group([drawn, *signs], transform=f"translate({left} {top}) scale({page.scale})"),
        *_neatline(site, page, style),
        *journey(site, page, style),
        *Markers(site, page, style).draw(labelled="labels" not in hidden),
        *layer("ornaments", captions.title(site, page, style)),
        *layer("grid", captions.rulers(site, page, style)),
        *layer("key", page.key.draw(page.key_left, page.key_top, style)),
        *layer("key", captions.symbols(site, page, style), captions.scale(site, page, style)),
    )
    body = "".join(parts)
    return Drawing(body if style.tint_strength else greyed(body), page.frame, _paper(page, style))


def _paper(page: PageLayout, style: SiteStyle) -> Image:
    if not style.aged_paper:
        return picture(np.tile(rgb(style.paper), (8, 8, 1)))
    shrink = _PAPER_PIXELS / max(page.frame.width, page.frame.height)
    size = round(page.frame.width * shrink), round(page.frame.height * shrink)
    return picture((aged_paper(size, color=style.paper) + rgb(style.paper)) / 2)


def _border(page: PageLayout, style: SiteStyle) -> Iterator[str]:
    width, height = page.frame.width, page.frame.height
    yield line(box(20, 20, width - 40, height - 40), style.text, 3, 0.85)
    yield line(box(27, 27, width - 54, height - 54), style.text, 1, 0.85)


def _neatline(site: SiteGrid, page: PageLayout, style: SiteStyle) -> Iterator[str]:
    """The frame line around the map. An underground map has none, and fades into the rock."""
    if not site.look.underground:
        left, top, right, bottom = page.map
        yield line(box(left, top, right - left, bottom - top), style.text, 2)
