"""Pen drawings of mountains, hills, trees and small growth. Each stands on its origin, lit from the left.

There are thousands of copies, so ink is filled shapes: a stroke would be outlined anew for each.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np

from locations.render.curves import Line, normals, ribbon, spaced
from locations.render.noise import uniform
from locations.render.svg import Points, fill, path_data, stroke, tag
from locations.render.worlds.parchment.palette import INK, LEAF, LEAF_SHADE, LIGHT, RED, SHADE
from locations.render.worlds.pictograms import ACACIA, PALM, pictogram

_VARIANTS = {"peak": 9, "snowpeak": 6, "hill": 6, "trees": 6}
_FEW_VARIANTS = 4
_SNOW, _SNOW_SHADE = "#fbfbf6", "#8fa3b0"


def sketch_name(kind: str, form: float) -> str:
    """The id of one of a kind's sketches, chosen by a number from 0 up to 1."""
    kind = kind if kind in _SKETCHES or kind in _PICTOGRAMS else "other"
    return f"{kind}-{int(form * _VARIANTS.get(kind, _FEW_VARIANTS)) if kind in _SKETCHES else 0}"


def definitions(names: set[str]) -> str:
    """The sketches with these ids, such as `peak-3`."""
    fades = [_fade("lit", LIGHT, 0.72), _fade("shaded", SHADE, 0.5), _fade("turf", "#ecdcae", 0.6)]
    fades += (
        _fade("snowlit", _SNOW, 0.72),
        _fade("snowshaded", _SNOW_SHADE, 0.5),
        _fade("snowturf", _SNOW, 0.6),
    )
    return tag("defs", *fades, *map(_sketch, sorted(names)))


def reach(name: str) -> tuple[float, float, float]:
    """How far the sketch goes sideways, up and down."""
    return {"peak": (26, 37, 6), "hill": (16, 13, 4)}.get(
        name.partition("-")[0].removeprefix("snow"), (15, 20, 7)
    )


@cache
def _sketch(name: str) -> str:
    kind, variant = name.split("-")
    if kind not in _SKETCHES:
        small = tag("g", pictogram(kind, INK, LIGHT), transform="scale(0.62)", stroke_opacity=0.8)
        return tag("g", small, id=name)
    chance = uniform(64, int(variant) * 17 + len(kind)).astype(float) * 2 - 1
    return tag("g", _SKETCHES[kind](chance), id=name)


def _fade(name: str, color: str, solid: float) -> str:
    """Paint that thins towards a symbol's foot, so that it grows out of the ground."""
    stops = (tag("stop", offset=at, stop_color=color, stop_opacity=on) for at, on in ((solid, 1), (1, 0)))
    return tag("linearGradient", *stops, id=name, x2=0, y2=1)


def _pen_stroke(line: Line, widths: list[float]) -> Line:
    """A pen stroke that swells and tapers through these widths."""
    even = spaced(line, 2.4)
    return ribbon(even, np.interp(np.linspace(0, 1, len(even)), np.linspace(0, 1, len(widths)), widths))


def _hatch_strokes(lines: Sequence[Points], width: float) -> list[Line]:
    """Straight strokes that thin to nothing."""
    return [
        np.array([line[0] + across, line[1], line[0] - across])
        for line in np.array(lines)
        for across in [normals(line)[0] * width / 2]
    ]


def _slope(top: np.ndarray, foot: tuple[float, float], chance: np.ndarray) -> Line:
    """One side of a mountain's outline: a jagged, concave line from its summit to its foot."""
    share = np.array([0, 0.13, 0.27, 0.4, 0.55, 0.76, 1])
    drop = share**0.8 + np.array([0, 0.04, 0.04, 0.03, 0.04, 0.03, 0]) * chance[:7]
    if chance[7] > -0.3:
        shoulder = 3 if chance[8] > 0 else 4
        drop[shoulder] = drop[shoulder - 1] - 0.05 * chance[7]
    return np.column_stack([top[0] + (foot[0] - top[0]) * share, top[1] + (foot[1] - top[1]) * drop])


