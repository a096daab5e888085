"""Markers as an atlas has them: dots, rings and small signs."""

from locations.render.svg import fill, stroke, tag
from locations.render.worlds.style import PlaceSymbol

RUIN = "M-7 7v-15h2.6v2h2v-2h1.8l1.4 4.4l2.4.8l.4 3.6l2.6 1.2l1.8 5h-5.4v-3.2a2 2 0 0 0-4 0v3.2z"
"""A tower of which one side has fallen."""
SILHOUETTES = {
    "castle": (
        "M-9 7v-14h1.8v1.8h1.6v-1.8h1.8v5h1.9v-1.6h3.8v1.6h1.9v-5h1.8v1.8h1.6v-1.8h1.8v14z",
        "M-2 7v-3.6a2 2 0 0 1 4 0v3.6z",
    ),
    "tower": (
        "M-4.6 7l1.2-10l-1.4-1.4v-4.4h2v1.6h1.8v-1.6h2v1.6h1.8v-1.6h2v4.4l-1.4 1.4l1.2 10z",
        "M-.8-2h1.6v4h-1.6z",
    ),
    "mine": (
        "M-8 5.6l10-10l-2.4-2.4l2.4-2.2l7 7l-2.2 2.4l-2.4-2.4l-10 10z"
        "M8 5.6l-2.4 2.4l-10-10l-3.6 4q-1-9 7.6-10.6l-1.6 4.2z",
        "",
    ),
    "temple": (
        "M-8.4 7v-2h1.6v-6.4h-1.8v-1.6l8.6-5.4l8.6 5.4v1.6h-1.8v6.4h1.6v2z",
        "M-4.4-1h2v6h-2zM-1-1h2v6h-2zM2.4-1h2v6h-2z",
    ),
    "inn": (
        "M-6.4 7v-10a2.4 2.4 0 0 1 2-4a3.2 3.2 0 0 1 5.4 0a2.4 2.4 0 0 1 2 4h2.4q2.4 0 2.4 3"
        "v2q0 3-2.4 3h-2.4v2z",
        "M3-1h2.6v4h-2.6zM-6-3h8.6v1h-8.6z",
    ),
    "volcano": (
        "M-10 7l7-11h6l7 11zM-1-5.4q-4-3 0-4q0-4 4-2q4 1 1 3.6q-3 0-3 2.4z",
        "M-2.6-3.4h5.2l1 4l-2-1.4l-1.4 4l-1.6-4l-2 1z",
    ),
}
"""Small signs by name: an outline about 18 units wide, and the details on it."""
_SIGN_COLORS = {
    "castle": ("#c8ccd2", "#20262b"),
    "tower": ("#c8ccd2", "#20262b"),
    "mine": ("#4a4f57", ""),
    "temple": ("#fdf6dc", "#8a6a24"),
    "inn": ("#dca23c", "#fdf6dc"),
    "volcano": ("#57494a", "#f0621e"),
}


def crossings(ink: str, paper: str) -> dict[str, PlaceSymbol]:
    """The bridge, the ford and the pass. The first two lie along the x axis, to be turned across a river."""
    saddle = "M-7-6q5.6 6 0 12M7-6q-5.6 6 0 12"
    parapets = stroke("M-8-5.2l2.6 2.2h10.8l2.6-2.2M-8 5.2l2.6-2.2h10.8l2.6 2.2", ink, 1.5)
    stones = (tag("circle", cx=x, r=1.9, fill=paper, stroke=ink, stroke_width=1) for x in (-4.8, 0, 4.8))
    return {
        "bridge": PlaceSymbol(fill("M-6-3h12v6h-12z", paper) + parapets, 7, 7, 7),
        "ford": PlaceSymbol("".join(stones), 6, 6, 6),
        "pass": PlaceSymbol(stroke(saddle, paper, 5) + stroke(saddle, ink, 1.9), 8, 7, 7),
    }


def badges(ink: str, paper: str) -> dict[str, PlaceSymbol]:
    """The place symbols of the painted, political and tiles styles, by name."""

    def disc(radius: float, color: str, sign: str = "") -> PlaceSymbol:
        rim = tag("circle", r=radius + 1.8, fill=paper, fill_opacity=0.75)
        face = tag("circle", r=radius, fill=color, stroke=ink, stroke_width=1.4)
        return PlaceSymbol(rim + face + sign, radius + 1.5, radius + 1.5, radius + 1.5)

    def sign(d: str, color: str, detail: str = "") -> PlaceSymbol:
        rim = stroke(d, paper, 4.5, stroke_opacity=0.75)
        return PlaceSymbol(
            rim + fill(d, color, stroke=ink, stroke_width=1.2, stroke_linejoin="round") + detail, 9, 9, 8
        )

    star = fill("M0-7.4l1.9 5h5.2l-4.2 3.4l1.5 5.1l-4.4-3l-4.4 3l1.5-5.1l-4.2-3.4h5.2z", paper)
    anchor = stroke("M0-5v10M-2.6-2.4h5.2M-4.6 1.4q.8 3.6 4.6 3.6t4.6-3.6", paper, 1.4)
    return {
        "city": disc(10, "#b3302a", star),
        "town": disc(7, paper, tag("circle", r=3.4, fill="#b3302a")),
        "port": disc(8.2, "#23527c", anchor),
        "village": disc(4, paper),
        "ruin": sign(RUIN, "#e4dac2"),
        "dungeon": sign(
            "M-7.5 6.5v-6.5a7.5 7.5 0 0 1 15 0v6.5z",
            "#6b4a7a",
            fill("M-3.4 6.5v-6a3.4 3.4 0 0 1 6.8 0v6z", "#160e1a"),
        ),
        **{
            name: sign(d, _SIGN_COLORS[name][0], fill(detail, _SIGN_COLORS[name][1]))
            for name, (d, detail) in SILHOUETTES.items()
        },
        "other": sign("M0-7.5l7 7.5l-7 7.5l-7-7.5z", "#e9b63c"),
    } | crossings(ink, paper)
