"""Chooses an exporter, and names its files."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from locations.errors import InvalidInput
from locations.values import Sheet

MAP_FORMATS = ("uvtt", "tiled", "geojson")
FORMATS = (*MAP_FORMATS, "markdown")
STYLES = ("painted", "parchment")
MAX_STEM_BYTES = 200

Progress = Callable[[int, int], None]
"""Called with the floors that are done, and how many there are."""

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def check_request(
    format: str, square: bool, style: str | None, known: tuple[str, ...] = FORMATS, *, degrees: bool = False
) -> str:
    """The format in its own spelling, if it is known and takes these options."""
    chosen = str(format).strip().lower()
    if chosen not in known:
        raise InvalidInput(f"There is no export format {format!r}. Use one of {', '.join(known)}.")
    if chosen != "uvtt" and (square or style):
        raise InvalidInput(f"Only uvtt can be padded to a square or given a style, and this is {chosen}.")
    if chosen != "geojson" and degrees:
        raise InvalidInput(f"Only geojson can be written in degrees, and this is {chosen}.")
    if style and style not in STYLES:
        raise InvalidInput(f"A floor cannot be drawn in the style {style!r}. Use {' or '.join(STYLES)}.")
    return chosen


def export_map(
    sheet: Sheet,
    format: str,
    *,
    stem: str,
    square: bool = False,
    style: str | None = None,
    degrees: bool = False,
) -> dict[str, bytes]:
    """File names and their contents, the main file first.

    `square` and `style` are for Universal VTT: pad the map to a square, and draw its picture in this style.
    `degrees` is for GeoJSON: write longitudes and latitudes in place of cells.
    """
    return export_floors({stem: sheet}, format, square, style, degrees=degrees)


def export_floors(
    floors: Mapping[str, Sheet],
    format: str,
    square: bool,
    style: str | None,
    progress: Progress | None = None,
    *,
    degrees: bool = False,
) -> dict[str, bytes]:
    """The files of several maps, each named by its stem. Only Universal VTT is slow and reports progress."""
    format = check_request(format, square, style, MAP_FORMATS, degrees=degrees)
    floors = {plain_stem(stem): sheet for stem, sheet in floors.items()}
    if format == "uvtt":
        return dict(_scenes(floors, square, style or STYLES[0], progress))
    if format == "tiled":
        return dict(_tile_maps(floors))
    from locations.export.geojson import feature_collection

    return {f"{stem}.geojson": _encoded(feature_collection(sheet, degrees)) for stem, sheet in floors.items()}


def _scenes(
    floors: Mapping[str, Sheet], square: bool, style: str, progress: Progress | None
) -> Iterator[tuple[str, bytes]]:
    """Importers stack floors only if they have one size, so each is padded to the largest."""
    from locations.export.uvtt import refuse_unplayable, universal_vtt

    for sheet in floors.values():
        refuse_unplayable(sheet)
    width, height = (max(sheet.data[side] for sheet in floors.values()) for side in ("width", "height"))
    size = (max(width, height), max(width, height)) if square else (width, height)
    for done, (stem, sheet) in enumerate(floors.items()):
        if progress:
            progress(done, len(floors))
        yield f"{stem}.uvtt", _encoded(universal_vtt(sheet, size, style))


def _tile_maps(floors: Mapping[str, Sheet]) -> Iterator[tuple[str, bytes]]:
    from locations.export.tiled import tiled_map

    for stem, sheet in floors.items():
        document, image = tiled_map(sheet, image_name := f"{stem}-tiles.png")
        yield f"{stem}.tmj", _encoded(document)
        yield image_name, image


def plain_stem(stem: str) -> str:
    """A name that cannot leave its folder. Dots go too, as Foundry cuts a name at the first one."""
    plain = re.sub(r"[^\w -]+", "-", stem).encode()[:MAX_STEM_BYTES].decode(errors="ignore").strip("- ")
    return f"{plain}-map" if _WINDOWS_DEVICE.fullmatch(plain) else plain or "map"


def _encoded(document: dict[str, Any]) -> bytes:
    return json.dumps(document, separators=(",", ":"), allow_nan=False).encode()
