"""Trees and bushes as a battle map shows them: close enough to see boughs and leaves."""

import math
from collections.abc import Iterator

from locations.render.sites.geometry.jitter import roll
from locations.render.sites.props.drawings import Item
from locations.render.sites.style import disc, fill, group, lit, lump, mix, polygon, puff, shape, stroke
from locations.render.svg import number as n

_TINTS = ("#4f8a3c", "#6f963a", "#3f7a48", "#8a9a3a")
_FRUITS = ("#c8403a", "#f4ecd0", "#5a4a9c")


def tree(item: Item) -> str:
    radius = 0.72 + 0.03 * (item.variety % 6)
    return _fir(item, radius) if item.variety % 4 == 2 else _broadleaf(item, radius)


def _broadleaf(item: Item, radius: float) -> str:
    """A ring of boughs under a few higher ones, each lit from the north-west."""
    look, salt = item.look, item.variety
    green = mix(item.color, _TINTS[salt % 4], 0.7)
    low = [(x, y, 0.42 * radius, -0.1) for x, y in lump(0.68 * radius, 8, salt, uneven=0.22)]
    high = [(x, y, 0.4 * radius, 0.06) for x, y in lump(0.3 * radius, 3, salt + 1, -0.04, -0.04)]
    boughs = [
        (x, y, size, light - 0.16 * (x + y) / radius, puff(lump(size, 9, salt, x, y, 0.25)))
        for ring in (low, high)
        for x, y, size, light in sorted(ring, key=lambda bough: -bough[0] - bough[1])
    ]
    edge = lit(green, -0.7) if look.painted else look.ink
    parts = [stroke("".join(outline for *_, outline in boughs[: len(low)]), edge, 0.07)]
    for x, y, size, light, outline in boughs:
        cap = puff(lump(0.74 * size, 7, salt + 1, x - 0.17 * size, y - 0.2 * size, 0.35))
        if look.painted:
            parts += [fill(outline, lit(green, light - 0.26)), fill(cap, lit(green, light - 0.04))]
            parts.append(fill("".join(_leaves(0.7 * size, 7, salt, x - 0.03, y - 0.04)), "#e4f0a0", 0.3))
        else:
            wash = 0.36 - 0.6 * light
            parts.append(shape(outline, mix(look.blank, "#5f6a34", wash + 0.1), 0.014))
            parts.append(fill(cap, mix(look.blank, "#737c3c", wash - 0.05)))
    return "".join(parts)


def _fir(item: Item, radius: float) -> str:
    look, parts = item.look, []
    for tier, share in enumerate((1.15, 0.88, 0.6, 0.32)):
        points = lump(share * radius, 30 - 6 * tier, item.variety + tier, -0.02 * tier, -0.02 * tier, 0.14)
        star = [(x * (0.72 if i % 2 else 1), y * (0.72 if i % 2 else 1)) for i, (x, y) in enumerate(points)]
        green = lit(mix(item.color, "#2f6a4c", 0.7), 0.11 * tier - 0.18)
        color = green if look.painted else mix(look.blank, "#4c6040", 0.6 - 0.12 * tier)
        parts.append(fill(polygon((x + 0.04, y + 0.05) for x, y in star), look.ink, 0.25 * look.painted))
        parts.append(shape(polygon(star), color, 0.014 if tier else 0.03))
    return "".join(parts)


def bush(item: Item) -> str:
    """Sprays of leaves, some with berries or flowers."""
    look, salt = item.look, item.variety
    green = mix(item.color, _TINTS[salt % 4], 0.4) if look.painted else mix(look.blank, "#737c3c", 0.36)
    parts = [fill(puff(lump(0.3, 7, salt)), lit(green, -0.5))]
    for reach, count, light in ((0.46, 13, -0.16), (0.33, 9, 0.02), (0.19, 5, 0.2)):
        sprays = "".join(
            _leaf(x * 0.3, y * 0.3, math.atan2(y, x) + roll(x, y) - 0.5, 0.72 * math.hypot(x, y) + 0.03)
            for x, y in lump(reach, count, salt + count, uneven=0.25)
        )
        edge = lit(green, -0.65) if look.painted else look.ink
        parts.append(group([shape(sprays, lit(green, light), 0.016)], stroke=edge, fill_rule="nonzero"))
    if salt % 4 == 1:
        berries = "".join(disc(0.035, x, y) for x, y in lump(0.32, 7, salt, uneven=0.7))
        parts.append(shape(berries, look.tone(_FRUITS[salt % 3], 0.6), 0.01))
    return "".join(parts)


def _leaves(radius: float, count: int, salt: int, x: float, y: float) -> Iterator[str]:
    for east, south in lump(radius, count, salt + 2, x, y, 0.85):
        yield _leaf(east, south, roll(east, south) * math.tau, 0.1)


def _leaf(x: float, y: float, turn: float, length: float) -> str:
    dx, dy = length * math.cos(turn), length * math.sin(turn)
    there = f"q{n(0.5 * (dx - dy))} {n(0.5 * (dy + dx))} {n(dx)} {n(dy)}"
    return f"M{n(x)} {n(y)}{there}q{n(0.5 * (dy - dx))} {n(-0.5 * (dy + dx))} {n(-dx)} {n(-dy)}z"
