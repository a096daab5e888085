"""The black-and-white style, for sites and for worlds."""

from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from generators import generate
from locations.generation.previews import preview_sheet
from locations.render import render
from locations.render.monochrome import greyed
from locations.render.svg import escape, tag
from locations.values import Marker


@pytest.mark.parametrize(
    ("generator", "options"),
    [("world", {"size": (30, 20)}), ("battle", {"size": (14, 12)}), ("building", {})],
)
def test_pictures_are_grey_and_mostly_bare_paper(generator, options):
    sheet = preview_sheet(generate(generator, seed=7, options=options))
    sheet = replace(sheet, markers=(Marker("Red Company", 5.5, 5.5),))
    pixels = np.asarray(Image.open(BytesIO(render(sheet, style="ink", width=500))).convert("RGB"))
    assert np.ptp(pixels, axis=2).max() == 0
    assert 0.01 < 1 - pixels.mean() / 255 < 0.13


def test_words_that_look_like_paint_are_left_alone():
    words = escape(' fill="#ff0000"')
    assert greyed(tag("text", words, fill="#ff0000")) == tag("text", words, fill="#4c4c4c")
