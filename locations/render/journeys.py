"""A journey's line and its caption."""

from collections.abc import Sequence

import numpy as np

from locations.render.curves import Line, lengths, spaced
from locations.render.labels import Labeller
from locations.render.svg import fill, path_data, placed, stroke, tag
from locations.render.text import Type
from locations.values import HOURS_A_DAY, Journey, duration

RED, _HALO = "#c1272d", "#fff8ea"


def journey_time(journey: Journey) -> str:
    days = journey.hours / HOURS_A_DAY
    return duration(journey.hours) + (f" ({days:.1f} days)" if days > 1 else "")


def journey_caption(journey: Journey) -> str:
    """Both ends and the time. Long names are cut, so that the time always shows."""
    start, end = (
        name if len(name) <= 16 else name[:15] + "…" for name in (journey.start_name, journey.end_name)
    )
    return f"{start} to {end}: {journey_time(journey)}"


def journey_line(lines: Sequence[Line]) -> str:
    """A journey's polylines in red, with arrowheads in the direction of travel."""
    if not lines:
        return ""
    d = path_data(lines)
    heads = []
    for line in lines:
        even = spaced(line, 5)
        for at in range(min(9, (len(even) - 1) // 2), len(even) - 1, 18) if lengths(line)[-1] > 30 else ():
            dx, dy = even[at + 1] - even[at]
            pose = placed(even[at, 0], even[at, 1], 1, float(np.degrees(np.arctan2(dy, dx))))
            heads.append(fill("M8 0L-6 7L-3 0L-6-7z", RED, 1.2, stroke=_HALO, transform=pose))
    return tag("g", stroke(d, _HALO, 7.5, stroke_opacity=0.85), stroke(d, RED, 4), *heads, class_="journey")


def journey_label(journey: Journey, lines: Sequence[Line], labeller: Labeller) -> str:
    """The hours, as near to the middle of the way as there is room."""
    points = np.concatenate([spaced(line, 6) for line in lines])
    type_ = Type(19, RED, bold=True, halo=_HALO, halo_width=0.36, halo_opacity=0.95)
    for radius in (8, 36):
        for share in (0.5, 0.4, 0.6, 0.3, 0.7, 0.15, 0.85):
            x, y = points[int(share * len(points))]
            if label := labeller.beside(duration(journey.hours), type_, x, y, radius):
                return label
    return ""
