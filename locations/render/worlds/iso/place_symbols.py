"""Places as little isometric buildings, built from back to front with x east, y south and z up."""

from locations.render.svg import fill, path_data, stroke, tag
from locations.render.worlds.atlas_symbols import crossings
from locations.render.worlds.style import PlaceSymbol

Corner = tuple[float, float, float]
Shades = tuple[str, str, str]
"""The top, the sunlit south side and the shaded east side."""

_LINE = "#33291f"
_PLASTER: Shades = ("#fffaf0", "#f6ecd6", "#bfb09a")
_STONE: Shades = ("#ece9e2", "#d3cfc6", "#94929a")
_MOSSY: Shades = ("#e2e0cc", "#aeb09a", "#6c7470")
_TIMBER: Shades = ("#c99a5e", "#a87842", "#74502c")
_ROCK: Shades = ("#b5a3c4", "#8d79a3", "#584a70")
_TILES, _SLATES, _THATCH = ("#e0603c", "#9c3a28"), ("#4f86c6", "#2c4f86"), ("#e0b658", "#a17a34")


def _face(color: str, *corners: Corner) -> str:
    points = [((x - y) * 0.866, (x + y) * 0.5 - z) for x, y, z in corners]
    return fill(
        path_data([points], closed=True), color, stroke=_LINE, stroke_width=0.5, stroke_linejoin="round"
    )


def _block(x: float, y: float, half_x: float, half_y: float, z: float, shades: Shades) -> str:
    west, east, north, south = x - half_x, x + half_x, y - half_y, y + half_y
    return (
        _face(shades[1], (west, south, 0), (east, south, 0), (east, south, z), (west, south, z))
        + _face(shades[2], (east, south, 0), (east, north, 0), (east, north, z), (east, south, z))
        + _face(shades[0], (west, north, z), (east, north, z), (east, south, z), (west, south, z))
    )


def _opening(x: float, y: float, half: float, low: float, high: float) -> str:
    """A door or a window in a south wall."""
    sill = ((x - half, y, low), (x + half, y, low))
    return _face("#241a14", *sill, (x + half, y, high - half), (x, y, high), (x - half, y, high - half))


def _house(x: float, y: float, roof: tuple[str, str]) -> str:
    west, east = x - 4.4, x + 4.4
    return (
        _block(x, y, 3.8, 2.8, 4.4, _PLASTER)
        + _face(_PLASTER[2], (x + 3.8, y + 2.8, 4.4), (x + 3.8, y - 2.8, 4.4), (x + 3.8, y, 7.8))
        + _face(roof[1], (west, y, 8), (east, y, 8), (east, y - 3.3, 4.2), (east - 1, y - 3.3, 4.6))
        + _face(roof[0], (west, y + 3.3, 4.2), (east, y + 3.3, 4.2), (east, y, 8), (west, y, 8))
        + _opening(x, y + 2.8, 0.6, 0, 2.8)
    )


def _tower(x: float, y: float, half: float, z: float, roof: tuple[str, str], shades: Shades = _STONE) -> str:
    out, tip = half + 0.6, (x, y, z + half * 3.2)
    return (
        _block(x, y, half, half, z, shades)
        + _face(roof[0], (x - out, y + out, z), (x + out, y + out, z), tip)
        + _face(roof[1], (x + out, y + out, z), (x + out, y - out, z), tip)
        + _opening(x, y + half, 0.4, z - 4.4, z - 1.8)
    )


def _flag(z: float) -> str:
    return stroke(f"M0 {-z}v-7", _LINE, 0.8) + fill(f"M0 {-z - 7}l7 2l-7 2.2z", "#e23b32")


def _standing(side: float, up: float, down: float, *parts: str) -> PlaceSymbol:
    """A place symbol made of these parts, on a pale yard that sets it off from woods and rocks."""
    shadow = tag("ellipse", cx=1.5, cy=2.5, rx=side + 1, ry=down + 1, fill="#16242a", fill_opacity=0.4)
    yard = tag("ellipse", cy=0.6, rx=side + 0.6, ry=down + 0.4, fill="#f0e2ba")
    return PlaceSymbol(shadow + yard + "".join(parts), side, up, down)


_BOAT = fill("M5 5h15l-3.4 4h-9z", "#7a4a28", stroke=_LINE, stroke_width=0.5) + fill(
    "M12 4v-14q6 6 7 14zM11 4v-10l-5 10z", "#ffffff", stroke=_LINE, stroke_width=0.5
)

