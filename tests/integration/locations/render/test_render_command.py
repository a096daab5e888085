import json

import pytest
from PIL import Image

from locations import connect
from tests.oracles.svg_reader import Picture


@pytest.fixture(scope="module")
def _world(new_database):
    with new_database() as url:
        with connect(url) as tree:
            tree.generate("world", name="Aldor", seed=7, options={"size": (40, 16), "places": 8})
        yield url


@pytest.fixture
def database_url(new_database, _world):
    """Here each test starts with a copy of one small world."""
    with new_database(_world) as url:
        yield url


@pytest.fixture
def aldor(tree):
    return tree.get("aldor")


def test_writes_a_png_and_overwrites_only_by_force(cli, aldor, tmp_path):
    out = tmp_path / "aldor.png"
    result = cli("render", "aldor", "--out", out, "--width", 320, "--json")
    assert json.loads(result.stdout) == {"files": [str(out)]}
    with Image.open(out) as image:
        assert (image.format, image.width) == ("PNG", 320)
    before = out.read_bytes()
    refused = cli("render", "aldor", "--out", out, "--style", "hex")
    assert (refused.exit_code, out.read_bytes()) == (1, before)
    assert "--force" in refused.stderr
    assert cli("render", "aldor", "--out", out, "--style", "hex", "--width", 320, "--force").exit_code == 0
    assert out.read_bytes() != before


def test_route_shows_the_hours_that_route_gives(cli, tree, aldor, tmp_path):
    start, *_, end = (
        each for each in tree.children(aldor) if each.kind in ("city", "town", "port", "village")
    )
    out = tmp_path / "way.svg"
    assert cli("render", "aldor", "--out", out, "--route", start.address, end.address).exit_code == 0
    found = Picture(out.read_bytes())
    assert f"{tree.route(start, end).hours:.1f} hours" in found.words("labels")
    lines = found.lines(found.find("journey")[0][0])
    assert lines[0][0] == pytest.approx(found.markers()[start.id], abs=0.2)
    assert lines[-1][-1] == pytest.approx(found.markers()[end.id], abs=0.2)


@pytest.mark.slow
def test_a_secret_place_changes_nothing_in_the_players_picture(tree, aldor):
    players = tree.for_players()
    styles = ("parchment", "painted", "hex", "iso")
    before = [players.render(aldor, style=style, format="svg") for style in styles]
    lair = tree.generate("dungeon", under=aldor, name="Hidden Lair", options={"levels": 1})
    tree.update(lair, secret=True)
    assert b"Hidden Lair" in tree.render(aldor, style="hex", format="svg")
    for style, svg in zip(styles, before, strict=True):
        assert players.render(aldor, style=style, format="svg") == svg, style


def test_players_get_no_route_to_a_secret_and_no_tiles(cli, tree, aldor, tmp_path):
    first, *_, hidden = (
        each for each in tree.children(aldor) if each.kind not in ("junction", "bridge", "ford")
    )
    tree.update(hidden, secret=True)
    out = tmp_path / "players.svg"
    for extra in (["--route", first.address, hidden.id], ["--style", "tiles"]):
        result = cli("render", "aldor", "--players", "--out", out, *extra)
        assert (result.exit_code, out.exists()) == (1, False)
        assert hidden.name not in result.stderr
    assert cli("render", "aldor", "--players", "--out", out).exit_code == 0
    assert hidden.id not in Picture(out.read_bytes()).markers()
    assert hidden.name not in out.read_text()


def test_refusals_are_plain(cli, tree, aldor, tmp_path):
    tree.add(aldor, "Empty Quarter", "region")
    for arguments, code, words in [
        (["aldor", "--out", tmp_path / "a.gif"], 2, ".png or .svg"),
        (["aldor", "--out", tmp_path / "a.png", "--width", 99999], 1, "16384"),
        (["aldor", "--out", tmp_path / "a.png", "--style", "oil"], 1, "parchment"),
        (["aldor/empty-quarter", "--out", tmp_path / "a.png"], 1, "no map"),
    ]:
        result = cli("render", *arguments)
        assert (result.exit_code, words in result.stderr) == (code, True), result.stderr
    assert not list(tmp_path.iterdir())


def test_a_window_and_hidden_layers_are_the_librarys(cli, tree, aldor, tmp_path):
    out = tmp_path / "part.svg"
    flags = "--window", "20,20,90,12", "--hide", "key,grid", "--hide", "ornaments", "--style", "political"
    assert cli("render", "aldor", "--out", out, *flags).exit_code == 0
    asked = {"window": (20, 20, 90, 12), "hide": ["key", "grid", "ornaments"]}
    assert out.read_bytes() == tree.render(aldor, style="political", format="svg", **asked)
    assert not Picture(out.read_bytes()).find("key")
    for flags, words in [(("--window", "900,0,5,5"), "misses"), (("--hide", "rods"), "roads")]:
        result = cli("render", "aldor", "--out", tmp_path / "no.svg", *flags)
        assert (result.exit_code, words in result.stderr) == (1, True), result.stderr


def test_a_closed_road_and_a_party_reach_the_picture(tree, aldor):
    city = next(each for each in tree.children(aldor) if each.kind == "city")
    party = tree.add_party("Red Company", at=city)
    tree.set_closed(city)
    for reader in (tree, tree.for_party(party)):
        found = Picture(reader.render(aldor, style="hex", format="svg"))
        assert "Red Company" in found.words("labels")
        assert {"Closed", "Party"} <= set(found.words("key"))
