"""The names of a district's main streets, and the sign of a village's tavern."""

from collections.abc import Iterator

import numpy as np

from locations.render.curves import spaced
from locations.render.frames import Frame
from locations.render.labels import Labeller
from locations.render.sites.geometry.paths import disc
from locations.render.sites.geometry.polygons import centre
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.style import SiteStyle
from locations.render.svg import fill, group, line, placed
from locations.render.text import Type

_SIGN_RADIUS = 12
_TANKARD, _HANDLE = "M-5.5-6h8v12h-8z", "M2.5-3h2.5q2 0 2 2v2q0 2-2 2h-2.5"


def tavern_signs(site: SiteGrid, frame: Frame, labels: Labeller, style: SiteStyle) -> Iterator[str]:
    """A tankard over each house that is marked as a tavern, with the word beside it."""
    words = Type(19, style.ink, bold=True, halo=style.halo, halo_width=0.3, halo_opacity=0.92)
    for house in site.houses:
        if house.landmark == "tavern":
            x, y = frame.to_picture(*centre(house.parts[0]))
            y -= 1.9 * _SIGN_RADIUS
            labels.block((x - _SIGN_RADIUS, y - _SIGN_RADIUS, x + _SIGN_RADIUS, y + 3 * _SIGN_RADIUS))
            board = fill(f"M-5 10L0 19L5 10z{disc(_SIGN_RADIUS)}", style.ink, 0, fill_rule="nonzero")
            tankard = fill(_TANKARD, style.halo, 0) + line(_HANDLE, style.halo, 1.8)
            yield group([board, tankard], transform=placed(x, y), class_="tavern")
            yield labels.beside("Tavern", words, x, y, _SIGN_RADIUS)


def street_names(site: SiteGrid, frame: Frame, labels: Labeller, style: SiteStyle) -> Iterator[str]:
    """Each name along its street, in the largest size that has room."""
    for street in site.sheet.view.named_areas:
        if street.type == "street" and len(street.label) > 1:
            course = spaced(frame.project(np.add(street.label, 0.5)), 6)
            sizes = (
                Type(size, style.ink, italic=True, spacing=0.06, halo=style.halo, halo_width=0.25)
                for size in (19, 15)
            )
            yield next(filter(None, (labels.along(street.name, words, course) for words in sizes)), "")
