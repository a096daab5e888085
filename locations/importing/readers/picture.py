"""Reads a picture as a map: the file itself, over a grid of open ground that its scale gives."""

import math
import re
from hashlib import sha256

from generators.contract import Draft
from generators.map_schema import FORMAT, SQUARE_M
from generators.map_view import LegendEntry
from locations.errors import InvalidInput
from locations.importing.readings import ImportedMap
from locations.importing.source import Source
from locations.map_images import MapImage, decode
from locations.render.map_constants import FOOT_M, LARGEST_SQUARE_M

MAX_SQUARES = 400
"""The most cells a side of a picture that has a grid of its own."""
_MOST_CELLS = 200
_SMALLEST_SQUARE_PIXELS = 8
_LEAST_WORLD_CELL_M = 100
_WIDTHS_M = 1, 1e8

_METRES = {
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), 1.0),
    **dict.fromkeys(("km", "kilometre", "kilometres", "kilometer", "kilometers"), 1000.0),
    **dict.fromkeys(("ft", "foot", "feet"), FOOT_M),
    **dict.fromkeys(("yd", "yard", "yards"), 0.9144),
    **dict.fromkeys(("mi", "mile", "miles"), 1609.344),
}
_NUMBER = r"([0-9]{1,9}(?:\.[0-9]{1,9})?)"
_SCALE = re.compile(rf"(?:{_NUMBER}(?:px|pixels?)[=:])?{_NUMBER}([a-z]+)")
_HOW = "Give its whole width, as in --scale 300km, or the size of a square, as in --scale 70px=5ft."

_LAND = LegendEntry("plains", walkable=True, opaque=False, color="#a3bd73", speed=1)
_FLOOR = LegendEntry("floor", walkable=True, opaque=False, color="#e8dfc8", speed=1)


def read(source: Source) -> ImportedMap:
    width, height = decode(source.content).size
    cell_m, pixels = _cell(source.scale, width, height)
    # A sliver of under a twentieth of a cell is no column or row of its own.
    across, down = (max(1, math.ceil(side / pixels - 0.05)) for side in (width, height))
    is_world = cell_m >= _LEAST_WORLD_CELL_M
    image = MapImage(sha256(source.content).hexdigest(), pixels, source.content)
    data = {
        "format": FORMAT,
        "width": across,
        "height": down,
        "cell_size_m": cell_m,
        "terrain": {"legend": [(_LAND if is_world else _FLOOR).as_json()], "grid": [[0] * across] * down},
        "extra": {"image": image.sha256},
    }
    draft = Draft(
        name=source.title or "Map",
        kind="world" if is_world else "place",
        representation_type="world_map" if is_world else "site_map",
        representation_data=data,
    )
    return ImportedMap(draft, image=image)


def _cell(scale: str | None, width: int, height: int) -> tuple[float, float]:
    """A cell's side in metres and in pixels: the picture's own square if it has one, else a round length."""
    if scale is None:
        raise InvalidInput(f"A picture needs a scale. This one has {width:,}×{height:,} pixels. {_HOW}")
    parts = _SCALE.fullmatch("".join(str(scale).lower().split()))
    if not parts or parts[3] not in _METRES:
        raise InvalidInput(f"{scale!r:.100} is no scale in m, km, ft, yd or mi. {_HOW}")
    pixels, metres, side = float(parts[1] or width), float(parts[2]) * _METRES[parts[3]], max(width, height)
    if not (pixels and _WIDTHS_M[0] <= metres / pixels * width <= _WIDTHS_M[1]):
        raise InvalidInput(f"By the scale {scale!r}, the picture is not between 1 m and 100,000 km wide.")
    if (
        parts[1]
        and metres <= LARGEST_SQUARE_M
        and pixels >= _SMALLEST_SQUARE_PIXELS
        and side / pixels <= MAX_SQUARES
    ):
        return round(metres, 6), pixels
    lengths = (SQUARE_M, *(float(digit * 10**power) for power in range(12) for digit in (2, 5, 10)))
    cell_m = next(each for each in lengths if max(side / _MOST_CELLS, 1) * metres / pixels <= each)
    return cell_m, max(round(cell_m * pixels / metres, 9), 1)
