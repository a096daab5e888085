import hashlib
import json

import numpy as np
import pytest

from generators.file_access import without_files
from generators.wfc import TilesetError, load_tileset, portable_tileset

FENLAND = """
name = "fenland"
extends = "overworld"

[tiles.swamp]
weight = 1.5
next_to = ["swamp", "forest", "coast"]   # works both ways
height = 5                               # optional, as are moisture, color and speed
"""
INKS = '[terrain]\nwall = { symbol = "#" }\nfloor = { symbol = "." }\n'


def pairs(tiles, rules):
    return sorted(f"{tiles.names[first]}|{tiles.names[second]}" for first, second in np.argwhere(rules))


def touching(tiles, name):
    return [tiles.names[each] for each in np.flatnonzero(tiles.horizontal[tiles.names.index(name)])]


def test_the_overworld_rules(overworld):
    assert overworld.weights.tolist() == [0.8, 1.2, 4, 3, 2.2, 1.8]
    assert {name: " ".join(touching(overworld, name)) for name in overworld.names} == {
        "ocean": "ocean coast",
        "coast": "ocean coast plains forest",
        "plains": "coast plains forest hills",
        "forest": "coast plains forest hills",
        "hills": "plains forest hills mountains",
        "mountains": "hills mountains",
    }
    assert (overworld.horizontal == overworld.vertical).all()


def test_xml_samples_match_the_reference(shared, sample):
    for name, whole in json.loads((shared / "samples/tilesets/expected.json").read_text()).items():
        for subset, expected in {None: whole, **whole.get("subsets", {})}.items():
            tiles = sample(name, subset)
            assert len(tiles.names) == expected["oriented_tiles"]
            for axis in ("horizontal", "vertical"):
                lines = pairs(tiles, getattr(tiles, axis))
                assert len(lines) == expected[f"{axis}_pairs"]
                assert hashlib.sha256("\n".join(lines).encode()).hexdigest() == expected[f"{axis}_sha256"]


def test_a_file_extends_the_overworld(written):
    tiles = load_tileset(written(FENLAND))
    assert touching(tiles, "swamp") == ["coast", "forest", "swamp"] and "swamp" in touching(tiles, "coast")
    assert (tiles.name, tiles.weights[-1], tiles.tiles[-1].height) == ("fenland", 1.5, 5)


def test_the_stored_form_needs_no_file_and_no_order_of_keys(written):
    files = [written(FENLAND, "fen.toml"), written('extends = "fen.toml"\n[tiles.bog]\nnext_to = "swamp"')]
    tiles, stored = load_tileset(files[1]), json.dumps(portable_tileset(files[1]), sort_keys=True)
    for file in files:
        file.unlink()
    with without_files():
        again = load_tileset(json.loads(stored))
    assert again.names == tiles.names and (again.horizontal == tiles.horizontal).all()


def test_a_remote_caller_reads_no_file(written):
    file = written(FENLAND)
    for source in (file, {"extends": str(file)}):
        with without_files(), pytest.raises(TilesetError, match="files cannot be read here"):
            load_tileset(source)


@pytest.mark.parametrize(
    ("rows", "keys", "count"),
    [("## ##", "rotate = true", 1), ("#. .#", "rotate = true", 2), ("#. ##", "rotate = true", 4),
     ("#. ##", "mirror = true", 2), ("#. ##", "", 1), ("#.# #.. #.#", "rotate = true\nmirror = true", 4),
     (".## .## ###", "rotate = true\nmirror = true", 8)],
)  # fmt: skip
def test_only_orientations_that_differ_are_made(written, rows, keys, count):
    assert len(load_tileset(written(f"{INKS}[tiles.t]\ndraw = {rows.split()}\n{keys}")).names) == count


