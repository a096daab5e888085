"""The built-in props. Each function draws one around the origin, in cells, with its back to the north."""

import math
from typing import NamedTuple

from locations.render.colors import lighten, mix
from locations.render.noise import hash01
from locations.render.sites.geometry import paths
from locations.render.sites.geometry.cell_outlines import Point
from locations.render.sites.geometry.paths import blob, box, disc, polygon, rectangle, rounded, scalloped
from locations.render.sites.style import SiteStyle
from locations.render.svg import fill, group, line, paint
from locations.render.svg import number as n

WOOD, DARK_WOOD, STONE, IRON = "#b07f4a", "#7d5430", "#b9b4a8", "#565b63"
_POLISHED = "#935f30"
"""The wood of tables and seats, which must stand out from floorboards."""
_CLOTHS = ("#a8433a", "#41688f", "#5c7f47", "#c79a3c")
_THIN = 0.025


class PropInstance(NamedTuple):
    """What a drawing function gets: the style, the legend's colour, a size in cells and a random seed."""

    style: SiteStyle
    color: str
    width: int = 1
    height: int = 1
    variant: int = 0

    def body(self, inset: float, color: str, depth: float = 0.0, width: float | None = None) -> str:
        """A rectangle that fills the prop's cells but for `inset`."""
        outline = rectangle(self.width - 2 * inset, self.height - 2 * inset)
        return fill(outline, self.style.tone(color, depth), width)


def pillar(item: PropInstance) -> str:
    style = item.style
    if style.props == "symbols":
        return fill(disc(0.36), style.ink) + paint(disc(0.2), style.blank) + paint(disc(0.12), style.ink)
    plinth = fill(rectangle(0.8, 0.8), lighten(STONE, -0.25), _THIN)
    return plinth + fill(disc(0.36), STONE, 0.1) + paint(disc(0.2, -0.05, -0.05), lighten(STONE, 0.3))


def altar(item: PropInstance) -> str:
    tone, reach = item.style.tone, item.width / 2 - 0.2
    top = fill(rectangle(item.width - 0.12, item.height - 0.36), tone(STONE), 0.06)
    cloth = fill(rectangle(0.3, item.height - 0.28), tone(_CLOTHS[0], 0.5), _THIN)
    return top + cloth + fill(disc(0.06, -reach) + disc(0.06, reach), tone("#ffd970", 1), _THIN)


def tomb(item: PropInstance) -> str:
    x, y = (0.3 if item.height == 1 else item.width / 2 - 0.12), item.height / 2 - 0.06
    x = max(x, item.width / 2 - 0.2)

    def lid(inset: float) -> str:
        side = [(0.6 * x - inset / 2, inset - y), (x - inset, -0.45 * y), (0.62 * x - inset, y - inset)]
        return polygon([*side, *((-east, south) for east, south in reversed(side))])

    cross = f"M0 {n(-0.62 * y)}V{n(0.4 * y)}M-.12 {n(-0.3 * y)}h.24"
    return fill(lid(0), item.style.tone(STONE, 0.08), 0.06) + line(cross, None, 0.045)


def statue(item: PropInstance) -> str:
    """As a symbol, a star in a circle. As a picture, a figure with a shield, seen from above."""
    if item.style.props == "pictures":
        shoulders = "M-.3 0a.3 .17 0 1 0 .6 0a.3 .17 0 1 0-.6 0zM-.2 .2q.2 .16 .4 0l-.03-.07h-.34z"
        plinth = fill(disc(0.42), lighten(STONE, -0.4)) + line(disc(0.35), None, 0.015, 0.5)
        return plinth + fill(shoulders, STONE, _THIN) + fill(disc(0.12), lighten(STONE, 0.45), _THIN)
    reaches = ((0.3 if point % 2 == 0 else 0.125, point * math.pi / 5) for point in range(10))
    star = polygon((reach * math.sin(turn), -reach * math.cos(turn)) for reach, turn in reaches)
    return fill(disc(0.38), item.style.blank) + paint(star, item.style.ink)


