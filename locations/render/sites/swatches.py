"""One cell of a terrain, drawn as the map draws it, for a legend or a tile sheet."""

from dataclasses import replace

from locations.render.sites.ground import DECKS, WATERS, is_thing
from locations.render.sites.pen import Look, box, fill, group
from locations.render.sites.plan import FLOOR, WALL, Plan, Terrain
from locations.render.sites.scene import scene
from locations.render.svg import tag
from locations.values import Sheet

_OUTDOORS = ("tree", "bush", "boulder", "log", "grave", "fence")


def swatch(plan: Plan, terrain: Terrain, look: Look, prefix: str) -> str:
    """The middle of a tiny map, cut to the square from 0,0 to 1,1."""
    if plan.sheet.location.representation_type == "world_map" and terrain.name not in WATERS:
        return fill(box(0, 0, 1, 1), terrain.color)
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


def _setting(plan: Plan, terrain: Terrain) -> Terrain:
    """The ground that a terrain is shown on."""
    if not is_thing(terrain):
        return terrain
    wanted = WATERS[::-1] if terrain.name in DECKS else ("grass",) * (terrain.name in _OUTDOORS)
    surfaces = [each for each in plan.present if not is_thing(each)]
    known = (each for name in (*wanted, "floor", "street", "grass") for each in surfaces if each.name == name)
    return next(known, next((each for each in surfaces if each.walkable), FLOOR))
