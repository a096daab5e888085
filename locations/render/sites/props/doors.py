"""Doors, secret doors and windows."""

from collections.abc import Iterator

from locations.render.colors import lighten
from locations.render.sites.geometry.cell_outlines import Mask
from locations.render.sites.geometry.paths import disc, rectangle
from locations.render.sites.model.site_grid import Opening, SiteGrid
from locations.render.sites.props.drawings import DARK_WOOD, IRON, STONE, WOOD
from locations.render.sites.style import SiteStyle
from locations.render.svg import fill, group, line, paint

_LETTER_S = "M.17-.2C.1-.36-.2-.34-.19-.14C-.18 .04 .19-.04 .19 .15C.19 .35-.12 .36-.19 .19"
_BARS = "M-.23 0h.01M0 0h.01M.22 0h.01"
_KEYHOLE = "M-.04 0a.095 .095 0 1 1 .08 0l.05 .18h-.18z"


def draw_doors(site: SiteGrid, style: SiteStyle, roofed: Mask) -> Iterator[str]:
    """Draws each across the middle of its cell, where Universal VTT has its portal."""
    for opening in (each for each in site.openings if not roofed[each.y, each.x]):
        turn = "" if opening.east_west else " rotate(90)"
        moved = f"translate({opening.x + 0.5} {opening.y + 0.5}){turn}"
        yield group([door_drawing(opening, style)], transform=moved)


def door_drawing(opening: Opening, style: SiteStyle) -> str:
    if opening.terrain.name == "window":
        sill = fill(rectangle(1, 0.9), style.tone(lighten(STONE, -0.05), 0.1), 0.04)
        glass = fill(rectangle(1, 0.2), style.tone("#b5dcec"), 0.05)
        return sill + glass + line("M-.17-.1v.2M.17-.1v.2", None, 0.04)
    if opening.terrain.name == "secret_door":
        turn = None if opening.east_west else "rotate(-90)"
        halo, letter = (
            group([line(_LETTER_S, color, width)], transform=turn)
            for color, width in ((style.halo, 0.28), (style.secret, 0.13))
        )
        return halo + paint(rectangle(1, 0.13), style.ink) + letter
    jambs = fill(rectangle(0.14, 0.2, -0.43) + rectangle(0.14, 0.2, 0.43), style.ink)
    if opening.terrain.name == "portcullis":
        return jambs + line("M-.4 0h.8", style.ink, 0.05) + line(_BARS, style.ink, 0.17)
    fastening = _fastening(opening.terrain.name, style)
    if style.props == "symbols":
        return jambs + fill(rectangle(0.68, 0.34), style.blank, 0.08) + fastening
    bands = paint(rectangle(0.06, 0.24, -0.22) + rectangle(0.06, 0.24, 0.22), IRON)
    leaf = fill(rectangle(0.76, 0.26), WOOD, 0.06) + line("M-.38 0h.76", DARK_WOOD, 0.03)
    return jambs + leaf + bands + fastening


def _fastening(name: str, style: SiteStyle) -> str:
    if name == "locked_door":
        return fill(disc(0.3), style.tint("#e8b93a", 0.9), 0.06) + paint(_KEYHOLE, style.ink)
    return fill(rectangle(1.3, 0.17), style.secret, 0.04) if name == "barred_door" else ""
