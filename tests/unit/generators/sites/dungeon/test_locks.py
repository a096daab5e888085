import random
import re
from dataclasses import replace
from functools import cache

import pytest

from generators import CannotFit, Context, InvalidOptions, generate
from generators.catalog.themes import THEMES
from generators.compass import STEPS
from generators.map_view import MapView
from tests.oracles import dungeons
from tests.oracles.locks import lock_faults
from tests.oracles.town_samples import as_kept
from tests.sweeps import sweep


@cache
def locked():
    return generate("dungeon", seed=4, options={"theme": "crypt", "levels": 1, "locks": 3})


def with_level(**changes):
    return replace(locked(), children=[replace(locked().children[0], **changes)])


@pytest.mark.parametrize("theme", THEMES.built_in)
@pytest.mark.parametrize("seed", sweep(4, quick=2))
def test_every_key_lies_before_its_lock(theme, seed):
    count = (3, 12, 7, 1)[seed]
    dungeon = generate("dungeon", seed=seed, options={"theme": theme, "levels": 2, "locks": count})
    assert not list(lock_faults(dungeon, count))
    assert not [fault for level in dungeon.children for fault in dungeons.level_faults(level)]


def test_no_locks_unless_they_are_asked_for():
    assert not list(lock_faults(generate("dungeon", seed=1, options={"levels": 1}), 0))


def test_the_goal_lies_behind_a_lock_and_some_shortcut_leads_back():
    (level,) = locked().children
    squares = dungeons.Squares(level.representation_data)
    gates = squares.named("locked_door", "portcullis", "barred_door")
    free = dungeons.flood(squares.only("stairs_up"), squares.open - gates)
    (goal,) = (room for room in level.children if THEMES["crypt"].rooms[room.brief["purpose"]].role == "goal")
    assert dungeons.cell_of(goal) not in free and squares.named("barred_door")


def test_the_oracle_finds_a_key_behind_its_own_lock():
    (level,) = locked().children
    keys = [key for room in level.children for key in room.attributes.get("keys", ())]
    behind = next(edge.to_key for edge in level.edges if edge.requires and edge.requires.endswith("key"))
    rooms = [replace(room, attributes={"keys": keys * (room.key == behind)}) for room in level.children]
    faults = [fault for fault in lock_faults(with_level(children=rooms), 3) if "out of reach" in fault]
    assert len(faults) == 2, "once on the squares, and once on the edges"


def test_the_oracle_finds_a_shortcut_that_is_open_both_ways():
    edges = [
        replace(e, requires=None) if " bar " in str(e.requires) else e for e in locked().children[0].edges
    ]
    assert any("the squares lead round" in fault for fault in lock_faults(with_level(edges=edges), 3))


@pytest.mark.parametrize("seed", range(3))
def test_a_reroll_around_kept_rooms_can_be_solved(seed):
    (level,) = locked().children
    kept = tuple(map(as_kept, random.Random(seed).sample(level.children, 4)))
    new = generate("level", seed=seed, options=level.options, context=Context(brief=level.brief, kept=kept))
    assert not list(
        lock_faults(
            with_level(children=new.children, edges=new.edges, representation_data=new.representation_data), 3
        )
    )


def test_what_cannot_be_locked_is_refused():
    (level,) = locked().children
    with pytest.raises(InvalidOptions, match="at most 6 locks"):
        generate("dungeon", seed=1, options={"levels": 2, "locks": 13})
    with pytest.raises(CannotFit, match="Level 1 has no place for 6 locks"):
        generate("level", seed=1, options={"size": "6x6", "locks": 6, "theme": "cave"})
    context = Context(brief=level.brief, region=(0, 0, 5, 5), previous=level.representation_data)
    with pytest.raises(InvalidOptions, match="re-rolled whole"):
        generate("level", seed=1, options={**level.options, "locks": 0}, context=context)


@pytest.mark.parametrize("theme", THEMES.built_in)
def test_a_room_says_a_gate_lies_where_the_way_to_it_leaves_the_room(theme):
    (level,) = generate("dungeon", seed=3, options={"theme": theme, "levels": 1, "locks": 4}).children
    rooms, told = {room.key: room for room in level.children}, 0
    floors = [set(area.cells()) for area in MapView(level.representation_data).areas]
    for edge in (each for each in level.edges if each.requires and each.requires.endswith("key")):
        pattern = rf"To the (\w+), [\w ]+ the sign of the {edge.requires.split()[-2]}\."
        if said := re.search(pattern, rooms[edge.from_key].description):
            cells = [tuple(cell) for cell in edge.geometry]
            floor = next(each for each in floors if cells[0] in each)
            x, y = next(cell for cell in cells if cell not in floor)
            (east, south), offset = STEPS[said[1]], (x - cells[0][0], y - cells[0][1])
            assert east * offset[0] + south * offset[1] == max(map(abs, offset))
            told += 1
    assert told
