"""Places as a pen draws them: little buildings seen from the side."""

from locations.render.svg import fill, stroke, tag
from locations.render.worlds.atlas_symbols import crossings
from locations.render.worlds.parchment.palette import INK, LIGHT, PAPER, RED, SEA_INK, SHADE
from locations.render.worlds.style import PlaceSymbol


def _inked(d: str, color: str = LIGHT) -> str:
    return fill(d, color, stroke=INK, stroke_width=0.95, stroke_linejoin="round")


def _house(x: float, y: float, size: float = 1) -> str:
    return tag(
        "g",
        _inked("M0 0h6.5v-4.5h-6.5z", "#d9c49a"),
        _inked("M-6 0v-4.5l3-4.3l3 4.3v4.5z"),
        _inked("M-3-8.8h7l3.2 4.3h-7.2z", RED),
        fill("M-3.9 0v-3h1.8v3zM2.4-3.1h1.6v1.5h-1.6z", INK),
        transform=f"translate({x} {y})scale({size})",
    )


def _tower(x: float, y: float, width: float, height: float, spire: float) -> str:
    half, top = width / 2, y - height
    return (
        _inked(f"M{x - half} {y}V{top}h{width}V{y}z")
        + fill(f"M{x + half * 0.3} {y}V{top}H{x + half}V{y}z", SHADE, fill_opacity=0.6)
        + _inked(f"M{x - half - 1.1} {top}L{x} {top - spire}L{x + half + 1.1} {top}z", RED)
        + fill(f"M{x - 0.7} {top + 2}h1.4v3h-1.4z", INK)
    )


def _battlement(x: float, y: float, width: float, height: float) -> str:
    """A flat-topped tower with three merlons."""
    left, top, tooth = x - width / 2, y - height, width / 5
    teeth = f"h{tooth}v1.8h{tooth}v-1.8" * 2
    return _inked(f"M{left} {y}V{top}{teeth}h{tooth}V{y}z") + fill(f"M{x - 0.7} {top + 4}h1.4v3h-1.4z", INK)


def _pennant(x: float, y: float) -> str:
    return stroke(f"M{x} {y}v-6", INK, 0.8) + fill(f"M{x} {y - 6}q3-.4 7.5 1.7q-4 .6-7.5 1.9z", RED)


