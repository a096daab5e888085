"""The built-in themes' own shapes, and themes that are passed as files."""

import json
from importlib.resources import files

import pytest

from generators import Context, GenerationError, InvalidOptions, generate
from generators.catalog.themes import THEMES
from generators.file_access import without_files
from tests.oracles import dungeons

SALT = '[themes."Salines d\'été"]\nlike = "mine"\norigins = ["Salt, said {founder}, {0.__class__}."]\n'


def squares_of(theme, seed=1):
    return dungeons.Squares(
        generate("dungeon", seed=seed, options={"theme": theme, "levels": 2}).children[0].representation_data
    )


@pytest.mark.parametrize(("theme", "track"), [("mine", "rails"), ("sewer", "channel")])
def test_a_track_leads_from_stair_to_stair(theme, track):
    squares = squares_of(theme)
    assert squares.only("stairs_down") in dungeons.flood(
        squares.only("stairs_up"), squares.named(track, "stairs_down")
    )


def test_a_sewer_has_walkways_on_both_sides_of_most_of_its_channel():
    squares = squares_of("sewer")
    tunnels = squares.named("channel").difference(*squares.areas())
    assert 2 * sum(squares.open.issuperset(dungeons.near(cell)) for cell in tunnels) > len(tunnels) > 20


def test_a_temple_has_a_great_hall_and_a_fortress_has_round_towers():
    assert max(map(len, squares_of("temple").areas())) > 120
    corners = {(5, 5), (54, 5), (5, 42), (54, 42)}
    assert sum(len(area) == 80 and bool(area & corners) for area in squares_of("fortress").areas()) >= 3


def test_a_place_of_the_kind_mine_is_a_mine():
    place = {"type": "place", "kind": "mine", "name": "Wheal Jane"}
    world = generate("world", seed=1, options={"size": "24x16", "features": [place]})
    (mine,) = (child for child in world.children if child.kind == "mine")
    for brief in (mine.brief, {}):
        dungeon = generate(
            "dungeon", seed=1, options={"levels": 1}, context=Context(kind="mine", brief=brief)
        )
        assert dungeon.children[0].representation_data["theme"] == "mine"


@pytest.mark.parametrize("number", range(1, 7))
def test_a_copy_of_a_built_in_file_gives_the_same_kind_of_level(number, tmp_path):
    name = THEMES.built_in[number - 1]
    (tmp_path / "copy.toml").write_text(
        (files("generators.catalog") / f"data/themes_{number}_{name}.toml").read_text()
    )
    copy, original = (
        generate("level", seed=1, options={"theme": each, "size": "10x10"})
        for each in (tmp_path / "copy.toml", name)
    )
    assert copy.representation_data["wfc"] == original.representation_data["wfc"]
    assert copy.representation_data["theme"] == name


def test_a_file_is_kept_inline_with_the_tile_set_beside_it(tmp_path):
    (tmp_path / "tiles.toml").write_text('name = "salty"\nextends = "mine"\n')
    file = tmp_path / "Salt Mine.TOML"
    file.write_bytes((SALT + 'tileset = "tiles.toml"\n').replace("\n", "\r\n").encode("utf-8-sig"))
    made = generate("dungeon", seed=1, options={"theme": str(file), "levels": 1, "size": "10x10"})
    assert made.description.startswith("Salt, said ") and "{0.__class__}" in made.description
    assert made.children[0].representation_data["wfc"]["tileset"] == "salty"
    with without_files():
        assert generate("dungeon", seed=1, options=json.loads(json.dumps(made.generation["options"]))) == made


def test_a_remote_caller_cannot_name_a_file(tmp_path):
    (theme := tmp_path / "salt.toml").write_text(SALT)
    (tiles := tmp_path / "tiles.toml").write_text('extends = "mine"')
    inline = [
        {"themes": {"x": {"like": "mine", "tileset": each}}} for each in (str(tiles), {"extends": str(tiles)})
    ]
    for option in (str(theme), str(tmp_path / "missing.toml"), *inline):
        with without_files(), pytest.raises(GenerationError, match="files cannot be read here"):
            generate("level", seed=1, options={"theme": option})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", r"one table \[themes.NAME\]"),
        ("[themes", "cannot be read as TOML"),
        ('[themes.a]\nlike = "mien"', "Did you mean 'mine'"),
        ("[themes.a]", "themes.a.look is missing"),
        (SALT + "[props.salt]", "may not hold 'props'"),
        (SALT + "erodid = true", "Did you mean 'eroded'"),
        (SALT + 'look = "mein"', "no look 'mein'"),
        (SALT + 'gates = ["wall"]', "nobody can walk on wall"),
        (SALT + 'gates = ["door"]', "gates"),
        (SALT + "plan = { gaps = [99999999999999999999] }", "0 to 100"),
        (SALT + "doors = 2001-01-01", "only text, numbers"),
        (SALT + 'rooms.sump.furniture = ["heap:slat"]', "unknown prop 'slat'"),
        pytest.param(SALT + "#" * 300_000, "too large", id="large"),
    ],
)
def test_a_wrong_file_is_refused_with_the_reason(text, words, tmp_path):
    (tmp_path / "wrong.toml").write_text(text)
    with pytest.raises(InvalidOptions, match=words):
        generate("level", seed=1, options={"theme": tmp_path / "wrong.toml"})


def test_a_level_that_the_first_release_left_unfilled_meets_its_dungeon():
    options = {"pins": [], "tileset": None, "weights": {}, "size": [20, 16], "secrets": True, "water": None}
    brief = {"depth": 2, "levels": 3, "size": [20, 16], "stairs_up": [7, 16], "stairs_down": [52, 40]}
    context = Context(brief=brief | {"founder": "Turim"})
    level = generate("level", seed=1, options=options | {"theme": "cave"}, context=context)
    squares = dungeons.Squares(level.representation_data)
    assert (squares.only("stairs_up"), squares.only("stairs_down")) == ((7, 16), (52, 40))
    assert any(edge.to_key == "../level-3" for edge in level.edges) and not list(dungeons.level_faults(level))
