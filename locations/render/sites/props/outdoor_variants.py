"""What some props become away from buildings: a hearth is a camp fire, and in a cave a bush is fungus."""

import math

from locations.render.colors import lighten
from locations.render.noise import hash01
from locations.render.sites.geometry.paths import blob, disc, polygon, polyline, rounded, scalloped
from locations.render.sites.props.drawings import DARK_WOOD, STONE, PropInstance
from locations.render.svg import fill, line, paint

_CAPS = ("#9a7bb8", "#6fb5a5", "#c9a06a")
_BLANKETS = ("#7d6a4a", "#6b7350", "#8a5444")


def fungus(item: PropInstance) -> str:
    tone, salt, caps = item.style.tone, item.variant, []
    for index, (x, y) in enumerate(blob(0.3, 4, salt, uneven=0.45)):
        radius = 0.11 + 0.045 * index
        spots = "".join(disc(0.028, *spot) for spot in blob(0.6 * radius, 2 + index, salt, x, y, 0.6))
        caps.append(fill(disc(radius, x, y), tone(lighten(_CAPS[salt % 3], 0.08 * index - 0.15), 0.1), 0.035))
        caps.append(paint(spots, tone("#f4f0dc", 1)))
    return "".join(caps)


def camp_fire(item: PropInstance) -> str:
    tone, radius = item.style.tone, 0.2 * (item.width + item.height) - 0.04
    count = round(26 * radius)
    turns = (index * math.tau / count for index in range(count))
    ring = [(radius * math.cos(turn), radius * math.sin(turn)) for turn in turns]
    stones = "".join(
        fill(polygon(blob(0.15, 6, item.variant, x, y)), tone(lighten(STONE, -0.4 * hash01(x, y))), 0.025)
        for x, y in ring
    )
    sticks = "".join(polyline([(0.75 * x, 0.75 * y), (0, 0)]) for x, y in ring[::2])
    flames = paint(scalloped(blob(0.5 * radius, 6, 1)), tone("#e8702a", 0.25))
    flames += paint(scalloped(blob(0.26 * radius, 5, 2)), tone("#ffd75e"))
    return paint(disc(radius), tone("#3a312b", 0.8)) + line(sticks, tone(DARK_WOOD), 0.07) + flames + stones


def bedroll(item: PropInstance) -> str:
    tone, color = item.style.tone, _BLANKETS[item.variant % 3]
    x, y = 0.2 + 0.06 * item.height + (item.width - 1) / 2, item.height / 2 - 0.03
    mat = rounded([(-x, -y), (x, -y), (x, y), (-x, y)], 0.16)
    blanket = rounded([(-x, 0.34 - y), (x, 0.26 - y), (x + 0.03, y), (-x - 0.02, y - 0.02)], 0.08)
    stripes = "".join(polyline([(-x, y - up), (x, y - up)]) for up in (0.14, 0.22))
    pillow = fill(rounded(blob(0.13, 6, item.variant, 0, 0.16 - y), 0.1), tone("#e6dcc4"), 0.02)
    cover = fill(blanket, tone(color, 0.25), 0.03) + line(stripes, tone(lighten(color, 0.5), 0.8), 0.03)
    return fill(mat, tone("#c9b27c", 0.08), 0.03) + pillow + cover


def cairn(item: PropInstance) -> str:
    spots = [(0.75 * x, 1.15 * y) for x, y in blob(0.27, 8, item.variant, uneven=0.1)]
    stones = []
    for index, (x, y) in enumerate([*spots, (0, 0.11), (0, -0.1)]):
        light, depth = (0.1, 0.0) if index >= len(spots) else (-0.3 * hash01(x, y), 0.2)
        color = item.style.tone(lighten(STONE, light), depth)
        stones.append(fill(polygon(blob(0.16, 6, item.variant, x, y)), color, 0.025))
    return "".join(stones)
