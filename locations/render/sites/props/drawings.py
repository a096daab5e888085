"""The things that stand on the ground, each drawn around its centre with its back to the north."""

import math
from collections.abc import Callable
from typing import NamedTuple

from locations.render.sites.geometry.cell_outlines import Point
from locations.render.sites.geometry.jitter import roll
from locations.render.sites.style import (
    Look,
    box,
    disc,
    fill,
    group,
    line,
    lit,
    lump,
    mix,
    polygon,
    puff,
    rounded,
    shape,
    slab,
    stroke,
)
from locations.render.svg import number as n

WOOD, DARK_WOOD, STONE, IRON = "#b07f4a", "#7d5430", "#b9b4a8", "#565b63"
_CLOTHS = ("#a8433a", "#41688f", "#5c7f47", "#c79a3c")
_THIN = 0.025


class Item(NamedTuple):
    """One thing to draw."""

    look: Look
    color: str
    width: int = 1
    height: int = 1
    variety: int = 0

    def body(self, inset: float, color: str, depth: float = 0.0, width: float | None = None) -> str:
        return shape(
            slab(self.width - 2 * inset, self.height - 2 * inset), self.look.tone(color, depth), width
        )


def pillar(item: Item) -> str:
    look = item.look
    if not look.painted:
        return shape(disc(0.36), look.ink) + fill(disc(0.2), look.blank) + fill(disc(0.12), look.ink)
    return (
        shape(slab(0.8, 0.8), lit(STONE, -0.25), _THIN)
        + shape(disc(0.36), STONE, 0.1)
        + fill(disc(0.2, -0.05, -0.05), lit(STONE, 0.3))
    )


def altar(item: Item) -> str:
    tone, reach = item.look.tone, item.width / 2 - 0.2
    top = shape(slab(item.width - 0.12, item.height - 0.36), tone(STONE), 0.06)
    cloth = shape(slab(0.3, item.height - 0.28), tone(_CLOTHS[0], 0.5), _THIN)
    return top + cloth + shape(disc(0.06, -reach) + disc(0.06, reach), tone("#ffd970", 1), _THIN)


def tomb(item: Item) -> str:
    x, y = (0.3 if item.height == 1 else item.width / 2 - 0.12), item.height / 2 - 0.06
    x = max(x, item.width / 2 - 0.2)

    def lid(inset: float) -> str:
        side = [(0.6 * x - inset / 2, inset - y), (x - inset, -0.45 * y), (0.62 * x - inset, y - inset)]
        return polygon([*side, *((-east, south) for east, south in reversed(side))])

    cross = f"M0 {n(-0.62 * y)}V{n(0.4 * y)}M-.12 {n(-0.3 * y)}h.24"
    return shape(lid(0), item.look.tone(STONE, 0.08), 0.06) + stroke(cross, None, 0.045)


def statue(item: Item) -> str:
    """In ink, the classic star in a circle. In paint, a figure with a shield, seen from above."""
    if item.look.painted:
        shoulders = "M-.3 0a.3 .17 0 1 0 .6 0a.3 .17 0 1 0-.6 0zM-.2 .2q.2 .16 .4 0l-.03-.07h-.34z"
        plinth = shape(disc(0.42), lit(STONE, -0.4)) + stroke(disc(0.35), None, 0.015, 0.5)
        return plinth + shape(shoulders, STONE, _THIN) + shape(disc(0.12), lit(STONE, 0.45), _THIN)
    reaches = ((0.3 if point % 2 == 0 else 0.125, point * math.pi / 5) for point in range(10))
    star = polygon((reach * math.sin(turn), -reach * math.cos(turn)) for reach, turn in reaches)
    return shape(disc(0.38), item.look.blank) + fill(star, item.look.ink)


def stalagmite(item: Item) -> str:
    tone, salt = item.look.tone, item.variety
    rings = ((0.44, 0, "#7d7366", 0.35), (0.28, -0.04, "#9c9182", 0.12), (0.12, -0.08, "#c4b9a6", 0))
    return "".join(
        shape(rounded(lump(radius, 7, salt, at, at), 0.08), tone(color, depth), 0.07 if at == 0 else _THIN)
        for radius, at, color, depth in rings
    )


def footprint(width: int, height: int, variety: int) -> list[Point]:
    """The rough outline of a rock that fills these squares."""
    return [(x * width, y * height) for x, y in lump(0.56, 4 + 2 * (width + height), variety, uneven=0.22)]


def boulder(item: Item) -> str:
    tone, foot = item.look.tone, footprint(item.width, item.height, item.variety)
    top = [(0.62 * x - 0.06, 0.62 * y - 0.08) for x, y in foot]
    ribs = "".join(line(pair) for pair in list(zip(foot, top, strict=True))[::2])
    facets = fill(polygon(top), tone("#aaa69c")) + stroke(ribs + polygon(top), None, 0.02, 0.5)
    return shape(polygon(foot), tone("#827e78", 0.25), 0.06) + facets


