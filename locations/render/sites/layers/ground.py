"""The surfaces underfoot, laid one over another, with water on top."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from locations.render.sites.geometry.cell_outlines import Mask, cells
from locations.render.sites.geometry.natural_borders import inner_lines, natural_rings, square_rings
from locations.render.sites.layers import textures
from locations.render.sites.model.site_grid import FLOOR, Plan, Terrain
from locations.render.sites.props.drawings import PROPS
from locations.render.sites.style import Look, box, fill, group, lit, mix, polygon, rounded, stroke
from locations.render.svg import tag

WATERS = ("shallows", "water")
DECKS = ("bridge", "dock")
WORKS = ("wall", "window", "building", "town_wall", "tower", "gate", "fence", *DECKS)
_INK_WATER = {"shallows": "#d5e0d8", "water": "#a3bdc2"}
_INK_GRASS, _PAINTED_GRASS = "#ebe6c6", "#86a35f"
_MUD = "#8a7650"
_DARK_WATER = {"shallows": "#6f9a9c", "water": "#2c5a6e"}
_OPEN_WATER = {"shallows": "#72aaa8", "water": "#376f8c"}
_AROUND = np.ones((3, 3), bool)


class Surface(NamedTuple):
    texture: textures.Texture | None
    wash: float = 0.0
    """Its depth of tone in ink."""
    rough: float | None = None
    """How much its border wanders. None for a border that keeps to the squares."""
    edge: float = 0.0
    """The strength of the line around it."""


_SURFACES = {
    "grass": Surface(textures.grass, 0.1, 0.2),
    "sand": Surface(textures.grit, 0.04, 0.2),
    "field": Surface(textures.furrows, 0.13, None, 0.35),
    "garden": Surface(textures.beds, 0.17, None, 0.35),
    "street": Surface(textures.cobbles, 0, 0.0, 0.45),
    "square": Surface(textures.paving, 0, 0.0, 0.45),
    "floor": Surface(textures.flagstones, 0, None, 0.5),
    "shallows": Surface(None, 0, 0.12),
    "water": Surface(textures.ripples, 0, 0.12),
    "pit": Surface(None, 1, None, 1),
}
"""From the bottom upwards."""
_OUTDOORS = {
    "grass": Surface(textures.meadow, 0.1, 0.2),
    "shallows": Surface(textures.reeds, 0, 0.22),
}
_FLOORS = {"cave": textures.bare_rock, "interior": textures.boards}
_PAINTED_FLOORS = {"crypt": "#bdb3a0", "cave": "#b5a284", "interior": "#cba46f", "outdoors": "#bdb3a0"}


def is_known(terrain: Terrain) -> bool:
    """Whether it has a drawing of its own, and is not drawn from its legend entry."""
    return terrain.name in (*_SURFACES, *PROPS, *WORKS, "door", "secret_door")


def is_thing(terrain: Terrain) -> bool:
    """Whether it stands on the ground, and is no surface itself."""
    if terrain.name in _SURFACES:
        return False
    if terrain.name == "wall":
        return terrain.solid
    return terrain.name in (*PROPS, *WORKS) or terrain.door or (bool(terrain.cover) and not terrain.solid)


class Ground:
    def __init__(self, plan: Plan, look: Look, prefix: str = "") -> None:
        self._plan, self._look, self._prefix = plan, look, prefix
        surfaces = [terrain for terrain in plan.present if not is_thing(terrain)]
        self._layers = sorted(surfaces or [FLOOR], key=_height)
        self._grid = self._spread()
        self.wet = np.array([layer.name in WATERS for layer in self._layers])[self._grid]

    @cached_property
    def _basins(self) -> Mask:
        """Indoors, water that is a rectangle clear of the walls was built so. Any other is a flood."""
        basins = np.zeros_like(self.wet)
        if self._plan.theme in ("crypt", "interior"):
            wall, (pieces, _) = self._plan.named("wall"), ndimage.label(self.wet)
            for window in ndimage.find_objects(pieces):
                basins[window] |= self.wet[window].all() and not wall[window].any()
        return basins

    def _spread(self) -> NDArray[np.intp]:
        """Each cell's layer. Water runs on under a deck, and other things stand on the nearest surface."""
        plan = self._plan
        ranks = {terrain: rank for rank, terrain in enumerate(self._layers)}
        grid = np.array([ranks.get(terrain, -1) for terrain in plan.legend])[plan.grid]
        wet, decks = plan.named(*WATERS), plan.named(*DECKS)
        indoors = ~plan.named("wall", "window") & ~plan.where(lambda terrain: terrain.door)
        dry = (grid >= 0) & ~wet & ~plan.named("pit")
        if plan.theme == "interior":
            floor = plan.named("floor")
            _inherit(
                grid, floor, ndimage.binary_propagation(floor, mask=floor | (grid < 0) & indoors) | ~indoors
            )
        _inherit(grid, wet, decks)
        _inherit(grid, plan.named("street"), plan.named("gate"))
        _inherit(grid, plan.named("grass"), plan.named("tree", "bush", "building", "grave", "fence"))
        _inherit(grid, dry, plan.where(lambda terrain: terrain.door or terrain.name.startswith("stairs")))
        _inherit(grid, dry, ndimage.binary_dilation(dry) & ~plan.named("wall") & ~_awash(wet))
        _inherit(grid, (grid >= 0) & ~plan.named("pit"), grid < 0)
        return np.asarray(grid.clip(0))

    def draw(self) -> Iterator[str]:
        for rank, terrain in enumerate(self._layers):
            own = self._grid == rank
            mask = own | (ndimage.binary_dilation(own, _AROUND) & (self._grid > rank))
            if terrain.name in WATERS:
                mask = self.wet & (self._grid >= rank)
            yield from self._layer(rank, terrain, own, mask if rank else np.ones_like(own))

    def _surface(self, terrain: Terrain) -> Surface:
        plan = self._plan
        if terrain.name not in _SURFACES:
            wild = plan.theme in ("cave", "outdoors") and not terrain.solid
            natural = 0.15 if wild or not plan.squares else None
            edge = 0.4 if terrain.walkable else 1
            return Surface(textures.ruled(sum(map(ord, terrain.name))), 0, natural, edge)
        surface = _SURFACES[terrain.name]
        if plan.theme == "outdoors" and terrain.name in _OUTDOORS:
            return _OUTDOORS[terrain.name]
        if terrain.name == "floor":
            return surface._replace(texture=_FLOORS.get(plan.theme or "", surface.texture))
        if terrain.name == "shallows" and plan.underground and self._look.painted:
            return surface._replace(texture=_FLOORS.get(plan.theme or "", textures.flagstones))
        if terrain.name == "pit" and plan.theme in ("cave", "outdoors"):
            return surface._replace(rough=0.2)
        if terrain.name == "street" and plan.theme in ("town", "outdoors"):
            return surface._replace(texture=None if plan.theme == "town" else textures.grit)
        return surface

    def _color(self, terrain: Terrain) -> str:
        look = self._look
        if not look.painted and terrain.name in WATERS:
            return _INK_WATER[terrain.name]
        if self._plan.underground and terrain.name in WATERS:
            return _DARK_WATER[terrain.name]
        if self._plan.theme == "outdoors" and terrain.name in WATERS:
            return _OPEN_WATER[terrain.name]
        if terrain.name == "grass" and self._plan.theme in ("outdoors", "interior"):
            return _PAINTED_GRASS if look.painted else _INK_GRASS
        if look.painted and terrain.name == "floor":
            return _PAINTED_FLOORS.get(self._plan.theme or "", terrain.color)
        if not look.painted and terrain.name not in _SURFACES:
            return mix(look.blank, terrain.color, 0.7 if terrain.solid else 0.35)
        return look.tone(terrain.color, self._surface(terrain).wash)

    def _layer(self, rank: int, terrain: Terrain, own: Mask, mask: Mask) -> Iterator[str]:
        plan, look = self._plan, self._look
        surface, color = self._surface(terrain), self._color(terrain)
        region, border = self._outline(mask, surface)
        deeps = terrain.name == "water" and self._layers[rank - 1].name == "shallows" and rank > 0
        if terrain.name in WATERS and not deeps and look.painted and plan.theme == "outdoors":
            yield from (stroke(border, _MUD, width, 0.3) for width in (1.0, 0.6, 0.3))
        yield fill(region, color)
        inside = list(self._margin(terrain, border, color, deeps))
        if surface.texture and look.fine:
            inside.extend(surface.texture(cells(own & ~plan.named("wall", "building")), color, look))
        if border and any(inside) and (surface.rough is not None or terrain.name in ("pit", *WATERS)):
            name = f"{self._prefix}ground-{rank}"
            yield tag("clipPath", tag("path", d=region, clip_rule="evenodd"), id=name)
            yield group(inside, clip_path=f"url(#{name})")
        else:
            yield from inside
        if terrain.name in WATERS and not deeps:
            yield stroke(border, lit(color, -0.55) if look.painted else look.ink, 0.07, 0.9)
        elif deeps:
            yield stroke(
                border, lit(color, -0.3) if look.painted else look.ink, 0.035, 0.55, dash="0.16 0.12"
            )
        elif terrain.name == "floor" and plan.theme == "outdoors" and self._layers[0].name == "grass":
            yield from _overgrowth(border, self._color(self._layers[0]), look)
        elif surface.edge:
            yield stroke(border, look.ink, 0.09 if surface.edge == 1 else 0.04, surface.edge)

    def _outline(self, mask: Mask, surface: Surface) -> tuple[str, str]:
        """Path data of a region, and of its border within the map."""
        plan = self._plan
        if mask.all():
            return box(0, 0, plan.width, plan.height), ""
        basins = self._basins & mask
        if surface.rough is None:
            rings = square_rings(mask)
        else:
            rings = natural_rings(mask, rough=surface.rough, square=basins)
        built = {(x + east, y + south) for x, y in cells(basins) for east in (0, 1) for south in (0, 1)}
        regions, borders = [], []
        for ring in rings:
            reach = 0 if surface.rough is None or ring[0] in built else 0.6
            lines = list(inner_lines(ring, plan.width, plan.height))
            borders += [
                rounded(each[:-1], reach) if each[0] == each[-1] else rounded(each, reach, closed=False)
                for each in lines
            ]
            sharp = {point for point in ring if point[0] in (0, plan.width) or point[1] in (0, plan.height)}
            regions.append(rounded(ring, reach, sharp=sharp) if reach else polygon(ring))
        return "".join(regions), "".join(borders)

    def _margin(self, terrain: Terrain, border: str, color: str, deeps: bool) -> Iterator[str]:
        """What follows the border on the inside: the fall of a pit, or the ripples and foam of a shore."""
        look = self._look
        if terrain.name == "pit":
            rim, strength = (lit(color, 0.6), 0.2) if look.painted else (look.blank, 0.28)
            yield from (stroke(border, rim, width, strength) for width in (1.0, 0.6, 0.3))
            yield stroke(border, look.ink, 0.6, 0.8, dash="0.04 0.12")
        elif deeps:
            shallow = self._color(next(layer for layer in self._layers if layer.name == "shallows"))
            yield from (stroke(border, shallow, width, 0.2) for width in (0.9, 0.55, 0.25))
        elif terrain.name in WATERS and look.painted:
            yield from (stroke(border, lit(color, 0.6), width, 0.16) for width in (1.6, 0.9, 0.4, 0.25))
        elif terrain.name in WATERS:
            for width, strength in ((1.1, 0.25), (0.5, 0.5)):
                yield stroke(border, look.ink, width, strength) + stroke(border, color, width - 0.07)


