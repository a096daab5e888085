"""Chooses an exporter, and names its files."""

import json
import re
from typing import Any

from locations.errors import InvalidInput
from locations.values import Sheet

FORMATS = ("uvtt", "tiled", "geojson")
MAX_STEM_BYTES = 200


def export_map(
    sheet: Sheet, format: str, *, stem: str, square: bool = False, style: str | None = None
) -> dict[str, bytes]:
    """The files of one map by name, the main one first. They belong side by side in one folder.

    `square` and `style` are for Universal VTT: pad the map to a square, and draw its picture in this style.
    """
    if format not in FORMATS:
        raise InvalidInput(f"{format!r} is not a format for maps. Use one of {', '.join(FORMATS)}.")
    if format != "uvtt" and (square or style):
        raise InvalidInput(f"Only uvtt can be padded to a square or given a style, and this is {format}.")
    stem = _plain_stem(stem)
    if format == "uvtt":
        from locations.export.uvtt import universal_vtt

        return {f"{stem}.uvtt": _encoded(universal_vtt(sheet, square, style))}
    if format == "tiled":
        from locations.export.tiled import tiled_map

        image_name = f"{stem}-tiles.png"
        document, image = tiled_map(sheet, image_name)
        return {f"{stem}.tmj": _encoded(document), image_name: image}
    from locations.export.geojson import feature_collection

    return {f"{stem}.geojson": _encoded(feature_collection(sheet))}


def _plain_stem(stem: str) -> str:
    """A name that cannot leave its folder. Dots go too, as Foundry cuts a name at the first one."""
    plain = re.sub(r"[^\w -]+", "-", stem).encode()[:MAX_STEM_BYTES].decode(errors="ignore")
    return plain.strip("- ") or "map"


def _encoded(document: dict[str, Any]) -> bytes:
    return json.dumps(document, separators=(",", ":"), allow_nan=False).encode()
