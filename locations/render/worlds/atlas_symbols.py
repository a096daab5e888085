"""Markers as an atlas has them: dots, rings and small signs."""

from locations.render.svg import fill, stroke, tag
from locations.render.worlds.style import PlaceSymbol

RUIN = "M-7 7v-15h2.6v2h2v-2h1.8l1.4 4.4l2.4.8l.4 3.6l2.6 1.2l1.8 5h-5.4v-3.2a2 2 0 0 0-4 0v3.2z"
"""A tower of which one side has fallen."""


def crossings(ink: str, paper: str) -> dict[str, PlaceSymbol]:
    """The bridge and the ford. Both lie along the x axis, and are rotated to cross their river."""
    parapets = stroke("M-8-5.2l2.6 2.2h10.8l2.6-2.2M-8 5.2l2.6-2.2h10.8l2.6 2.2", ink, 1.5)
    stones = (tag("circle", cx=x, r=1.9, fill=paper, stroke=ink, stroke_width=1) for x in (-4.8, 0, 4.8))
    return {
        "bridge": PlaceSymbol(fill("M-6-3h12v6h-12z", paper) + parapets, 7, 7, 7),
        "ford": PlaceSymbol("".join(stones), 6, 6, 6),
    }


def badges(ink: str, paper: str) -> dict[str, PlaceSymbol]:
    """The place symbols of the painted and tiles styles, by name."""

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
        "other": sign("M0-7.5l7 7.5l-7 7.5l-7-7.5z", "#e9b63c"),
    } | crossings(ink, paper)
