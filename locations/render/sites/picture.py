"""Puts a site's picture together: the paper, the map, the places on it and the words around it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PIL.Image import Image

from locations.render import noise
from locations.render.frames import Drawing
from locations.render.paper import aged_paper
from locations.render.sites.model.site_grid import Plan
from locations.render.sites.page import captions
from locations.render.sites.page.layout import Page
from locations.render.sites.page.markers import Markers, journey
from locations.render.sites.scene import scene
from locations.render.sites.style import LOOKS, Look, box, group, stroke
from locations.values import Sheet

_PAPER_PIXELS = 800
_FINE_CELLS = 200 * 200
"""A larger map is drawn without hatching and textures, which would be too small to see."""


def picture(sheet: Sheet, style: str) -> Drawing:
    plan = Plan(sheet)
    page = Page(plan)
    look = replace(LOOKS[style], fine=plan.width * plan.height <= _FINE_CELLS)
    left, top, *_ = page.map
    parts = (
        *_border(page, look),
        group([scene(plan, look)], transform=f"translate({left} {top}) scale({page.scale})"),
        *_neatline(plan, page, look),
        *journey(plan, page, look),
        *Markers(plan, page, look).draw(),
        *captions.title(plan, page, look),
        *captions.rulers(plan, page, look),
        *page.key.draw(page.key_left, page.key_top, look),
        *captions.symbols(plan, page, look),
        *captions.scale(plan, page, look),
    )
    return Drawing("".join(parts), page.frame, _paper(page, look))


def _paper(page: Page, look: Look) -> Image:
    if look.painted:
        return noise.picture(np.tile(noise.rgb(look.paper), (8, 8, 1)))
    shrink = _PAPER_PIXELS / max(page.frame.width, page.frame.height)
    size = round(page.frame.width * shrink), round(page.frame.height * shrink)
    return noise.picture((aged_paper(size, color=look.paper) + noise.rgb(look.paper)) / 2)


def _border(page: Page, look: Look) -> Iterator[str]:
    width, height = page.frame.width, page.frame.height
    yield stroke(box(20, 20, width - 40, height - 40), look.words, 3, 0.85)
    yield stroke(box(27, 27, width - 54, height - 54), look.words, 1, 0.85)


def _neatline(plan: Plan, page: Page, look: Look) -> Iterator[str]:
    """A map in the open air is cut off by a line. One underground fades into the rock."""
    if not plan.underground:
        left, top, right, bottom = page.map
        yield stroke(box(left, top, right - left, bottom - top), look.words, 2)
