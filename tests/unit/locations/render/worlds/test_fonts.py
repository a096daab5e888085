"""Names in other scripts: where their letters come from, how they are shaped, and the warning."""

from dataclasses import replace
from io import BytesIO

import pytest
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

from locations import InvalidInput
from locations.errors import LocationsWarning
from locations.render import fonts, render
from locations.render.frames import Drawing, Frame
from locations.render.output import to_png, to_svg
from locations.render.text import Type
from locations.render.text_direction import levels, visual_order
from tests.oracles.sheets import crypt
from tests.oracles.svg_reader import Picture

SHEET = Frame.flat(400, 100, 1)
BEH, SEOUL = "\u0628", "서울"


@pytest.fixture(autouse=True)
def installed(monkeypatch, tmp_path):
    """The machine's only font folder, which starts empty."""
    folder = tmp_path / "fonts"
    folder.mkdir()
    monkeypatch.delenv("LOCATIONS_FONT", raising=False)
    monkeypatch.setattr(fonts, "font_folders", lambda: [str(folder)])
    fonts.installed_fonts.cache_clear()
    yield folder
    fonts.installed_fonts.cache_clear()


def block_font(path):
    """Letters are blocks one em wide, and the Arabic letter is a quarter of that where it joins the next."""
    widths, glyphs = {".notdef": 2000, "block": 2000, "beh": 2000, "joined": 500}, {}
    for name, width in widths.items():
        pen = TTGlyphPen(None)
        pen.moveTo((0, 0))
        for corner in ((0, 1200), (width, 1200), (width, 0)):
            pen.lineTo(corner)
        pen.closePath()
        glyphs[name] = pen.glyph()
    builder = FontBuilder(2000)
    builder.setupGlyphOrder(list(widths))
    builder.setupCharacterMap({ord(BEH): "beh"} | {ord(letter): "block" for letter in SEOUL + "A"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (width, 0) for name, width in widths.items()})
    builder.setupHorizontalHeader()
    builder.setupPost()
    joining = "".join(f"feature {form} {{ sub beh by joined; }} {form};" for form in ("init", "medi"))
    addOpenTypeFeaturesFromString(builder.font, f"languagesystem arab dflt; {joining}")
    builder.save(path)
    return path


def named(name):
    sheet = crypt()
    return replace(sheet, location=sheet.location._replace(name=name))


@pytest.mark.parametrize(("anchor", "left"), [("start", 200), ("middle", 160), ("end", 120)])
def test_a_joined_name_is_measured_as_it_is_drawn_and_never_spaced_out(installed, anchor, left):
    block_font(installed / "blocks.ttf")
    (installed / "broken.ttf").write_text("no font")
    (installed / "gone.ttf").symlink_to("nowhere")
    type_ = Type(40, spacing=0.3)
    assert type_.stops(BEH * 5) == [0, 40, 50, 60, 70, 80]
    ink = Image.open(BytesIO(to_png(Drawing(type_.draw(BEH * 5, 200, 50, anchor), SHEET), (400, 100))))
    assert ink.getbbox()[::2] == (left, left + 80) == type_.box(BEH * 5, 200, 50, anchor)[::2]


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("gate ABC 12 x", "gate 12 CBA x"),
        ("ABC 1.5 DE", "ED 1.5 CBA"),
        ("3. ABC", "CBA .3"),
        ("ABC old gate!", "!old gate CBA"),
        ("ABC (old) 12", "12 )old( CBA"),  # The shaper mirrors these brackets.
        ("gate (ABC)", "gate (CBA)"),
        ("ABC old (gate)", "old (gate) CBA"),
    ],
)
def test_mixed_directions_stand_in_reading_order(typed, seen):
    """Capitals stand for Hebrew letters."""
    text = typed.translate(str.maketrans("ABCDE", "אבגדה"))
    assert "".join(typed[at] for at in visual_order(levels(text))) == seen


@pytest.mark.parametrize(
    ("name", "script"), [(SEOUL, "Korean"), ("दिल्ली", "Devanagari"), ("Inn 🎨", "emoji")]
)
def test_a_png_with_boxes_warns_once_of_the_script_and_the_remedy(name, script):
    with pytest.warns(LocationsWarning, match=f"{script}.*Install a font.*--font.*LOCATIONS_FONT") as caught:
        render(named(name), width=200)
    assert len(caught) == 1


def test_in_an_svg_such_a_name_stays_text_that_the_viewer_aligns():
    svg = to_svg(Drawing(Type(30).draw("東京 <港>", 200, 50, "end"), SHEET), (400, 100))
    assert Picture(svg).words() == ["東京 <港>"]
    assert 'text-anchor="end"' in svg


def test_a_font_file_is_used_for_one_picture_or_for_all(tmp_path, monkeypatch):
    font, sheet = block_font(tmp_path / "mine.ttf"), named(f"Old {SEOUL}")
    outlined = render(sheet, format="svg", font=font)
    assert b"system-font" not in outlined
    assert b"system-font" in render(sheet, format="svg")
    render(sheet, width=200, font=str(font))  # A warning would fail the test.
    assert render(named("A"), format="svg", font=font) == render(named("A"), format="svg")
    monkeypatch.setenv("LOCATIONS_FONT", str(font))
    assert render(sheet, format="svg") == outlined


@pytest.mark.parametrize(
    ("content", "reason"), [(None, "not a file"), (b"", "TrueType"), (b"hi", "TrueType")]
)
def test_a_file_that_is_no_font_is_refused(tmp_path, monkeypatch, content, reason):
    font = tmp_path / "bad.ttf"
    if content is not None:
        font.write_bytes(content)
    with pytest.raises(InvalidInput, match=rf"bad\.ttf.*{reason}"):
        render(crypt(), font=font)
    monkeypatch.setenv("LOCATIONS_FONT", str(font))
    with pytest.raises(InvalidInput, match=f"LOCATIONS_FONT.*{reason}"):
        render(crypt())
