"""The plain SQL of the manual and the example backends agree with `Tree`."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from tests.oracles.tree_model import contents

ROOT = Path(__file__).resolve().parents[4]


def ground_under(tree, place):
    terrain = tree.map(place.parent_id)["terrain"]
    return terrain["legend"][terrain["grid"][place.cell[1]][place.cell[0]]]["name"]


def test_every_sql_snippet(tree, raw, town, levels):
    page = (ROOT / "docs" / "sql.md").read_text()
    snippets = dict(re.findall(r"^## (.+?)\n.*?```sql\n(.*?)```", page, re.DOTALL | re.MULTILINE))
    unused = set(snippets)

    def run(title, *values):
        unused.discard(title)
        cursor = psycopg.RawCursor(raw).execute(snippets[title], values)
        return cursor.fetchall() if cursor.description else None

    def rows(*locations):
        return [(each.id, each.name, each.kind) for each in locations]

    world, room = tree.get("aldor"), tree.children(levels[2])[1]
    tree.update(tree.add(levels[0], "Vault", "room"), secret=True)
    assert run("By address", town.address) == run("By name", town.name.upper()) == rows(town)
    assert run("Children", world.id) == rows(*tree.children(world))
    assert run("Ancestors", room.id) == rows(*tree.ancestors(room))
    assert run("Descendants", world.id) == rows(*tree.descendants(world))
    assert run("The place in a cell", world.id, *town.cell) == rows(town)
    assert run("The ground in a cell", world.id, *town.cell) == [(ground_under(tree, town),)]
    players = tree.for_players().children(levels[0])
    assert run("Children that players may see", levels[0].id) == rows(*players)
    assert run("Travel hours", room.id, town.id) == [(pytest.approx(tree.route(room, town).hours),)]
    ((hut, address),) = run("Add", world.id, "hut", "Hut", "hut")
    assert address == "aldor/hut" and run("Travel hours", hut, town.id) == [(None,)]
    run("Link", hut, room.id, 0.5)
    assert run("Travel hours", town.id, hut) == [(pytest.approx(tree.route(town, room).hours + 0.5),)]
    run("Move", hut, town.id)
    assert tree.get(hut).address == f"{town.address}/hut"
    assert not unused and tree.check() == []


def test_the_example_game_can_be_played(tree, town, database_url, cli):
    def python(*words, typed=""):
        variables = os.environ | {"LOCATIONS_DATABASE_URL": database_url}
        folder = ROOT / "examples" / "host"
        return subprocess.run(
            [sys.executable, *words], cwd=folder, env=variables, capture_output=True, text=True, input=typed
        )

    for words in (("upgrade", "head"), ("check",)):
        assert python("-m", "alembic", *words).returncode == 0
    ways = tree.look(tree.add_party("Scouts", at="aldor/crypt", knows="surroundings")).exits
    inwards = next(number for number, way in enumerate(ways, 1) if way.direction in ("in", "down"))
    played = python("game.py", "Owls", "aldor/crypt", typed=f"{inwards}\nmap\n99\ngo nowhere\ncamp\nquit\n")
    room = tree.get(tree.party("Owls").location_id)
    assert not played.stderr
    assert room.kind == "room" and played.stdout.index("Crypt") < played.stdout.index(room.description)
    for said in ("@", "There is no way 99", "You know no place", "A camp needs"):
        assert said in played.stdout
    assert room.name in python("game.py", "Owls", typed="go crypt\n").stdout
    assert tree.party("Owls").location_id == tree.get("aldor/crypt").id
    assert "Nearest: aldor/crypt" in python("game.py", "Cats", "aldor/crpt").stderr
    for party in tree.parties():
        tree.delete_party(party)
    assert "saves" in cli("delete", "aldor/crypt", "--recursive").stderr


def test_php_reads_a_map_and_its_children(tree, raw):
    if not shutil.which("php") or b"pdo_pgsql" not in subprocess.check_output(["php", "-m"]):
        pytest.skip("PHP with pdo_pgsql is absent")
    parts = {part: getattr(raw.info, part) for part in ("host", "port", "dbname", "user", "password")}
    dsn = "pgsql:" + ";".join(f"{part}={value}" for part, value in parts.items() if value)
    said = subprocess.check_output(["php", ROOT / "examples" / "read_map.php", dsn, "aldor"], text=True)
    places = [f"{each.name}: {ground_under(tree, each)}" for each in tree.children("aldor")]
    assert said.splitlines() == ["Aldor: 240 by 160 cells", *places]


def test_pg_dump_and_restore(tree, raw, database_url, empty_url, run_cli, tmp_path):
    programs = Path(f"/usr/lib/postgresql/{raw.info.server_version // 10_000}/bin")
    if not (programs / "pg_dump").exists():
        pytest.skip("pg_dump of the server's version is absent")
    subprocess.run([programs / "pg_dump", "-Fc", "-f", tmp_path / "dump", database_url], check=True)
    subprocess.run([programs / "pg_restore", "--no-owner", "-d", empty_url, tmp_path / "dump"], check=True)
    with psycopg.connect(empty_url) as restored:
        assert contents(restored, "aldor") == contents(raw, "aldor")
    for words in (
        ("db", "check"),
        ("add", "aldor", "Hut"),
        ("move", "aldor/hut", "aldor/crypt"),
        ("db", "check"),
    ):
        assert run_cli(*words, "--database-url", empty_url).exit_code == 0