def stalagmite(item: PropInstance) -> str:
    tone, salt = item.style.tone, item.variant
    rings = ((0.44, 0, "#7d7366", 0.35), (0.28, -0.04, "#9c9182", 0.12), (0.12, -0.08, "#c4b9a6", 0))
    return "".join(
        fill(rounded(blob(radius, 7, salt, at, at), 0.08), tone(color, depth), 0.07 if at == 0 else _THIN)
        for radius, at, color, depth in rings
    )


def footprint(width: int, height: int, variant: int) -> list[Point]:
    """The rough outline of a rock that fills these squares."""
    return [(x * width, y * height) for x, y in blob(0.56, 4 + 2 * (width + height), variant, uneven=0.22)]


def boulder(item: PropInstance) -> str:
    tone, foot = item.style.tone, footprint(item.width, item.height, item.variant)
    top = [(0.62 * x - 0.06, 0.62 * y - 0.08) for x, y in foot]
    ribs = "".join(paths.polyline(pair) for pair in list(zip(foot, top, strict=True))[::2])
    facets = paint(polygon(top), tone("#aaa69c")) + line(ribs + polygon(top), None, 0.02, 0.5)
    return fill(polygon(foot), tone("#827e78", 0.25), 0.06) + facets


def rubble(item: PropInstance) -> str:
    stones = []
    for index, (x, y) in enumerate([*blob(0.36, 6, item.variant, uneven=0.35), (0, 0)]):
        stone = polygon(blob(0.07 + 0.13 * hash01(x, y), 5, item.variant, x, y))
        color = item.style.tone(lighten(STONE, -0.1 * (index % 4)), 0.1 * (index % 3))
        stones.append(fill(stone, color, 0.03))
    return "".join(stones)


