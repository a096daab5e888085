"""A map's decorations: the scale bar, the compass rose and the title's plate."""

import math

from locations.render.svg import fill, path_data, placed, stroke, tag
from locations.render.text import Type


def distance_text(metres: float) -> str:
    return f"{metres / 1000:g} km" if metres >= 1000 else f"{metres:g} m"


def round_length(most: float) -> float:
    """The largest of 1, 2, 4 and 5 times a power of ten that is not above `most`."""
    power = 10.0 ** math.floor(math.log10(most))
    return max(step for step in (1, 2, 4, 5) if step == 1 or step * power <= most) * power


def scale_bar(x: float, y: float, room: float, metres_a_unit: float, ink: str, paper: str) -> str:
    """A chequered bar that starts at x, y and is at most `room` long, with its figures above it."""
    metres = round_length(room * metres_a_unit)
    length, parts = metres / metres_a_unit, 5 if f"{metres:e}".startswith("5") else 4
    step = length / parts
    dark = "".join(
        f"M{x + part * step:.1f} {y + part % 2 * 3.5:.1f}h{step:.1f}v3.5h{-step:.1f}z"
        for part in range(parts)
    )
    unit = 1000 if metres >= 1000 else 1
    marks = [f"{metres * part / parts / unit:g}" for part in range(parts)] + [distance_text(metres)]
    figures = Type(13, ink).fitted(max(marks, key=len), step * 0.9)
    return tag(
        "g",
        tag("rect", x=x, y=y, width=length, height=7, fill=paper, stroke=ink, stroke_width=1),
        fill(dark, ink),
        *(figures.draw(mark, x + part * step, y - 11) for part, mark in enumerate(marks)),
        class_="scale-bar",
    )


def compass(
    x: float,
    y: float,
    radius: float,
    ink: str,
    paper: str,
    accent: str | None = None,
    letter: str | None = None,
) -> str:
    """A compass rose at x, y. With its N, whose colour is `letter`, it reaches 1.3 times `radius`."""
    ticks = [[_polar(62, turn), _polar(68 if turn % 15 else 72, turn)] for turn in range(0, 360, 5)]
    rose = tag(
        "g",
        tag("circle", r=72, fill=paper, fill_opacity=0.45, stroke=ink, stroke_width=1.6),
        *(tag("circle", r=ring, fill="none", stroke=ink, stroke_width=0.8) for ring in (76, 62, 36)),
        stroke(path_data(ticks), ink, 0.8),
        *(_point(22.5 + 45 * turn, 56, 6, ink, ink, paper) for turn in range(8)),
        *(_point(45 + 90 * turn, 74, 10, accent or ink, ink, paper) for turn in range(4)),
        *(_point(90 * turn, 100, 13, ink, ink, paper) for turn in range(4)),
        tag("circle", r=6, fill=paper, stroke=ink, stroke_width=1.2),
        tag("circle", r=2.5, fill=accent or ink),
        transform=placed(x, y, radius / 100),
    )
    north = Type(radius * 0.26, letter or ink, bold=True).draw("N", x, y - radius * 1.15)
    return tag("g", rose, north, class_="compass")


def plate(x: float, y: float, width: float, height: float, ink: str, paper: str) -> str:
    """A title plate with concave corners and a double border, centred on x, y."""

    def outline(inset: float) -> str:
        scoop = min(13.0, height / 5)
        across, down = width - 2 * (inset + scoop), height - 2 * (inset + scoop)
        arc = f"a{scoop:.1f} {scoop:.1f} 0 0 0 "
        return (
            f"M{x - across / 2:.1f} {y - height / 2 + inset:.1f}h{across:.1f}{arc}{scoop:.1f} {scoop:.1f}"
            f"v{down:.1f}{arc}{-scoop:.1f} {scoop:.1f}h{-across:.1f}{arc}{-scoop:.1f} {-scoop:.1f}"
            f"v{-down:.1f}{arc}{scoop:.1f} {-scoop:.1f}z"
        )

    return (
        fill(outline(0), "#000000", fill_opacity=0.16, transform="translate(3 4)")
        + fill(outline(0), paper, stroke=ink, stroke_width=2)
        + stroke(outline(5), ink, 0.7)
    )


def flourish(x: float, y: float, width: float, ink: str) -> str:
    """An ornamental line that tapers to both sides from a diamond at x, y."""
    half = width / 2
    shapes = [[(side * 9, 0), (side * 16, -1.2), (side * half, 0), (side * 16, 1.2)] for side in (-1, 1)]
    lozenge = [(-6.0, 0.0), (0, -3.5), (6, 0), (0, 3.5)]
    return fill(path_data([*shapes, lozenge], closed=True), ink, transform=placed(x, y))


def _polar(radius: float, degrees: float) -> tuple[float, float]:
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def _point(degrees: float, length: float, width: float, dark: str, ink: str, paper: str) -> str:
    halves = (
        fill(f"M0 0L{side * width} {-width}L0 {-length}z", color) for side, color in ((-1, paper), (1, dark))
    )
    return tag(
        "g", *halves, stroke=ink, stroke_width=1, stroke_linejoin="round", transform=f"rotate({degrees})"
    )
