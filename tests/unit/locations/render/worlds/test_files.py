"""Sizes, formats, refusals and lettering."""

import subprocess
import sys
from io import BytesIO

import pytest
import resvg_py
from PIL import Image

from locations import InvalidInput
from locations.render import render, styles
from locations.render.frames import Drawing, Frame
from locations.render.output import to_svg
from locations.render.text import Type
from tests.oracles.sheets import crypt, typed
from tests.oracles.svg_reader import Picture

SHEET = Frame.flat(400, 100, 1)


@pytest.fixture
def islet():
    return typed(["~" * 80, "~" * 30 + "T" * 20 + "~" * 30, "~" * 80], type="world_map")


@pytest.mark.parametrize("width", [16, 777, 8000])
def test_png_has_the_width_asked_for(islet, width):
    assert Image.open(BytesIO(render(islet, width=width))).width == width


@pytest.mark.parametrize("width", [0, -5, 15, 10_000, 10**9, 1.5, "800", True])
@pytest.mark.parametrize("format", ["png", "svg"])
def test_sizes_past_the_limit_are_refused(world, width, format):
    with pytest.raises(InvalidInput, match=r"from 16 to 9\d\d\d"):
        render(world, width=width, format=format)


def test_a_wrong_style_or_format_names_the_right_ones(world, islet):
    assert styles(world) == ("parchment", "painted", "hex", "iso", "tiles", "political", "ink")
    with pytest.raises(InvalidInput, match=r"no style 'oil'.*parchment, painted, hex, iso, tiles"):
        render(world, style="oil")
    with pytest.raises(InvalidInput, match="made without one"):
        render(islet, style="tiles")
    with pytest.raises(InvalidInput, match=r"for worlds.*parchment, painted, ink\."):
        render(crypt(), style="hex")
    with pytest.raises(InvalidInput, match="png or svg"):
        render(world, format="gif")


@pytest.mark.parametrize("text", ['<b>Zoë & "Co"</b>', "Москва", "Αθήνα", "Łódź", "Việt"])
def test_letters_need_no_installed_font(text):
    type_ = Type(30, italic=True)
    svg = to_svg(Drawing(type_.draw(text, 200, 50), SHEET), (400, 100))
    ink = Image.open(BytesIO(resvg_py.svg_to_bytes(svg, skip_system_fonts=True))).getbbox()
    left, top, right, bottom = type_.box(text, 200, 50)
    assert (ink[0], ink[2]) == pytest.approx((left, right), abs=4)
    assert top - 1 <= ink[1] < ink[3] <= bottom + 1


def test_a_very_long_name_is_cut():
    letters = Picture(to_svg(Drawing(Type(5).draw("x" * 5000, 200, 50), SHEET), (400, 100))).letters()
    assert len(list(letters)) == 60


def test_importing_loads_no_imaging_library():
    program = "import sys, locations.render; sys.exit(bool({'numpy', 'PIL', 'resvg_py'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
