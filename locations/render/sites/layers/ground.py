"""The ground: a region for each surface, such as grass or floor, painted in order with water on top."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from locations.render.colors import lighten, mix
from locations.render.sites.geometry.cell_outlines import Mask, cells
from locations.render.sites.geometry.natural_borders import inner_lines, natural_rings, square_rings
from locations.render.sites.geometry.paths import box, polygon, rounded
from locations.render.sites.layers import textures
from locations.render.sites.model.site_grid import FLOOR, STAIRS, SiteGrid, Terrain
from locations.render.sites.props.registry import DRAWINGS, find_drawing
from locations.render.sites.props.tracks import is_track
from locations.render.sites.style import SiteStyle
from locations.render.svg import clip, fill, line, paint

WATERS = ("shallows", "water")
DECKS = ("bridge", "dock")
STRUCTURES = (
    "wall",
    "window",
    "building",
    "town_wall",
    "tower",
    "gate",
    "fence",
    "battlement",
    "cliff",
    *DECKS,
)
_FLOORS = ("floor", "stone_floor", "earth_floor", "straw_floor", "tiled_floor", "marble_floor")
_MUD = "#8a7650"
_AROUND = np.ones((3, 3), bool)
_SIDES = ndimage.generate_binary_structure(2, 1)


class Surface(NamedTuple):
    texture: textures.Texture | None
    wash: float = 0.0
    """How dark it is in a style with a wash, from 0 to 1."""
    rough: float | None = None
    """How much its border wanders. None for a border that keeps to the squares."""
    edge: float = 0.0
    """The strength of the line around it."""


_SURFACES = {
    "grass": Surface(textures.grass, 0.1, 0.2),
    "ash": Surface(textures.grit, 0.14, 0.2),
    "sand": Surface(textures.drifts, 0.04, 0.2),
    "snow": Surface(textures.drifts, 0, 0.25),
    "heather": Surface(textures.grass, 0.18, 0.3),
    "scree": Surface(textures.cobbles, 0.12, 0.3),
    "mud": Surface(textures.earth, 0.22, 0.3),
    "ice": Surface(textures.bare_rock, 0.08, 0.2, 0.25),
    "open_air": Surface(None, 0.2),
    "enclosed_yard": Surface(textures.grit, 0.15, None, 0.35),
    "field": Surface(textures.furrows, 0.13, None, 0.35),
    "garden": Surface(textures.beds, 0.17, None, 0.35),
    "street": Surface(textures.cobbles, 0, 0.0, 0.45),
    "square": Surface(textures.paving, 0, 0.0, 0.45),
    "earth_floor": Surface(textures.earth, 0.06, None, 0.2),
    "floor": Surface(textures.flagstones, 0, None, 0.5),
    "stone_floor": Surface(textures.flagstones, 0.03, None, 0.5),
    "straw_floor": Surface(textures.straw, 0.06, None, 0.3),
    "tiled_floor": Surface(textures.tiles, 0.03, None, 0.5),
    "marble_floor": Surface(textures.chequers, 0, None, 0.5),
    "shallows": Surface(None, 0, 0.12),
    "water": Surface(textures.ripples, 0, 0.12),
    "pit": Surface(None, 1, None, 1),
}
"""From the bottom upwards."""
_FIRST_FLOOR = min(map(list(_SURFACES).index, _FLOORS))


def is_known(terrain: Terrain) -> bool:
    """Whether it has a drawing of its own, and is not drawn from its legend entry."""
    return terrain.name in (*_SURFACES, *DRAWINGS, *STRUCTURES, "door", "secret_door")


def is_object(terrain: Terrain) -> bool:
    """Whether it is an object that stands on the ground, as opposed to a surface."""
    if terrain.name in _SURFACES:
        return False
    if terrain.name == "wall":
        return terrain.solid
    drawn = terrain.name in STRUCTURES or find_drawing(terrain.name) is not None
    return drawn or terrain.door or is_track(terrain.name) or (bool(terrain.cover) and not terrain.solid)


class GroundLayer:
    def __init__(self, site: SiteGrid, style: SiteStyle, prefix: str = "") -> None:
        self._site, self._style, self._prefix = site, style, prefix
        surfaces = [terrain for terrain in site.present if not is_object(terrain)]
        self._layers = sorted(surfaces or [FLOOR], key=_stacking_order)
        self._grid = self._spread()
        self.wet = np.array([layer.name in WATERS for layer in self._layers])[self._grid]

    @cached_property
    def _basins(self) -> Mask:
        """Built pools, which keep square edges: bodies of water that are rectangles clear of walls."""
        basins = np.zeros_like(self.wet)
        if self._site.look.basins:
            wall, (pieces, _) = self._site.mask("wall"), ndimage.label(self.wet)
            for window in ndimage.find_objects(pieces):
                basins[window] |= self.wet[window].all() and not wall[window].any()
        return basins

    def _spread(self) -> NDArray[np.intp]:
        """The index of each cell's surface. Water continues under decks; objects get the nearest one."""
        site = self._site
        ranks = {terrain: rank for rank, terrain in enumerate(self._layers)}
        grid = np.array([ranks.get(terrain, -1) for terrain in site.legend])[site.grid]
        wet, decks = site.mask(*WATERS), site.mask(*DECKS)
        indoors = ~site.mask("wall", "window") & ~site.doors
        dry = (grid >= 0) & ~wet & ~site.mask("pit")
        if lines := site.wall_lines:
            for source in (dry & ~site.mask("street"), dry):
                _flood_surfaces(grid, source, ~lines.cells & ~decks)
            beneath = [rank for terrain, rank in ranks.items() if _stacking_order(terrain) < _FIRST_FLOOR]
            _fill_from_nearest(grid, np.isin(grid, beneath), lines.cells)
            grid[lines.cells & (grid < 0)] = 0
        elif site.look.indoors:
            floor = site.mask("floor")
            rooms = ndimage.binary_propagation(floor, mask=floor | (grid < 0) & indoors)
            _fill_from_nearest(grid, floor, rooms | ~indoors)
        _fill_from_nearest(grid, wet, decks)
        _fill_from_nearest(grid, site.mask("street"), site.mask("gate"))
        _fill_from_nearest(grid, site.mask("grass"), site.mask("tree", "bush", "building", "grave", "fence"))
        _fill_from_nearest(grid, dry, site.doors | site.mask(*STAIRS))
        ashore = ndimage.binary_dilation(dry) & ~site.mask("wall") & ~_between_waters(wet)
        _fill_from_nearest(grid, dry, ashore)
        _fill_from_nearest(grid, (grid >= 0) & ~site.mask("pit"), grid < 0)
        return np.asarray(grid.clip(0))

    def draw(self) -> Iterator[str]:
        for rank, terrain in enumerate(self._layers):
            own = self._grid == rank
            mask = own | (ndimage.binary_dilation(own, _AROUND) & (self._grid > rank))
            if terrain.name in WATERS:
                mask = self.wet & (self._grid >= rank)
            yield from self._layer(rank, terrain, own, mask if rank else np.ones_like(own))

    def _surface(self, terrain: Terrain) -> Surface:
        site = self._site
        if terrain.name not in _SURFACES:
            wild = site.look.natural and not terrain.solid
            natural = 0.15 if wild or not site.playable else None
            edge = 0.4 if terrain.walkable else 1
            return Surface(textures.ruled(sum(map(ord, terrain.name))), 0, natural, edge)
        name, surface = terrain.name, _SURFACES[terrain.name]
        # Underground, the floor shows through shallow water.
        floor_shows = name == "shallows" and site.look.underground and self._style.textures == "full"
        chosen = site.look.textures
        texture = chosen.get("floor", "flagstones") if floor_shows else chosen.get(name)
        if texture:
            surface = surface._replace(texture=None if texture == "none" else getattr(textures, texture))
        if name == "shallows" and site.look.open_air:
            return surface._replace(rough=0.22)
        return surface._replace(rough=0.2) if name == "pit" and site.look.natural else surface

    def _color(self, terrain: Terrain) -> str:
        style, name = self._style, terrain.name
        if style.wash and name in WATERS:
            return style.colors[name]
        if style.wash and name == "grass" and self._site.look.lush_grass:
            return style.colors["meadow"]
        color = self._site.look.colors.get(name, terrain.color)
        if name in _SURFACES:
            return style.tone(color, _SURFACES[name].wash)
        return style.tint(color, 0.7 if terrain.solid else 0.35)

    def _layer(self, rank: int, terrain: Terrain, own: Mask, mask: Mask) -> Iterator[str]:
        site, style = self._site, self._style
        surface, color = self._surface(terrain), self._color(terrain)
        region, border = self._outline(mask, surface)
        paved = own if site.wall_lines else own & ~site.mask("wall", "building")
        if room := site.wall_lines and terrain.name in _FLOORS:
            assert site.wall_lines
            rings = site.wall_lines.floor_rings(own | mask & (self._grid > rank) & self.wet)
            border = "".join(map(polygon, rings))
            region = border if rank else region
            paved = ndimage.binary_dilation(own & ~site.wall_lines.cells, _AROUND)
        deep_water = terrain.name == "water" and self._layers[rank - 1].name == "shallows" and rank > 0
        if terrain.name in WATERS and not deep_water and style.shores == "foam" and site.look.open_air:
            yield from (line(border, _MUD, width, 0.3) for width in (1.0, 0.6, 0.3))
        yield paint(region, color)
        inside = list(self._margin(terrain, border, color, deep_water))
        if surface.texture and style.detailed:
            inside.extend(surface.texture(cells(paved), color, style))
        if border and any(inside) and (room or surface.rough is not None or terrain.name in ("pit", *WATERS)):
            yield clip(f"{self._prefix}ground-{rank}", region, inside)
        else:
            yield from inside
        if terrain.name in WATERS and not deep_water:
            yield line(border, style.pen(color, -0.55), 0.07, 0.9)
        elif deep_water:
            yield line(border, style.pen(color, -0.3), 0.035, 0.55, dash="0.16 0.12")
        elif terrain.name in _FLOORS and site.look.open_air and self._layers[0].name == "grass":
            yield from _overgrowth(border, self._color(self._layers[0]), style)
        elif surface.edge:
            yield line(border, style.ink, 0.09 if surface.edge == 1 else 0.04, surface.edge)

    def _outline(self, mask: Mask, surface: Surface) -> tuple[str, str]:
        """Path data of a region, and of its border within the map."""
        site = self._site
        if mask.all():
            return box(0, 0, site.width, site.height), ""
        basins = self._basins & mask
        if surface.rough is None:
            rings = square_rings(mask)
        else:
            rings = natural_rings(mask, rough=surface.rough, square=basins)
        built = {(x + east, y + south) for x, y in cells(basins) for east in (0, 1) for south in (0, 1)}
        regions, borders = [], []
        for ring in rings:
            reach = 0 if surface.rough is None or ring[0] in built else 0.6
            for each in inner_lines(ring, site.width, site.height):
                closed = each[0] == each[-1]
                borders.append(rounded(each[:-1] if closed else each, reach, closed=closed))
            sharp = {point for point in ring if point[0] in (0, site.width) or point[1] in (0, site.height)}
            regions.append(rounded(ring, reach, sharp=sharp) if reach else polygon(ring))
        return "".join(regions), "".join(borders)

    def _margin(self, terrain: Terrain, border: str, color: str, deep_water: bool) -> Iterator[str]:
        """The shading just inside a region's border: a pit's rim, or the ripples and foam of a shore."""
        style = self._style
        if terrain.name == "pit":
            rim, strength = (lighten(color, 0.6), 0.2) if style.lighting else (style.blank, 0.28)
            yield from (line(border, rim, width, strength) for width in (1.0, 0.6, 0.3))
            yield line(border, style.ink, 0.6, 0.8, dash="0.04 0.12")
        elif deep_water:
            shallow = self._color(next(layer for layer in self._layers if layer.name == "shallows"))
            yield from (line(border, shallow, width, 0.2) for width in (0.9, 0.55, 0.25))
        elif terrain.name in WATERS and style.shores == "foam":
            yield from (line(border, lighten(color, 0.6), width, 0.16) for width in (1.6, 0.9, 0.4, 0.25))
        elif terrain.name in WATERS:
            for width, strength in ((1.1, 0.25), (0.5, 0.5)):
                yield line(border, style.ink, width, strength) + line(border, color, width - 0.07)


