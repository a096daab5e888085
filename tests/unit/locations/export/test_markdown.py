import re

import pytest
from markdown_it import MarkdownIt

from locations.export import markdown_key
from locations.values import Edge
from tests.oracles.sheets import crypt, place

ROOT = crypt().location


def both_ways(a, b, hours, **fields):
    return [Edge(0, a, b, hours, **fields), Edge(0, b, a, hours, **fields)]


def section(key, title):
    return key.split(f"# {title}\n")[1].split("\n#")[0]


def test_a_level_lists_its_rooms_in_order_with_sizes_exits_and_secret_doors():
    sheet = crypt()
    edges = [
        *both_ways(2, 3, 0.002, kind="door", distance_m=13.7),
        *both_ways(3, 5, 0.05, kind="door", secret=True),
        Edge(0, 3, 9, 2.5, "stairs", 1500, closed=True),
    ]
    outside = {9: place(9, "Deep", "level", parent_id=8, address="pit/deep")}
    key = markdown_key([ROOT, *sheet.places[::-1]], edges, outside, {1: sheet})
    titles = [line for line in key.splitlines() if line.startswith("#")]
    assert titles == ["# Crypt", "## 1. Porch", "## 2. Hall", "## 3. Cellar", "## 4. Hoard"]
    assert "- Secret doors: 14,2 (4. Hoard and 2. Hall)" in key
    assert "- Stairs down: 11,6 (2. Hall)" in key
    assert "25 × 15 ft" in section(key, "1. Porch")
    assert "\nCold air.\n" in section(key, "1. Porch")
    assert "secret room" in section(key, "4. Hoard")
    assert section(key, "2. Hall").splitlines()[-3:] == [
        "| 1. Porch | west | door | 7 s | 14 m |",
        "| 4. Hoard | north-east | door (secret) | 3 min |  |",
        "| Deep (pit/deep) |  | stairs (closed) | 2.5 hours | 1.5 km |",
    ]


@pytest.mark.parametrize(
    ("geometry", "direction"),
    [([[3, 2], [3, 3], [3, 4], [3, 5], [12, 3]], "south"), (None, "east"), ({"type": "Point"}, "east")],
)
def test_an_exit_points_to_where_its_way_leaves_the_room(geometry, direction):
    sheet = crypt()
    edge = Edge(0, 2, 3, 0.002, geometry=geometry, owner_id=1)
    key = markdown_key([ROOT, *sheet.places], [edge], {}, {1: sheet})
    assert f"| 2. Hall | {direction} | path |" in section(key, "1. Porch")


def test_exits_lead_through_junctions_by_the_fastest_open_way():
    places = [
        place(2, "Ash", "town"),
        place(3, "Elm", "town"),
        *(place(i, "Fork", "junction") for i in (4, 5, 6)),
    ]
    edges = [
        *both_ways(2, 4, 1, kind="road"),
        *both_ways(4, 5, 1, kind="road"),
        *both_ways(5, 3, 1, kind="trail"),
        *both_ways(4, 3, 9, kind="road"),
        *both_ways(4, 6, 0.1, closed=True),
        *both_ways(6, 3, 0.1),
    ]
    key = markdown_key([ROOT, *places], edges, {}, {})
    assert "Fork" not in key
    assert section(key, "Ash").split("--:|\n")[1] == "| Elm |  | road, trail | 3.0 hours |  |\n"


@pytest.mark.parametrize(
    "text",
    [
        '<b>Zoë & "Co"</b>',
        "a | b",
        "# x #",
        "1. x",
        "- x",
        "![c](d)",
        "`*_~~a~~_*`",
        "\\ &amp;",
        "---",
        "> q",
        "    code",
    ],
)
def test_names_and_descriptions_stay_text(text):
    places = [place(2, text, text, description=f"{text}\n{text}\n===\n\n{text}"), place(3, "Elm")]
    key = markdown_key([ROOT, *places], both_ways(2, 3, 1, kind="road"), {}, {})
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(key)
    inline = [child for token in tokens for child in token.children or ()]
    assert {token.tag for token in tokens} <= {
        "",
        "h1",
        "h2",
        "p",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    }
    assert {child.type for child in inline} <= {"text", "softbreak", "em_open", "em_close"}
    assert [child.content for child in inline].count(text.strip()) == 6  # name, kind, three lines, exit


def test_a_very_deep_subtree_keeps_to_six_levels_of_heading():
    chain = [place(i, f"Cave {i}", parent_id=i - 1) for i in range(2, 3000)]
    assert "\n###### Cave 2999\n" in markdown_key([ROOT, *chain], [], {}, {})


@pytest.mark.parametrize("text", ["a %%b%% c", "==a== ===", "Hall ^id", "^[note]", "5% = x"])
def test_obsidians_markup_stays_text(text):
    room = place(2, text, "room", description=text, attributes={text: text})
    key = markdown_key([room], [], {}, {})
    assert not re.search(r"%%|==|(?<!\\)\^", key)
    assert MarkdownIt().enable("table").render(key).count(f">{text}<") == 4


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (["iron key", "bone key"], "iron key, bone key"),
        (True, "yes"),
        ([], "none"),
        ({"gold": 3, "gems": ["jet"]}, '{"gold": 3, "gems": \\["jet"\\]}'),
    ],
)
def test_attributes_are_plain_words_unless_they_are_nested(value, words):
    assert f"| loot | {words} |" in markdown_key([place(2, "Hall", attributes={"loot": value})], [], {}, {})
