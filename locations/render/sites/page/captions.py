"""The words around a site's map: its title, its rulers, its symbols and its scale."""

from collections.abc import Iterator
from dataclasses import replace

from locations.render.sites.layers.contour_lines import contour_interval
from locations.render.sites.model.site_grid import Plan, Terrain
from locations.render.sites.page.layout import (
    MARGIN,
    SCALE_WIDTH,
    STORY,
    STORY_ROW,
    SYMBOL_ROW,
    SYMBOL_WIDTH,
    Page,
)
from locations.render.sites.page.paragraphs import draw_line
from locations.render.sites.page.swatches import swatch
from locations.render.sites.props.outdoor_variants import called
from locations.render.sites.style import Look, box, fill, group, mix, polygon, stroke
from locations.render.svg import number as n
from locations.render.text import Type
from locations.values import duration

FOOT_M = 0.3048
_SWATCH = 40
_COVERS = {"half": "half cover", "three_quarters": "¾ cover", "full": "full cover"}


def title(plan: Plan, page: Page, look: Look) -> Iterator[str]:
    name, middle = (plan.sheet.whole or plan.sheet.location).name, page.frame.width / 2
    room = page.frame.width - 4 * MARGIN
    heading = Type(62, look.words, bold=True, spacing=0.03).fitted(name, room)
    yield heading.draw(name, middle, 90)
    line = _subtitle(plan)
    below = Type(23, look.words, italic=True, spacing=0.02).fitted(line, room - 300)
    yield below.draw(line, middle, 142)
    gap = below.width(line) / 2 + 22
    reach = min(max(heading.width(name) / 2 + 30, gap + 110), room / 2)
    for side in (-1, 1):
        near, far = middle + side * gap, middle + side * reach
        yield fill(polygon([(near + side * 18, 141.4), (far, 143), (near + side * 18, 144.6)]), look.words)
        yield fill(f"M{n(near)} 143l{side * 6}-4.5l{side * 6} 4.5l{-side * 6} 4.5z", look.accent)
    for row, told in enumerate(page.story):
        yield from draw_line(told, replace(STORY, color=look.words), middle, 182 + row * STORY_ROW, "middle")


def _subtitle(plan: Plan) -> str:
    if journey := plan.sheet.journey:
        return f"From {journey.start_name} to {journey.end_name}, {duration(journey.hours)}"
    location = plan.sheet.location
    kind = location.kind.replace("_", " ").capitalize()
    unit, metres = _unit(plan)
    size = f"{plan.width * plan.cell_m / metres:,.0f} × {plan.height * plan.cell_m / metres:,.0f} {unit}"
    if interval := contour_interval(plan):
        size += f", contours {interval} m apart"
    if plan.sheet.whole:
        return f"{location.name}, {size}"
    return size if kind.lower() == location.name.lower() else f"{kind}, {size}"


def rulers(plan: Plan, page: Page, look: Look) -> Iterator[str]:
    """The x and y of every few squares, as the Markdown key and the commands count them."""
    if not plan.squares:
        return
    step = next(step for step in (1, 5, 10, 20) if step * page.scale >= 40)
    left, top, *_ = page.map
    figures, gap = Type(14, mix(look.paper, look.words, 0.7)), page.bleed + 12
    for x in range(0, plan.width, step):
        yield figures.draw(str(x), left + (x + 0.5) * page.scale, top - gap)
    for y in range(0, plan.height, step):
        yield figures.draw(str(y), left - gap + 4, top + (y + 0.5) * page.scale, "end")


def symbols(plan: Plan, page: Page, look: Look) -> Iterator[str]:
    tactical = plan.squares and plan.theme != "district"
    for index, terrain in enumerate(page.symbols):
        row, column = divmod(index, page.symbol_columns)
        x, y = MARGIN + column * SYMBOL_WIDTH, page.foot + row * SYMBOL_ROW
        drawn = swatch(plan, terrain, look, f"symbol-{index}-")
        yield group([drawn], transform=f"translate({x} {y}) scale({_SWATCH})")
        yield stroke(box(x, y, _SWATCH, _SWATCH), look.words, 1, 0.6)
        name, effect = called(plan.theme, terrain.name).capitalize(), _effect(terrain) if tactical else ""
        x, y, room = x + _SWATCH + 10, y + _SWATCH // 2, SYMBOL_WIDTH - _SWATCH - 18
        words = Type(19, look.words)
        yield words.fitted(name, room).draw(name, x, y - 9 * bool(effect), "start")
        yield replace(words, size=15, italic=True).fitted(effect, room).draw(effect, x, y + 11, "start")


def _effect(terrain: Terrain) -> str:
    """What it does in a fight."""
    going = "impassable" if not terrain.walkable else "difficult" if terrain.speed < 1 else ""
    cover = _COVERS.get(terrain.cover or "", "")
    return cover if cover and not terrain.walkable else ", ".join(filter(None, (going, cover)))


def _unit(plan: Plan) -> tuple[str, float]:
    """The unit that suits the map, and its length in metres."""
    if round(plan.cell_m / FOOT_M, 3) in (5, 10):
        return "ft", FOOT_M
    return ("km", 1000) if plan.cell_m * plan.width >= 10_000 else ("m", 1)


def scale(plan: Plan, page: Page, look: Look) -> Iterator[str]:
    """A bar in five parts, and an arrow to the north."""
    unit, metres = _unit(plan)
    each = page.scale * metres / plan.cell_m
    steps = (digit * 10.0**power for power in range(-9, 10) for digit in (1, 2, 5))
    step = max((step for step in steps if 5 * step * each <= SCALE_WIDTH - 110), default=0)
    if step and plan.squares and unit == "ft" and step < 5:
        parts, step = int(5 * step) // 5 or 1, 5
        parts = max(parts, int((SCALE_WIDTH - 110) / (5 * each)))
    else:
        parts = 5
    right, y, part = page.frame.width - MARGIN - 70, page.foot + 26, step * each
    left = right - parts * part
    yield fill("".join(box(left + i * part, y, part, 8) for i in range(0, parts, 2)), look.words)
    yield stroke(box(left, y, parts * part, 8), look.words, 1.4)
    figures = Type(17, look.words)
    yield figures.draw("0", left, y - 14) + figures.draw(f"{parts * step:g} {unit}", right, y - 14)
    x = page.frame.width - MARGIN - 14
    yield fill(polygon([(x, y - 12), (x + 11, y + 22), (x, y + 14)]), look.words)
    yield stroke(polygon([(x, y - 12), (x + 11, y + 22), (x, y + 14), (x - 11, y + 22)]), look.words, 1.3)
    yield replace(figures, bold=True).draw("N", x, y - 24)
