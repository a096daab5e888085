"""Draws tracks, such as rails and channels: props whose squares join into lines, curves and junctions."""

from collections.abc import Iterator
from itertools import combinations

from generators.catalog.props import PROPS, Stripe
from locations.render.sites.geometry.cell_outlines import cells
from locations.render.sites.model.site_grid import SIDES, STAIRS, SiteGrid
from locations.render.sites.style import SiteStyle
from locations.render.svg import number as n
from locations.render.svg import tag

Step = tuple[int, int]

_PASSED_UNDER = ("ore_cart", "drain", *STAIRS)
_DASH = 0.13


def is_track(name: str) -> bool:
    return name in PROPS and bool(PROPS[name].track)


def draw_tracks(site: SiteGrid, style: SiteStyle) -> Iterator[str]:
    """Each stripe is drawn along the whole track before the next, so that the branches of a fork merge."""
    for name in (terrain.name for terrain in site.present if is_track(terrain.name)):
        own = site.mask(name)
        joined = own | site.doors | site.mask(*_PASSED_UNDER)
        squares = {
            (x + 0.5, y + 0.5): _pieces([(dx, dy) for dx, dy in SIDES if site.has(joined, x + dx, y + dy)])
            for x, y in cells(own)
        }
        for stripe in PROPS[name].track:
            color = style.tint(stripe.color, 0.5) if stripe.fill else style.pen(stripe.color, 0)
            gap = 1 / (stripe.dashes or 1) - _DASH
            dashes = {"stroke_dasharray": f"0 {n(gap / 2)} {_DASH} {n(gap / 2)}"} if stripe.dashes else {}
            most = 1 if stripe.dashes else None
            path = "".join(_path(*at, *ends, stripe) for at, each in squares.items() for ends in each[:most])
            yield tag(
                "path",
                d=path,
                fill="none",
                stroke=color,
                stroke_width=stripe.width,
                stroke_linecap="butt",
                **dashes,
            )


def _pieces(ways: list[Step]) -> list[tuple[Step, Step]]:
    """The pairs of a square's sides that the track joins, the straight first. An end runs straight on."""
    if len(ways) < 2:
        dx, dy = ways[0] if ways else SIDES[1]
        return [((dx, dy), (-dx, -dy))]
    return sorted(combinations(ways, 2), key=lambda ends: abs(ends[0][0] + ends[1][0]))


def _path(x: float, y: float, start: Step, end: Step, stripe: Stripe) -> str:
    """A straight line or a quarter circle between the middles of two sides, shifted by the offset."""
    (ax, ay), (bx, by), shift = start, end, stripe.offset
    if (ax + bx, ay + by) == (0, 0):
        return f"M{n(x + ax / 2 + shift * abs(ay))} {n(y + ay / 2 + shift * abs(ax))}l{bx} {by}"
    radius, sweep = 0.5 + shift, int(ax * by < ay * bx)
    corner_x, corner_y = x + (ax + bx) / 2, y + (ay + by) / 2
    first = f"{n(corner_x - bx * radius)} {n(corner_y - by * radius)}"
    last = f"{n(corner_x - ax * radius)} {n(corner_y - ay * radius)}"
    return f"M{first}A{n(radius)} {n(radius)} 0 0 {sweep} {last}"
