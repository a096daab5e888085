"""The PNG writer and the choice of rasterizer, against Pillow and resvg."""

import subprocess
import sys
from io import BytesIO

import numpy as np
import pytest
import resvg_py
from PIL import Image

from locations.render import render
from locations.render.png import encode_png
from locations.render.rasterizer import rasterize
from locations.render.svg import raster, tag
from tests.oracles.sheets import crypt


@pytest.mark.parametrize("mode", ["L", "LA", "RGB", "RGBA"])
@pytest.mark.parametrize("size", [(1, 1), (7, 128), (33, 300)])
def test_pillow_reads_back_every_pixel(mode, size):
    image = Image.frombytes(mode, size, np.random.default_rng(1).bytes(size[0] * size[1] * len(mode)))
    png = encode_png(image)
    Image.open(BytesIO(png)).verify()
    with Image.open(BytesIO(png)) as read:
        assert (read.mode, read.size, read.tobytes()) == (mode, size, image.tobytes())


@pytest.mark.parametrize("style", ["parchment", "painted"])
def test_a_sites_png_is_what_resvg_makes_of_its_svg(style):
    png, svg = (render(crypt(), style=style, format=each, width=640) for each in ("png", "svg"))
    ours, plain = (
        np.asarray(Image.open(BytesIO(each)).convert("RGB").reduce(4), int)
        for each in (png, resvg_py.svg_to_bytes(svg.decode(), skip_system_fonts=True))
    )
    assert np.abs(ours - plain).mean() < 1.5
    assert np.abs(ours - plain).max() < 40


@pytest.mark.parametrize("hint", [{}, {"style": "image-rendering:smooth"}])
def test_an_enlarged_image_has_no_hard_steps(hint):
    stripes = raster(Image.fromarray(np.array([[0, 240, 0, 240]], np.uint8)), 0, 0, 64, 8, **hint)
    svg = tag("svg", stripes, xmlns="http://www.w3.org/2000/svg", width=64, height=8)
    levels = np.asarray(rasterize(svg, 64), int)[4, :, 0]
    assert np.ptp(levels) > 200
    assert np.abs(np.diff(levels)).max() <= 32


def test_a_hosts_pillow_still_refuses_svg_until_it_asks_for_the_plugin():
    program = """
import io, locations.render.rasterizer
from PIL import Image
svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="2" height="3"/>'
try:
    Image.open(io.BytesIO(svg))
except Image.UnidentifiedImageError:
    print("refused", ".svg" in Image.registered_extensions())
import pillow_lunasvg
print(Image.open(io.BytesIO(svg)).size)
"""
    answer = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert answer.stdout.splitlines() == ["refused False", "(2, 3)"], answer.stderr
