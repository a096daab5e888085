"""A wrong option is refused with the values that it allows, never in pydantic's words."""

import re

import pytest

from generators import GenerationError, InvalidOptions, generate
from generators.registry import get_generator
from generators.runner import parse_options

GENERATORS = ("world", "wfc-world", "town", "district", "dungeon", "level", "battle")
WRONG = (
    "swamp",
    "",
    -1,
    1.5,
    10**9,
    float("nan"),
    None,
    True,
    "0x0",
    [],
    [0],
    [1, 2, 3],
    ["x"],
    [None],
    {"a": -1},
)
NESTED = (
    {"tile": 1, "x": -1, "y": "a", "width": 0},
    {"tile": [], "at": [-1, 2]},
    {"type": "glacier"},
    {"type": "range", "from": [1]},
    {"type": "lake", "size": 0, "at": 3, "name": "n" * 300},
    {"type": "place", "kind": ""},
    {},
)
RAW = re.compile(
    r"Input |should|Field required|Value error|Unable to|validation|function-|constrained-|\.str\b"
)


@pytest.mark.parametrize("name", GENERATORS)
def test_no_wrong_value_of_any_option_gets_pydantics_wording(name):
    generator = get_generator(name)
    for key in generator.options.model_fields:
        messages = []
        for value in (*WRONG, *([each] for each in NESTED)):
            try:
                parse_options(generator, {key: value})
            except GenerationError as error:
                messages.append(str(error))
        assert messages, key
        assert [each for each in messages if RAW.search(each) or "\n" in each] == []


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        (
            "dungeon",
            {"theme": "swamp"},
            "theme must be crypt, cave, mine, sewer, temple, fortress, mixed or a mapping, not 'swamp'",
        ),
        ("dungeon", {"levels": 0}, "levels must be a whole number from 1 to 10, not 0"),
        ("dungeon", {"water": "deep"}, "water must be true or false, not 'deep'"),
        ("world", {"land": 2}, "land must be a number from 0.05 to 0.8, not 2"),
        (
            "world",
            {"size": "0x0"},
            "size: write it as WIDTHxHEIGHT, with each side 8 to 256 tiles, not '0x0'",
        ),
        ("town", {"size": [3]}, "size: write it as WIDTHxHEIGHT, with each side 5 to 32 tiles, not [3]"),
        ("town", {"roads": "up"}, "roads.0 must be north, east, south or west, not 'up'"),
        ("level", {"weights": {"rock": -1}}, "weights.rock must be a number that is at least 0, not -1"),
        (
            "world",
            {"features": [{"type": "glacier"}]},
            "features.0.type must be area, bay, island, lake, place, range, realm, river or volcano,"
            " not 'glacier'",
        ),
    ],
)
def test_the_message_is_one_sentence_with_the_allowed_values(name, options, words):
    with pytest.raises(InvalidOptions) as caught:
        generate(name, seed=1, options=options)
    assert str(caught.value) == f"Wrong options for {name}: {words}."


def test_a_wrong_seed_gets_the_range():
    with pytest.raises(InvalidOptions, match="A seed is a whole number from 0 to 9007199254740991, not -1"):
        generate("battle", seed=-1)
