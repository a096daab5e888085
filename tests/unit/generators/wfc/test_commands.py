import json
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from generators.wfc.tiles.loader import built_in_names

LINES = """<set><tiles><tile name="void"/><tile name="line" symmetry="I"/></tiles><neighbors>
<neighbor left="void" right="void"/><neighbor left="line" right="line"/><neighbor left="line 1" right="void"/>
</neighbors></set>"""


@pytest.fixture
def tilesets(run_cli):
    return lambda *words: run_cli("tilesets", *words, LOCATIONS_DATABASE_URL="not a database")


def test_list_names_the_built_in_sets(tilesets):
    assert "ocean, coast" in tilesets("list").stdout
    assert tuple(each["name"] for each in json.loads(tilesets("list", "--json").stdout)) == built_in_names()


@pytest.mark.parametrize("name", built_in_names())
def test_built_in_sets_pass_the_check(tilesets, name):
    result = tilesets("check", name)
    assert result.exit_code == 0 and "Every tile fits." in result.stdout


@pytest.mark.parametrize(
    ("more", "status", "found"),
    [
        ("[tiles.x]", 1, ("error", "never_fits")),
        ('[tiles.x]\neast = "plains"\nwest = "plains"', 1, ("error", "never_fits")),
        ('[tiles.x]\nsouth = "plains"\neast = "x"', 0, ("warning", "edge_only")),
        (
            '[tiles.x]\nnorth = "ocean"\nsouth = "ocean"\neast = "mountains"\nwest = "mountains"',
            0,
            ("warning", "edge_only"),
        ),
        ('[tiles.x]\nnext_to = "x"', 0, ("warning", "cut_off")),
        ('[tiles.x]\nnext_to = "hills"\nweight = 0', 0, ("note", "weightless")),
    ],
)
def test_check_finds_tiles_that_do_not_fit(tilesets, written, more, status, found):
    result = tilesets("check", written(f'extends = "overworld"\n{more}'), "--json")
    assert result.exit_code == status and ("'x'" in result.stderr) == bool(status)
    assert [
        (each["level"], each["code"], each["tiles"]) for each in json.loads(result.stdout)["findings"]
    ] == [(*found, ["x"])]


def test_check_finds_a_tile_whose_neighbours_cannot_go_on(tilesets, written):
    text = """[tiles]
    grass = { next_to = "grass" }
    well = { north = "grass", south = "grass", east = "rim", west = "rim" }
    rim = {}"""
    result = tilesets("check", written(text))
    assert result.exit_code == 1 and "'well' can never appear" in result.stderr


def test_check_suggests_a_name(tilesets, written):
    result = tilesets("check", written('extends = "overworld"\n[tiles.swamp]\nnext_to = ["forrest"]'))
    assert result.exit_code == 1 and "Did you mean 'forest'" in result.stderr


def test_check_suggests_a_socket(tilesets, written):
    text = """[tiles]
    grass = { sockets = "grass" }
    tree = { sockets = "Grass" }
    pond = { sockets = ["grass", "water"] }
    rock = { sockets = ["gras", "water"] }"""
    assert (
        "Only 'rock' has the socket 'gras'. Did you mean 'grass'?" in tilesets("check", written(text)).stdout
    )


def test_preview_prints_text_or_json(tilesets):
    words = ("preview", "overworld", "--size", "12x9", "--border", "ocean", "--pin", "mountains@5,4")
    rows = [line.split() for line in tilesets(*words).stdout.splitlines()]
    assert rows[0] == ["o"] * 12 and rows[4][5] == "m"
    assert json.loads(tilesets(*words, "--json").stdout)["grid"][4][5] == 5


def test_preview_draws_colours_and_overwrites_only_by_force(tilesets, tmp_path):
    words = ("preview", "overworld", "--border", "ocean", "--out", tmp_path / "sample.png")
    assert [tilesets(*words, *more).exit_code for more in ((), (), ("--force",))] == [0, 1, 0]
    with Image.open(tmp_path / "sample.png") as picture:
        assert picture.convert("RGB").getpixel((30, 70)) == (0x2A, 0x55, 0x99)


def test_preview_turns_the_pictures_beside_an_xml_file(tilesets, written, tmp_path):
    (tmp_path / "lines").mkdir()
    red_top = np.zeros((2, 2, 3), np.uint8)
    red_top[0, :, 0] = 255
    Image.fromarray(red_top).save(tmp_path / "lines/line.png")
    tilesets(
        "preview",
        written(LINES, "lines.xml"),
        "--size",
        "1x1",
        "--pin",
        "line 1@0,0",
        "--out",
        tmp_path / "a.png",
    )
    with Image.open(tmp_path / "a.png") as picture:
        assert [picture.convert("RGB").getpixel((x, 100))[0] for x in (25, 60)] == [255, 0]


def test_names_stay_text_in_an_svg(tilesets, written, tmp_path):
    file = written('name = "<b>&"\n[tiles."</svg>"]\nsockets = "any"')
    assert tilesets("preview", file, "--out", tmp_path / "a.svg").exit_code == 0
    assert "</svg> 100.0%" in " ".join(
        "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext()).split()
    )


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (("--size", "9000x9"), "at most 512"),
        (("--size", "wide"), "WIDTHxHEIGHT"),
        (("--pin", "ocean@1,1", "--pin", "hills@2,1"), "at least 3 apart"),
        (("--subset", "Dense"), "Only XML"),
    ],
)
def test_preview_refuses_in_words(tilesets, words, complaint):
    result = tilesets("preview", "overworld", *words)
    assert result.exit_code == 1 and complaint in result.stderr
