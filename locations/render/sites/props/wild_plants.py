"""The trees and bushes of deserts, jungles, marshes and the north. Towns draw them by the thousand."""

import math

from locations.render.colors import lighten, mix
from locations.render.noise import hash01
from locations.render.sites.geometry.paths import blob, disc, polygon, polyline, rounded, scalloped
from locations.render.sites.props import foliage
from locations.render.sites.props.drawings import PropInstance
from locations.render.svg import fill, line, paint

_BARK = "#5f4a36"


def _green(item: PropInstance, light: float = 0) -> str:
    natural = lighten(mix(item.color, "#9aa03c", 0.07 * (item.variant % 4)), light)
    return item.style.tint("#66733c", 0.42 - 0.7 * light) if item.style.wash else natural


def _fronds(item: PropInstance, count: int, reach: float, light: float, breadth: float) -> str:
    """A ring of curved leaves with notched edges."""
    leaves, ribs = [], []
    for x, y in blob(reach, count, item.variant + count):
        profile = ((0.3, 0.8), (0.42, 0.5), (0.56, 1), (0.66, 0.55), (0.8, 0.7))
        steps = [(0, 0), *profile, (1, 0), *((at, -wide) for at, wide in reversed(profile))]
        bent = ((at, breadth * wide + 0.16 * at * at) for at, wide in steps)
        leaves.append(polygon((x * at - y * aside, y * at + x * aside) for at, aside in bent))
        ribs.append(
            polyline(
                [(0, 0), (0.5 * x - 0.04 * y, 0.5 * y + 0.04 * x), (0.9 * x - 0.13 * y, 0.9 * y + 0.13 * x)]
            )
        )
    green = _green(item, light)
    blades = fill("".join(leaves), green, 0.022, stroke=item.style.pen(green, -0.65), fill_rule="nonzero")
    return blades + line("".join(ribs), item.style.pen(green, 0.3), 0.018, 0.7)


def palm(item: PropInstance) -> str:
    heart = fill(disc(0.08), item.style.tone("#8a6a3a", 0.5), 0.02)
    return _fronds(item, 8, 1.1, -0.14, 0.17) + _fronds(item, 5, 0.72, 0.12, 0.2) + heart


def fern(item: PropInstance) -> str:
    return _fronds(item, 7, 0.52, 0.02, 0.2) + _fronds(item, 4, 0.3, 0.22, 0.24)


def jungle_tree(item: PropInstance) -> str:
    """A palm, or a broad crown in tiers."""
    if item.variant % 3 == 1:
        return palm(item)
    salt, green = item.variant, _green(item, -0.2)
    low = fill(scalloped(blob(1.05, 11, salt, uneven=0.22)), green, 0.035, stroke=item.style.pen(green, -0.6))
    boughs = (
        paint(scalloped(blob(size, 7, salt, x - 0.08, y - 0.1)), _green(item, light))
        for count, reach, size, light in ((5, 0.55, 0.38, -0.02), (3, 0.3, 0.26, 0.16))
        for x, y in blob(reach, count, salt)
    )
    return low + "".join(boughs)


def fir(item: PropInstance) -> str:
    return foliage.fir(item, 0.72 + 0.03 * (item.variant % 6))


def snowy_fir(item: PropInstance) -> str:
    drifts = [
        polygon(blob(0.15, 5, item.variant, x, y, 0.6)) for x, y in (*blob(0.55, 7, item.variant), (0, 0))
    ]
    return fir(item) + paint("".join(drifts), item.style.tone("#f2f6f8"), 0.92)


def acacia(item: PropInstance) -> str:
    """Flat pads of leaves, with the branches showing between them."""
    tips, green = list(blob(0.62, 5, item.variant)), _green(item)
    branches = line("".join(polyline([(0, 0), tip]) for tip in tips), item.style.pen(_BARK, 0), 0.09)
    pads = "".join(scalloped(blob(0.42, 9, item.variant, x, y, 0.3)) for x, y in tips)
    lights = "".join(rounded(blob(0.26, 6, item.variant, x - 0.07, y - 0.08), 0.2) for x, y in tips)
    crown = fill(pads, green, 0.025, stroke=item.style.pen(green, -0.6), fill_rule="nonzero")
    return branches + crown + paint(lights, _green(item, 0.18))


def willow(item: PropInstance) -> str:
    """A round crown with hanging twigs."""
    salt, green = item.variant, _green(item, -0.1)
    crown = fill(
        scalloped(blob(0.88, 16, salt, uneven=0.16)), green, 0.03, stroke=item.style.pen(green, -0.6)
    )
    twigs = "".join(polyline([(0.35 * x, 0.35 * y), (x, y)]) for x, y in blob(0.88, 22, salt))
    top = paint(scalloped(blob(0.4, 7, salt, -0.06, -0.08)), _green(item, 0.16))
    return crown + line(twigs, item.style.pen(green, 0.35), 0.045, 0.6) + top


def dead_tree(item: PropInstance) -> str:
    limbs, twigs = [], []
    for x, y in blob(0.85, 5, item.variant):
        lean = 0.3 * (hash01(x, y) - 0.5)
        elbow = 0.5 * x - lean * y, 0.5 * y + lean * x
        limbs.append(polyline([(0, 0), elbow]))
        twigs.append(polyline([(x - 0.3 * y, y + 0.3 * x), elbow, (x + 0.2 * y, y - 0.2 * x)]))
    bark = item.style.pen("#3a302a", 0)
    return line("".join(twigs), bark, 0.06) + line("".join(limbs), bark, 0.14) + paint(disc(0.2), bark)


def scrub(item: PropInstance) -> str:
    """A few small, dry tussocks."""
    green = _green(item)
    tufts = (
        polygon(
            (x + east * (1 - at % 2 * 0.45), y + south * (1 - at % 2 * 0.45))
            for at, (east, south) in enumerate(blob(0.26, 14, item.variant))
        )
        for x, y in blob(0.22, 3, item.variant)
    )
    return "".join(fill(tuft, green, 0.02, stroke=item.style.pen(green, -0.6)) for tuft in tufts)


def rushes(item: PropInstance) -> str:
    blades, heads = [], []
    for x, y in blob(0.26, 4, item.variant):
        for turn in (-0.7, -0.3, 0.05, 0.4, 0.75):
            length = 0.28 + 0.16 * hash01(x + turn, y)
            blades.append(
                polyline([(x, y + 0.18), (x + length * math.sin(turn), y + 0.18 - length * math.cos(turn))])
            )
        heads.append(polyline([(x + 0.02, y - 0.12), (x + 0.03, y - 0.24)]))
    stalks = line("".join(blades), item.style.pen(item.color, -0.55), 0.06) + line(
        "".join(blades), _green(item, 0.25), 0.03
    )
    return stalks + line("".join(heads), item.style.pen(_BARK, 0), 0.07)
