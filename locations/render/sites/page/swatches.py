"""One cell of a terrain, drawn as the map draws it, for a legend or a tile sheet."""

from collections.abc import Sequence
from dataclasses import replace

from generators.catalog.looks import PLAIN_LOOK
from locations.render.colors import lighten
from locations.render.map_constants import UNEXPLORED
from locations.render.sites.geometry.paths import blob, box, polygon
from locations.render.sites.layers.ground import DECKS, WATERS, is_object
from locations.render.sites.model.barriers import Barrier
from locations.render.sites.model.site_grid import FLOOR, WALL, SiteGrid, Terrain
from locations.render.sites.scene import scene
from locations.render.sites.signs import arrow, barrier
from locations.render.sites.style import SiteStyle
from locations.render.svg import clip, group, paint
from locations.values import Sheet

CLOSED, WAY_OUT = (FLOOR._replace(name=name) for name in ("closed", "unexplored_way"))
"""Signs that the legend explains as it does terrain."""
_OUTDOORS = ("tree", "bush", "boulder", "log", "grave", "fence")
_WALL_SWATCH_LOOK = "interior"
_ROCK = "#463f38"
_STONES: tuple[Sequence[tuple[float, float]], ...] = (
    [(0.5, 0), (0.5, 1)],
    [(0, 0.5), (1, 0.5)],
    [(0.5, 0.5)],
    [(0, 0), (0, 1), (1, 0), (1, 1)],
)
_WAVES = "M.1 .3q.1-.1.2-.02t.2-.02q-.1.14-.2.06t-.2-.04zM.5 .76q.1-.1.2-.02t.2-.02q-.1.14-.2.06t-.2-.04z"
_WORLD_MARKS = {
    "ocean": (_WAVES, ""),
    "coast": ("", _WAVES),
    "lake": ("", _WAVES),
    "plains": ("M.24 .4l-.05-.12l.08.08l.05-.12l.02.16zM.68 .82l-.05-.12l.08.08l.05-.12l.02.16z", ""),
    "forest": ("M.28 .06l.2.44h-.4zM.72 .46l.2.46h-.4z", "M.28 .06l-.04.44h-.16zM.72 .46l-.04.46h-.16z"),
    "hills": ("M.1 .72q.4-.7.8 0z", "M.1 .72q.2-.35.4-.35q-.1.15-.06.35z"),
    "mountains": ("M.04 .9l.46-.8l.46.8z", "M.04 .9l.46-.8l-.06.36l.1.16l-.08.28z"),
}
"""The dark and the light part of each mark."""


def swatch(site: SiteGrid, terrain: Terrain, style: SiteStyle, prefix: str) -> str:
    """Draws a 3×3 map with the terrain in its middle, and clips that cell to the unit square."""
    if terrain is CLOSED:
        return barrier(Barrier(0.5, 0.5, True, 1), style, 0.9)
    if terrain is WAY_OUT:
        return arrow(0.5, 0.5, style, 0.85)
    if site.sheet.location.representation_type == "world_map" or terrain.name == UNEXPLORED:
        return _world_swatch(terrain)
    if terrain.name == "wall" and site.look.walls == "rock":
        return group([clip(f"{prefix}cell", box(0, 0, 1, 1), [_rock()])])
    around = beside = _background(site, terrain)
    if terrain.door or terrain.name == "window":
        beside = WALL
    elif terrain.name in ("wall", "fence", "town_wall", "cliff", *DECKS):
        beside = terrain
    is_wall = terrain.name == "wall" and site.look is not PLAIN_LOOK
    theme = _WALL_SWATCH_LOOK if is_wall else site.sheet.view.theme
    legend = [each.as_json() for each in (terrain, around, beside)]
    cells = {"legend": legend, "grid": [[1, 1, 1], [2, 0, 2], [1, 1, 1]]}
    data = {"width": 3, "height": 3, "cell_size_m": site.cell_m, "theme": theme, "terrain": cells}
    tiny = SiteGrid(Sheet(site.sheet.location, data | {"extra": {"landscape": site.landscape.name}}))
    drawn = scene(tiny, replace(style, detailed=True), prefix=prefix, swatch=True)
    return group([clip(f"{prefix}cell", box(1, 1, 1, 1), [drawn])], transform="translate(-1 -1)")


def _rock() -> str:
    """Dark stones, which repeat at the square's edges so that tiles join."""
    stones = (
        paint(
            polygon((x + east, y + south) for east, south in blob(0.3, 6, salt)), lighten(_ROCK, 0.07 * salt)
        )
        for salt, spots in enumerate(_STONES)
        for x, y in spots
    )
    return paint(box(0, 0, 1, 1), lighten(_ROCK, -0.4)) + "".join(stones)


def _world_swatch(terrain: Terrain) -> str:
    """A world's cell is too large for props, so it gets a mark in darker and lighter shades of its colour."""
    dark, light = lighten(terrain.color, -0.3), lighten(terrain.color, 0.3)
    body, glint = _WORLD_MARKS.get(terrain.name, ("", ""))
    return paint(box(0, 0, 1, 1), terrain.color) + paint(body, dark) + paint(glint, light)


def _background(site: SiteGrid, terrain: Terrain) -> Terrain:
    """The ground that a terrain is shown on."""
    if not is_object(terrain):
        return terrain
    wanted = WATERS[::-1] if terrain.name in DECKS else ("grass",) * (terrain.name in _OUTDOORS)
    surfaces = [each for each in site.present if not is_object(each)]
    known = (
        each
        for name in (*wanted, "snow", "ash", "floor", "street", "grass")
        for each in surfaces
        if each.name == name
    )
    return next(known, next((each for each in surfaces if each.walkable), FLOOR))
