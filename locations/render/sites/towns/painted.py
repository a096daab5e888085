"""The cells of a town or district that somebody has painted, drawn over the outlines that they replace."""

from collections.abc import Iterator

from locations.render.colors import lighten, mix
from locations.render.noise import hash01
from locations.render.sites.geometry.cell_outlines import Mask, cells
from locations.render.sites.geometry.natural_borders import square_rings
from locations.render.sites.geometry.paths import box, disc, polygon
from locations.render.sites.layers.ground import is_object
from locations.render.sites.layers.roofs import Roof, draw_roofs, shadows
from locations.render.sites.model.site_grid import Terrain, rectangles
from locations.render.sites.props.drawings import WOOD, PropInstance
from locations.render.sites.props.registry import find_drawing
from locations.render.sites.towns.canvas import TownCanvas
from locations.render.svg import fill, group, paint, placed, use

_PAINTED_AS = {"shallows": "water", "dock": "wood", "gate": "street", "floor": "square", "fence": "wood"}
_STONE = ("wall", "town_wall", "tower")


def painted_cells(town: TownCanvas) -> Iterator[str]:
    """First the ground of every terrain, then what stands on it."""
    site = town.site
    masks = {each: site.painted & site.where(each.__eq__) for each in site.present}
    masks = {terrain: mask for terrain, mask in masks.items() if mask.any()}
    for draw in (_ground, _things):
        yield group(
            (part for each, mask in masks.items() for part in draw(town, each, mask)), class_="painted"
        )


def _ground(town: TownCanvas, terrain: Terrain, mask: Mask) -> Iterator[str]:
    name = "stone" if terrain.name in _STONE else _PAINTED_AS.get(terrain.name, terrain.name)
    region = "".join(map(polygon, square_rings(mask)))
    if (is_object(terrain) and name not in town.style.town_colors) or name == "tree":
        yield paint(region, town.color(town.ground if name in ("tree", "bush") else "yard"))
    else:
        wall_top = town.style.amounts["wall_walk"] * (name == "stone" and town.close_up)
        color = lighten(town.color(name), 0.25 if terrain.name == "shallows" else wall_top)
        edge = mix(color, town.style.ink, 0.9 if name in ("water", "stone") else 0.42)
        yield fill(region, color, town.hairline, stroke=edge)


def _things(town: TownCanvas, terrain: Terrain, mask: Mask) -> Iterator[str]:
    site, style = town.site, town.style
    if terrain.name == "building":
        roofs = [
            Roof([(x, y), (x + across, y), (x + across, y + down), (x, y + down)], hash01(x, y))
            for x, y, across, down in rectangles(mask, 12 if town.close_up else 2)
        ]
        yield shadows(roofs, style, site.cell_m)
        yield from draw_roofs(roofs, style, site.cell_m, site.landscape)
    elif terrain.name in ("tree", "forest", "orchard"):  # The crowns are those that `trees` has defined.
        yield from (
            use(f"{town.prefix}crown-{(x + 2 * y) % 3}", x + 0.5, y + 0.5, 0.75) for x, y in cells(mask)
        )
    elif terrain.door:
        yield fill("".join(box(x + 0.1, y + 0.1, 0.8, 0.8) for x, y in cells(mask)), style.tone(WOOD, 0.75))
    elif prop := find_drawing(terrain.name):
        drawn = prop.draw(PropInstance(style, terrain.color))
        yield from (group([drawn], transform=placed(x + 0.5, y + 0.5)) for x, y in cells(mask))
    elif is_object(terrain) and terrain.name not in (*_STONE, *_PAINTED_AS, *style.town_colors):
        yield fill("".join(disc(0.4, x + 0.5, y + 0.5) for x, y in cells(mask)), town.color(terrain.name))
