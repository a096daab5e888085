"""The commands that edit maps."""

import json

import pytest

from locations.map_edits.shapes import cells_of
from tests.oracles.painted_maps import terrain

ROCK = {"name": "wall", "walkable": False, "opaque": True, "color": "#333333", "speed": 0}
MAP = {
    "format": 1,
    "width": 8,
    "height": 6,
    "cell_size_m": 1.524,
    "terrain": {"legend": [ROCK], "grid": [[0] * 8] * 6},
    "rivers": [{"name": "Ström", "points": [[0, 0], [1, 1]], "ends_in": "lake"}],
}


@pytest.fixture
def cave(cli, tree, tmp_path):
    file = tmp_path / "cave.json"
    file.write_text(json.dumps(MAP, indent=1, ensure_ascii=False), encoding="utf-8-sig", newline="\r\n")
    tree.add(None, "Cave", "hollow")
    assert "takes this back" in cli("set-map", "cave", file, "--type", "battle_map").stdout
    assert (tree.map("cave"), tree.get("cave").representation_type) == (MAP, "battle_map")


def test_paint_takes_cells_rectangles_and_lines(cli, tree, cave):
    result = cli("paint", "cave", "floor", "0,0", "7, 5", "--rect", "2,0,2,2", "--line", "0,3,2,3,2,5")
    assert result.stdout == "Painted 11 cells of cave as floor.\n"
    floor = {cell for cell, entry in terrain(tree.map("cave")).items() if entry["walkable"]}
    assert floor == {(0, 0), (7, 5), (2, 0), (3, 0), (2, 1), (3, 1), (0, 3), (1, 3), (2, 3), (2, 4), (2, 5)}


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ([], 2, "say where to paint"),
        (["1.5,2"], 2, "X,Y in whole numbers"),
        (["--line", "1,2,3"], 2, "X,Y,X,Y"),
        (["--rect", "1,1,0,2"], 1, "at least 1"),
        (["--rect", "0,0,999999999,999999999"], 1, "the limit for one call is 65,536"),
        (["8,0"], 1, "does not reach 8,0"),
        (["--rect", "-1,0,1,1"], 1, "-1,0"),
    ],
)
def test_bad_shapes_are_explained(cli, cave, words, code, message):
    result = cli("paint", "cave", "floor", *words)
    assert result.exit_code == code
    assert message in result.stderr


def test_features_are_listed_and_edited(cli, tree, cave):
    assert cli("edit-feature", "cave", "STRÖM", "--description", "Cold.\nVery cold.").exit_code == 0
    assert tree.history("cave")[0].summary == "changed the description of one river on the map of Cave"
    assert cli("features", "cave", "--players").stdout == "river  Ström  Cold. Very cold.\n"


def test_a_line_has_no_gaps_and_no_spare_cells():
    for x in range(-4, 5):
        for y in range(-4, 5):
            cells = cells_of([], [], [[(0, 0), (x, y)]])
            assert (cells[0], cells[-1], len(cells)) == ((0, 0), (x, y), abs(x) + abs(y) + 1)
            assert all(abs(a * y - b * x) <= abs(x) + abs(y) for a, b in cells)
