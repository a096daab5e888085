"""The small marks that tell one kind of ground from another."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from locations.render.colors import lighten
from locations.render.noise import hash01
from locations.render.sites.geometry.cell_outlines import Corner, Point
from locations.render.sites.geometry.paths import blob, box, disc, polygon, polyline, rounded
from locations.render.sites.style import SiteStyle
from locations.render.svg import batched, fill, line, paint
from locations.render.svg import number as n

Texture: TypeAlias = Callable[[Sequence[Corner], str, SiteStyle], Iterator[str]]
"""Takes the cells, their colour and the style, and yields SVG."""

_PAVING_PATTERNS: tuple[Sequence[tuple[float, float, float, float]], ...] = (
    *[[(0, 0, 1, 1)]] * 4,
    [(0, 0, 1, 0.5), (0, 0.5, 1, 0.5)],
    [(0, 0, 0.5, 1), (0.5, 0, 0.5, 1)],
    [(0, 0, 1, 0.6), (0, 0.6, 0.45, 0.4), (0.45, 0.6, 0.55, 0.4)],
    [(0, 0, 0.4, 0.55), (0, 0.55, 0.4, 0.45), (0.4, 0, 0.6, 1)],
)
"""The ways in which a square is paved: the x, y, width and height of each stone."""


def _spots(cells: Sequence[Corner], each: float, salt: int, margin: float = 0.15) -> Iterator[Point]:
    """Scattered points, on average `each` to a cell, at least `margin` from its sides."""
    span = 1 - 2 * margin
    for x, y in cells:
        for turn in range(int(each + hash01(x, y, salt))):
            east, south = hash01(x, y, salt + 2 * turn + 1), hash01(y, x, salt + 2 * turn + 2)
            yield x + margin + span * east, y + margin + span * south


def _dots(cells: Sequence[Corner], each: float, salt: int) -> list[str]:
    return [f"M{n(x)} {n(y)}h.01" for x, y in _spots(cells, each, salt, 0.05)]


def _patchwork(pieces: Sequence[tuple[float, str]], color: str, contrast: float) -> Iterator[str]:
    """Fills each piece, a random number and a path, with a slightly lighter or darker shade."""
    for shade, light in enumerate((-1, -0.5, 0.5, 1)):
        chosen = [d for chance, d in pieces if int(chance * 5) == shade]
        yield from batched(paint, chosen, lighten(color, light * contrast))


def _cracks(cells: Sequence[Corner], each: float) -> list[str]:
    marks = []
    for x, y in _spots(cells, each, 20, 0.3):
        turn, points = hash01(x, y) * math.tau, [(x, y)]
        for step in range(4):
            turn += (hash01(x, y, step + 1) - 0.5) * 2
            points.append((points[-1][0] + 0.14 * math.cos(turn), points[-1][1] + 0.14 * math.sin(turn)))
        marks.append(polyline(points))
    return marks


def flagstones(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    if style.textures == "full":
        stones = [
            (x + left, y + top, width, height)
            for x, y in cells
            for left, top, width, height in _PAVING_PATTERNS[int(hash01(x, y, 7) * len(_PAVING_PATTERNS))]
        ]
        yield from _patchwork([(hash01(x, y), box(x, y, w, h)) for x, y, w, h in stones], color, 0.08)
        edges = [f"M{n(x + 0.05)} {n(y + h - 0.07)}v{n(0.12 - h)}h{n(w - 0.12)}" for x, y, w, h in stones]
        yield from batched(line, edges, "#ffffff", 0.035, 0.22)
        joints = [f"M{n(x)} {n(y + h)}v{n(-h)}h{n(w)}" for x, y, w, h in stones]
        yield from batched(line, joints, style.ink, 0.025, 0.3)
    yield from batched(line, _cracks(cells, 0.07), style.ink, 0.025, 0.5)
    yield from batched(line, _dots(cells, 0.3, 30), style.ink, 0.045, 0.4)


def bare_rock(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    if style.textures == "full":
        slabs = [(hash01(x, y), polygon(blob(0.55, 7, 1, x, y))) for x, y in _spots(cells, 0.5, 10)]
        yield from _patchwork(slabs, color, 0.06)
    pebbles = [polygon(blob(0.05 + 0.06 * hash01(x, y), 5, 2, x, y)) for x, y in _spots(cells, 0.12, 40)]
    yield from batched(fill, pebbles, style.tone(lighten(color, -0.12)), 0.022)
    yield from batched(line, _cracks(cells, 0.06), style.ink, 0.025, 0.45)
    yield from batched(line, _dots(cells, 0.9, 30), style.ink, 0.045, 0.4)


def boards(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    planks = [(x, y + row / 4, (x + int(hash01(0, y, row) * 3))) for x, y in cells for row in range(4)]
    if style.textures == "full":
        pieces = [(hash01(run // 3, y), box(x, y, 1, 0.25)) for x, y, run in planks]
        yield from _patchwork(pieces, color, 0.08)
    joints = [f"M{x} {n(y)}h1" + ("m-1 0v.25" if run % 3 == 0 else "") for x, y, run in planks]
    yield from batched(line, joints, style.ink, 0.014, style.amounts["board_joints"])


def earth(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    if style.textures == "full":
        patches = [(hash01(x, y), rounded(blob(0.8, 7, 1, x, y, 0.6))) for x, y in _spots(cells, 0.35, 10)]
        yield from _patchwork(patches, color, 0.04)
    yield from grit(cells, color, style)


def straw(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    for salt, light in ((170, -0.3), (190, 0.4))[: 1 + (style.textures == "full")]:
        spots = _spots(cells, 7 if style.textures == "full" else 2, salt, 0.02)
        stalks = [
            f"M{n(x)} {n(y)}l{n(0.5 * hash01(x, y) - 0.25)} {n(0.4 * hash01(y, x) - 0.2)}" for x, y in spots
        ]
        yield from batched(line, stalks, style.pen(color, light), 0.022, 0.6)


def tiles(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    """Nine fired tiles to a square."""
    if style.textures == "full":
        spots = [(x + east / 3, y + south / 3) for x, y in cells for east in range(3) for south in range(3)]
        yield from _patchwork([(hash01(x, y), box(x, y, 1 / 3, 1 / 3)) for x, y in spots], color, 0.09)
    joints = [f"M{x} {y}h1m-1 .33h1m-1 .34h1M{x} {y}v1m.33-1v1m.34-1v1" for x, y in cells]
    yield from batched(line, joints, style.ink, 0.016, 0.8 * style.amounts["board_joints"])


def chequers(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    """Pale slabs, with a dark lozenge where four meet."""
    yield from _patchwork([(hash01(x, y), box(x, y, 1, 1)) for x, y in cells], color, 0.04)
    lozenges = [f"M{x} {n(y - 0.17)}l.17.17l-.17.17l-.17-.17z" for x, y in cells]
    yield from batched(paint, lozenges, style.tone("#6d7078", 0.25))
    yield from batched(line, _cracks(cells, 0.5), style.ink, 0.015, 0.15)


def grass(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    def tufts(each: float, salt: int) -> list[str]:
        return [f"M{n(x)} {n(y)}l-.07-.12m.12.11v-.17m.05.18l.07-.12" for x, y in _spots(cells, each, salt)]

    if style.textures == "full":
        yield from batched(line, tufts(1.1, 50), lighten(color, -0.3), 0.028, 0.55)
        yield from batched(line, tufts(0.8, 60), lighten(color, 0.35), 0.028, 0.55)
    else:
        yield from batched(line, tufts(0.3, 50), style.ink, 0.03, 0.55)


def meadow(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    """Grass seen from close by, with drifts of flowers."""
    yield from grass(cells, color, style)
    for salt, petal in enumerate(("#f6f1dc", "#ecd25c", "#b9a2dc") if style.textures == "full" else ()):
        drifts = [(x, y) for x, y in cells if hash01((x + y // 2) // 3, y // 3, 120 + salt) < 0.09]
        flowers = [
            f"M{n(x)} {n(y)}h.01" for at in _spots(drifts, 0.7, 130) for x, y in blob(0.3, 4, salt, *at, 0.9)
        ]
        yield from batched(line, flowers, petal, 0.065, 0.85)


def reeds(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    """Shallows in the open: stones on the bed, lily pads and rushes."""
    if style.textures == "full":
        bed = [polygon(blob(0.05 + 0.07 * hash01(x, y), 6, 4, x, y)) for x, y in _spots(cells, 1.2, 140)]
        yield from batched(paint, bed, lighten(color, -0.5), 0.2)
    spots = [spot for at in _spots(cells, 0.07, 150, 0.35) for spot in blob(0.24, 3, 1, *at)]
    pads = [f"M{n(x)} {n(y)}l.11-.04a.12 .12 0 1 0-.01 .1z" for x, y in spots]
    yield from batched(fill, pads, style.tone("#7fae58", 0.1), 0.014)
    rushes = [
        f"M{n(x)} {n(y)}q-.02-.16-.16-.26m.2 .27q0-.2-.04-.38m.09 .38q.02-.18.1-.32m-.06 .32q.06-.12.18-.17"
        for x, y in _spots(cells, 0.16, 160, 0.35)
    ]
    yield from batched(line, rushes, style.colors["rushes"], 0.028, 0.8)


def grit(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    yield from batched(line, _dots(cells, 2.2, 70), style.pen(color, -0.5), 0.045, 0.4)
    if style.textures == "full":
        yield from batched(line, _dots(cells, 1.2, 80), lighten(color, 0.5), 0.06, 0.5)


def drifts(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    """Sand or snow, which the wind has rippled."""
    waves = [f"M{n(x - 0.5)} {n(y)}q.25-.2.5-.12t.5-.1" for x, y in _spots(cells, 0.45, 210)]
    yield from batched(line, waves, style.pen(color, -0.4), 0.035, 0.3)
    yield from batched(line, _dots(cells, 0.9, 70), style.pen(color, -0.5), 0.04, 0.3)


def cobbles(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    spots = _spots(cells, 1.6 if style.textures == "full" else 0.3, 90, 0.2)
    stones = [(hash01(x, y), polygon(blob(0.16, 6, 3, x, y, 0.2))) for x, y in spots]
    if style.textures == "full":
        yield from _patchwork(stones, color, 0.16)
    else:
        yield from batched(line, [d for _, d in stones], style.ink, 0.03, 0.3)


def paving(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    if style.textures == "full":
        yield from _patchwork([(hash01(x, y), box(x, y, 1, 1)) for x, y in cells], color, 0.06)
    joints = [f"M{x} {y}h1m-1 .5h1m-.75 0v.5m.5-1v.5" for x, y in cells]
    yield from batched(line, joints, style.ink, 0.02, 0.2)


def furrows(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    """Ploughed strips, some running east to west and some north to south."""
    strips = [(x, y, hash01((x + 3 * (y // 5)) // 7, y // 5)) for x, y in cells]
    if style.textures == "full":
        yield from _patchwork([(chance, box(x, y, 1, 1)) for x, y, chance in strips], color, 0.14)
    rows = [
        f"M{x} {y}.17h1m-1 .33h1m-1 .33h1" if int(chance * 100) % 2 else f"M{x}.17 {y}v1m.33-1v1m.33-1v1"
        for x, y, chance in strips
    ]
    yield from batched(line, rows, style.pen(color, -0.45), 0.04, 0.4, "1 0")


def beds(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    spots = [(x + east, y + south) for x, y in cells for east in (0.25, 0.75) for south in (0.25, 0.75)]
    plants = [disc(0.07 + 0.06 * hash01(x, y), x, y) for x, y in spots if hash01(x, y, 1) < 0.8]
    if style.textures == "full":
        yield from batched(paint, plants, lighten(color, -0.28))
        yield from batched(line, _dots(cells, 0.5, 100), "#f3e3a8", 0.1)
    else:
        yield from batched(line, plants, style.ink, 0.03, 0.45)


def ripples(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
    marks = [f"M{n(x - 0.24)} {n(y)}q.12-.1.24 0t.24 0" for x, y in _spots(cells, 0.16, 110, 0.4)]
    yield from batched(line, marks, style.pen(color, 0.55), 0.03, 0.5)


def ruled(variant: int) -> Texture:
    """A texture for terrain with no drawing of its own: dots, or one of several hatch patterns."""
    patterns = (
        "m0 1l1-1m-1 .5l.5-.5m0 1l.5-.5",
        "m.25.25h.02m.48.5h.02",
        "m0 .25h1m-1 .5h1",
        "m.35.5h.3m-.15-.15v.3",
        "l1 1m-.5-1l.5.5m-1 0l.5.5",
        "m.25 0v1m.5-1v1",
        "m.25.6l.25-.25l.25.25",
    )

    def texture(cells: Sequence[Corner], color: str, style: SiteStyle) -> Iterator[str]:
        if style.textures == "full":
            yield from batched(line, _dots(cells, 0.8, 70), lighten(color, -0.4), 0.045, 0.4)
        else:
            marks = [f"M{x} {y}{patterns[variant % len(patterns)]}" for x, y in cells]
            yield from batched(line, marks, style.ink, 0.035, 0.4)

    return texture
