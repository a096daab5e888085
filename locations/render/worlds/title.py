"""The title and the compass of a map seen from above."""

from locations.render.decorations import compass, flourish, plate
from locations.render.frames import Frame
from locations.render.labels import Labeller
from locations.render.svg import tag
from locations.render.text import Type
from locations.render.worlds.open_sea import OpenSea

_FOOT_COMPASS = 24


class Cartouche:
    """Puts the title and the compass on open sea, or else on the border and in the footer (`foot`)."""

    def __init__(
        self,
        title: str,
        view: Frame,
        sea: OpenSea,
        labeller: Labeller,
        colors: tuple[str, str, str],
        afloat: str | None = None,
    ) -> None:
        """`colors` are ink, paper and accent. `afloat` is for letters on a sea too dark for the ink."""
        self._title, self._colors = title, colors
        self.svg = self._afloat(sea) or self._on_border(view, labeller)
        self.compass_at: tuple[float, float] | None = None
        for radius in (88, 66, 48):
            if centre := sea.claim(radius * 2.3, radius * 2.7):
                self.compass_at = centre[0], centre[1] + radius * 0.15
                self.svg += compass(*self.compass_at, radius, *colors, afloat)
                break
        self.foot = "" if self.compass_at else compass(0, 0, _FOOT_COMPASS, *colors)

    def _afloat(self, sea: OpenSea) -> str:
        ink, paper, accent = self._colors
        for size in (62, 48, 36):
            type_ = Type(size, ink, bold=True, spacing=0.07).fitted(self._title, size * 8)
            width, height = max(type_.width(self._title), size * 2) + size * 1.5, size * 2.15
            if centre := sea.claim(width + 8, height + 8):
                x, y = centre
                ornament = flourish(x, y + size * 0.62, width * 0.62, accent)
                text = type_.draw(self._title, x, y - size * 0.14)
                return tag("g", plate(x, y, width, height, ink, paper), ornament, text, class_="title")
        return ""

    def _on_border(self, view: Frame, labeller: Labeller) -> str:
        ink, paper, _ = self._colors
        type_ = Type(30, ink, bold=True, spacing=0.07).fitted(self._title, 800)
        x, width = view.width / 2, type_.width(self._title) + 80
        labeller.block((x - width / 2, 0, x + width / 2, 56))
        return tag("g", plate(x, 28, width, 48, ink, paper), type_.draw(self._title, x, 28), class_="title")