PLACE_SYMBOLS = {
    "city": _standing(
        20,
        33,
        12,
        _tower(-9, -9, 2.2, 10, _SLATES),
        _block(0, 0, 9, 9, 6, ("#cdbf9c", *_STONE[1:])),
        _tower(0, 0, 3.6, 17, _SLATES),
        _flag(27),
        _tower(-9, 9, 2.2, 10, _SLATES),
        _tower(9, -9, 2.2, 10, _SLATES),
        _opening(0, 9, 1.7, 0, 4.8),
        _tower(9, 9, 2.2, 10, _SLATES),
    ),
    "town": _standing(
        16,
        24,
        9,
        _tower(-2, -2, 2.4, 14, _TILES, _PLASTER),
        _house(6, -4, _TILES),
        _house(-5, 5, _TILES),
        _house(5, 5, _TILES),
    ),
    "port": _standing(
        17,
        22,
        9,
        _tower(-3, -2, 2.2, 13, _SLATES, _PLASTER),
        _house(-6, 5, _SLATES),
        _house(3, 4, _SLATES),
        _BOAT,
    ),
    "village": _standing(11, 12, 7, _house(1, -4, _THATCH), _house(-1, 4, _THATCH)),
    "ruin": _standing(
        11,
        17,
        7,
        _block(-4, -4, 2, 2, 11, _MOSSY),
        _block(0.5, -4.6, 2.5, 1, 6.5, _MOSSY),
        _block(4.5, -4.6, 1.5, 1, 3, _MOSSY),
        _block(-4.6, 1, 1, 3, 4.5, _MOSSY),
        _block(-4.4, 5, 1.2, 1.2, 8, _MOSSY),
        _block(3.5, 3.5, 1.4, 1.2, 2, _MOSSY),
    ),
    "dungeon": _standing(
        11,
        15,
        7,
        _block(0, -2, 6, 4, 5, _ROCK),
        _block(0, 1, 4.4, 3.4, 10, _ROCK),
        _opening(0, 4.4, 2.4, 0, 8),
    ),
    "castle": _standing(
        15,
        27,
        9,
        _block(-6, -6, 2, 2, 9, _STONE),
        _block(0, 0, 6, 6, 5, ("#cdbf9c", *_STONE[1:])),
        _block(0, 0, 3, 3, 16, _STONE),
        _flag(16),
        *(_block(x, y, 2, 2, 9, _STONE) for x, y in ((-6, 6), (6, -6))),
        _opening(0, 6, 1.5, 0, 4.2),
        _block(6, 6, 2, 2, 9, _STONE),
    ),
    "tower": _standing(7, 29, 5, _tower(0, 0, 2.8, 18, ("#8f62c0", "#583a86")), _opening(0, 2.8, 0.9, 0, 4)),
    "mine": _standing(
        11,
        15,
        7,
        _block(0, -2, 6, 4, 7, _MOSSY),
        _block(0, 3, 3.6, 1.4, 8, _TIMBER),
        _opening(0, 4.4, 2.2, 0, 6.6),
        _block(6, 6, 1.8, 1.3, 2.6, ("#e9b63c", *_TIMBER[1:])),
    ),
    "temple": _standing(
        12,
        23,
        7,
        _block(0, 0, 6.4, 6.4, 2, _PLASTER),
        _tower(0, 0, 4, 9, ("#f2c94c", "#b8862b"), _PLASTER),
        *(_opening(x, 4, 0.7, 0, 6) for x in (-2.4, 0, 2.4)),
    ),
    "inn": _standing(
        10,
        12,
        6,
        _house(-1, 0, _TILES),
        stroke("M8 5v-14h5", _LINE, 0.9),
        fill("M9.4-8h4v4.4h-4z", "#f2c94c", stroke=_LINE, stroke_width=0.5),
    ),
    "volcano": PlaceSymbol(
        "".join(
            tag("circle", cx=x, cy=y, r=r, fill=color, fill_opacity=0.88)
            for x, y, r, color in (
                (1, -6, 4, "#5d5558"),
                (3, -13, 6, "#7b7477"),
                (8, -21, 8, "#a19c9e"),
                (18, -27, 8, "#c3c0c1"),
            )
        )
        + tag("ellipse", rx=6.5, ry=3.4, fill="#f0621e", stroke="#2c2426", stroke_width=1.6)
        + stroke("M-2 3l-2 6l1 5M3 3l3 8", "#f0621e", 1.6),
        12,
        32,
        12,
    ),
    "other": _standing(
        7, 21, 5, _block(0, 0, 3.6, 3.6, 2, _STONE), _block(-1, -1, 2, 2, 12, _STONE), _flag(13)
    ),
} | crossings(_LINE, _PLASTER[0])
