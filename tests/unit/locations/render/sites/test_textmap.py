import subprocess
import sys

import pytest

from locations.errors import InvalidInput
from locations.render.textmap import text_map
from tests.oracles.sheets import crypt, place, typed


def test_a_small_map_shows_every_cell_with_coordinates_and_a_key():
    lines = text_map(crypt()).splitlines()
    assert lines[:6] == [
        "x 0–18 eastwards, y 0–9 southwards; a character is one cell of 1.524 m",
        "  0         10",
        "  |         |",
        "0 ###################",
        "1 #.....###.....#.4.#",
        "2 #.<1..+.+..o..$.h.#",
    ]
    key = "\n".join(lines[13:])
    assert all(
        item in key
        for item in ("# wall", "$ secret_door", "h hearth", "1 Porch (3,2)", "4 Hoard (16,1, secret)")
    )


def test_a_region_keeps_the_maps_coordinates_and_only_its_own_places():
    text = text_map(crypt(), region=(9, 3, 500, 2))
    assert text.splitlines()[1:5] == ["  9", "  |", "3 ...2.#...#", "4 .~~..#####"]
    assert "Porch" not in text


def test_a_large_map_shrinks_and_keeps_its_stairs_roads_and_places():
    rows = ["." * 240] * 159 + ["." * 239 + ">"]
    places = [place(i, f"Town {i}", "town", 6 * i, 80) for i in range(30)] + [
        place(99, "Fork", "junction", 0, 0)
    ]
    text = text_map(
        typed(rows, type="world_map", places=places, roads=[{"kind": "road", "points": [[4, 8]]}])
    )
    lines = text.splitlines()
    assert "4×8 cells" in lines[0]
    assert (lines[4], lines[22]) == ("  8 .=" + "." * 58, "152 " + "." * 59 + ">")
    assert "Z Town 25, town (150,80)" in text
    assert "* 4 more" in text
    assert "Fork" not in text


def test_a_mark_steps_aside_for_stairs():
    assert "0 .<12." in text_map(typed([".<..."], places=[place(2, "Well", x=1, y=0, number=12)]))


def test_a_plugins_terrains_get_a_symbol_each_and_no_name_holds_a_control_code():
    terrain = {str(i): (f"moss\x1b{i}", True, False, "#00aa00") for i in range(10)}
    text = text_map(typed(["0123456789"], terrain=terrain, places=[place(2, "a\nb\x1b[31m", x=0, y=0)]))
    assert len(set(text.splitlines()[3][2:])) == 10
    assert "\x1b" not in text
    assert "A a b [31m, room (0,0)" in text


@pytest.mark.parametrize("options", [{"columns": 0}, {"region": (19, 0, 5, 5)}, {"region": (0, 0, -1, 5)}])
def test_bad_requests_are_refused(options):
    with pytest.raises(InvalidInput):
        text_map(crypt(), **options)


def test_text_needs_no_numpy():
    program = "import sys, locations.render.textmap, locations.export; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