def _wall(half: int, y: float) -> str:
    teeth = "h2v1.5h2v-1.5" * (half // 2 - 1)
    gate = fill(f"M-2.3 {y}v-3a2.3 2.3 0 0 1 4.6 0v3z", INK)
    return _inked(f"M{1 - half} {y}v-8{teeth}h2v8z") + gate


def _standing(half: float, up: float, *parts: str) -> PlaceSymbol:
    """A place symbol made of these parts, on a shadow that lies 6 units below its origin."""
    ground = tag("ellipse", cx=1.5, cy=6, rx=half + 2.5, ry=2.6, fill=SHADE, fill_opacity=0.55)
    return PlaceSymbol(ground + "".join(parts), half + 1, up, 8)


_ANCHOR = "M10-5.4v11.4M7.2-3h5.6M5.4 1.8q.8 4.2 4.6 4.2t4.6-4.2M10-5.4a1.4 1.4 0 1 1 .1 0"

PLACE_SYMBOLS = {
    "city": _standing(
        19,
        31,
        _pennant(0, -24),
        _tower(-8, 2, 5.5, 13, 7),
        _tower(8.5, 2, 5.5, 15, 7),
        _tower(0, 2, 8, 18, 9),
        _wall(14, 6),
        _tower(-15, 6, 6, 11, 6.5),
        _tower(15, 6, 6, 11, 6.5),
    ),
    "town": _standing(14, 20, _tower(0, 4, 6, 15, 9), _house(-8, 5), _house(7, 6.5)),
    "port": _standing(
        15,
        17,
        _tower(-2, 4, 5.5, 13, 8),
        _house(-8, 6.5),
        stroke(_ANCHOR, PAPER, 4),
        stroke(_ANCHOR, SEA_INK, 1.6),
    ),
    "village": _standing(10, 7, _house(4, 3, 0.85), _house(-3.5, 6.5, 0.9)),
    "ruin": _standing(
        10,
        12,
        _inked("M-9 6v-17l2.4 1.6l1-1.8l1.6 3.6l2.2.8v6l3 .6l.6 2.4l3 .4v3.4z"),
        _inked("M6.4 6v-8l3.2-2v10z"),
        fill("M-6.6-5h1.6v3.4h-1.6zM-3.4 6v-2.6a1.6 1.6 0 0 1 3.2 0v2.6z", INK),
        stroke("M-9 1h2.6M-7.6 3.4h2.4", INK, 0.6),
    ),
    "dungeon": _standing(
        12,
        11,
        _inked("M-12 6l2.4-8l3.4-2l2-5l5-1.6l4.6 3.2l1.6 4l3 2l2 7.4z", "#cdb78d"),
        _inked("M-6.6 6v-5.6a6.6 6.6 0 0 1 13.2 0v5.6z"),
        fill("M-4 6v-5.4a4 4 0 0 1 8 0v5.4z", "#1d130b"),
        stroke("M0-6.2v3M-4.8-4l2 2M4.8-4l-2 2M-6.6 1h3M6.6 1h-3", INK, 0.6),
    ),
    "castle": _standing(
        14,
        24,
        _pennant(0, -17),
        _battlement(0, 3, 9, 20),
        _wall(10, 6),
        _battlement(-10.5, 6, 7, 14),
        _battlement(10.5, 6, 7, 14),
    ),
    "tower": _standing(6, 24, _tower(0, 6, 7.5, 19, 10), fill("M-1.4 6v-3a1.4 1.4 0 0 1 2.8 0v3z", INK)),
    "mine": _standing(
        12,
        12,
        _inked("M-12 6l4-10l5-5l4 1l5 3l6 11z", "#cdb78d"),
        fill("M-4 6v-8h8v8z", "#1d130b"),
        _inked("M-5.6 6v-8h1.8v8zM3.8 6v-8h1.8v8zM-7-4h14v2h-14z", "#b98a4e"),
        stroke("M-1.6 4l-2.4 5M1.6 4l2.4 5M-3.6 7.4h7.2", INK, 0.7),
    ),
    "temple": _standing(
        11,
        17,
        _inked("M-6-7a6 6.4 0 0 1 12 0z", "#d6b966"),
        stroke("M0-13.4v-3.6", INK, 1),
        _inked("M-10.5 6v-2h21v2zM-8.5 4v-8h17v8zM-10.5-4l10.5-5l10.5 5z"),
        fill("M-6.2-3h2v7h-2zM-1.3-3h2.6v7h-2.6zM4.2-3h2v7h-2z", INK),
    ),
    "inn": _standing(
        12,
        10,
        _house(-3, 6, 1.3),
        stroke("M8 6v-15h6", INK, 1),
        _inked("M9.8-7.6h4.4v4.6h-4.4z", "#d6b966"),
    ),
    "volcano": PlaceSymbol(
        _inked("M-3-22q-9-5-2-10q-3-8 6-8q4-7 11-2q9-1 7 6q-1 5-9 4q-1 4-6 4q-3 2-2 6z", "#d9cfbb")
        + fill("M-29 12q16-9 22-33q7 3 14 0q6 24 22 33q-29 6-58 0z", "#b39b7a")
        + fill("M2-19l5-2q6 24 22 33l-19 3q-8-14-8-34z", "#6f5a45")
        + fill("M-7-21q7 3 14 0l3 10l-4-4l-1 14l-4-13l-5 18l0-18l-6 4z", RED)
        + stroke("M-29 12q16-9 22-33q7 3 14 0q6 24 22 33M-7-21q7-3 14 0", INK, 1.5)
        + stroke("M-10-4l-6 11M9-3l5 11M13-3l7 11M4 3l2 8", INK, 0.7),
        22,
        40,
        12,
    ),
    "other": _standing(6, 15, _pennant(-1, -8.5), _inked("M-5 6l1-3h1.2l.6-9l1.2-2.6l1.2 2.6l.6 9h1.2l1 3z")),
} | crossings(INK, LIGHT)
