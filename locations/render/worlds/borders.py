"""The borders of realms: a broken line, with a band of each realm's colour on its own side."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.ndimage import find_objects, gaussian_filter

from locations.render.colors import mix
from locations.render.curves import Line, contours, lengths, normals, runs, spaced, thinned
from locations.render.svg import path_data, stroke, tag
from locations.render.worlds.scene import Scene
from locations.render.worlds.top_view import PlanView

BAND = 7.0
_BLUR, _MARGIN = 0.9, 4


class Territory(NamedTuple):
    """A realm's colour, its outlines, and those parts of its border which it is the one to draw."""

    color: str
    rings: list[Line]
    """They go on under the sea, up to the next realm."""
    bands: list[Line]
    """The middle of the coloured band, just inside the border."""
    lines: list[Line]


def territories(scene: Scene, plan: PlanView) -> list[Territory]:
    layer, owners = scene.sheet.view.realms, plan.land.realms
    if layer is None or not owners.any():
        return []
    found = []
    for index, part in enumerate(find_objects(owners), 1):
        if not part:
            continue
        rows, columns = (slice(max(side.start - _MARGIN, 0), side.stop + _MARGIN) for side in part)
        share = gaussian_filter((owners[rows, columns] == index).astype(np.float32), _BLUR, mode="nearest")
        corner = plan.corner + np.array([columns.start, rows.start]) * plan.scale
        rings = [ring * plan.scale + corner for ring in contours(share, 0.5, closed=True)]
        bands, lines = [], []
        for ring in (spaced(ring, 3) for ring in rings):
            # Marching squares keeps the higher values on one side, so the normals point inwards.
            inward = normals(ring)
            within = ((ring > plan.corner + 1) & (ring < plan.corner + plan.extent - 1)).all(axis=1)
            shown = within & (plan.sample(plan.dry, ring) > 0.5) & plan.is_explored(ring)
            bands += runs(ring + inward * BAND / 2, shown)
            lines += runs(ring, shown & (plan.sample(owners, ring - inward * plan.scale) <= index))
        found.append(Territory(layer.legend[index].color, rings, _long(bands), _long(lines)))
    return found


def draw_borders(
    realms: Sequence[Territory], ink: str, opacity: float, project: Callable[[Line], Line] = np.asarray
) -> str:
    """`opacity` is that of the bands."""

    def d(lines: Sequence[Line]) -> str:
        return path_data(thinned(map(project, lines)))

    bands = (
        stroke(
            d(realm.bands), mix(realm.color, ink, 0.08), BAND, stroke_opacity=opacity, stroke_linecap="butt"
        )
        for realm in realms
    )
    line = border_line(d([line for realm in realms for line in realm.lines]), ink)
    return tag("g", *bands, line, class_="borders") if realms else ""


def border_line(d: str, ink: str) -> str:
    return stroke(d, ink, 1.4, stroke_dasharray="7 2.6 1.6 2.6", stroke_linecap="butt", stroke_opacity=0.85)


def _long(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if lengths(line)[-1] > 8]
