"""Trees and bushes as a battle map shows them: close enough to see boughs and leaves."""

import math
from collections.abc import Iterator

from locations.render.colors import lighten, mix
from locations.render.noise import hash01
from locations.render.sites.geometry.paths import blob, disc, polygon, scalloped
from locations.render.sites.props.drawings import PropInstance
from locations.render.svg import fill, group, line, paint
from locations.render.svg import number as n

_TINTS = ("#4f8a3c", "#6f963a", "#3f7a48", "#8a9a3a")
_FRUITS = ("#c8403a", "#f4ecd0", "#5a4a9c")


def tree(item: PropInstance) -> str:
    radius = 0.72 + 0.03 * (item.variant % 6)
    return fir(item, radius) if item.variant % 4 == 2 else _broadleaf(item, radius)


def _broadleaf(item: PropInstance, radius: float) -> str:
    """A ring of boughs under a few higher ones, each lit from the north-west."""
    style, salt = item.style, item.variant
    green = mix(item.color, _TINTS[salt % 4], 0.7)
    low = [(x, y, 0.42 * radius, -0.1) for x, y in blob(0.68 * radius, 8, salt, uneven=0.22)]
    high = [(x, y, 0.4 * radius, 0.06) for x, y in blob(0.3 * radius, 3, salt + 1, -0.04, -0.04)]
    boughs = [
        (x, y, size, light - 0.16 * (x + y) / radius, scalloped(blob(size, 9, salt, x, y, 0.25)))
        for ring in (low, high)
        for x, y, size, light in sorted(ring, key=lambda bough: -bough[0] - bough[1])
    ]
    edge = style.pen(green, -0.7)
    parts = [line("".join(outline for *_, outline in boughs[: len(low)]), edge, 0.07)]
    for x, y, size, light, outline in boughs:
        cap = scalloped(blob(0.74 * size, 7, salt + 1, x - 0.17 * size, y - 0.2 * size, 0.35))
        if style.foliage == "shaded":
            parts += [paint(outline, lighten(green, light - 0.26)), paint(cap, lighten(green, light - 0.04))]
            parts.append(paint("".join(_leaves(0.7 * size, 7, salt, x - 0.03, y - 0.04)), "#e4f0a0", 0.3))
        else:
            wash = 0.36 - 0.6 * light
            parts.append(fill(outline, style.tint("#5f6a34", wash + 0.1), 0.014))
            parts.append(paint(cap, style.tint("#737c3c", wash - 0.05)))
    return "".join(parts)


def fir(item: PropInstance, radius: float) -> str:
    style, parts = item.style, []
    for tier, share in enumerate((1.15, 0.88, 0.6, 0.32)):
        points = blob(share * radius, 30 - 6 * tier, item.variant + tier, -0.02 * tier, -0.02 * tier, 0.14)
        star = [(x * (0.72 if i % 2 else 1), y * (0.72 if i % 2 else 1)) for i, (x, y) in enumerate(points)]
        green = lighten(mix(item.color, "#2f6a4c", 0.7), 0.11 * tier - 0.18)
        color = green if style.foliage == "shaded" else style.tint("#4c6040", 0.6 - 0.12 * tier)
        parts.append(paint(polygon((x + 0.04, y + 0.05) for x, y in star), style.ink, 0.25 * style.lighting))
        parts.append(fill(polygon(star), color, 0.014 if tier else 0.03))
    return "".join(parts)


def bush(item: PropInstance) -> str:
    """Sprays of leaves, some with berries or flowers."""
    style, salt, shaded = item.style, item.variant, item.style.foliage == "shaded"
    green = mix(item.color, _TINTS[salt % 4], 0.4) if shaded else style.tint("#737c3c", 0.36)
    parts = [paint(scalloped(blob(0.3, 7, salt)), lighten(green, -0.5))]
    for reach, count, light in ((0.46, 13, -0.16), (0.33, 9, 0.02), (0.19, 5, 0.2)):
        sprays = "".join(
            _leaf(x * 0.3, y * 0.3, math.atan2(y, x) + hash01(x, y) - 0.5, 0.72 * math.hypot(x, y) + 0.03)
            for x, y in blob(reach, count, salt + count, uneven=0.25)
        )
        edge = style.pen(green, -0.65)
        parts.append(group([fill(sprays, lighten(green, light), 0.016)], stroke=edge, fill_rule="nonzero"))
    if salt % 4 == 1:
        berries = "".join(disc(0.035, x, y) for x, y in blob(0.32, 7, salt, uneven=0.7))
        parts.append(fill(berries, style.tone(_FRUITS[salt % 3], 0.6), 0.01))
    return "".join(parts)


def _leaves(radius: float, count: int, salt: int, x: float, y: float) -> Iterator[str]:
    for east, south in blob(radius, count, salt + 2, x, y, 0.85):
        yield _leaf(east, south, hash01(east, south) * math.tau, 0.1)


def _leaf(x: float, y: float, turn: float, length: float) -> str:
    dx, dy = length * math.cos(turn), length * math.sin(turn)
    there = f"q{n(0.5 * (dx - dy))} {n(0.5 * (dy + dx))} {n(dx)} {n(dy)}"
    return f"M{n(x)} {n(y)}{there}q{n(0.5 * (dy - dx))} {n(-0.5 * (dy + dx))} {n(-dx)} {n(-dy)}z"