def _peak(chance: np.ndarray, paint: str = "") -> str:
    """A mountain, about 48 units wide and 32 high."""
    top = np.array([chance[0] * 3, -32 + chance[1] * 3])
    left, right = _slope(top, (-24, 0), chance[2:]), _slope(top, (24, 0), chance[12:])
    steps = np.linspace(0, 1, 7)
    sway = np.array([0, -1.2, 1.6, -1.8, 2.4, -0.6, 4]) + chance[22:29] * steps * 2
    spine = np.column_stack([top[0] + sway, top[1] + (3 - top[1]) * steps])
    hatches = []
    for at, y in enumerate(np.arange(top[1] + 4.5, -1, 2.5)):
        x = np.interp(y, spine[:, 1], spine[:, 0])
        room = np.interp(y + 2, np.maximum.accumulate(right[:, 1]), right[:, 0]) - x
        reach = min(room * 0.8, 8 + 3 * chance[30 + at], (3 - y) * 1.1)
        hatches.append([(x, y), (x + reach, y + reach * 0.85)])
    gullies = [
        _pen_stroke(left[at] + np.array([(0, 0), (1.2, 3.5), (-0.4, 6), (0.8, 9.5)]) * size, [0.9, 0.6, 0.1])
        for at, size in ((2, 1.0), (4, 0.7))
    ]
    pen = [
        _pen_stroke(left, [1.5, 1.3, 1.0, 0.2]),
        _pen_stroke(right, [1.6, 2.0, 1.5, 0.2]),
        _pen_stroke(spine[:-1], [1.3, 1.0, 0.2]),
    ]
    return (
        fill(path_data([np.vstack([left[::-1], right, [(0, 5)]])], closed=True), f"url(#{paint}lit)")
        + fill(path_data([np.vstack([spine[::-1], right, [(14, 4)]])], closed=True), f"url(#{paint}shaded)")
        + fill(path_data(_hatch_strokes(hatches, 1.0), closed=True), INK)
        + fill(path_data(pen + gullies, closed=True), INK)
    )


def _hill(chance: np.ndarray, paint: str = "") -> str:
    """A hill, about 30 units wide and 10 high."""
    share = np.linspace(0, 1, 17)
    rise = np.sin(np.pi * share ** (0.9 + 0.18 * chance[0])) ** 1.35 * (9.5 + 1.5 * chance[1])
    brow = np.column_stack([share * 30 - 15, -rise])
    hatches = [[(x - 0.4, y + 1), (x - 1.2 + y * 0.2, y * 0.3 + 1.6)] for x, y in brow[9:15].tolist()]
    flank = np.vstack([brow[7:], [(3, 2.5), (3, -4)]])
    return (
        fill(path_data([np.vstack([brow, [(0, 3)]])], closed=True), f"url(#{paint}turf)")
        + fill(path_data([flank], closed=True), _SNOW_SHADE if paint else SHADE, fill_opacity=0.3)
        + fill(
            path_data(
                [_pen_stroke(brow, [0.2, 0.9, 1.3, 1.2, 0.2]), *_hatch_strokes(hatches, 1.0)], closed=True
            ),
            INK,
        )
    )


def _oak(chance: np.ndarray, leaf: str = LEAF, shade: str = LEAF_SHADE) -> str:
    """A broadleaved tree, about 12 units wide and 14 high."""
    turns = (np.arange(7) + 0.22 * chance[:7]) / 7 * 2 * np.pi
    radii = 4.7 + 0.5 * chance[7:14]

    def crown(grow: float, shift: float = 0.0) -> str:
        x, y = np.sin(turns) * (radii + grow) - shift, -8 - np.cos(turns) * (radii + grow) * 0.95 - shift
        corners = np.column_stack([x, y])
        after = np.roll(corners, -1, axis=0)
        bulges = (corners + after) / 2 + (after - corners)[:, ::-1] * (0.55, -0.55)
        lobes = (f"Q{a:.1f} {b:.1f} {c:.1f} {d:.1f}" for a, b, c, d in np.hstack([bulges, after]).tolist())
        return f"M{x[0]:.1f} {y[0]:.1f}{''.join(lobes)}z"

    return (
        fill("M-.7-4h1.4v3.6l4.6.5l-6.4.5z" + crown(0.45), INK)
        + fill(crown(-0.4), shade)
        + fill(crown(-1.3, 0.7), leaf)
    )


def _fir(chance: np.ndarray) -> str:
    """A fir, about 9 units wide and 16 high."""
    side = np.array([(0, -16), (2.5, -10.4), (1.4, -10.6), (3.7, -6), (2.4, -6.3), (4.8, -2), (0, -2.4)])
    side *= (1 + 0.1 * chance[0], 1 + 0.08 * chance[1])
    whole = np.vstack([side, side[-2:0:-1] * (-1, 1)])
    inked = path_data([(whole + np.array([0, 7])) * (1.2, 1.14) - (0, 7.3)], closed=True)
    return (
        fill("M-.6-3h1.2v2.6l4 .5l-5.5.5z" + inked, INK)
        + fill(path_data([side * (0.8, 0.94) - (0, 0.4)], closed=True), "#64714b")
        + fill(path_data([side * (-0.82, 0.94) - (0, 0.4)], closed=True), "#a3b07f")
    )


