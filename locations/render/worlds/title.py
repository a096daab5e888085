"""The title, the compass and the border of a map seen from above. Each world gets designs of its own."""

from collections.abc import Callable, Sequence

from locations.render.decorations import compass, flourish, plate
from locations.render.labels import Labeller
from locations.render.svg import fill, path_data, placed, stroke, tag
from locations.render.text import Box, Type
from locations.render.worlds.open_sea import OpenSea
from locations.render.worlds.scene import Scene
from locations.render.worlds.top_view import PlanView

_FOOT_COMPASS = 24


class Cartouche:
    """Puts the title and the compass on open sea, or else on the border and in the footer (`foot`)."""

    def __init__(
        self,
        scene: Scene,
        plan: PlanView,
        sea: OpenSea,
        labeller: Labeller,
        colors: tuple[str, str, str],
        afloat: str | None = None,
    ) -> None:
        """`colors` are ink, paper and accent. `afloat` is for letters on a sea too dark for the ink."""
        self._title, self._colors = scene.sheet.location.name, colors
        self._plate = plan.choose(_PLATES, "plate")
        self.svg = self.foot = ""
        self.compass_at: tuple[float, float] | None = None
        if not scene.shows("ornaments"):
            return
        self.svg = self._afloat(sea, plan.text_scale) or self._on_border(plan.frame.width / 2, labeller)
        rose = plan.choose(_ROSES, "compass")
        for radius in (88 * plan.text_scale, 66, 48):
            if centre := sea.claim(radius * 2.3, radius * 2.7):
                self.compass_at = centre[0], centre[1] + radius * 0.15
                self.svg += rose(*self.compass_at, radius, *colors, afloat)
                break
        self.foot = "" if self.compass_at else compass(0, 0, _FOOT_COMPASS, *colors)

    def _afloat(self, sea: OpenSea, scale: float) -> str:
        ink, paper, accent = self._colors
        for size in (62 * scale, 48, 36):
            type_ = Type(size, ink, bold=True, spacing=0.07).fitted(self._title, size * 8)
            width, height = max(type_.width(self._title), size * 2) + size * 1.7, size * 2.15
            if centre := sea.claim(width + 8, height + 8):
                x, y = centre
                ornament = flourish(x, y + size * 0.58, width * 0.52, accent)
                text = type_.draw(self._title, x, y - size * 0.14)
                return tag("g", self._plate(x, y, width, height, ink, paper), ornament, text, class_="title")
        return ""

    def _on_border(self, x: float, labeller: Labeller) -> str:
        ink, paper, _ = self._colors
        type_ = Type(30, ink, bold=True, spacing=0.07).fitted(self._title, 800)
        width = type_.width(self._title) + 80
        labeller.block((x - width / 2, 0, x + width / 2, 56))
        return tag("g", plate(x, 28, width, 48, ink, paper), type_.draw(self._title, x, 28), class_="title")


def ruled_border(box: Box, bands: Sequence[tuple[float, float, str]]) -> str:
    """Bands around the box. Each is how far out its outer and its inner edge lie, and its colour."""
    left, top, right, bottom = box

    def rule(out: float) -> str:
        return f"M{left - out:.1f} {top - out:.1f}H{right + out:.1f}V{bottom + out:.1f}H{left - out:.1f}z"

    rules = (fill(rule(outer) + rule(inner), color, fill_rule="evenodd") for outer, inner, color in bands)
    return tag("g", *rules, class_="border")


def _scroll(x: float, y: float, width: float, height: float, ink: str, paper: str) -> str:
    """A sheet that is rolled up at both ends."""
    w, h, r = width / 2 - 8, height / 2 - 7, height * 0.075
    sheet = f"M{-w} {-h}q{w / 2} 7 {w} 2t{w}-2V{h}q{-w / 2} 7 {-w} 2t{-w}-2z"
    parts = [fill(sheet, "#000000", fill_opacity=0.16, stroke="none", transform="translate(3 5)")]
    parts.append(fill(sheet, paper))
    for side in (-w, w):
        roll = f"M{side - r} {-h - 5}V{h + 5}a{r} 3.5 0 0 0 {2 * r} 0V{-h - 5}z"
        parts += [
            fill(roll, paper),
            fill(
                f"M{side + r * 0.3} {-h - 4}V{h + 7}h{r * 0.7}V{-h - 4}z",
                ink,
                fill_opacity=0.2,
                stroke="none",
            ),
            tag("ellipse", cx=side, cy=-h - 5, rx=r, ry=3.5, fill=paper),
            tag("ellipse", cx=side, cy=-h - 5, rx=r * 0.35, ry=1.0, fill=ink),
        ]
    return tag("g", *parts, stroke=ink, stroke_width=1.7, transform=placed(x, y))


def _tablet(x: float, y: float, width: float, height: float, ink: str, paper: str) -> str:
    """A plate with pointed, bracket-shaped ends."""

    def outline(inset: float) -> str:
        w, h, tip = width / 2 - inset * 1.4, height / 2 - inset, height * 0.27
        ends = (
            f"L{s * (w - tip)} {-s * h}C{s * (w - tip * 0.1)} {-s * h} {s * (w - tip)} 0 {s * w} 0"
            f"C{s * (w - tip)} 0 {s * (w - tip * 0.1)} {s * h} {s * (w - tip)} {s * h}"
            for s in (1, -1)
        )
        return f"M0 {-h}{''.join(ends)}z"

    shadow = fill(outline(0), "#000000", fill_opacity=0.16, transform="translate(3 4)")
    face = fill(outline(0), paper, stroke=ink, stroke_width=2.4) + stroke(outline(6), ink, 0.8)
    return tag("g", shadow, face, transform=placed(x, y))


def _rose(rays: Sequence[tuple[int, float, float, float]], ring: str) -> Callable[..., str]:
    """Makes a compass rose's drawing function. `rays` holds count, first bearing, length and width."""

    def draw(x: float, y: float, radius: float, ink: str, paper: str, accent: str, letter: str | None) -> str:
        parts = [ring.format(ink=ink, paper=paper, accent=accent)]
        for order, (count, first, length, width) in enumerate(rays):
            dark = ink if order == len(rays) - 1 else accent
            halves = "".join(
                fill(path_data([[(0, 0), (side * width, -width * 1.5), (0, -length)]], closed=True), color)
                for side, color in ((-1, paper), (1, dark))
            )
            parts += [
                tag("g", halves, transform=f"rotate({first + 360 * at / count})") for at in range(count)
            ]
        parts.append(tag("circle", r=7, fill=accent))
        rose = tag("g", *parts, stroke=ink, stroke_linejoin="round", transform=placed(x, y, radius / 100))
        north = Type(radius * 0.26, letter or ink, bold=True).draw("N", x, y - radius * 1.15)
        return tag("g", rose, north, class_="compass")

    return draw


_PLATES = (plate, _scroll, _tablet)
_ROSES: tuple[Callable[..., str], ...] = (
    compass,
    _rose(
        [(4, 45, 58, 9), (4, 0, 100, 11)],
        '<circle r="54" fill="none" stroke-width="11"/><circle r="54" fill="none" stroke="{paper}" '
        'stroke-width="8" stroke-dasharray="21.2"/>',
    ),
    _rose(
        [(16, 11.25, 52, 7), (8, 22.5, 68, 7), (4, 45, 82, 8), (4, 0, 100, 9)],
        '<circle r="80" fill="{paper}" fill-opacity=".4"/><circle r="86" fill="none" stroke="{accent}" '
        'stroke-width="4" stroke-dasharray="0.1 8.9" stroke-linecap="round"/>',
    ),
)
