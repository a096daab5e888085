"""Puts a site's picture together: the paper, the map, the places on it and the words around it."""

from collections.abc import Iterator
from dataclasses import replace

from locations.render import noise
from locations.render.frames import Drawing
from locations.render.paper import aged_paper
from locations.render.sites import captions
from locations.render.sites.markers import Markers, journey
from locations.render.sites.page import Page
from locations.render.sites.pen import LOOKS, Look, box, fill, group, stroke
from locations.render.sites.plan import Plan
from locations.render.sites.scene import scene
from locations.render.svg import raster
from locations.values import Sheet

_PAPER_PIXELS = 640
_FINE_CELLS = 200 * 200
"""A larger map is drawn without hatching and textures, which would be too small to see."""


def picture(sheet: Sheet, style: str) -> Drawing:
    plan = Plan(sheet)
    page = Page(plan)
    look = replace(LOOKS[style], fine=plan.width * plan.height <= _FINE_CELLS)
    left, top, *_ = page.map
    parts = (
        *_paper(page, look),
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
    return Drawing("".join(parts), page.frame)


def _paper(page: Page, look: Look) -> Iterator[str]:
    width, height = page.frame.width, page.frame.height
    yield fill(box(0, 0, width, height), look.paper)
    if not look.painted:
        size = _PAPER_PIXELS, max(16, min(round(_PAPER_PIXELS * height / width), 4 * _PAPER_PIXELS))
        sheet = (aged_paper(size, color=look.paper) + noise.rgb(look.paper)) / 2
        yield raster(noise.picture(sheet), 0, 0, width, height)
    yield stroke(box(20, 20, width - 40, height - 40), look.words, 3, 0.85)
    yield stroke(box(27, 27, width - 54, height - 54), look.words, 1, 0.85)


def _neatline(plan: Plan, page: Page, look: Look) -> Iterator[str]:
    """A map in the open air is cut off by a line. One underground fades into the rock."""
    if not plan.underground:
        left, top, right, bottom = page.map
        yield stroke(box(left, top, right - left, bottom - top), look.words, 2)