def rubble(item: Item) -> str:
    stones = []
    for index, (x, y) in enumerate([*lump(0.36, 6, item.variety, uneven=0.35), (0, 0)]):
        stone = polygon(lump(0.07 + 0.13 * roll(x, y), 5, item.variety, x, y))
        stones.append(shape(stone, item.look.tone(lit(STONE, -0.1 * (index % 4)), 0.1 * (index % 3)), 0.03))
    return "".join(stones)


def _foliage(item: Item, radius: float, lobes: int) -> str:
    look, salt = item.look, item.variety
    green = lit(mix(item.color, "#9aa03c", 0.07 * (salt % 4)), 0.04 * (salt % 3))
    crown = puff(lump(radius, lobes, salt, uneven=0.18))
    inner = puff(lump(0.72 * radius, lobes - 2, salt + 1, -0.1 * radius, -0.12 * radius))
    leaves = "".join(
        f"M{n(x)} {n(y)}a.1 .1 0 0 0 .16-.06"
        for x, y in lump(0.55 * radius, lobes // 2, salt + 2, -0.08, uneven=0.7)
    )
    if not look.painted:
        return (
            fill(crown, mix(look.blank, "#5f6a34", 0.45))
            + fill(inner, mix(look.blank, "#737c3c", 0.25))
            + stroke(crown, None, 0.05)
            + stroke(leaves, None, 0.03)
        )
    top = puff(lump(0.4 * radius, lobes - 4, salt + 3, -0.22 * radius, -0.26 * radius))
    layers = shape(crown, lit(green, -0.22), 0.035) + fill(inner, green) + fill(top, lit(green, 0.17))
    return layers + stroke(leaves, lit(green, -0.4), 0.025, 0.7)


def tree(item: Item) -> str:
    return _foliage(item, 0.66 + 0.03 * (item.variety % 6), 11)


def bush(item: Item) -> str:
    return _foliage(item, 0.38, 8)


def log(item: Item) -> str:
    """A fallen trunk, a little askew, with the stumps of its branches and a patch of moss."""
    tone, salt, x = item.look.tone, item.variety, item.width / 2 - 0.08
    color, bend = mix(DARK_WOOD, "#5f5648", 0.2 + 0.15 * (salt % 4)), 0.03 * (salt % 5 - 2)
    above = [(-x, -0.25), (0, bend - 0.22), (x - 0.1, -0.18), (x, -0.09), (x - 0.14, -0.02)]
    trunk = polygon([*above, (x + 0.03, 0.07), (x - 0.08, 0.18), (0, bend + 0.22), (-x, 0.25)])
    stumps = "".join(
        f"M{n(x * (1.2 * roll(salt, side) - 0.7))} {0.14 * side}l.2 {0.27 * side}l.08 {-0.05 * side}"
        f"l-.09 {-0.22 * side}z"
        for side in (-1, 1)[: item.width]
    )
    bark = f"M{n(0.25 - x)}-.1H{n(x / 3)}M{n(-x / 3)} .02H{n(x - 0.2)}M{n(0.3 - x)} .13H{n(x / 6)}"
    end = f"M{n(-x)}-.25a.08 .25 0 0 0 0 .5a.08 .25 0 0 0 0-.5"
    parts = (
        shape(stumps, tone(color, 0.2), 0.03) + shape(trunk, tone(color, 0.2), 0.035),
        stroke(f"M{n(0.15 - x)}-.15L0 {n(bend - 0.13)}L{n(x - 0.2)}-.1", tone(lit(color, 0.22)), 0.07),
        stroke(bark, None, 0.02, 0.6),
        fill(puff(lump(0.14, 6, salt, x * (roll(salt, 2) - 0.5), 0.05, 0.5)), tone("#6f8f42", 0.35)),
        shape(end, tone("#c9a872"), _THIN),
    )
    return group(parts, transform=f"rotate({(salt - 5.5) * 4 / item.width:.0f})")


def well(item: Item) -> str:
    tone, radius = item.look.tone, min(item.width, item.height) / 2 - 0.05
    rim = shape(disc(radius), tone(STONE)) + stroke(disc(0.8 * radius), None, 0.4 * radius, dash="0.02 0.26")
    return (
        rim
        + shape(disc(0.6 * radius), tone("#2f5a78", 0.7))
        + shape(slab(2 * radius, 0.1), tone(WOOD), _THIN)
    )


def stall(item: Item) -> str:
    width, height = item.width - 0.14, item.height - 0.2
    count = 4 * item.width + 1
    stripes = "".join(
        box(width * (i / count - 0.5), -height / 2, width / count, height) for i in range(0, count, 2)
    )
    awning = fill(slab(width, height), item.look.tone("#f1e7cf")) + fill(
        stripes, item.look.tone(_CLOTHS[item.variety % 4], 0.5)
    )
    return (
        awning
        + fill(box(-width / 2, 0, width, height / 2), item.look.ink, 0.14)
        + stroke(slab(width, height), None, 0.05)
    )


def grave(item: Item) -> str:
    mound = rounded([(-0.2, -0.25), (0.2, -0.25), (0.2, 0.42), (-0.2, 0.42)], 0.15)
    return shape(mound, item.look.tone("#85704f", 0.15), _THIN) + shape(
        slab(0.54, 0.16, 0, -0.32), item.look.tone(STONE, 0.6)
    )


def table(item: Item) -> str:
    tone, x, y = item.look.tone, item.width / 2 - 0.1, item.height / 2 - 0.1
    if item.width == item.height == 1:
        top = shape(disc(0.42), tone(WOOD)) + stroke("M-.39-.14h.78M-.39.14h.78", None, 0.015, 0.5)
    else:
        top = item.body(0.1, WOOD) + stroke(
            f"M{n(-x)} {n(-y / 3)}H{n(x)}M{n(-x)} {n(y / 3)}H{n(x)}", None, 0.015, 0.5
        )
    places = lump(0.7, 1 + item.variety % 2 + item.width // 2, item.variety)
    dishes = "".join(
        disc(0.09 if i % 2 == 0 else 0.05, east * x * 0.85, south * y * 0.8)
        for i, (east, south) in enumerate(places)
    )
    return top + shape(dishes, tone("#e6e0cf"), 0.02)


def chair(item: Item) -> str:
    seat = rounded([(-0.21, -0.06), (0.21, -0.06), (0.24, 0.38), (-0.24, 0.38)], 0.08)
    return shape(seat, item.look.tone(WOOD)) + shape(
        slab(0.5, 0.1, 0, -0.06), item.look.tone(DARK_WOOD, 0.4), 0.03
    )


def bed(item: Item) -> str:
    tone, width, top = item.look.tone, item.width - 0.3, -item.height / 2
    fold = min(0.55, 0.4 * item.height)
    sheet = shape(slab(width, item.height - 0.2), tone("#ebe4d2"), _THIN)
    pillow = shape(slab(0.7 * width, 0.42 * fold, 0, top + 0.1 + fold * 0.4), tone("#fffaf0"), _THIN)
    blanket = shape(
        box(-width / 2, top + fold + 0.06, width, item.height - fold - 0.16),
        tone(_CLOTHS[item.variety % 4], 0.25),
        _THIN,
    )
    return shape(slab(width + 0.12, item.height - 0.08), tone(DARK_WOOD, 0.3)) + sheet + pillow + blanket


def counter(item: Item) -> str:
    tone, x = item.look.tone, item.width / 2 - 0.07
    top = shape(slab(2 * x, item.height - 0.4), tone(WOOD), 0.02)
    planks = stroke(f"M{n(-x)}-.1H{n(x)}M{n(-x)} .1H{n(x)}", None, 0.015, 0.4)
    spots = [(i / 2 + 0.3 - x, 0.3 * roll(i, item.variety, 1) - 0.15) for i in range(2 * item.width - 1)]
    wares = "".join(
        shape(disc(0.085, *spot), tone("#e6e0cf"), 0.02) + fill(disc(0.05, *spot), tone("#a8702a", 0.6))
        for spot in spots
        if roll(*spot) < 0.45
    )
    return shape(slab(item.width, item.height - 0.24), tone(DARK_WOOD, 0.25)) + top + planks + wares


def barrel(item: Item) -> str:
    staves = stroke("M-.1-.25v.5M.1-.25v.5", None, 0.02, 0.7)
    return (
        shape(disc(0.36), item.look.tone(DARK_WOOD, 0.3))
        + shape(disc(0.27), item.look.tone(WOOD), _THIN)
        + staves
    )


def crate(item: Item) -> str:
    brace = shape("M-.27-.19v-.08h.08l.46.46v.08h-.08z", item.look.tone("#c79b5f"), _THIN)
    return item.body(0.13, "#c79b5f") + item.body(0.23, WOOD, 0.2, _THIN) + brace


def hearth(item: Item) -> str:
    tone, top = item.look.tone, -item.height / 2
    pit = shape(
        box(0.2 - item.width / 2, top + 0.22, item.width - 0.4, item.height - 0.3),
        tone("#2c2420", 0.85),
        _THIN,
    )
    reach = item.width / 2 - 0.28
    logs = stroke(
        f"M{n(-reach)}-.08L{n(reach)} .24M{n(-reach)} .26L{n(reach)}-.06", tone(DARK_WOOD, 0.3), 0.11
    )
    flames = "".join(
        fill(puff([(x * (1 + item.width) / 2, y) for x, y in lump(radius, 9, salt, 0, 0.09, 0.5)]), color)
        for radius, salt, color in ((0.22, 1, tone("#e8702a", 0.25)), (0.12, 2, tone("#ffd75e")))
    )
    return item.body(0.04, lit(STONE, -0.15), 0.12) + pit + logs + flames


def shelf(item: Item) -> str:
    tone, left, top = item.look.tone, 0.04 - item.width / 2, -item.height / 2
    goods = "".join(
        shape(
            box(left + 0.07 + i * 0.13, top + 0.1, 0.11, 0.26 + 0.16 * roll(i, item.variety)),
            tone(_CLOTHS[int(roll(i, 1) * 4)]),
            0.015,
        )
        for i in range(int((item.width - 0.2) / 0.13))
    )
    return shape(box(left, top + 0.02, item.width - 0.08, 0.6), tone(DARK_WOOD, 0.3)) + goods


def anvil(item: Item) -> str:
    iron = shape("M-.34-.13h.42q.2.02.36.13q-.16.11-.36.13h-.42z", item.look.tone(IRON, 0.8))
    return shape(disc(0.3), item.look.tone(WOOD)) + iron


def block(item: Item) -> str:
    """Cover that is known only from its legend."""
    outline = rounded([(-0.38, -0.38), (0.38, -0.38), (0.38, 0.38), (-0.38, 0.38)], 0.14)
    return shape(outline, item.color if item.look.painted else mix(item.look.blank, item.color, 0.5))


def stairs_down(item: Item) -> str:
    """Treads that narrow into the dark."""
    look, count = item.look, 5 * item.height
    treads = [
        (item.height * (0.5 - (i + 0.5) / count), (item.width - 0.1) * (1 - 0.8 * i / count))
        for i in range(count)
    ]
    if not look.painted:
        return item.body(0, STONE) + "".join(fill(slab(width, 0.11, 0, y), look.ink) for y, width in treads)
    steps = (
        fill(slab(width, 0.17, 0, y), lit(STONE, 0.1 - 0.7 * i / count))
        for i, (y, width) in enumerate(treads)
    )
    return item.body(0, "#17141a") + "".join(steps)


def stairs_up(item: Item) -> str:
    """Even treads that climb into the light, under an arrow."""
    look, count = item.look, 5 * item.height
    steps = (
        shape(
            slab(item.width, 0.2, 0, item.height / 2 - 0.1 - 0.2 * i),
            look.tone(lit(STONE, 0.6 * i / count - 0.1)),
            0.035,
        )
        for i in range(count)
    )
    return (
        "".join(steps)
        + stroke(slab(item.width, item.height), None, 0.06)
        + shape("M0-.3l.24.44h-.48z", look.ink)
    )


class Prop(NamedTuple):
    draw: Callable[[Item], str]
    longest: int = 1
    """Cells that lie together are one thing, up to this length."""
    facing: str = "as drawn"
    """`wall` puts its long side to a wall, `head` its short side, `table` faces one, `any` is random."""
    shadow: float = 0.0
    """The radius of its shadow if it is round. Less than 0 for one as large as its cells."""


PROPS = {
    "stairs_up": Prop(stairs_up, 4, "head"),
    "stairs_down": Prop(stairs_down, 4, "head"),
    "rubble": Prop(rubble, facing="any"),
    "grave": Prop(grave),
    "log": Prop(log, 4, "wall"),
    "chair": Prop(chair, facing="table"),
    "table": Prop(table, 4, "wall", -1),
    "bed": Prop(bed, 2, "head", -1),
    "counter": Prop(counter, 12, "wall", -1),
    "shelf": Prop(shelf, 4, "wall"),
    "hearth": Prop(hearth, 3, "wall", -1),
    "altar": Prop(altar, 3, "wall", -1),
    "tomb": Prop(tomb, 2, "head"),
    "crate": Prop(crate, facing="any", shadow=0.38),
    "barrel": Prop(barrel, facing="any", shadow=0.36),
    "anvil": Prop(anvil, facing="wall", shadow=0.3),
    "stall": Prop(stall, 3, "wall", -1),
    "well": Prop(well, 3, shadow=0.45),
    "statue": Prop(statue, shadow=0.38),
    "pillar": Prop(pillar, shadow=0.4),
    "stalagmite": Prop(stalagmite, shadow=0.38),
    "boulder": Prop(boulder, 3, shadow=0.47),
    "bush": Prop(bush, shadow=0.38),
    "tree": Prop(tree, shadow=0.72),
}
"""In the order of drawing."""
