"""The ships and monsters that a parchment map puts on its open sea."""

from locations.render.svg import fill, stroke, tag
from locations.render.worlds.parchment.palette import INK, LIGHT, RED, SEA_INK, SHADE


def _inked(d: str, color: str) -> str:
    return fill(d, color, stroke=INK, stroke_width=1.1, stroke_linejoin="round")


def _wake(x: float, y: float, crests: int) -> str:
    return stroke(f"M{x} {y}" + "q4 1.4 6-3q2 4.4 6 3" * crests, SEA_INK, 1)


_SHIP = "".join(
    [
        stroke("M0 20v-62M-21 16v-42M20 16v-40M30 14l22-11", INK, 1.5),
        stroke("M0-38L-33 8M0-38L20-22L50 4M-21-24L-37 6", INK, 0.5),
        _inked("M-12-17h25q6 13 0 26q-12-4-25 0q6-13 0-26z", LIGHT),
        _inked("M-8-35h17q4 8 1 15q-9-2-19 0q4-7 1-15z", LIGHT),
        _inked("M16-18h14q6 11 1 23q-6-3-14 0q4-12-1-23z", LIGHT),
        _inked("M-15-24q-10 12-20 27q9-3 17 1q-1-14 3-28z", LIGHT),
        fill("M-7-16.5h5q6 12 0 23l-5 1q6-12 0-24zM3-16.5h5q6 12 0 24l-5-1q6-11 0-23z", RED),
        fill("M0-43q8-3 17 1q-8 0-17 3zM20-25q5-2 11 1q-5 0-11 2z", RED),
        _inked("M-39 6l16 2l1 6q20 5 42 0l2-4l14-1q-3 14-13 21h-52q-8-10-10-24z", SHADE),
        stroke("M-36 16q34 11 67 2M-33 23q30 8 60 1", INK, 0.6),
        stroke("M-34 11.4h.1M-29 12h.1M-12 19h.1M-3 19.6h.1M6 19.4h.1M15 18.4h.1", INK, 1.8),
        _wake(-46, 32, 7),
        _wake(-28, 39, 4),
    ]
)
_SERPENT = "".join(
    [
        fill(
            "M-21 6l-3-8l7 1l0-9l7 4l4-9l4 8l7-5l0 9l7-1l-3 10zM25 10l-1-7l6 1l2-8l5 6l6-5l1 8l6 0l-3 7z", RED
        ),
        fill("M-50-28l9-5l-1 8l9 0l-5 7l8 4l-8 4l5 7l-8 1l3 8l-9-1z", RED),
        _inked("M-24 22c0-34 37-34 37 0h-10c0-19-17-19-17 0z", "#a9b58a"),
        _inked("M23 22c0-26 29-26 29 0h-8c0-14-13-14-13 0z", "#a9b58a"),
        _inked("M60 22c6-5 7-11 6-17l-6-9l9 4l8-7l-4 12c1 7-1 12-5 17z", "#a9b58a"),
        _inked(
            "M-52 22c-5-14 6-26 1-35q-3-4-9-1l-11 3l-1-3l9-4l-13-1l0-4l12-3q8-7 17-1c15 11-1 30 7 49z",
            "#a9b58a",
        ),
        stroke("M-64-17q-8 1-13 5l-4-1m4 1l-2 3", RED, 0.9),
        stroke("M-60-23h.1", INK, 2.2),
        stroke(
            "M-51 15h4M-51 9h4M-50 3l4 .6M-49-3l4 .6M-49-9l4 0M-15 15l-4-1M-13 10l-4-2M-9 7l-2-4M-3 7l1-4"
            "M1 10l3-3M3 15l4-1M31 16l-3-1M35 12l-2-3M40 12l2-3M44 17l3-1",
            INK,
            0.6,
        ),
        _wake(-66, 24, 12),
        _wake(-40, 31, 7),
    ]
)
_LONGSHIP = "".join(
    [
        stroke("M0 16v-58M0-40L-40 10M0-40L40 10", INK, 0.6),
        stroke("M0 16v-60M-23-35h46", INK, 1.6),
        _inked("M-21-34h42q8 19 2 38q-22-6-44 0q8-19 0-38z", LIGHT),
        fill("M-13-33.5h8q7 18 1 35l-8 1q6-18-1-36zM4-33.5h8q7 18 1 35.6l-8-1q6-17-1-34.6z", RED),
        _inked(
            "M-50-10q-7-8 0-10q6 0 4 8q-2 24 16 26h58q16-2 15-24q0-9 7-9"
            "l8 4l-2 3l-7-1q8 38-20 42h-60q-22-4-19-39z",
            SHADE,
        ),
        *(
            tag("circle", cx=x, cy=16, r=4, fill=RED if x % 20 else LIGHT, stroke=INK)
            for x in range(-30, 31, 10)
        ),
        stroke("M-22 23l-7 12M-10 23l-7 12M2 23l-7 12M14 23l-7 12M26 23l-7 12", INK, 1),
        _wake(-52, 34, 8),
    ]
)
_DHOW = "".join(
    [
        stroke("M4 18l4-50M-26 14l2-32", INK, 1.5),
        _inked("M-16-50q36 14 62 56q-28-6-52 4q4-30-10-60z", LIGHT),
        _inked("M-42-30q20 10 30 38q-12-3-24 1q2-20-6-39z", RED),
        stroke("M-18-52q38 14 66 60M-4-40q10 24 8 47M10-31q7 18 7 36M24-19q4 12 4 23", INK, 0.7),
        _inked("M-42 10l18 2l1 5q36 4 76-8q-12 14-24 21h-60q-8-8-11-20z", SHADE),
        stroke("M-36 22q36 6 74-1", INK, 0.6),
        _wake(-46, 32, 7),
        _wake(-22, 39, 4),
    ]
)
_WHALE = "".join(
    [
        stroke("M-36-14q-2-22-16-22q-6 1-6 7M-36-14q1-26 14-25q7 1 7 8M-36-14q-2-14-1-30", SEA_INK, 1.2),
        _inked(
            "M-66 22q-8-34 28-36q30 0 54 22q22 14 30-14q-14-2-18-18q14 2 21 11"
            "q6-10 21-10q-4 15-16 18q2 18-10 27z",
            "#8fa3a4",
        ),
        _inked("M-66 13q20 6 34-2q-4 9-12 11h-22z", LIGHT),
        _inked("M-18 12q12 0 18 10h-14z", "#6f8486"),
        stroke("M-31 4h.1", INK, 3),
        stroke("M-20-8q4 4 4 9M-12-5q3 4 3 8M-4-1q2 3 2 7M4 4l1 5M-60 16v5M-54 17v5M-48 17v4", INK, 0.6),
        _wake(-78, 24, 12),
        _wake(-44, 31, 7),
    ]
)
_ARM = "M0 0c-8-16 10-24 2-38c-4-6-12-2-9 3c-8-4-2-16 8-12c20 10 2 32 11 47z"
_KRAKEN = "".join(
    [
        *(
            tag(
                "g",
                _inked(_ARM, "#bd7f66"),
                stroke("M4-6h.1M4-14h.1M7-22h.1M8-30h.1M6-38h.1", LIGHT, 2),
                transform=pose,
            )
            for pose in (
                "translate(-62 24)scale(.7)",
                "translate(-42 24)scale(1.1)",
                "translate(44 24)scale(-1.25 1.25)",
                "translate(66 24)scale(-.75 .75)",
            )
        ),
        _inked("M-15 24q3-9-3-19q-6-26 18-28q24 2 18 28q-6 10-3 19z", "#bd7f66"),
        _inked("M-12 11q4-6 9 1q-5 4-9-1zM12 11q-4-6-9 1q5 4 9-1z", LIGHT),
        stroke("M-7 10v2M7 10v2M6-14h.1M11-7h.1M3-7h.1", INK, 1.8),
        _wake(-72, 25, 12),
        _wake(-40, 32, 7),
    ]
)

SHIPS = (_SHIP, _LONGSHIP, _DHOW)
"""Each fits a box of 130 by 120 units around its origin."""
MONSTERS = (_SERPENT, _WHALE, _KRAKEN)
"""Each fits a box of 190 by 110."""
