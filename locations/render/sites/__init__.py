"""Pictures of dungeons, towns, battle grids and any other map that is not a world."""

from typing import TYPE_CHECKING

from locations.values import Sheet

if TYPE_CHECKING:
    from locations.render.frames import Drawing, Frame

__all__ = ["draw_site", "site_frame"]


def draw_site(sheet: Sheet, style: str) -> "Drawing":
    """The map on its page, in the style `parchment` or `painted`."""
    from locations.render.sites.picture import picture

    return picture(sheet, style)


def site_frame(sheet: Sheet) -> "Frame":
    """The frame that `draw_site` gives, without the drawing. It is the same in both styles."""
    from locations.render.sites.model.site_grid import Plan
    from locations.render.sites.page.layout import Page

    return Page(Plan(sheet)).frame
