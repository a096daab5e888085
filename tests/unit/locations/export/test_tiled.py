import json
import os
import shutil
import subprocess

import numpy as np
import pytest
import pytiled_parser
from PIL import Image

from locations.export import export_map
from tests.oracles.sheets import crypt, names, place, typed

RASTERIZER = shutil.which("tmxrasterizer")
LAND = {"~": ("ocean", False, False, "#2a5599"), ".": ("plains", True, False, "#99bb55")}
ISLAND = typed(
    "~~~~~ ~...~ ~...~ ~~~~~",
    terrain=LAND,
    type="world_map",
    theme=None,
    places=[place(2**40, '<b>Zoë & "Co"</b>', "town", 1, 2), place(3, "Nowhere")],
    rivers=[{"name": "Wend", "points": [[2, 1], [3, 1], [4, 1]], "ends_in": "sea"}],
    roads=[{"kind": "trail", "points": [[1, 2], [2, 2]]}],
)


def written(sheet, folder):
    files = export_map(sheet, "tiled", stem="map")
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder / next(iter(files))


def tile(pixels, row, column):
    return pixels[32 * row : 32 * row + 32, 32 * column : 32 * column + 32]


@pytest.mark.parametrize("sheet", [crypt(), ISLAND])
def test_pytiled_parser_reads_back_the_terrain_and_the_children(sheet, tmp_path):
    tiled = pytiled_parser.parse_map(written(sheet, tmp_path))
    terrain, children = tiled.layers[:2]
    tiles = tiled.tilesets[1]
    read = {(x, y): tiles.tiles[gid - 1] for y, row in enumerate(terrain.data) for x, gid in enumerate(row)}
    assert {cell: tile.properties["name"] for cell, tile in read.items()} == names(sheet)
    assert read[0, 0].properties["walkable"] is False
    with Image.open(tmp_path / tiles.image.name) as image:
        assert image.size == (tiles.image_width, tiles.image_height)
    assert [
        (each.name, each.coordinates.x / 32, each.coordinates.y / 32) for each in children.tiled_objects
    ] == [(each.name, each.map_x, each.map_y) for each in sheet.places if each.cell]
    assert children.tiled_objects[0].properties["location_id"] == str(sheet.places[0].id)


def test_rivers_and_roads_are_polylines_and_ids_are_unique(tmp_path):
    document = json.loads(written(ISLAND, tmp_path).read_bytes())
    layers = {layer["name"]: layer for layer in document["layers"]}
    (river,) = layers["rivers"]["objects"]
    assert [(river["x"] + p["x"], river["y"] + p["y"]) for p in river["polyline"]] == [
        (80, 48),
        (112, 48),
        (144, 48),
    ]
    assert layers["roads"]["objects"][0]["type"] == "trail"
    ids = [each["id"] for layer in document["layers"][1:] for each in layer["objects"]]
    assert ids == list(range(1, document["nextobjectid"]))
    assert document["version"] == "1.10"
    assert "encoding" not in layers["terrain"]


def test_every_tile_is_solid_and_unlike_the_others(tmp_path):
    tileset = json.loads(written(crypt(), tmp_path).read_bytes())["tilesets"][0]
    pixels = np.asarray(Image.open(tmp_path / tileset["image"]).convert("RGBA"))
    tiles = [tile(pixels, *divmod(each["id"], tileset["columns"])) for each in tileset["tiles"]]
    assert min(each[..., 3].min() for each in tiles) == 255
    assert len({each.tobytes() for each in tiles}) == len(tiles)


@pytest.mark.skipif(not RASTERIZER, reason="Tiled's tmxrasterizer is not installed")
@pytest.mark.parametrize("sheet", [crypt(), ISLAND])
def test_tiled_itself_draws_the_right_tile_in_every_cell(sheet, tmp_path):
    path, out = written(sheet, tmp_path), tmp_path / "out.png"
    headless = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": str(tmp_path)}
    hidden = [f"--hide-layer={name}" for name in ("children", "rivers", "roads")]
    subprocess.run([RASTERIZER, "--no-smoothing", *hidden, path, out], check=True, env=headless)
    drawn, tiles = (
        np.asarray(Image.open(each).convert("RGBA")) for each in (out, tmp_path / "map-tiles.png")
    )
    assert drawn.shape[:2] == (32 * sheet.data["height"], 32 * sheet.data["width"])
    for y, row in enumerate(sheet.data["terrain"]["grid"]):
        for x, index in enumerate(row):
            assert (tile(drawn, y, x) == tile(tiles, *divmod(index, tiles.shape[1] // 32))).all()
