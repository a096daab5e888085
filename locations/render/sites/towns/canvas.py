"""A town's outlines with the colours and line widths that suit its scale."""

from collections.abc import Iterable, Sequence

from generators.catalog.props import PROPS
from generators.map_schema import SQUARE_M
from locations.render.sites.geometry.cell_outlines import Point, signed_area
from locations.render.sites.geometry.paths import polygon, polyline
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.model.vector_layers import VectorLayer
from locations.render.sites.style import SiteStyle
from locations.render.svg import batched, group, line, paint


class TownCanvas:
    def __init__(self, site: SiteGrid, style: SiteStyle, prefix: str) -> None:
        self.site, self.style, self.prefix = site, style, prefix
        self.square = SQUARE_M / site.cell_m
        """Five feet, in cells."""
        self.close_up = site.playable
        self.hairline = 0.085 if self.close_up else 0.052
        """About a pixel, in cells."""
        self._own = {terrain.name: terrain.color for terrain in site.legend}
        self.ground = next((layer.terrain for layer in self.layers("ground")), "grass")

    def layers(self, *tiers: str) -> list[VectorLayer]:
        return [layer for layer in self.site.layers if layer.tier in tiers]

    def shapes(self, terrain: str, *tiers: str) -> list[list[Point]]:
        return [shape for layer in self.layers(*tiers) if layer.terrain == terrain for shape in layer.shapes]

    def color(self, terrain: str) -> str:
        """The landscape's colour for a terrain, or else the style's, or else that of its legend entry."""
        style, local = self.style, self.site.landscape.colors.get(terrain)
        if usual := style.town_colors.get(terrain):
            return style.tint(local, 0.2, usual) if local else usual
        own = local or self._own.get(terrain) or (PROPS[terrain].color if terrain in PROPS else "#a9a37e")
        return style.tint(own, 0.45, style.paper)

    def draw(self, layer: VectorLayer, color: str, margin: float = 0, opacity: float | None = None) -> str:
        """A layer's shapes in one colour, grown by a margin."""
        if layer.width:
            marks = [polyline([*shape, shape[0]] if len(shape) == 1 else shape) for shape in layer.shapes]
            return line("".join(marks), color, layer.width + 2 * margin, opacity)
        d = "".join(map(polygon, layer.shapes))
        return paint(d, color, opacity) + (line(d, color, 2 * margin, opacity) if margin else "")


def filled(rings: Iterable[Sequence[Point]], color: str, opacity: float | None = None) -> str:
    """Fills polygons that may overlap. All are wound one way, so that an overlap leaves no hole."""
    marks = [polygon(ring if signed_area(ring) > 0 else ring[::-1]) for ring in rings]
    return group(batched(paint, marks, color, opacity), fill_rule="nonzero")
