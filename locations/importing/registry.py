"""The formats that can be imported. To add one, write a module in `readers` and give it a record here."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from locations.errors import InvalidInput
from locations.importing.source import Source
from locations.map_images import image_format


@dataclass(frozen=True)
class Reader:
    name: str
    """Its module in `locations.importing.readers`, whose `read(source)` returns a `Reading`."""
    title: str
    recognises: Callable[[Source], bool]
    max_bytes: int | None = None
    takes_scale: bool = False


def _is_azgaar(source: Source) -> bool:
    return source.has_keys("info") and any(map(source.has_keys, ("pack", "cells")))


READERS = (
    Reader("picture", "a picture", lambda source: bool(image_format(source.content)), takes_scale=True),
    Reader("azgaar", "an Azgaar world", _is_azgaar),
    Reader("one_page_dungeon", "a One Page Dungeon", lambda source: source.has_keys("rects"), 2 * 2**20),
    Reader("place_table", "a list of places", lambda source: source.json is None, 16 * 2**20),
    Reader("place_tree", "a list of places", lambda source: True, 16 * 2**20),
)
"""The first that recognises a file reads it."""

FORMATS = "Azgaar's Full JSON, a One Page Dungeon's JSON, a list of places as CSV or JSON, or a picture"
CHOOSE_FULL = 'In Azgaar\'s generator, choose Export, then "Full" under "Export To JSON".'

_AZGAAR_SAVE = re.compile(rb"(\xef\xbb\xbf)?[0-9.]+\|File can be loaded in azgaar")
_PACKED = (b"\x1f\x8b", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd")


def reader_for(source: Source) -> Reader:
    if source.content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InvalidInput(
            'This is a workbook or an archive. Save the sheet as "CSV UTF-8", and import that.'
        )
    if source.content.startswith(_PACKED):
        raise InvalidInput("The file is compressed. Unpack it, and import what it holds.")
    if _AZGAAR_SAVE.match(source.content):
        raise InvalidInput(f"This is Azgaar's .map file, which only that program reads. {CHOOSE_FULL}")
    reader = next(each for each in READERS if each.recognises(source))
    if not reader.takes_scale and source.has_keys("format", "version", "locations", "edges"):
        raise InvalidInput("This is a dump. `locations load` stores it.")
    if source.scale is not None and not reader.takes_scale:
        raise InvalidInput(f"Only a picture takes a scale, and this is {reader.title}.")
    if reader.max_bytes and len(source.content) > reader.max_bytes:
        raise InvalidInput(
            f"The file is larger than the limit of {reader.max_bytes:,} bytes for {reader.title}."
        )
    return reader
