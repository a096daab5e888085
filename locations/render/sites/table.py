"""Pictures for other tools: no words, no margin, and every square exactly on its pixels."""

import resvg_py

from locations.errors import InvalidInput
from locations.render.sites.pen import PAINTED, PARCHMENT, box, fill, group, tag
from locations.render.sites.plan import Plan
from locations.render.sites.scene import scene
from locations.render.sites.swatches import swatch

LOOKS = {"parchment": PARCHMENT, "painted": PAINTED}


def table_picture(plan: Plan, style: str | None, size: tuple[int, int], pixels: int) -> bytes:
    """A PNG of `size` squares, with the map at its top left."""
    if (look := LOOKS.get(style or "parchment")) is None:
        raise InvalidInput(f"A floor cannot be drawn in the style {style!r}. Use {' or '.join(LOOKS)}.")
    return _png(fill(box(0, 0, *size), look.paper) + scene(plan, look), size, pixels)


def tile_sheet(plan: Plan, columns: int, pixels: int) -> bytes:
    """A PNG with a tile for each entry of the legend, row by row."""
    tiles = (
        group(
            [swatch(plan, terrain, PAINTED, f"tile-{index}-")],
            transform=f"translate({index % columns} {index // columns})",
        )
        for index, terrain in enumerate(plan.legend)
    )
    return _png("".join(tiles), (columns, -(-len(plan.legend) // columns)), pixels)


def _png(body: str, size: tuple[int, int], pixels: int) -> bytes:
    svg = tag(
        "svg",
        group([body], transform=f"scale({pixels})"),
        xmlns="http://www.w3.org/2000/svg",
        width=size[0] * pixels,
        height=size[1] * pixels,
    )
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True))
