"""What players are given does not depend on what is hidden, so it cannot give it away."""

import pytest
from psycopg.types.json import Jsonb

from locations.values import Sheet
from tests.oracles.sheets import names
from tests.oracles.vtt import flood, unrasterized

FORMATS = ("uvtt", "tiled", "geojson", "markdown")


@pytest.fixture
def level(tree, levels):
    return next(each for each in levels if any(room.secret for room in tree.children(each)))


def handouts(view, level):
    files = {name: content for format in FORMATS for name, content in view.export(level, format).items()}
    return files | {
        style: view.render(level, style=style, format="svg") for style in ("parchment", "painted")
    }


def test_the_players_files_are_those_of_a_level_that_has_no_secret(tree, raw, level, monkeypatch):
    unrasterized(monkeypatch)
    before = handouts(tree.for_players(), level)
    raw.execute("DELETE FROM locations WHERE parent_id = %s AND secret", [level.id])
    raw.execute("DELETE FROM location_edges WHERE secret")
    raw.execute("UPDATE locations SET attributes = '{}'")  # Traps and treasure are secrets too.
    raw.execute(
        "UPDATE locations SET representation_data = %s WHERE id = %s",
        [Jsonb(walled_up(tree.map(level))), level.id],
    )
    after = handouts(tree, level)
    assert [name for name in before if before[name] != after[name]] == []


def walled_up(data):
    """The map with wall wherever one cannot get from the stairs up without a secret door."""
    ground = names(Sheet(None, data))
    groups = flood(cell for cell, name in ground.items() if name not in ("wall", "secret_door"))
    seen = next(group for group in groups if any(ground[cell] == "stairs_up" for cell in group))
    used = {ground[cell] for cell in seen} | {"wall"}
    legend = [entry for entry in data["terrain"]["legend"] if entry["name"] in used]
    index = {entry["name"]: at for at, entry in enumerate(legend)}
    grid = [
        [index[ground[x, y] if (x, y) in seen else "wall"] for x in range(data["width"])]
        for y in range(data["height"])
    ]
    areas = [area for area in data["areas"] if tuple(area["rects"][0][:2]) in seen]
    return data | {"terrain": {"legend": legend, "grid": grid}, "areas": areas}


def test_no_word_of_a_secret_reaches_the_players(cli, tree, level, tmp_path):
    hidden = [room for room in tree.children(level) if room.secret]
    telling = ["secret", *(word.lower() for room in hidden for word in (room.name, room.address))]
    for flags, leaks in (((), True), (("--players",), False)):
        out = tmp_path / str(leaks)
        cli("render", level.id, "--out", out / "map.svg", *flags)
        for format in ("tiled", "geojson", "markdown"):
            cli("export", level.id, "--format", format, "--out", out, *flags)
        texts = [each.read_text("utf-8") for each in out.iterdir() if each.suffix != ".png"]
        texts.append(cli("show", level.id, *flags).stdout)
        assert [any(word in text.lower() for word in telling) for text in texts] == [leaks] * 5
