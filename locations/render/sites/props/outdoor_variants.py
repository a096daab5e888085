"""What some props become away from buildings: a hearth is a camp fire, and in a cave a bush is fungus."""

import math

from locations.render.sites.geometry.jitter import roll
from locations.render.sites.props import foliage
from locations.render.sites.props.drawings import DARK_WOOD, PROPS, STONE, Item, Prop
from locations.render.sites.style import (
    disc,
    fill,
    line,
    lit,
    lump,
    polygon,
    puff,
    rounded,
    shape,
    stroke,
)

_CAPS = ("#9a7bb8", "#6fb5a5", "#c9a06a")
_BLANKETS = ("#7d6a4a", "#6b7350", "#8a5444")


def fungus(item: Item) -> str:
    tone, salt, caps = item.look.tone, item.variety, []
    for index, (x, y) in enumerate(lump(0.3, 4, salt, uneven=0.45)):
        radius = 0.11 + 0.045 * index
        spots = "".join(disc(0.028, *spot) for spot in lump(0.6 * radius, 2 + index, salt, x, y, 0.6))
        caps.append(shape(disc(radius, x, y), tone(lit(_CAPS[salt % 3], 0.08 * index - 0.15), 0.1), 0.035))
        caps.append(fill(spots, tone("#f4f0dc", 1)))
    return "".join(caps)


def camp_fire(item: Item) -> str:
    tone, radius = item.look.tone, 0.2 * (item.width + item.height) - 0.04
    count = round(26 * radius)
    turns = (index * math.tau / count for index in range(count))
    ring = [(radius * math.cos(turn), radius * math.sin(turn)) for turn in turns]
    stones = "".join(
        shape(polygon(lump(0.15, 6, item.variety, x, y)), tone(lit(STONE, -0.4 * roll(x, y))), 0.025)
        for x, y in ring
    )
    sticks = "".join(line([(0.75 * x, 0.75 * y), (0, 0)]) for x, y in ring[::2])
    flames = fill(puff(lump(0.5 * radius, 6, 1)), tone("#e8702a", 0.25)) + fill(
        puff(lump(0.26 * radius, 5, 2)), tone("#ffd75e")
    )
    return fill(disc(radius), tone("#3a312b", 0.8)) + stroke(sticks, tone(DARK_WOOD), 0.07) + flames + stones


def bedroll(item: Item) -> str:
    tone, color = item.look.tone, _BLANKETS[item.variety % 3]
    x, y = 0.2 + 0.06 * item.height + (item.width - 1) / 2, item.height / 2 - 0.03
    mat = rounded([(-x, -y), (x, -y), (x, y), (-x, y)], 0.16)
    blanket = rounded([(-x, 0.34 - y), (x, 0.26 - y), (x + 0.03, y), (-x - 0.02, y - 0.02)], 0.08)
    stripes = "".join(line([(-x, y - up), (x, y - up)]) for up in (0.14, 0.22))
    return (
        shape(mat, tone("#c9b27c", 0.08), 0.03)
        + shape(rounded(lump(0.13, 6, item.variety, 0, 0.16 - y), 0.1), tone("#e6dcc4"), 0.02)
        + shape(blanket, tone(color, 0.25), 0.03)
        + stroke(stripes, tone(lit(color, 0.5), 0.8), 0.03)
    )


def cairn(item: Item) -> str:
    spots = [(0.75 * x, 1.15 * y) for x, y in lump(0.27, 8, item.variety, uneven=0.1)]
    return "".join(
        shape(
            polygon(lump(0.16, 6, item.variety, x, y)),
            item.look.tone(lit(STONE, 0.1 if index > 7 else -0.3 * roll(x, y)), 0.2 * (index < 8)),
            0.025,
        )
        for index, (x, y) in enumerate([*spots, (0, 0.11), (0, -0.1)])
    )


_CAMP = {"hearth": Prop(camp_fire, 2), "bed": Prop(bedroll, 2, "head")}
_GREENERY = {"bush": Prop(foliage.bush, shadow=0.34), "tree": Prop(foliage.tree, shadow=0.8)}
_VARIANTS = {
    "cave": _CAMP | {"bush": Prop(fungus, facing="any"), "grave": Prop(cairn, facing="any")},
    "outdoors": _CAMP | _GREENERY,
    "interior": _GREENERY,
}


def props_of(theme: str | None) -> dict[str, Prop]:
    """The props by the name of their terrain, in the order of drawing."""
    return PROPS | _VARIANTS.get(theme or "", {})


def called(theme: str | None, terrain: str) -> str:
    """The word for what is drawn."""
    variant = _VARIANTS.get(theme or "", {}).get(terrain)
    return (variant.draw.__name__ if variant else terrain).replace("_", " ")
