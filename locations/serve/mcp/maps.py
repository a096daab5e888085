"""A map as a tool shows it: a few facts, and then text or a picture small enough for an MCP client."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any, Literal

import PIL.Image
from mcp.server.mcpserver import Image

from generators.map_view import Range, River
from locations.errors import InvalidInput
from locations.render import render, styles
from locations.render.textmap import text_map
from locations.serve.mcp.answers import listing, non_empty
from locations.values import Sheet

View = Literal["text", "picture"]

PICTURE_SIDE = 1280
# Common clients refuse an answer of more than 1 MB. In base64 this is 960,000 characters.
MAX_PICTURE_BYTES = 720_000


def map_facts(sheet: Sheet) -> dict[str, Any]:
    """The size of a map and its named features. Never its grids."""
    view = sheet.view
    facts: dict[str, Any] = {"cells": [view.width, view.height], "cell_size_m": view.cell_size_m}
    if wfc := view.wfc:
        facts["tiles"] = [wfc.width, wfc.height]
        facts |= {"cells_per_tile": wfc.cells_per_tile, "tileset": wfc.tileset}
    facts |= listing("rivers", _longest_first(view.rivers)) | listing("ranges", _longest_first(view.ranges))
    lakes = [{"name": each.name, "xy": each.cells[0]} for each in view.lakes if each.name]
    realms = (
        [{"name": each.name, "form": each.form} for each in view.realms.legend[1:]] if view.realms else []
    )
    areas = sorted(view.named_areas, key=lambda each: -each.size)
    facts |= listing("realms", [each for each in realms if each["name"]])
    facts |= listing("areas", [f"{each.name} ({each.type})" for each in areas])
    return non_empty(facts | listing("lakes", lakes) | {"styles": styles(sheet)})


def _longest_first(lines: Sequence[River | Range]) -> list[dict[str, Any]]:
    """The name and the two ends of each named river or mountain range."""
    return [
        {"name": each.name, "from": each.points[0], "to": each.points[-1]}
        | ({"ends_in": each.ends_in} if isinstance(each, River) else {})
        for each in sorted(lines, key=lambda each: -len(each.points))
        if each.name
    ]


def show_map(
    sheet: Sheet, view: View, style: str | None = None, region: Sequence[int] | None = None, columns: int = 72
) -> str | Image:
    """The map in the form that was asked for."""
    if view == "text":
        if style:
            raise InvalidInput('A style is for a picture. Give view="picture" too.')
        return text_map(sheet, columns=columns, region=region)
    if region:
        raise InvalidInput('A picture shows the whole map. For a region, give view="text".')
    width = min(PICTURE_SIDE, max(256, PICTURE_SIDE * sheet.view.width // sheet.view.height))
    return Image(data=_shrink_to_limit(render(sheet, style=style, width=width)), format="png")


def _shrink_to_limit(png: bytes) -> bytes:
    """The PNG as it is if it fits. Otherwise it gets a palette of 256 colours, and then fewer pixels."""
    if len(png) <= MAX_PICTURE_BYTES:
        return png
    with PIL.Image.open(BytesIO(png)) as opened:
        original = opened.convert("RGB")
    scale = 1.0
    while len(png) > MAX_PICTURE_BYTES:
        size = max(1, round(original.width * scale)), max(1, round(original.height * scale))
        packed = BytesIO()
        resized = original.resize(size, PIL.Image.Resampling.LANCZOS)
        resized.quantize(256, PIL.Image.Quantize.FASTOCTREE).save(packed, "PNG")
        png = packed.getvalue()
        scale *= 0.95 * (MAX_PICTURE_BYTES / len(png)) ** 0.5
    return png
