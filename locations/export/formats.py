"""Chooses an exporter, and names its files."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from importlib import import_module
from typing import Any, NamedTuple

from locations.errors import InvalidInput
from locations.export.registry import FORMATS
from locations.render.registry import STYLES
from locations.values import Sheet

FLOOR_STYLES = ("painted", *(name for name, style in STYLES.items() if style.sites and name != "painted"))
"""The styles of the picture in a Universal VTT file, the default first."""
MAX_STEM_BYTES = 200

Progress = Callable[[int, int], None]
"""Called with the floors that are done, and how many there are."""

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


class ExportOptions(NamedTuple):
    """What a format's `files(floors, options)` gets. `export_map` explains the fields."""

    square: bool
    style: str
    degrees: bool
    progress: Progress | None


def check_request(
    format: str, square: bool, style: str | None, known: Collection[str] = FORMATS, *, degrees: bool = False
) -> str:
    """The format's name in lower case. Refuses an unknown format, and options that it does not take."""
    chosen = str(format).strip().lower()
    if chosen not in known:
        raise InvalidInput(f"There is no export format {format!r}. Use one of {', '.join(known)}.")
    if chosen != "uvtt" and square:
        raise InvalidInput(f"Only uvtt can be padded to a square, and this is {chosen}.")
    if chosen not in ("uvtt", "pdf") and style:
        raise InvalidInput(f"Only uvtt and pdf can be given a style, and this is {chosen}.")
    if chosen != "geojson" and degrees:
        raise InvalidInput(f"Only geojson can be written in degrees, and this is {chosen}.")
    if chosen == "uvtt" and style and style not in FLOOR_STYLES:
        raise InvalidInput(
            f"A floor cannot be drawn in the style {style!r}. Use {' or '.join(FLOOR_STYLES)}."
        )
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
    writers = {name: each.writer for name, each in FORMATS.items() if each.writer}
    writer = import_module(writers[check_request(format, square, style, writers, degrees=degrees)])
    floors = {plain_stem(stem): sheet for stem, sheet in floors.items()}
    return dict(writer.files(floors, ExportOptions(square, style or FLOOR_STYLES[0], degrees, progress)))


def plain_stem(stem: str) -> str:
    """A name that cannot leave its folder. Dots go too, as Foundry cuts a name at the first one."""
    plain = re.sub(r"[^\w -]+", "-", stem).encode()[:MAX_STEM_BYTES].decode(errors="ignore").strip("- ")
    return f"{plain}-map" if _WINDOWS_DEVICE.fullmatch(plain) else plain or "map"


def json_bytes(document: dict[str, Any]) -> bytes:
    return json.dumps(document, separators=(",", ":"), allow_nan=False).encode()
