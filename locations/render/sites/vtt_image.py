"""Pictures for other tools: no words, no margin, and every square exactly on its pixels."""

from locations.render.frames import Drawing, Frame
from locations.render.output import to_png
from locations.render.sites.model.site_grid import Plan
from locations.render.sites.page.swatches import swatch
from locations.render.sites.scene import scene
from locations.render.sites.style import LOOKS, box, fill, group


def table_picture(plan: Plan, style: str, size: tuple[int, int], pixels: int) -> bytes:
    """A PNG of `size` squares, with the map at its top left."""
    look = LOOKS[style]
    padding = box(plan.width, 0, *size) + box(0, plan.height, *size)
    cover = "" if plan.underground else fill(padding, look.paper)
    return _png(fill(box(0, 0, *size), look.paper) + scene(plan, look, trimmed=False) + cover, size, pixels)


def tile_sheet(plan: Plan, columns: int, pixels: int) -> bytes:
    """A PNG with a tile for each entry of the legend, row by row."""
    tiles = (
        group(
            [swatch(plan, terrain, LOOKS["painted"], f"tile-{index}-")],
            transform=f"translate({index % columns} {index // columns})",
        )
        for index, terrain in enumerate(plan.legend)
    )
    return _png("".join(tiles), (columns, -(-len(plan.legend) // columns)), pixels)


def _png(body: str, size: tuple[int, int], pixels: int) -> bytes:
    return to_png(Drawing(body, Frame.flat(*size, 1)), (size[0] * pixels, size[1] * pixels))
