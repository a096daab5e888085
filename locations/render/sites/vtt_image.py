"""Pictures for other tools: no words, no margin, and every square exactly on its pixels."""

from locations.render.frames import Drawing, Frame
from locations.render.output import to_png
from locations.render.sites.fog import fog_overlay
from locations.render.sites.geometry.paths import box
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.page.swatches import swatch
from locations.render.sites.scene import scene
from locations.render.sites.signs import closed_ways
from locations.render.sites.style import site_styles
from locations.render.svg import group, paint, placed


def vtt_picture(site: SiteGrid, style_name: str, size: tuple[int, int], pixels: int) -> bytes:
    """A PNG of `size` squares, with the map at its top left."""
    style = site_styles()[style_name]
    padding = box(site.width, 0, *size) + box(0, site.height, *size)
    cover = "" if site.look.underground else paint(padding, style.paper)
    paper = paint(box(0, 0, *size), style.paper)
    drawn = scene(site, style, trimmed=False) + fog_overlay(site, style) + closed_ways(site, style)
    return _png(paper + drawn + cover, size, pixels)


def tile_sheet(site: SiteGrid, columns: int, pixels: int) -> bytes:
    """A PNG with a tile for each entry of the legend, row by row."""
    style = site_styles()["painted"]
    tiles = (
        group([swatch(site, terrain, style, f"tile-{i}-")], transform=placed(i % columns, i // columns))
        for i, terrain in enumerate(site.legend)
    )
    return _png("".join(tiles), (columns, -(-len(site.legend) // columns)), pixels)


def _png(body: str, size: tuple[int, int], pixels: int) -> bytes:
    return to_png(Drawing(body, Frame.flat(*size, 1)), (size[0] * pixels, size[1] * pixels))
