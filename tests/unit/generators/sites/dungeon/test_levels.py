import hashlib
import json
from dataclasses import asdict

import pytest

from generators import Context, InvalidOptions, Surroundings, generate
from generators.catalog import themes
from generators.sites.furniture_patterns import PATTERNS
from generators.sites.legend import CODE
from generators.testing import check_generator
from tests.oracles import dungeons
from tests.sweeps import sweep

THEMES = themes.THEMES.built_in


@pytest.mark.parametrize("theme", [*THEMES, "mixed"])
@pytest.mark.parametrize("seed", sweep(2, quick=1))
def test_default_levels_keep_every_promise(theme, seed):
    dungeon = generate("dungeon", seed=1000 + seed, options={"theme": theme, "levels": 5})
    assert not list(dungeons.dungeon_faults(dungeon))
    for level in dungeon.children:
        assert (level.kind, level.representation_type) == ("level", "site_map")
        assert not [*dungeons.level_faults(level), *dungeons.key_faults(level)]
        assert not dungeons.shape_faults(dungeons.shape_of(level))


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(
    "size", ["6x6", "6x30", "31x7", "9x9", pytest.param("48x40", marks=pytest.mark.slow)]
)
def test_no_room_is_cut_off_at_any_size(theme, size):
    dungeon = generate("dungeon", seed=3, options={"theme": theme, "size": size, "levels": 2})
    assert not list(dungeons.dungeon_faults(dungeon))
    for level in dungeon.children:
        assert not [*dungeons.level_faults(level), *dungeons.key_faults(level)]


@pytest.mark.parametrize("levels", [1, 10])
def test_a_dungeon_has_one_to_ten_levels(levels):
    dungeon = generate("dungeon", seed=1, options={"levels": levels, "size": "8x8"})
    assert [level.number for level in dungeon.children] == list(range(1, levels + 1))
    assert dungeon.representation_data is None
    assert not list(dungeons.dungeon_faults(dungeon))


def test_a_mixed_dungeon_is_a_crypt_over_caves():
    dungeon = generate("dungeon", seed=1, options={"theme": "mixed", "size": "8x8"})
    assert [level.representation_data["theme"] for level in dungeon.children] == ["crypt", "crypt", "cave"]


@pytest.mark.parametrize("side", dungeons.SIDES)
def test_the_way_in_is_on_the_side_of_the_road(side):
    land = Context(surroundings=Surroundings(roads=(side,)))
    (level,) = generate("dungeon", seed=2, options={"levels": 1}, context=land).children
    x, y = dungeons.Squares(level.representation_data).only("stairs_up")
    assert {"north": y == 1, "east": x == 58, "south": y == 46, "west": x == 1}[side]


@pytest.mark.parametrize("theme", THEMES)
def test_secrets_and_water_can_be_switched(theme):
    plain = generate("level", seed=4, options={"theme": theme, "secrets": False, "water": True})
    squares = dungeons.Squares(plain.representation_data)
    assert squares.named("shallows")
    assert not squares.named("secret_door")
    assert not any(each.secret for each in (*plain.children, *plain.edges))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"levels": 0}, "levels"),
        ({"levels": 11}, "levels"),
        ({"size": "5x20"}, "6 to 128"),
        ({"size": "129x20"}, "6 to 128"),
        ({"theme": "swamp"}, "crypt"),
        ({"tileset": "overworld"}, "no drawings"),
        ({"levels": 1, "pins": ["stairs_down@4,4"]}, "one level"),
        ({"pins": ["stairs_up@4,4", "stairs_up@9,9"]}, "only once"),
    ],
)
def test_wrong_options_are_refused_with_the_reason(options, words):
    with pytest.raises(InvalidOptions, match=words):
        generate("dungeon", seed=1, options=options)


@pytest.mark.parametrize("name", ["dungeon", "level"])
@pytest.mark.parametrize("theme", THEMES)
def test_the_contract_holds(name, theme):
    check_generator(name, seeds=range(10, 12), options={"theme": theme, "size": "12x10"})


@pytest.mark.parametrize("theme", THEMES)
def test_each_purpose_orders_known_furniture(theme):
    for key, purpose in themes.THEMES[theme].rooms.items():
        for order in " ".join(purpose.furniture).split():
            pattern, piece = order.split(":")
            assert pattern in {*PATTERNS, "shore"} and piece in CODE, key


@pytest.mark.parametrize(("theme", "expected"), [("crypt", "923123790a07a25f"), ("cave", "df66ecedd66231a3")])
def test_a_seed_gives_the_same_dungeon_everywhere(theme, expected):
    dungeon = generate("dungeon", seed=7, options={"theme": theme})
    made = [
        [level.representation_data, [room.name for room in level.children], list(map(asdict, level.edges))]
        for level in dungeon.children
    ]
    assert hashlib.sha256(json.dumps(made, sort_keys=True).encode()).hexdigest()[:16] == expected


@pytest.mark.parametrize(("victims", "words"), [(("door",), "not between"), (("secret_door",), "cut off")])
def test_the_oracle_finds_planted_damage(victims, words):
    level = generate("level", seed=7, options={"theme": "crypt"})
    squares, terrain = dungeons.Squares(level.representation_data), level.representation_data["terrain"]
    wall = [entry["name"] for entry in terrain["legend"]].index("wall")
    for cell in dungeons.near(min(squares.named(*victims))):
        terrain["grid"][cell[1]][cell[0]] = wall
    assert any(words in fault for fault in dungeons.level_faults(level))
