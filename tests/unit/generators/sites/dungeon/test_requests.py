"""Requested rooms, and pins that hold on one level."""

from dataclasses import replace

import pytest

from generators import CannotFit, Context, InvalidOptions, generate
from generators.catalog.themes import THEMES
from tests.oracles import dungeons
from tests.oracles.locks import lock_faults
from tests.oracles.town_samples import as_kept
from tests.sweeps import sweep

ROOMS = [
    {"name": "Dragon's Lair", "role": "goal", "size": "large"},
    {"name": "Porch", "role": "entrance", "size": "small"},
    {"name": "Stairhead", "role": "descent", "size": "medium"},
    {"name": "Hoard", "role": "secret", "level": 2},
    {"name": "Salle d'été", "level": 1, "size": "large"},
    "Anywhere",
]


def rooms_of(level):
    """By name: the room, its number of squares, and the steps to it from each stair."""
    squares, found = dungeons.Squares(level.representation_data), {}
    steps = {name: dict.fromkeys(squares.named(name), 0) for name in ("stairs_up", "stairs_down")}
    for reached in steps.values():
        queue = list(reached)
        for cell in queue:
            new = [each for each in dungeons.near(cell) if each in squares.open and each not in reached]
            reached |= dict.fromkeys(new, reached[cell] + 1)
            queue += new
    for room in level.children:
        (area,) = (each for each in squares.areas() if dungeons.cell_of(room) in each)
        far = (min((each[cell] for cell in area if cell in each), default=0) for each in steps.values())
        found[room.name] = room, len(area), *far
    return found


@pytest.mark.parametrize("theme", THEMES.built_in)
@pytest.mark.parametrize("seed", sweep(3, quick=1))
def test_each_room_has_its_level_size_and_role(theme, seed):
    dungeon = generate(
        "dungeon", seed=seed, options={"theme": theme, "levels": 2, "rooms": ROOMS, "locks": 2}
    )
    first, last = map(rooms_of, dungeon.children)
    assert first["Porch"][0].number == 1 and first["Porch"][1] < 30
    assert 30 <= first["Stairhead"][1] < 70 and first["Stairhead"][3] == min(
        each[3] for each in first.values()
    )
    assert first["Salle d'été"][1] >= 70 and last["Hoard"][0].secret and "Anywhere" in last
    lair, public = last["Dragon's Lair"], [each[2] for each in last.values() if not each[0].secret]
    assert lair[1] >= 70 and 2 * sum(steps > lair[2] for steps in public) < len(public)
    assert "treasure" in lair[0].attributes and not list(lock_faults(dungeon, 2))
    for level in dungeon.children:
        assert not [*dungeons.level_faults(level), *dungeons.key_faults(level)]


def test_a_room_is_furnished_by_its_purpose_or_its_name():
    rooms = [{"name": "Black Refectory", "size": "medium"}, {"name": "X", "purpose": "well"}]
    found = rooms_of(generate("level", seed=1, options={"theme": "crypt", "rooms": rooms}))
    assert [found[name][0].brief["purpose"] for name in ("Black Refectory", "X")] == ["refectory", "well"]


def test_a_kept_room_meets_its_request_even_under_a_new_name():
    options = {"theme": "crypt", "rooms": ROOMS[:1]}
    lair = rooms_of(generate("level", seed=1, options=options))["Dragon's Lair"][0]
    context = Context(kept=(replace(as_kept(lair), name="Empty Lair"),))
    names = rooms_of(generate("level", seed=2, options=options, context=context))
    assert "Empty Lair" in names and "Dragon's Lair" not in names


def test_a_pin_can_be_limited_to_one_level():
    pins = ["pool@10,8:2", {"tile": "stairs_down", "x": 3, "y": 3, "level": 2}, "stalagmite@15,4:3"]
    dungeon = generate("dungeon", seed=5, options={"theme": "mixed", "pins": pins})
    stored = [[pin["tile"] for pin in each.representation_data["wfc"]["pins"]] for each in dungeon.children]
    assert stored == [[], ["pool", "stairs_down"], ["stalagmite"]]
    _, second, third = (dungeons.Squares(level.representation_data) for level in dungeon.children)
    assert second.name[31, 25] == "shallows" and third.only("stairs_up") == (10, 10)
    assert not list(dungeons.dungeon_faults(dungeon))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rooms": [{"name": "A", "level": 4}]}, "level 4, but the dungeon has only 3"),
        ({"rooms": [{"name": "A", "role": "goal", "level": 1}]}, "only the last level"),
        ({"rooms": [{"name": "A", "role": "descent", "level": 3}]}, "no stairs down"),
        ({"rooms": [{"name": "A", "role": "secret"}], "secrets": False}, "no secret doors"),
        ({"rooms": [{"name": n, "role": "entrance"} for n in "AB"]}, "one such room"),
        ({"rooms": ["A", "a"], "levels": 1}, "twice"),
        ({"rooms": [{"name": "A", "purpose": "chappel"}]}, "Did you mean 'chapel'"),
        ({"rooms": [{"name": "A", "size": "huge"}]}, "small, medium or large"),
        ({"rooms": [" "]}, "name"),
        ({"pins": ["pool@3,3:4"]}, "level 4"),
        ({"pins": ["pool@3,3:x"]}, "level"),
        ({"pins": ["pool@3,x:1"]}, "pins"),
        ({"pins": ["stairs_down@3,3:3"]}, "last level has no stairs_down"),
        ({"pins": ["stairs_down@3,3:1", "stairs_up@6,6:2"]}, "two tiles"),
    ],
)
def test_wrong_requests_are_refused_with_the_reason(options, words):
    with pytest.raises(InvalidOptions, match=words):
        generate("dungeon", seed=1, options={"theme": "crypt", "size": "10x10"} | options)


def test_a_room_that_finds_no_place_is_named():
    rooms = [{"name": name, "size": "large"} for name in "ABC"]
    with pytest.raises(CannotFit, match=r"no place for the room '[ABC]'"):
        generate("level", seed=1, options={"size": "6x6", "rooms": rooms})
