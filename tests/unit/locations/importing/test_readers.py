import io
import json
import random
import struct
import zlib
from contextlib import suppress
from importlib import import_module

import pytest
from PIL import Image

from generators.draft_checks import draft_faults
from locations import InvalidInput
from locations.importing.readings import ImportedMap
from locations.importing.registry import reader_for
from locations.importing.source import MAX_BYTES, read_source
from locations.map_images import decode
from tests.oracles.import_samples import PLACES, as_file, one_page_dungeon, picture, saved


def read(content, scale=None, encoding=None):
    source = read_source(as_file(content), scale, encoding)
    return import_module(f"locations.importing.readers.{reader_for(source).name}").read(source)


def facts(content, **options):
    return [(each.columns, each.parent, each.xy, each.hours) for each in read(content, **options).places]


SAVED_BY_A_SPREADSHEET = (
    "\ufeffsep=;\r\nMy places;;;\r\n\r\n Name ;TYPE;Parent;Description;Secret;Hours;ruler;;\r\n"
    'Old\xa0Mill ;Ruin;Kell;"Burnt, and ""haunted"".";TRUE;;;;\r\n;;;;;;\r\n'
    'Kell;town;Vale;;;"So\u0308rby: 2,5 h, Old Mill = 0,25";Ann\r\n'
    "Vale;world\r\nSörby;village;Vale;;FALSE;Kell:3;\r\n"
)


def test_a_spreadsheets_file_gives_the_clean_result():
    assert facts(SAVED_BY_A_SPREADSHEET) == facts(PLACES)
    assert facts(PLACES)[1][3] == {"Sörby": 2.5, "Old Mill": 0.25}
    assert facts(f"```csv\n{PLACES}```\n") == facts(PLACES + "Total,,,,,,\n") == facts(PLACES)
    assert len(facts(PLACES + "Total,town,,,,,\n")) == 5
    for encoding in ("cp1252", "utf-16"):
        assert facts(PLACES.encode(encoding), encoding=encoding) == facts(PLACES)


def test_the_ways_to_write_a_position_and_hours_agree():
    wanted = facts([{"name": "A", "position": [3, 4.5], "hours": {"B": 2}}])
    assert wanted[0][2:] == ((3, 4.5), {"B": 2})
    for text in (
        "name,x,y,hours to B\nA,3,4.5,2",
        'name,position,hours\nA,"3, 4.5",B: 2',
        "name|xy|hours\nA|3; 4,5|B=2h",
    ):
        assert facts(text) == wanted


def png_header(width, height):
    chunk = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + chunk + struct.pack(">I", zlib.crc32(chunk)) + b"\0\0\0\0IDAT"