def _overgrowth(border: str, green: str, look: Look) -> Iterator[str]:
    """Clumps of grass that creep over the edge of a ruin's paving."""
    clumps = ((0.16, "0 .13"), (0.3, "0 .23 0 .61 0 .19 0 .84"), (0.46, "0 1.37 0 .29 0 2.11"))
    for color, more in ((mix(green, look.ink, 0.4), 0.04), (green, 0)):
        for width, dots in clumps if border else ():
            yield tag(
                "path", d=border, fill="none", stroke=color, stroke_width=width + more, stroke_dasharray=dots
            )


def _height(terrain: Terrain) -> float:
    """Unknown ground lies over the known dry surfaces, and what cannot be walked lies over all."""
    order = list(_SURFACES)
    if terrain.name in order:
        return order.index(terrain.name)
    return order.index("floor") + 0.5 if terrain.walkable else len(order)


def _awash(wet: Mask) -> Mask:
    """The cells with water on at least two sides."""
    return np.asarray(ndimage.correlate(wet.astype(int), [[0, 1, 0], [1, 0, 1], [0, 1, 0]]) >= 2)


def _inherit(grid: NDArray[np.intp], source: Mask, heirs: Mask) -> None:
    """Give each heir that has no layer yet the layer of the nearest source."""
    heirs = heirs & (grid < 0)
    if source.any() and heirs.any():
        nearest = np.asarray(
            ndimage.distance_transform_edt(~source, return_distances=False, return_indices=True)
        )
        grid[heirs] = grid[tuple(nearest)][heirs]
