"""Towns and districts, drawn from their exact outlines instead of their cells."""

from collections.abc import Iterator

from locations.render.sites.layers.light import lighting
from locations.render.sites.model.site_grid import Plan
from locations.render.sites.style import Look, group
from locations.render.sites.towns import buildings, fortifications, greenery, land, waters
from locations.render.sites.towns.style import Easel


def townscape(plan: Plan, look: Look, prefix: str) -> Iterator[str]:
    """The scene's layers, from the ground up."""
    easel = Easel(plan, look, prefix)
    yield from land.country(easel)
    yield from land.streets_and_blocks(easel)
    yield from buildings.neighbours(easel)
    yield from fortifications.walls(easel)
    yield from waters.water(easel)
    yield from waters.piers(easel)
    yield from fortifications.bridges(easel)
    if look.painted:
        yield group([lighting(plan, ())], opacity=0.5)
    yield from greenery.props(easel)
    yield from buildings.houses(easel)
    yield from fortifications.towers(easel)
    yield from greenery.trees(easel)
