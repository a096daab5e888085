"""Towns and districts, drawn from their exact outlines instead of their cells."""

from collections.abc import Iterator

from locations.render.sites.layers.light import lighting
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.style import SiteStyle
from locations.render.sites.towns import buildings, fortifications, greenery, land, painted, waters
from locations.render.sites.towns.canvas import TownCanvas
from locations.render.svg import group


def town_layers(site: SiteGrid, style: SiteStyle, prefix: str) -> Iterator[str]:
    """The SVG of a town or district, from the ground up."""
    town = TownCanvas(site, style, prefix)
    yield from land.country(town)
    yield from land.streets_and_blocks(town)
    yield from buildings.neighbours(town)
    yield from fortifications.walls(town)
    yield from waters.water(town)
    yield from waters.piers(town)
    yield from fortifications.bridges(town)
    if style.lighting:
        yield group([lighting(site, ())], opacity=0.5)
    yield from greenery.props(town)
    yield from buildings.houses(town)
    yield from fortifications.towers(town)
    yield from greenery.trees(town)
    yield from painted.painted_cells(town)
