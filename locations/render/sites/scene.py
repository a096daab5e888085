"""Everything on a site's map but its words, in cell units and in the order of drawing."""

from collections.abc import Iterable, Iterator

from generators.catalog.looks import PLAIN_LOOK
from locations.render.sites.geometry.paths import box
from locations.render.sites.image_layer import image_layer
from locations.render.sites.layers.cliffs import cliffs
from locations.render.sites.layers.contour_lines import contour_lines
from locations.render.sites.layers.ground import GroundLayer
from locations.render.sites.layers.houses import buildings, roofed
from locations.render.sites.layers.light import grain, lighting
from locations.render.sites.layers.roads_and_rivers import roads_and_rivers
from locations.render.sites.layers.structures import decks, fences, ramparts
from locations.render.sites.layers.thin_walls import ThinWallLayer
from locations.render.sites.layers.walls import WallLayer
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.props.doors import draw_doors
from locations.render.sites.props.placement import draw_props
from locations.render.sites.style import SiteStyle
from locations.render.sites.towns import town_layers
from locations.render.svg import clip, group, tag


def scene(
    site: SiteGrid, style: SiteStyle, *, prefix: str = "", swatch: bool = False, trimmed: bool = True
) -> str:
    """The SVG of the map. `prefix` keeps the ids of several scenes apart. A `swatch` has no grid or light.

    Unless it is `trimmed`, a map above ground spills over its edge. That saves much memory on a large one.
    """
    if site.sheet.image and not swatch:
        return image_layer(site.sheet.image, style.paper)
    outlined = site.layers and not swatch
    layers: Iterable[str] = (
        town_layers(site, style, prefix) if outlined else _layers(site, style, prefix, swatch)
    )
    if swatch or (trimmed and not site.look.underground):
        layers = [clip(f"{prefix}map", box(0, 0, site.width, site.height), layers)]
    ends = {"stroke_linejoin": "round", "stroke_linecap": "round"}
    return group(layers, stroke=style.ink, stroke_width=0.045, **ends, fill_rule="evenodd")


def _layers(site: SiteGrid, style: SiteStyle, prefix: str, swatch: bool) -> Iterator[str]:
    walls = ThinWallLayer(site, style, prefix) if site.look.wall_widths else WallLayer(site, style)
    ground = GroundLayer(site, style, prefix)

    def ground_layers() -> Iterator[str]:
        yield from ground.draw()
        if style.detailed and not swatch:
            yield from contour_lines(site, style)
        yield from decks(site, style, ground.wet)
        if style.lighting and style.detailed and site.playable and not swatch:
            yield from grain(site, prefix)
        if site.look is PLAIN_LOOK:
            yield from roads_and_rivers(site, style)
        if style.lighting and not swatch and (site.look is not PLAIN_LOOK or walls.mask.any()):
            yield lighting(site, walls.rings if walls.mask.any() else ())
        else:
            yield from walls.shadow()
        if not swatch and style.detailed and site.playable and site.look.grid:
            yield from _grid(site, style)
        if site.look.underground:
            yield from draw_props(site, style, prefix)

    yield from walls.behind()
    floor = ground_layers()
    yield clip(f"{prefix}open", walls.open_ground, floor) if walls.mask.any() else "".join(floor)
    yield from cliffs(site, style, prefix)
    yield from fences(site, style)
    if not site.look.wall_widths:
        yield from draw_doors(site, style, roofed(site))
    yield from buildings(site, style)
    yield from ramparts(site, style)
    if not site.look.underground:
        yield from draw_props(site, style, prefix)
    yield walls.face()


def _grid(site: SiteGrid, style: SiteStyle) -> Iterator[str]:
    lines = [f"M{x} 0v{site.height}" for x in range(1, site.width)]
    lines += [f"M0 {y}h{site.width}" for y in range(1, site.height)]
    yield group((tag("path", d=d) for d in lines), stroke_width=0.035, stroke_opacity=style.amounts["grid"])
