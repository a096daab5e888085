"""What every later version must pass. The files beside this one never change, except that names.txt grows."""

import hashlib
import json
from pathlib import Path

import psycopg
import pytest

from generators.wfc import load_tileset
from locations import connect
from tests.released.names import public_names

HERE = Path(__file__).parent
MIGRATIONS = {
    "0001_tree.py": "852c98e28d1369b0",
    "0002_campaigns.py": "4124132f8764ff98",
    "0002_history.sql": "e91ff8230a817c5e",
    "0002_images.sql": "5ba2374431a12a3e",
    "0002_parties.sql": "44cd0c81ad11c6cc",
}


@pytest.fixture(params=["database-0001.sql", "dump-1.json"])
def stored(request, empty_url, run_cli):
    """A tree that holds what the first release stored, by either way of keeping it."""
    file = HERE / request.param
    if file.suffix == ".sql":
        with psycopg.connect(empty_url) as connection:
            connection.execute(file.read_bytes())
    assert run_cli("db", "upgrade", "--database-url", empty_url).exit_code == 0
    with connect(empty_url) as tree:
        if file.suffix == ".json":
            tree.load(file)
        yield tree


def test_what_was_stored_opens_whole(stored):
    dump = json.loads((HERE / "dump-1.json").read_bytes())
    found = [stored.get("isle"), *stored.descendants("isle")]
    ids = {row["id"]: each.id for row, each in zip(dump["locations"], found, strict=True)}
    for row, each in zip(dump["locations"], found, strict=True):
        columns = row.keys() & set(each._fields) - {"id", "parent_id", "owner_id", "filled_at"}
        assert {key: getattr(each, key) for key in columns} == {key: row[key] for key in columns}
        assert (each.parent_id, each.owner_id) == (ids.get(row["parent_id"]), ids.get(row["owner_id"]))
        assert (stored.map(each), stored.generation(each)) == (
            row["representation_data"],
            row["generation"] or {},
        )
    edges = [edge._asdict() for each in found for edge in stored.edges(each)]
    assert len(edges) == len(dump["edges"])
    for row in dump["edges"]:
        wanted = row | {key: ids.get(row[key]) for key in ("from_location_id", "to_location_id", "owner_id")}
        assert any(wanted.items() <= edge.items() for edge in edges)
    assert stored.check() == []


@pytest.mark.filterwarnings("ignore:Version 1 of the generator")
def test_what_was_stored_can_be_used(stored):
    mapped = [each for each in (stored.get("isle"), *stored.descendants("isle")) if each.representation_type]
    assert {stored.generation(each)["generator"] for each in mapped} >= {
        "world",
        "level",
        "town",
        "district",
        "battle",
    }
    for each in mapped:
        assert stored.route("isle", each) and stored.render(each, format="svg").startswith(b"<")
        assert stored.for_players().map(each) and stored.export(each, "geojson")
        assert stored.regenerate(each, dry_run=True).location.id == each.id
        assert stored.regenerate(each, dry_run=True, upgrade=True).location.id == each.id


def test_one_step_down_and_up_again_changes_no_row(empty_url, run_cli):
    with psycopg.connect(empty_url) as connection:
        connection.execute((HERE / "database-0001.sql").read_bytes())

    def rows():
        with psycopg.connect(empty_url) as connection:
            query = "SELECT to_jsonb(t) FROM {} t ORDER BY id"
            return [
                row[0]
                for table in ("locations", "location_edges")
                for row in connection.execute(query.format(table))
            ]

    before = rows()
    for _ in range(2):
        assert run_cli("db", "upgrade", "--database-url", empty_url).exit_code == 0
        assert all(old.items() <= new.items() for old, new in zip(before, rows(), strict=True))
        assert run_cli("db", "downgrade", "0001", "--force", "--database-url", empty_url).exit_code == 0
        assert rows() == before


@pytest.mark.parametrize("name", ["tileset-1", "tileset-1-drawn"])
def test_a_released_tile_set_means_the_same(name):
    tiles, meant = load_tileset(HERE / f"{name}.toml"), json.loads((HERE / f"{name}.json").read_bytes())
    assert (tiles.names, tiles.weights.tolist()) == (meant["names"], meant["weights"])
    for axis in ("horizontal", "vertical"):
        assert ["".join(str(int(fits)) for fits in row) for row in getattr(tiles, axis)] == meant[axis]


@pytest.mark.parametrize(("name", "digest"), MIGRATIONS.items())
def test_a_released_migration_is_unchanged(name, digest):
    text = (HERE.parents[1] / "alembic" / "versions" / name).read_text()
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest


def test_no_public_name_has_gone():
    assert set((HERE / "names.txt").read_text().splitlines()) - public_names() == set()
