"""One cell of a terrain, drawn as the map draws it, for a legend or a tile sheet."""

from collections.abc import Sequence
from dataclasses import replace

from locations.render.sites.layers.ground import DECKS, WATERS, is_thing
from locations.render.sites.model.site_grid import FLOOR, WALL, Plan, Terrain
from locations.render.sites.scene import scene
from locations.render.sites.style import Look, box, fill, group, lit, lump, polygon
from locations.render.svg import tag
from locations.values import Sheet

_OUTDOORS = ("tree", "bush", "boulder", "log", "grave", "fence")
_ROCK = "#463f38"
_STONES: tuple[Sequence[tuple[float, float]], ...] = (
    [(0.5, 0), (0.5, 1)],
    [(0, 0.5), (1, 0.5)],
    [(0.5, 0.5)],
    [(0, 0), (0, 1), (1, 0), (1, 1)],
)
_WAVES = "M.1 .3q.1-.1.2-.02t.2-.02q-.1.14-.2.06t-.2-.04zM.5 .76q.1-.1.2-.02t.2-.02q-.1.14-.2.06t-.2-.04z"
_COUNTRY = {
    "ocean": (_WAVES, ""),
    "coast": ("", _WAVES),
    "lake": ("", _WAVES),
    "plains": ("M.24 .4l-.05-.12l.08.08l.05-.12l.02.16zM.68 .82l-.05-.12l.08.08l.05-.12l.02.16z", ""),
    "forest": ("M.28 .06l.2.44h-.4zM.72 .46l.2.46h-.4z", "M.28 .06l-.04.44h-.16zM.72 .46l-.04.46h-.16z"),
    "hills": ("M.1 .72q.4-.7.8 0z", "M.1 .72q.2-.35.4-.35q-.1.15-.06.35z"),
    "mountains": ("M.04 .9l.46-.8l.46.8z", "M.04 .9l.46-.8l-.06.36l.1.16l-.08.28z"),
}
"""The dark and the light part of each mark."""


def swatch(plan: Plan, terrain: Terrain, look: Look, prefix: str) -> str:
    """The middle of a tiny map, cut to the square from 0,0 to 1,1."""
    if plan.sheet.location.representation_type == "world_map":
        return _country(terrain)
    if terrain.name == "wall" and plan.theme == "cave":
        clip = tag("clipPath", tag("path", d=box(0, 0, 1, 1)), id=f"{prefix}cell")
        return group([clip, group([_rock()], clip_path=f"url(#{prefix}cell)")])
    around = beside = _setting(plan, terrain)
    if terrain.door or terrain.name == "window":
        beside = WALL
    elif terrain.name in ("wall", "fence", "town_wall", *DECKS):
        beside = terrain
    data = {
        "width": 3,
        "height": 3,
        "cell_size_m": plan.cell_m,
        "theme": "interior" if terrain.name == "wall" and plan.theme else plan.theme,
        "terrain": {
            "legend": [each._asdict() for each in (terrain, around, beside)],
            "grid": [[1, 1, 1], [2, 0, 2], [1, 1, 1]],
        },
    }
    tiny = Plan(Sheet(plan.sheet.location, data))
    drawn = scene(tiny, replace(look, fine=True), prefix=prefix, swatch=True)
    clip = tag("clipPath", tag("path", d=box(1, 1, 1, 1)), id=f"{prefix}cell")
    return group([clip, group([drawn], clip_path=f"url(#{prefix}cell)")], transform="translate(-1 -1)")


def _rock() -> str:
    """Dark stones, which repeat at the square's edges so that tiles join."""
    stones = (
        fill(polygon((x + east, y + south) for east, south in lump(0.3, 6, salt)), lit(_ROCK, 0.07 * salt))
        for salt, spots in enumerate(_STONES)
        for x, y in spots
    )
    return fill(box(0, 0, 1, 1), lit(_ROCK, -0.4)) + "".join(stones)


def _country(terrain: Terrain) -> str:
    """A world's cell is too large for props, so it gets a mark in darker and lighter shades of its colour."""
    dark, light = lit(terrain.color, -0.3), lit(terrain.color, 0.3)
    body, glint = _COUNTRY.get(terrain.name, ("", ""))
    return fill(box(0, 0, 1, 1), terrain.color) + fill(body, dark) + fill(glint, light)


def _setting(plan: Plan, terrain: Terrain) -> Terrain:
    """The ground that a terrain is shown on."""
    if not is_thing(terrain):
        return terrain
    wanted = WATERS[::-1] if terrain.name in DECKS else ("grass",) * (terrain.name in _OUTDOORS)
    surfaces = [each for each in plan.present if not is_thing(each)]
    known = (each for name in (*wanted, "floor", "street", "grass") for each in surfaces if each.name == name)
    return next(known, next((each for each in surfaces if each.walkable), FLOOR))
