"""The symbols for closed ways, ways into the unexplored and parties on a site's map, in cell units."""

import math

from locations.render.sites.geometry.paths import disc, rectangle
from locations.render.sites.model.barriers import Barrier, barriers
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.style import SiteStyle
from locations.render.svg import fill, group, line, paint, placed

PARTY_COLOR = "#1d5fa8"
_ARROW = "M-.42-.11h.4v-.22l.48.33l-.48.33v-.22h-.4z"
_FLAG = "M-.17 .3v-.6h.07v.02l.42.16l-.42.17v.25z"


def closed_ways(site: SiteGrid, style: SiteStyle, size: float = 1) -> str:
    """`size` enlarges the signs on a map of small cells."""
    return group((barrier(each, style, size) for each in barriers(site)), class_="closed")


def barrier(bar: Barrier, style: SiteStyle, size: float = 1) -> str:
    """A bar across the way, with a cross on it. A door is a bar already."""
    beam = fill(rectangle(max(bar.length / size, 1), 0.2), style.secret, 0.05, stroke=style.halo)
    cross = "M-.27-.27l.54.54M.27-.27l-.54.54"
    parts = ("" if bar.on_door else beam, line(cross, style.halo, 0.26), line(cross, style.secret, 0.14))
    pose = placed(bar.x, bar.y, size, 0 if bar.east_west else 90)
    return group(parts, transform=pose, stroke_linecap="round")


def ways_out(site: SiteGrid, style: SiteStyle, size: float = 1) -> str:
    arrows = []
    for (x, y), (to_x, to_y) in site.sheet.ways_out:
        heading = math.degrees(math.atan2(to_y - y, to_x - x))
        arrows.append(arrow(to_x + 0.5, to_y + 0.5, style, size, heading))
    return group(arrows, class_="ways-out")


def arrow(x: float, y: float, style: SiteStyle, size: float = 1, degrees: float = 0) -> str:
    drawn = fill(_ARROW, style.accent, 0.06, stroke=style.paper, stroke_linejoin="round")
    return group([drawn], transform=placed(x, y, size, degrees))


def token(x: float, y: float, style: SiteStyle, size: float = 1) -> str:
    """A party: a pennant on a disc."""
    rim = fill(disc(0.56), style.halo, 0.04, stroke=style.ink)
    parts = (rim, paint(disc(0.47), PARTY_COLOR), paint(_FLAG, style.halo))
    return group(parts, transform=placed(x, y, size))
