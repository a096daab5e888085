"""The words around a site's map: its title, its rulers, its symbols and its scale."""

from collections.abc import Iterator
from dataclasses import replace

from locations.render.colors import mix
from locations.render.map_constants import FOOT_M
from locations.render.sites.geometry.paths import box, polygon
from locations.render.sites.layers.contour_lines import contour_interval
from locations.render.sites.model.site_grid import SiteGrid, Terrain
from locations.render.sites.page import layout
from locations.render.sites.page.layout import MARGIN, SCALE_WIDTH, SYMBOL_WIDTH, PageLayout
from locations.render.sites.page.paragraphs import draw_line
from locations.render.sites.page.swatches import swatch
from locations.render.sites.style import SiteStyle
from locations.render.svg import group, line, paint
from locations.render.svg import number as n
from locations.render.text import Type
from locations.values import duration

_SWATCH = 40
_COVERS = {"half": "half cover", "three_quarters": "¾ cover", "full": "full cover"}


def title(site: SiteGrid, page: PageLayout, style: SiteStyle) -> Iterator[str]:
    name, middle = (site.sheet.whole or site.sheet.location).name, page.frame.width / 2
    room = page.frame.width - 4 * MARGIN
    heading = Type(62, style.text, bold=True, spacing=0.03).fitted(name, room)
    yield heading.draw(name, middle, 90)
    subtitle = _subtitle(site)
    below = Type(23, style.text, italic=True, spacing=0.02).fitted(subtitle, room - 300)
    yield below.draw(subtitle, middle, 142)
    gap = below.width(subtitle) / 2 + 22
    reach = min(max(heading.width(name) / 2 + 30, gap + 110), room / 2)
    for side in (-1, 1):
        near, far = middle + side * gap, middle + side * reach
        yield paint(polygon([(near + side * 18, 141.4), (far, 143), (near + side * 18, 144.6)]), style.text)
        yield paint(f"M{n(near)} 143l{side * 6}-4.5l{side * 6} 4.5l{-side * 6} 4.5z", style.accent)
    lettering = replace(layout.DESCRIPTION, color=style.text)
    for row, words in enumerate(page.description):
        yield from draw_line(words, lettering, middle, 182 + row * layout.DESCRIPTION_ROW, "middle")


def _subtitle(site: SiteGrid) -> str:
    if journey := site.sheet.journey:
        return f"From {journey.start_name} to {journey.end_name}, {duration(journey.hours)}"
    location = site.sheet.location
    kind = location.kind.replace("_", " ").capitalize()
    unit, metres = _unit(site)
    size = f"{site.width * site.cell_m / metres:,.0f} × {site.height * site.cell_m / metres:,.0f} {unit}"
    if site.unexplored.any():
        size = "as far as explored"
    if interval := contour_interval(site):
        size += f", contours {interval} m apart"
    if site.sheet.whole:
        return f"{location.name}, {size}"
    return size[0].upper() + size[1:] if kind.lower() == location.name.lower() else f"{kind}, {size}"


def rulers(site: SiteGrid, page: PageLayout, style: SiteStyle) -> Iterator[str]:
    """Coordinates along the top and the left, counted as in the Markdown key and the commands."""
    if not (site.playable or site.sheet.image):
        return
    step = next(step for step in (1, 5, 10, 20) if step * page.scale >= 40)
    left, top, *_ = page.map
    figures, gap = Type(14, mix(style.paper, style.text, 0.7)), page.bleed + 12
    (x0, y0, width, height), (origin_x, origin_y) = page.window, page.origin
    for x in range(x0 + -x0 % step, x0 + width, step):
        yield figures.draw(str(x), origin_x + (x + 0.5) * page.scale, top - gap)
    for y in range(y0 + -y0 % step, y0 + height, step):
        yield figures.draw(str(y), left - gap + 4, origin_y + (y + 0.5) * page.scale, "end")


def symbols(site: SiteGrid, page: PageLayout, style: SiteStyle) -> Iterator[str]:
    tactical = site.playable and site.look.grid
    for index, terrain in enumerate(page.symbols):
        row, column = divmod(index, page.symbol_columns)
        x, y = MARGIN + column * SYMBOL_WIDTH, page.foot + row * layout.SYMBOL_ROW
        drawn = swatch(site, terrain, style, f"symbol-{index}-")
        yield group([drawn], transform=f"translate({x} {y}) scale({_SWATCH})")
        yield line(box(x, y, _SWATCH, _SWATCH), style.text, 1, 0.6)
        name = site.look.props.get(terrain.name, terrain.name).replace("_", " ").capitalize()
        effect = _effect(terrain) if tactical else ""
        x, y, room = x + _SWATCH + 10, y + _SWATCH // 2, SYMBOL_WIDTH - _SWATCH - 18
        words = Type(19, style.text)
        yield words.fitted(name, room).draw(name, x, y - 9 * bool(effect), "start")
        yield replace(words, size=15, italic=True).fitted(effect, room).draw(effect, x, y + 11, "start")


def _effect(terrain: Terrain) -> str:
    """The terrain's effect on movement and cover, such as "difficult, half cover"."""
    going = "impassable" if not terrain.walkable else "difficult" if terrain.speed < 1 else ""
    cover = _COVERS.get(terrain.cover or "", "")
    return cover if cover and not terrain.walkable else ", ".join(filter(None, (going, cover)))


def _unit(site: SiteGrid) -> tuple[str, float]:
    """The unit that suits the map, and its length in metres."""
    if round(site.cell_m / FOOT_M, 3) in (5, 10):
        return "ft", FOOT_M
    return ("km", 1000) if site.cell_m * site.width >= 10_000 else ("m", 1)


def scale(site: SiteGrid, page: PageLayout, style: SiteStyle) -> Iterator[str]:
    """A bar in five parts, and an arrow to the north."""
    unit, metres = _unit(site)
    each = page.scale * metres / site.cell_m
    steps = (digit * 10.0**power for power in range(-9, 10) for digit in (1, 2, 5))
    step = max((step for step in steps if 5 * step * each <= SCALE_WIDTH - 110), default=0)
    if step and site.playable and unit == "ft" and step < 5:
        parts, step = int(5 * step) // 5 or 1, 5
        parts = max(parts, int((SCALE_WIDTH - 110) / (5 * each)))
    else:
        parts = 5
    right, y, part = page.frame.width - MARGIN - 70, page.foot + 26, step * each
    left = right - parts * part
    yield paint("".join(box(left + i * part, y, part, 8) for i in range(0, parts, 2)), style.text)
    yield line(box(left, y, parts * part, 8), style.text, 1.4)
    figures = Type(17, style.text)
    yield figures.draw("0", left, y - 14) + figures.draw(f"{parts * step:g} {unit}", right, y - 14)
    x = page.frame.width - MARGIN - 14
    yield paint(polygon([(x, y - 12), (x + 11, y + 22), (x, y + 14)]), style.text)
    yield line(polygon([(x, y - 12), (x + 11, y + 22), (x, y + 14), (x - 11, y + 22)]), style.text, 1.3)
    yield replace(figures, bold=True).draw("N", x, y - 24)
