"""Rooms' descriptions, and the game master's notes."""

import re
from collections import Counter
from functools import cache

import pytest

from generators import generate
from generators.catalog.props import PROPS
from generators.catalog.themes import THEMES
from tests.oracles import dungeons

NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
COUNTED = {
    "statue": "statue",
    "pillar": "pillar",
    "barrel": "barrel",
    "crate": "crate",
    "brazier": "fire_basket",
}


@cache
def site(theme):
    return generate("dungeon", seed=11, options={"theme": theme, "locks": 2})


def rooms(theme):
    return [room for level in site(theme).children for room in level.children]


def opening(room):
    return room.description.split(". ")[0].rstrip(".")


@pytest.mark.parametrize("theme", [*THEMES.built_in, "mixed"])
def test_no_opening_and_no_written_line_comes_twice_in_a_site(theme):
    assert len(set(map(opening, rooms(theme)))) == len(rooms(theme))
    text = " ".join(room.description for room in rooms(theme))
    for each in THEMES.values():
        lines = [*each.details, *(line for purpose in each.rooms.values() for line in purpose.lines)]
        assert all(text.count(line.rpartition("] ")[2]) <= 1 for line in lines)
    assert not re.search(r"[{}\[\]]|secret|  ", text)


@pytest.mark.parametrize("theme", THEMES.built_in)
def test_an_opening_counts_what_is_on_the_map(theme):
    checked = 0
    for level in site(theme).children:
        squares = dungeons.Squares(level.representation_data)
        for room in level.children:
            (area,) = (each for each in squares.areas() if dungeons.cell_of(room) in each)
            held, text = Counter(squares.name[cell] for cell in area), opening(room).lower()
            for word, noun in re.findall(rf"\b(a|{'|'.join(NUMBERS)}) ({'|'.join(COUNTED)})s?\b", text):
                assert held[COUNTED[noun]] == ("a", *NUMBERS).index(word) + 1, text
                checked += 1
            if size := re.search(r"(\d+) by (\d+) feet", text):
                assert int(size[1]) * int(size[2]) == 25 * len(area), text
    assert checked or theme == "cave"


def test_a_line_is_used_only_where_its_conditions_hold():
    lines = ["[table+] Tables crowd the floor.", "[table -statue] One table stands alone."]
    purposes = {"mess": {"names": ["Mess"], "lines": lines, "furniture": ["spot:table"], "weight": 1e6}}
    level = generate(
        "level", seed=1, options={"theme": {"themes": {"x": {"like": "crypt", "rooms": purposes}}}}
    )
    text = " ".join(room.description for room in level.children)
    assert "One table stands alone." in text and "crowd" not in text


@pytest.mark.parametrize("theme", THEMES.built_in)
def test_conditions_name_props_and_traces_name_words_of_a_story(theme):
    record = THEMES[theme]
    for condition in " ".join(re.findall(r"['\"]\[(.*?)\] ", repr(record))).split():
        assert condition.strip("-+*") in PROPS
    assert all(any(words in line for line in (*record.origins, *record.fates)) for words in record.traces)


@pytest.mark.parametrize("theme", THEMES.built_in)
def test_rooms_show_traces_of_their_own_story_alone(theme):
    text = " ".join(room.description for room in rooms(theme))
    shown = {words for words, lines in THEMES[theme].traces.items() if any(line in text for line in lines)}
    assert shown and all(words in site(theme).description for words in shown)


@pytest.mark.parametrize("theme", THEMES.built_in)
def test_the_game_master_gets_notes(theme):
    assert {"trap", "treasure", "signs"} <= {key for room in rooms(theme) for key in room.attributes}
    assert len({level.attributes["inhabitants"] for level in site(theme).children}) == 1
    assert all("treasure" in room.attributes for room in rooms(theme) if room.secret)
    for level in site(theme).children:
        squares = dungeons.Squares(level.representation_data)
        for room in (each for each in level.children if "trap" in each.attributes):
            square = tuple(room.attributes["trap_square"])
            assert any({square, dungeons.cell_of(room)} <= area & squares.open for area in squares.areas())