def _tuft(chance: np.ndarray) -> str:
    blades = [[(x, 0), (x * 1.7, -2.6 - chance[at] - (x == 0))] for at, x in enumerate((-1.6, 0, 1.6))]
    flicks = _hatch_strokes([*blades, [(4, 0.3), (8 + 2 * chance[4], 0.3)]], 1.1)
    return fill(path_data(flicks, closed=True), INK, fill_opacity=0.65)


def _field(chance: np.ndarray) -> str:
    """Two ploughed strips, whose furrows run different ways."""
    furrows = [[(-11 - y * 0.5, y), (-1 - y * 0.5, y)] for y in np.arange(-4, 4.1, 2)]
    furrows += [[(x + 2, -4), (x - 2, 4)] for x in np.arange(1.5, 11, 2.3)]
    return tag(
        "g",
        fill("M-9-4.6h22l-4.4 9.2h-22z", "#d6b966", fill_opacity=0.35),
        fill(path_data(_hatch_strokes(furrows, 1.0), closed=True), "#6f5530", fill_opacity=0.8),
        transform=f"rotate({chance[0] * 18:.0f})",
    )


def _outlined(d: str, color: str, chance: np.ndarray) -> str:
    """A flat shape in ink and colour, which leans a little and may face either way."""
    pose = f"rotate({chance[0] * 7:.0f})scale({1 if chance[1] > 0 else -1} 1)"
    return fill(d, color, stroke=INK, stroke_width=0.7, stroke_linejoin="round", transform=pose)


def _dune(chance: np.ndarray) -> str:
    """A sharp crest, with stipple on its lee side."""
    crest = np.array([(-14, 1), (-8, -0.6), (-3, -3), (0, -5.6), (2.6, -2.6), (7, -0.4), (13, 0.6)])
    crest = crest * (1 + 0.12 * chance[0], 1 + 0.2 * chance[1])
    lee = np.vstack([crest[3:], [(1, 2.4), (-1.4, -1)]])
    dots = "".join(f"M{x:.1f} {y:.1f}h.1" for x, y in chance[2:12].reshape(-1, 2) * (8, 1.6) + (1, 3.6))
    return (
        fill(path_data([lee], closed=True), "#b8894a", fill_opacity=0.5)
        + fill(path_data([_pen_stroke(crest, [0.1, 0.7, 1.2, 0.7, 0.1])], closed=True), "#6b4a22")
        + stroke(dots, "#6b4a22", 0.9)
    )


def _ice(chance: np.ndarray) -> str:
    """A low ridge of broken ice."""
    ridge = np.column_stack(
        [np.linspace(-7, 7, 7), np.array([0, -3, -1.4, -5.4, -1.6, -3, 0]) * (1 + 0.4 * chance[:7])]
    )
    facet = fill(path_data([[ridge[3], ridge[4], ridge[5], ridge[6], (0, 0.6)]], closed=True), "#b3c8d4")
    return facet + stroke(path_data([ridge, [(-13, 2), (-5, 2)], [(3, 3), (12, 3)]]), "#5d7889", 0.75)


def _cinders(chance: np.ndarray) -> str:
    crack = np.column_stack([np.linspace(-8, 8, 5), 3.4 + 1.6 * chance[2:7]])
    return _outlined("M-7 1l2.4-5l2.4 2l2-5.4l3 5l1.6-1.6l2 5z", "#5f5048", chance) + stroke(
        path_data([crack]), RED, 0.9
    )


_PICTOGRAMS = ("swell", "wave", "mounds", "peaks", "reeds", "moss")
_SKETCHES: dict[str, Callable[[np.ndarray], str]] = {
    "peak": _peak,
    "hill": _hill,
    "snowpeak": partial(_peak, paint="snow"),
    "snowhill": partial(_hill, paint="snow"),
    "trees": _oak,
    "firs": _fir,
    "jungle": partial(_oak, leaf="#8aac6c", shade="#527a4c"),
    "palms": partial(_outlined, PALM, "#7ea45e"),
    "acacias": partial(_outlined, ACACIA, "#a9ab62"),
    "shrubs": partial(
        _outlined, "M-3.4 0a1.8 1.8 0 0 1 1-3a2.4 2.4 0 0 1 4.8 0a1.8 1.8 0 0 1 1 3h4z", "#b5b27a"
    ),
    "heather": lambda chance: _tuft(chance) + stroke("M-2.8-3h.1M0-4.4h.1M2.8-3h.1", "#7d4f78", 2),
    "dunes": _dune,
    "flake": _ice,
    "cinders": _cinders,
    "tuft": _tuft,
    "field": _field,
    "other": lambda _: stroke("M0-2h.1M-3 2h.1M3 2h.1", INK, 1.3, stroke_opacity=0.7),
}