def test_drawn_tiles_fit_where_their_edges_are_alike(drawn):
    tiles = drawn()
    assert (
        tiles.horizontal == (tiles.blocks[:, None, :, -1] == tiles.blocks[None, :, :, 0]).all(axis=2)
    ).all()
    assert (tiles.vertical == (tiles.blocks[:, None, -1] == tiles.blocks[None, :, 0]).all(axis=2)).all()


def test_sockets_turn_and_handed_ones_fit_their_opposites():
    shore = {"rotate": True, "sockets": {"north": "sea", "east": "shore<", "south": "land", "west": "shore>"}}
    tiles = load_tileset({"tiles": {"sea": {"sockets": "sea"}, "shore": shore}})
    assert pairs(tiles, tiles.horizontal) == [
        "sea|sea", "sea|shore 1", "shore 0|shore 0", "shore 1|shore 3", "shore 2|shore 2", "shore 3|sea",
        "shore 3|shore 1",
    ]  # fmt: skip


def test_a_rule_for_one_side_turns_with_its_tile():
    tiles = load_tileset({"tiles": {"sea": {}, "pier": {"rotate": True, "north": "sea"}}})
    assert pairs(tiles, tiles.vertical) == ["pier 2|sea", "sea|pier 0"]
    assert pairs(tiles, tiles.horizontal) == ["pier 3|sea", "sea|pier 1"]


@pytest.mark.parametrize("saved", [lambda text: text.replace("\n", "\r\n"), lambda text: "\ufeff" + text])
def test_files_from_windows_read_alike(tmp_path, saved):
    (tmp_path / "set.toml").write_bytes(saved(f'{INKS}[tiles.t]\ndraw = """\n  #.\n  ..  \n"""').encode())
    assert load_tileset(tmp_path / "set.toml").blocks.tolist() == [[[0, 1], [1, 1]]]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "has no tiles"),
        ("[tiles.a", "not valid TOML"),
        ('extends = "overwrld"', "Did you mean 'overworld'"),
        ('extends = "set.toml"', "in a circle"),
        (
            FENLAND.replace('"forest"', '"forrest"'),
            "tiles.swamp.next_to names 'forrest'.*Did you mean 'forest'",
        ),
        (FENLAND.replace("weight", "wieght"), "tiles.swamp.wieght is not a known key. Did you mean 'weight'"),
        (FENLAND.replace("1.5", "-1"), "tiles.swamp.weight"),
        (FENLAND.replace("1.5", "nan"), "tiles.swamp.weight"),
        (FENLAND + 'color = "green"', "write a color as"),
        (f'{INKS}[tiles.a]\ndraw = ["#.", "#"]', "a drawing is a square"),
        (f'{INKS}[tiles.a]\ndraw = "x"', "symbol 'x'"),
        (f'{INKS}[tiles.a]\ndraw = "#"\n[tiles.b]', "'b' needs a drawing"),
        ('name =\xa0"a"', r"The line reads 'name =\\xa0"),
        ('<set><tiles><tile name="a" wieght="2"/></tiles></set>', "Did you mean 'weight'"),
        ('<set><tiles><tile name="a"/></tiles><neighbours/></set>', "Did you mean 'neighbors'"),
        ("<set><tiles>", "not valid XML"),
        ('<set><tiles><tile name="a" symmetry="Q"/></tiles></set>', "symmetry of 'a'"),
        ('<set><tiles><tile name="a" weight="0,5"/></tiles></set>', "such as 0.5"),
        (
            '<set><tiles><tile name="ab"/></tiles>'
            '<neighbors><neighbor left="ab" right="abc"/></neighbors></set>',
            "mean 'ab'",
        ),
        ('<!DOCTYPE set [<!ENTITY a "b">]><set/>', "entities"),
    ],
)
def test_a_wrong_file_is_refused_in_words(written, text, complaint):
    with pytest.raises(TilesetError, match=complaint):
        load_tileset(written(text))


def test_an_unknown_subset_gets_a_suggestion(sample):
    with pytest.raises(TilesetError, match="Did you mean 'Dense'"):
        sample("Knots", "Dens")