def _overgrowth(border: str, green: str, style: SiteStyle) -> Iterator[str]:
    """Clumps of grass that creep over the edge of a ruin's paving."""
    clumps = ((0.16, "0 .13"), (0.3, "0 .23 0 .61 0 .19 0 .84"), (0.46, "0 1.37 0 .29 0 2.11"))
    for color, more in ((mix(green, style.ink, 0.4), 0.04), (green, 0)):
        for width, dots in clumps:
            yield fill(border, "none", width + more, stroke=color, stroke_dasharray=dots)


def _stacking_order(terrain: Terrain) -> float:
    """Unknown ground lies over the known dry surfaces, and what cannot be walked lies over all."""
    order = list(_SURFACES)
    if terrain.name in order:
        return order.index(terrain.name)
    return order.index("marble_floor") + 0.5 if terrain.walkable else len(order)


def _between_waters(wet: Mask) -> Mask:
    """The cells with water on at least two sides."""
    return np.asarray(ndimage.correlate(wet.astype(int), [[0, 1, 0], [1, 0, 1], [0, 1, 0]]) >= 2)


def _flood_surfaces(grid: NDArray[np.intp], source: Mask, within: Mask) -> None:
    """Spreads the surfaces of `source` step by step to the cells that have none (−1), but only `within`."""
    known = np.where(source & within, grid, -1)
    while (reached := (wider := ndimage.maximum_filter(known, footprint=_SIDES)) > known).any():
        if not (reached := reached & within & (grid < 0)).any():
            return
        grid[reached] = known[reached] = wider[reached]


def _fill_from_nearest(grid: NDArray[np.intp], source: Mask, targets: Mask) -> None:
    """Gives each target cell that has no surface yet (−1) the surface of the nearest source cell."""
    targets = targets & (grid < 0)
    if source.any() and targets.any():
        nearest = ndimage.distance_transform_edt(~source, return_distances=False, return_indices=True)
        grid[targets] = grid[tuple(np.asarray(nearest))][targets]