REFUSED = {
    "is empty": b"",
    "workbook": b"PK\x03\x04",
    "--encoding": PLACES.encode("cp1252"),
    "No column is headed": "%PDF-1.4",
    "Row 2 is cut off": PLACES[:75],
    "Row 2 has more cells": "name,kind\nA,b,c",
    "row 3: The place has no name": "name,kind\nA,b\n,c",
    "1,250, is ambiguous": 'name,hours\nA,"B: 1,250"',
    "yes or no": "name,secret\nA,maybe",
    "two numbers": "name,x\nA,3",
    "two columns": "name,a,A\nA,3",
    "NUL": '{"name": "A", "note": "\\u0000"}',
    "20,000 places": "name\n" + "a\n" * 20_001,
    "cut off or is not valid JSON": json.dumps(one_page_dungeon())[:200],
    "nested too deep": "[" * 100_000,
    "6,000,000 values": "[" + "[]," * 2_000_001,
    "neither a `name`": {"type": "FeatureCollection"},
    "locations load": dict.fromkeys(("format", "version", "locations", "edges")),
    "rects.0.w": {"rects": [{"x": 0, "y": 0, "w": 0, "h": 1}]},
    "256 a side": {"rects": [{"x": 0, "y": 0, "w": 10**6, "h": 10**6}]},
    "pairs of rooms": {
        "rects": [{"x": 0, "y": 0, "w": 250, "h": 1}]
        + [{"x": 3 * n, "y": 1, "w": 2, "h": 2} for n in range(80)]
    },
    "needs a scale": picture(),
    "90,000×90,000 pixels": png_header(90_000, 90_000),
    **{f"{format} picture is cut off": picture(format)[:-60] for format in ("PNG", "JPEG", "WebP")},
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(cause):
    with pytest.raises(InvalidInput, match=cause):
        read(REFUSED[cause])


def test_an_endless_file_is_read_only_up_to_the_limit():
    class Endless(io.RawIOBase):
        given = 0

        def read(self, size):
            self.given += size
            return bytes(size)

    with pytest.raises(InvalidInput, match="larger than the limit"):
        read_source(file := Endless(), None, None)
    assert file.given <= MAX_BYTES + 2**20


@pytest.mark.parametrize(
    ("scale", "type", "size", "cell_m"),
    [
        ("20px=5ft", "site_map", (20, 15), 1.524),
        ("100 Feet", "site_map", (20, 15), 1.524),
        ("300km", "world_map", (150, 113), 2000),
        ("100 px = 50 mi", "world_map", (161, 121), 2000),
    ],
)
def test_the_scale_gives_the_grid(scale, type, size, cell_m):
    draft = read(picture(), scale).draft
    data = draft.representation_data
    assert (draft.representation_type, (data["width"], data["height"]), data["cell_size_m"]) == (
        type,
        size,
        cell_m,
    )


@pytest.mark.parametrize("scale", ["", "300", "0km", "0px=5ft", "1,5km", "5 parsecs", "999999999km"])
def test_a_wrong_scale_is_refused(scale):
    with pytest.raises(InvalidInput, match="scale"):
        read(picture(), scale)


def test_pictures_are_upright_and_on_white_whatever_their_mode():
    turned = Image.Exif()
    turned[0x0112] = 6
    assert decode(picture("JPEG", exif=turned)).size == (300, 400)
    for mode, color, grey in (
        ("RGBA", (0, 0, 0, 0), 255),
        ("LA", (9, 255), 9),
        ("I;16", 32768, 128),
        ("1", 0, 0),
    ):
        assert decode(saved(Image.new(mode, (2, 2), color))).getpixel((0, 0)) == (grey,) * 3


def mutated(content, dice):
    """The file with a few bytes, or a few of its words and numbers, replaced."""
    words = b'0 -1 3 9 255 1e999 NaN 0.5 null true "" [] {} "\\ud800" , ; " \n \0 /'.split(b" ")
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(content))
        digits = [i for i in range(at, min(at + 40, len(content))) if content[i : i + 1].isdigit()]
        at = digits[0] if digits and dice.random() < 0.8 else at
        content = (
            content[:at] + dice.choice([*words, dice.randbytes(1), b"2", b"5", b"7"]) + content[at + 1 :]
        )
    return content


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
def test_a_damaged_file_gives_a_valid_reading_or_a_refusal():
    nested = {
        "name": "A",
        "x": 1,
        "y": 2,
        "children": [{"name": 1, "hours": {"A": 2}, "secret": 0, "xy": [1, 2]}],
    }
    samples = [(as_file(each).read(), None) for each in (PLACES, nested, one_page_dungeon())]
    samples += [(picture(format, (16, 12)), "30m") for format in ("PNG", "JPEG", "WebP")]
    dice, accepted = random.Random(1), 0
    for content, scale in samples * 150:
        with suppress(InvalidInput):
            reading = read(mutated(content, dice), scale)
            assert (
                not list(draft_faults(reading.draft)) if isinstance(reading, ImportedMap) else reading.places
            )
            accepted += 1
    assert 100 < accepted < 800


def test_webp_has_a_lower_limit_on_pixels(monkeypatch):
    monkeypatch.setattr("locations.map_images.MAX_WEBP_PIXELS", 1000)
    assert decode(picture("PNG")).size == (400, 300)
    with pytest.raises(InvalidInput, match="1,000 in all"):
        decode(picture("WEBP"))
