"""A town's outlines with the colours and line widths that suit its scale."""

from collections.abc import Iterable, Iterator, Sequence

from locations.render.sites.geometry.cell_outlines import Point, area
from locations.render.sites.model.site_grid import Plan
from locations.render.sites.model.vector_layers import Layer
from locations.render.sites.style import Look, batches, fill, group, line, mix, polygon, stroke

_SQUARE_M = 1.524

# Terrain: its colour in ink and in paint.
_COLORS = {
    "grass": ("#e6ddbb", "#9db06c"),
    "field": ("#e4d5a6", "#c8b96c"),
    "forest": ("#cfcba2", "#6f8f55"),
    "orchard": ("#d9d6ac", "#8faa62"),
    "garden": ("#d3d2a6", "#84a55e"),
    "graveyard": ("#d8d5b4", "#8fa070"),
    "yard": ("#e3d6b4", "#a9a171"),
    "street": ("#faf3df", "#dccfae"),
    "square": ("#f3e9cf", "#d2c5a4"),
    "beyond": ("#e6dbc0", "#c4b696"),
    "water": ("#b3c8c6", "#5b8db0"),
    "stone": ("#5a4832", "#a9a59b"),
    "bridge": ("#f1e7cd", "#c6bda8"),
    "wood": ("#c9b088", "#a67c4c"),
    "tree": ("#b9bd8c", "#4f7d43"),
}


class Easel:
    def __init__(self, plan: Plan, look: Look, prefix: str) -> None:
        self.plan, self.look, self.prefix = plan, look, prefix
        self.square = _SQUARE_M / plan.cell_m
        """Five feet, in cells."""
        self.near = plan.squares
        self.hair = 0.085 if self.near else 0.052
        """About a pixel, in cells."""
        self._own = {terrain.name: terrain.color for terrain in plan.legend}

    def layers(self, *tiers: str) -> list[Layer]:
        return [layer for layer in self.plan.layers if layer.tier in tiers]

    def shapes(self, terrain: str, *tiers: str) -> list[list[Point]]:
        return [shape for layer in self.layers(*tiers) if layer.terrain == terrain for shape in layer.shapes]

    def color(self, terrain: str) -> str:
        """Terrain from a user's tile set has its legend's colour, thinned to a wash in ink."""
        if terrain in _COLORS:
            return _COLORS[terrain][self.look.painted]
        own = self._own.get(terrain, "#a9a37e")
        return own if self.look.painted else mix(self.look.paper, own, 0.45)

    def spread(self, layer: Layer, color: str, margin: float = 0, opacity: float | None = None) -> str:
        """A layer's shapes in one colour, grown by a margin."""
        if layer.width:
            marks = [line([*shape, shape[0]] if len(shape) == 1 else shape) for shape in layer.shapes]
            return stroke("".join(marks), color, layer.width + 2 * margin, opacity)
        d = "".join(map(polygon, layer.shapes))
        return fill(d, color, opacity) + (stroke(d, color, 2 * margin, opacity) if margin else "")


def filled(rings: Iterable[Sequence[Point]], color: str, opacity: float | None = None) -> str:
    """Polygons that may overlap."""
    marks = [polygon(ring if area(ring) > 0 else ring[::-1]) for ring in rings]
    return group((fill(d, color, opacity) for d in batches(marks)), fill_rule="nonzero")


def strokes(
    marks: Sequence[str],
    color: str | None,
    width: float,
    opacity: float | None = None,
    dash: str | None = None,
) -> Iterator[str]:
    return (stroke(d, color, width, opacity, dash) for d in batches(marks))