def _foliage(item: PropInstance, radius: float, lobes: int) -> str:
    style, salt = item.style, item.variant
    green = lighten(mix(item.color, "#9aa03c", 0.07 * (salt % 4)), 0.04 * (salt % 3))
    crown = scalloped(blob(radius, lobes, salt, uneven=0.18))
    inner = scalloped(blob(0.72 * radius, lobes - 2, salt + 1, -0.1 * radius, -0.12 * radius))
    leaves = "".join(
        f"M{n(x)} {n(y)}a.1 .1 0 0 0 .16-.06"
        for x, y in blob(0.55 * radius, lobes // 2, salt + 2, -0.08, uneven=0.7)
    )
    if style.foliage == "outlined":
        washes = paint(crown, style.tint("#5f6a34", 0.45)) + paint(inner, style.tint("#737c3c", 0.25))
        return washes + line(crown, None, 0.05) + line(leaves, None, 0.03)
    top = scalloped(blob(0.4 * radius, lobes - 4, salt + 3, -0.22 * radius, -0.26 * radius))
    layers = fill(crown, lighten(green, -0.22), 0.035) + paint(inner, green)
    layers += paint(top, lighten(green, 0.17))
    return layers + line(leaves, lighten(green, -0.4), 0.025, 0.7)


def tree(item: PropInstance) -> str:
    return _foliage(item, 0.66 + 0.03 * (item.variant % 6), 11)


def bush(item: PropInstance) -> str:
    return _foliage(item, 0.38, 8)


def log(item: PropInstance) -> str:
    """A fallen trunk, a little askew, with the stumps of its branches and a patch of moss."""
    tone, salt, x = item.style.tone, item.variant, item.width / 2 - 0.08
    color, bend = mix(DARK_WOOD, "#5f5648", 0.2 + 0.15 * (salt % 4)), 0.03 * (salt % 5 - 2)
    above = [(-x, -0.25), (0, bend - 0.22), (x - 0.1, -0.18), (x, -0.09), (x - 0.14, -0.02)]
    trunk = polygon([*above, (x + 0.03, 0.07), (x - 0.08, 0.18), (0, bend + 0.22), (-x, 0.25)])
    stumps = "".join(
        f"M{n(x * (1.2 * hash01(salt, side) - 0.7))} {0.14 * side}l.2 {0.27 * side}l.08 {-0.05 * side}"
        f"l-.09 {-0.22 * side}z"
        for side in (-1, 1)[: item.width]
    )
    bark = f"M{n(0.25 - x)}-.1H{n(x / 3)}M{n(-x / 3)} .02H{n(x - 0.2)}M{n(0.3 - x)} .13H{n(x / 6)}"
    end = f"M{n(-x)}-.25a.08 .25 0 0 0 0 .5a.08 .25 0 0 0 0-.5"
    parts = (
        fill(stumps, tone(color, 0.2), 0.03) + fill(trunk, tone(color, 0.2), 0.035),
        line(f"M{n(0.15 - x)}-.15L0 {n(bend - 0.13)}L{n(x - 0.2)}-.1", tone(lighten(color, 0.22)), 0.07),
        line(bark, None, 0.02, 0.6),
        paint(scalloped(blob(0.14, 6, salt, x * (hash01(salt, 2) - 0.5), 0.05, 0.5)), tone("#6f8f42", 0.35)),
        fill(end, tone("#c9a872"), _THIN),
    )
    return group(parts, transform=f"rotate({(salt - 5.5) * 4 / item.width:.0f})")


def well(item: PropInstance) -> str:
    tone, radius = item.style.tone, min(item.width, item.height) / 2 - 0.05
    rim = fill(disc(radius), tone(STONE)) + line(disc(0.8 * radius), None, 0.4 * radius, dash="0.02 0.26")
    water = fill(disc(0.6 * radius), tone("#2f5a78", 0.7))
    return rim + water + fill(rectangle(2 * radius, 0.1), tone(WOOD), _THIN)


def stall(item: PropInstance) -> str:
    width, height = item.width - 0.14, item.height - 0.2
    count = 4 * item.width + 1
    stripes = "".join(
        box(width * (i / count - 0.5), -height / 2, width / count, height) for i in range(0, count, 2)
    )
    awning = paint(rectangle(width, height), item.style.tone("#f1e7cf"))
    awning += paint(stripes, item.style.tone(_CLOTHS[item.variant % 4], 0.5))
    shaded_half = paint(box(-width / 2, 0, width, height / 2), item.style.ink, 0.14)
    return awning + shaded_half + line(rectangle(width, height), None, 0.05)


def grave(item: PropInstance) -> str:
    mound = rounded([(-0.2, -0.25), (0.2, -0.25), (0.2, 0.42), (-0.2, 0.42)], 0.15)
    headstone = fill(rectangle(0.54, 0.16, 0, -0.32), item.style.tone(STONE, 0.6))
    return fill(mound, item.style.tone("#85704f", 0.15), _THIN) + headstone


def table(item: PropInstance) -> str:
    tone, x, y = item.style.tone, item.width / 2 - 0.1, item.height / 2 - 0.1
    if item.width == item.height == 1:
        top = fill(disc(0.42), tone(_POLISHED)) + line("M-.39-.14h.78M-.39.14h.78", None, 0.015, 0.5)
    else:
        planks = f"M{n(-x)} {n(-y / 3)}H{n(x)}M{n(-x)} {n(y / 3)}H{n(x)}"
        top = item.body(0.1, _POLISHED) + line(planks, None, 0.015, 0.5)
    places = blob(0.7, 1 + item.variant % 2 + item.width // 2, item.variant)
    dishes = "".join(
        disc(0.09 if i % 2 == 0 else 0.05, east * x * 0.85, south * y * 0.8)
        for i, (east, south) in enumerate(places)
    )
    return top + fill(dishes, tone("#e6e0cf"), 0.02)


def chair(item: PropInstance) -> str:
    seat = rounded([(-0.21, -0.06), (0.21, -0.06), (0.24, 0.38), (-0.24, 0.38)], 0.08)
    back = fill(rectangle(0.5, 0.1, 0, -0.06), item.style.tone(DARK_WOOD, 0.4), 0.03)
    return fill(seat, item.style.tone(_POLISHED)) + back


def bench(item: PropInstance) -> str:
    grain = line(f"M{n(0.16 - item.width / 2)} .22h{n(item.width - 0.32)}", None, 0.015, 0.4)
    return fill(rectangle(item.width - 0.2, 0.34, 0, 0.22), item.style.tone(_POLISHED), 0.035) + grain


def pew(item: PropInstance) -> str:
    tone, x = item.style.tone, item.width / 2 - 0.1
    frame = (
        rectangle(2 * x, 0.12, 0, -0.24) + rectangle(0.09, 0.46, -x, 0.04) + rectangle(0.09, 0.46, x, 0.04)
    )
    return fill(rectangle(2 * x, 0.5), tone(_POLISHED), 0.035) + fill(frame, tone(DARK_WOOD, 0.4), _THIN)


def rug(item: PropInstance) -> str:
    """A woven rug with a fringe, a border and a row of lozenges."""
    tint, x, y = item.style.tint, item.width / 2 - 0.14, item.height / 2 - 0.08
    cloth, trim = _CLOTHS[item.variant % 3], tint("#e2c27a", 0.3)
    reach = min(0.55, y - 0.26)
    count = max(1, int((x - 0.3) / (1.15 * reach)))
    lozenges = "".join(
        polygon([(at - reach, 0), (at, -reach), (at + reach, 0), (at, reach)])
        for at in (2.3 * reach * (index - (count - 1) / 2) for index in range(count))
    )
    return (
        line(f"M{n(-x)} {n(-y)}V{n(y)}M{n(x)} {n(-y)}V{n(y)}", trim, 0.2, dash="0.03 0.04")
        + fill(rectangle(2 * x, 2 * y), tint(lighten(cloth, -0.22), 0.3), 0.02)
        + fill(rectangle(2 * x - 0.28, 2 * y - 0.28), tint(cloth, 0.18), 0.04, stroke=trim)
        + fill(lozenges, tint(lighten(cloth, -0.22), 0.3), 0.04, stroke=trim)
    )


def bed(item: PropInstance) -> str:
    tone, width, top = item.style.tone, item.width - 0.3, -item.height / 2
    fold = min(0.55, 0.4 * item.height)
    sheet = fill(rectangle(width, item.height - 0.2), tone("#ebe4d2"), _THIN)
    pillow = fill(rectangle(0.7 * width, 0.42 * fold, 0, top + 0.1 + fold * 0.4), tone("#fffaf0"), _THIN)
    covered = box(-width / 2, top + fold + 0.06, width, item.height - fold - 0.16)
    blanket = fill(covered, tone(_CLOTHS[item.variant % 4], 0.25), _THIN)
    return fill(rectangle(width + 0.12, item.height - 0.08), tone(DARK_WOOD, 0.3)) + sheet + pillow + blanket


def counter(item: PropInstance) -> str:
    tone, x = item.style.tone, item.width / 2 - 0.07
    top = fill(rectangle(2 * x, item.height - 0.4), tone(_POLISHED), 0.02)
    planks = line(f"M{n(-x)}-.1H{n(x)}M{n(-x)} .1H{n(x)}", None, 0.015, 0.4)
    spots = [(i / 2 + 0.3 - x, 0.3 * hash01(i, item.variant, 1) - 0.15) for i in range(2 * item.width - 1)]
    wares = "".join(
        fill(disc(0.085, *spot), tone("#e6e0cf"), 0.02) + paint(disc(0.05, *spot), tone("#a8702a", 0.6))
        for spot in spots
        if hash01(*spot) < 0.45
    )
    return fill(rectangle(item.width, item.height - 0.24), tone(DARK_WOOD, 0.25)) + top + planks + wares


def barrel(item: PropInstance) -> str:
    staves = line("M-.1-.25v.5M.1-.25v.5", None, 0.02, 0.7)
    lid = fill(disc(0.27), item.style.tone(WOOD), _THIN)
    return fill(disc(0.36), item.style.tone(DARK_WOOD, 0.3)) + lid + staves


def crate(item: PropInstance) -> str:
    brace = fill("M-.27-.19v-.08h.08l.46.46v.08h-.08z", item.style.tone("#c79b5f"), _THIN)
    return item.body(0.13, "#c79b5f") + item.body(0.23, WOOD, 0.2, _THIN) + brace


def hearth(item: PropInstance) -> str:
    tone, top = item.style.tone, -item.height / 2
    opening = box(0.2 - item.width / 2, top + 0.22, item.width - 0.4, item.height - 0.3)
    pit = fill(opening, tone("#2c2420", 0.85), _THIN)
    reach = item.width / 2 - 0.28
    crossed = f"M{n(-reach)}-.08L{n(reach)} .24M{n(-reach)} .26L{n(reach)}-.06"
    logs = line(crossed, tone(DARK_WOOD, 0.3), 0.11)
    flames = ""
    for radius, salt, color in ((0.22, 1, tone("#e8702a", 0.25)), (0.12, 2, tone("#ffd75e"))):
        outline = [(x * (1 + item.width) / 2, y) for x, y in blob(radius, 9, salt, 0, 0.09, 0.5)]
        flames += paint(scalloped(outline), color)
    return item.body(0.04, lighten(STONE, -0.15), 0.12) + pit + logs + flames


def shelf(item: PropInstance) -> str:
    tone, left, top = item.style.tone, 0.04 - item.width / 2, -item.height / 2
    goods = ""
    for i in range(int((item.width - 0.2) / 0.13)):
        book = box(left + 0.07 + i * 0.13, top + 0.1, 0.11, 0.26 + 0.16 * hash01(i, item.variant))
        goods += fill(book, tone(_CLOTHS[int(hash01(i, 1) * 4)]), 0.015)
    return fill(box(left, top + 0.02, item.width - 0.08, 0.6), tone(DARK_WOOD, 0.3)) + goods


def anvil(item: PropInstance) -> str:
    iron = fill("M-.34-.13h.42q.2.02.36.13q-.16.11-.36.13h-.42z", item.style.tone(IRON, 0.8))
    return fill(disc(0.3), item.style.tone(WOOD)) + iron


def block(item: PropInstance) -> str:
    """A plain block, for an object that has no drawing."""
    outline = rounded([(-0.38, -0.38), (0.38, -0.38), (0.38, 0.38), (-0.38, 0.38)], 0.14)
    return fill(outline, item.style.tint(item.color, 0.5))


def stairs_down(item: PropInstance) -> str:
    """Treads that get narrower and darker as they descend."""
    style, count = item.style, 5 * item.height
    treads = [
        (item.height * (0.5 - (i + 0.5) / count), (item.width - 0.1) * (1 - 0.8 * i / count))
        for i in range(count)
    ]
    if style.props == "symbols":
        bars = "".join(paint(rectangle(width, 0.11, 0, y), style.ink) for y, width in treads)
        return item.body(0, STONE) + bars
    steps = (
        paint(rectangle(width, 0.17, 0, y), lighten(item.color, 0.1 - 0.7 * i / count))
        for i, (y, width) in enumerate(treads)
    )
    return item.body(0, "#17141a") + "".join(steps)


def stairs_up(item: PropInstance) -> str:
    """Treads of one width that get lighter as they rise, under an arrow."""
    style, count = item.style, 5 * item.height
    steps = []
    for i in range(count):
        tread = rectangle(item.width, 0.2, 0, item.height / 2 - 0.1 - 0.2 * i)
        steps.append(fill(tread, style.tone(lighten(item.color, 0.6 * i / count - 0.1)), 0.035))
    arrow = fill("M0-.3l.24.44h-.48z", style.ink)
    return "".join(steps) + line(rectangle(item.width, item.height), None, 0.06) + arrow
