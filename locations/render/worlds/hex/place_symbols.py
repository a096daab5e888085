"""Places as a hex crawl prints them: black silhouettes with a white rim."""

from locations.render.svg import fill, stroke, tag
from locations.render.worlds.atlas_symbols import RUIN, SILHOUETTES, crossings
from locations.render.worlds.style import PlaceSymbol

INK, PAPER = "#1e1b18", "#fffdf6"
_RED = "#a8261e"


def _symbol(d: str, holes: str, side: float, up: float, color: str = INK) -> PlaceSymbol:
    return PlaceSymbol(stroke(d, PAPER, 4) + fill(d, color) + fill(holes, PAPER), side, up, 11)


def _enlarged(d: str, holes: str) -> PlaceSymbol:
    drawing = tag("g", stroke(d, PAPER, 3), fill(d, INK), fill(holes, PAPER), transform="scale(1.35)")
    return PlaceSymbol(drawing, 13, 12, 11)


def _door(x: float, half: float, height: float) -> str:
    return f"M{x - half} 9v{half - height}a{half} {half} 0 0 1 {2 * half} 0v{height - half}z"


_ANCHOR = (
    "M0-7v16M-4.4-4h8.8M-8.4 1.4q1 7.6 8.4 7.6t8.4-7.6"
    "M0-7a2.2 2.2 0 1 1 .1 0M-9.6 4l1.2-3l3 1.4M9.6 4l-1.2-3l-3 1.4"
)

PLACE_SYMBOLS = {
    "city": _symbol(
        "M-15 9v-17h2.2v2h1.6v-2h1.6v2h1.6v-2h2v7h2v-7l4-7l4 7v7h2v-7h2v2h1.6v-2h1.6v2h1.6v-2h2.2v17z",
        _door(0, 2.8, 7) + "M-11.4-2h1.8v4h-1.8zM9.6-2h1.8v4h-1.8zM-.9-7h1.8v4h-1.8z",
        16,
        15,
        _RED,
    ),
    "town": _symbol(
        "M-13 9v-8l5-5l4.6 4.6v-7l3.4-7l3.4 7v9l4.6-4.6l5 5v6z",
        _door(0, 1.6, 5) + "M-9.2 2h2.4v2.6h-2.4zM6.8 3h2.4v2.6h-2.4zM-.8-5h1.6v3.4h-1.6z",
        14,
        14,
    ),
    "port": PlaceSymbol(stroke(_ANCHOR, PAPER, 6.4) + stroke(_ANCHOR, INK, 2.4), 12, 13, 11),
    "village": _symbol("M-6 9v-7h-2.4l8.4-8l8.4 8h-2.4v7z", _door(0, 1.7, 5), 10, 8),
    "ruin": _enlarged(RUIN, ""),
    **{name: _enlarged(*paths) for name, paths in SILHOUETTES.items()},
    "dungeon": _symbol(
        "M-5 9v-4q-4.4-2-4.4-7a9.4 9 0 0 1 18.8 0q0 5-4.4 7v4z",
        "M-6.4-1.6a2.5 2.5 0 1 0 0-.1zM1.4-1.6a2.5 2.5 0 1 0 0-.1zM0 1l1.5 3h-3z"
        "M-2.3 6h1v3h-1zM1.3 6h1v3h-1z",
        11,
        12,
    ),
    "other": _symbol(
        "M0-11l3 6.6l7.2.8l-5.4 4.8l1.6 7.2l-6.4-3.8l-6.4 3.8l1.6-7.2l-5.4-4.8l7.2-.8z", "", 11, 12
    ),
} | crossings(INK, PAPER)
