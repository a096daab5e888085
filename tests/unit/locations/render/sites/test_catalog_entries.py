"""Props and looks that a user adds to the catalog are drawn, with no change to the source."""

import pytest
from PIL import ImageColor

from generators.catalog.looks import LOOKS
from generators.catalog.themes import THEMES
from generators.errors import PluginError
from locations.render.registry import STYLES
from locations.render.sites.props.catalog_svg import catalog_drawing
from locations.render.sites.props.drawings import PropInstance
from locations.render.sites.style import site_styles
from tests.catalog_files import run_with_catalog

ENTRIES = """
[props.loom]
color = "#20c040"
cover = "half"
glyph = "%"
drawing = '<rect x="-.45" y="-.45" width=".9" height=".9"/><circle r=".2" fill="#2040e0"/>'

[looks.ice_cave]
like = "cave"
colors = { floor = "#40e0e0" }
"""
SAMPLES = """
import json
from locations.render.textmap import text_map
from tests.oracles.sheets import TERRAIN, sampler, typed

terrain = TERRAIN | {"L": ("loom", False, False, "#20c040")}
sheet = typed("####### #.....# #.....# #..L..# #.....# #.....# #######", theme="ice_cave", terrain=terrain)
colour = sampler(sheet, "painted")
spots = {"middle": (3.5, 3.5), "frame": (3.83, 3.5), "floor": (4.5, 4.5)}
print(json.dumps({name: colour(*spot).tolist() for name, spot in spots.items()} | {"text": text_map(sheet)}))
"""


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    return run_with_catalog(tmp_path_factory.mktemp("catalog"), ENTRIES, SAMPLES)


def distance(channels, colour):
    return max(abs(a - b) for a, b in zip(channels, ImageColor.getrgb(colour), strict=True))


def test_a_new_prop_is_one_entry_with_its_drawing(drawn):
    assert distance(drawn["middle"], "#2040e0") < 30
    assert distance(drawn["frame"], "#20c040") < 30
    assert "% loom" in drawn["text"]


def test_a_new_look_is_one_entry(drawn):
    assert distance(drawn["floor"], "#40e0e0") < 50


@pytest.mark.parametrize(
    "source",
    [
        "<script>alert(1)</script>",
        '<image href="picture.png"/>',
        '<rect onclick="alert(1)"/>',
        '<rect fill="url(#paper)"/>',
        '<rect style="display:none"/>',
        "words",
        "<rect",
        "</g><g>",
    ],
)
def test_a_drawing_holds_only_plain_shapes(source):
    with pytest.raises(PluginError, match=r"props\.loom\.drawing is wrong"):
        catalog_drawing("loom", source, PropInstance(site_styles()["painted"], "#20c040"))


def test_every_site_style_has_a_record_and_every_theme_a_look():
    assert list(site_styles()) == [name for name, style in STYLES.items() if style.sites]
    assert {theme.look for theme in THEMES.values()} <= set(LOOKS)
