import json
import warnings
from pathlib import Path

import pytest
import pytiled_parser
from shapely import box
from shapely.geometry import shape

from locations.export import uvtt
from tests.oracles.vtt import floods, greys_under_walls, picture


@pytest.fixture
def no_picture(monkeypatch):
    monkeypatch.setattr(uvtt, "vtt_picture", lambda *_: b"")


def read(path):
    return json.loads(Path(path).read_bytes())


@pytest.mark.slow
def test_a_dungeon_gives_a_scene_for_each_floor(export, tree, levels, tmp_path):
    files = export("aldor/crypt", "uvtt", tmp_path / "scenes", "--style", "parchment")
    assert files == [str(tmp_path / "scenes" / f"crypt-{number}.uvtt") for number in (1, 2)]
    for level, document in zip(levels, map(read, files), strict=True):
        sheet, scale = tree.sheet(level), document["resolution"]["pixels_per_grid"]
        assert picture(document).size == (sheet.data["width"] * scale, sheet.data["height"] * scale)
        by_walls, by_grid = floods(sheet, document, shut=True)
        assert by_walls == by_grid
        assert greys_under_walls(document).max() < 70


def test_one_floor_goes_to_the_file_that_is_named(export, levels, tmp_path, no_picture):
    (file,) = export(levels[1].id, "uvtt", tmp_path / "deep.dd2vtt", "--square")
    assert file == str(tmp_path / "deep.dd2vtt")
    assert read(file)["resolution"]["map_size"] == {"x": 27, "y": 27}


def test_a_path_that_ends_in_a_slash_is_a_folder(export, tmp_path):
    assert export("aldor", "geojson", f"{tmp_path}/v1.2/") == [str(tmp_path / "v1.2" / "aldor.geojson")]


def test_a_tiled_map_finds_its_sheet_beside_it(export, tree, tmp_path):
    file, image = export("aldor", "tiled", tmp_path / "my world.tmj")
    tiled = pytiled_parser.parse_map(Path(file))
    assert tmp_path / tiled.tilesets[1].image.name == Path(image)
    assert tiled.layers[0].data == [[i + 1 for i in row] for row in tree.map("aldor")["terrain"]["grid"]]
    assert "Crypt" in [each.name for each in tiled.layers[1].tiled_objects]


def test_a_worlds_geojson_is_valid_and_whole(export, tree, tmp_path):
    collection, data = read(*export("aldor", "geojson", tmp_path / "aldor.geojson")), tree.map("aldor")
    shapes = [shape(each["geometry"]) for each in collection["features"]]
    assert all(each.is_valid and box(*collection["bbox"]).covers(each) for each in shapes)
    layers = [each["properties"]["layer"] for each in collection["features"]]
    assert all(layers.count(part) == len(data[part]) for part in ("rivers", "lakes"))
    assert layers.count("roads") == len(data["roads"]) + 1, "the generated roads, and the trail to the crypt"
    assert layers.count("places") == len(tree.children("aldor"))


def test_the_key_names_every_room_with_its_exits(export, tree, tmp_path):
    key = Path(*export("aldor/crypt", "markdown", tmp_path / "key.md")).read_text("utf-8")
    for room in tree.descendants("aldor/crypt", kind="room"):
        section = next(part for part in key.split("\n#") if f"{room.address}\n" in part)
        assert f"# {room.number}. {room.name}\n" in section and room.description in section
        assert section.partition("| Exit to")[2].count("\n| ") == len(tree.edges(room))


def test_nothing_is_written_if_one_file_is_in_the_way(cli, export, tmp_path):
    (kept := tmp_path / "crypt-2-tiles.png").write_text("mine")
    refusal = cli("export", "aldor/crypt", "--format", "tiled", "--out", tmp_path)
    assert refusal.exit_code == 1 and "--force" in refusal.stderr
    assert list(tmp_path.iterdir()) == [kept] and kept.read_text() == "mine"
    assert len(export("aldor/crypt", "tiled", tmp_path, "--force")) == len(list(tmp_path.iterdir())) == 4


@pytest.mark.parametrize(("name", "slug"), [("../../up", None), ("a.b/c\\d", "地下"), ("x", "con")])
def test_no_name_steers_where_a_file_goes(export, tree, tmp_path, name, slug):
    with warnings.catch_warnings(action="ignore"):
        crypt = tree.update("aldor/crypt", name=name, **({"slug": slug} if slug else {}))
    files = [Path(each) for format in ("tiled", "markdown") for each in export(crypt.id, format, tmp_path)]
    assert set(files) == set(tmp_path.iterdir())
    assert all(each.name.isascii() and each.name.count(".") == 1 and each.stem != "con" for each in files)


@pytest.mark.parametrize(
    ("ref", "format", "out", "flags", "message"),
    [
        ("aldor/crypt", "uvtt", "all.uvtt", (), "2 floors"),
        ("aldor", "uvtt", "world.uvtt", (), "overview"),
        ("aldor", "tiled", "world.tmj", ("--square",), "Only uvtt"),
        ("aldor/crypt", "uvtt", "scenes", ("--style", "hex"), "painted or parchment"),
        ("aldor/cript", "markdown", "key.md", (), "aldor/crypt"),
    ],
)
def test_a_refusal_says_what_to_do_and_writes_nothing(cli, tmp_path, ref, format, out, flags, message):
    result = cli("export", ref, "--format", format, "--out", tmp_path / out, *flags)
    assert result.exit_code == 1 and message in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_place_with_no_map_yet_is_told_how_to_get_one(cli, tree, tmp_path):
    town = tree.descendants("aldor", kind="town")[0]
    result = cli("export", town.address, "--format", "tiled", "--out", tmp_path)
    assert result.exit_code == 1 and "expand" in result.stderr


def test_show_includes_the_text_map(cli, tree, levels):
    shown = cli("show", levels[0].address).stdout
    assert "x 0–26 eastwards" in shown and "< stairs_up" in shown
    assert all(f"{room.number} {room.name} (" in shown for room in tree.children(levels[0]))


def test_geojson_in_degrees_is_centred_on_the_origin(export, levels, tmp_path):
    export(levels[0].address, "geojson", tmp_path / "floor.geojson", "--degrees")
    west, south, east, north = read(tmp_path / "floor.geojson")["bbox"]
    assert (west, south) == (-east, -north)
    assert 0 < east < 0.01
