import os
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest
from alembic import command
from alembic.script import ScriptDirectory

from locations import DatabaseError, connect
from locations.db.migrations import alembic_config
from locations.db.revisions import HEAD

ROOT = Path(__file__).parents[4]
OBJECTS = """
    SELECT nspname || '.' || name FROM pg_namespace n JOIN (
        SELECT relnamespace, relname FROM pg_class UNION ALL SELECT pronamespace, proname FROM pg_proc
    ) o (space, name) ON space = n.oid WHERE nspname !~ '^(pg_|information_schema)'"""
DEFINITIONS = """
    WITH tables AS (
        SELECT * FROM pg_class
        WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relname !~ 'schema_version')
    SELECT concat_ws(' ', relname, relreplident, attname, format_type(atttypid, atttypmod), attnotnull,
                     attidentity, attcompression, pg_get_expr(adbin, adrelid))
    FROM tables JOIN pg_attribute ON attrelid = tables.oid AND attnum > 0 AND NOT attisdropped
        LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
    UNION SELECT conname || ' ' || pg_get_constraintdef(c.oid)
        FROM tables t, pg_constraint c WHERE conrelid = t.oid
    UNION SELECT pg_get_indexdef(indexrelid) FROM tables t, pg_index WHERE indrelid = t.oid
    UNION SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal AND tgname ~ '^location'
    UNION SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'public'::regnamespace"""


@pytest.fixture
def blank(empty_url):
    with psycopg.connect(empty_url, autocommit=True) as connection:
        yield connection


@pytest.fixture
def run(run_cli, empty_url):
    return lambda *words, **variables: run_cli(*words, LOCATIONS_DATABASE_URL=empty_url, **variables)


def objects(connection):
    return {row[0] for row in connection.execute(OBJECTS)}


def test_the_migrations_make_the_declared_schema(engine):
    with engine.begin() as connection:
        config = alembic_config(connection, None)
        command.check(config)
    assert ScriptDirectory.from_config(config).get_heads() == [HEAD]


def test_the_migrations_make_what_the_schema_file_shows(raw, blank):
    blank.execute("SET search_path = public, pg_temp")
    blank.execute((ROOT / "locations/db/schema.sql").read_bytes())
    migrated, shown = ({row[0] for row in each.execute(DEFINITIONS)} for each in (raw, blank))
    assert migrated == shown
    assert all(any(word in each for each in shown) for word in ("CREATE TRIGGER", "FUNCTION", "CHECK"))


def test_plain_alembic_works_in_the_checkout(empty_url):
    for words in (["upgrade", "head"], ["check"]):
        subprocess.run(
            [sys.executable, "-m", "alembic", *words],
            cwd=ROOT,
            env=os.environ | {"LOCATIONS_DATABASE_URL": empty_url},
            check=True,
        )
    with connect(empty_url) as tree:
        assert tree.roots() == []


def test_a_named_database_is_migrated_only_on_request(run, blank):
    refused = run("tree")
    assert (refused.exit_code, objects(blank)) == (1, set())
    assert "behind" in refused.stderr and "locations db upgrade" in refused.stderr
    assert "none (behind" in run("db", "current").stdout
    assert f"{HEAD} (current)" in run("db", "upgrade").stdout
    assert run("db", "upgrade").exit_code == run("tree").exit_code == 0


def test_a_schema_that_is_ahead_is_left_alone(cli, raw):
    raw.execute("UPDATE locations_schema_version SET version_num = '9999'")
    for words in (["tree"], ["db", "upgrade"], ["db", "downgrade"]):
        refused = cli(*words)
        assert refused.exit_code == 1 and "ahead" in refused.stderr


def test_up_down_and_up_beside_a_hosts_tables_and_history(run, blank):
    blank.execute("CREATE TABLE alembic_version AS SELECT 'abc' AS version_num")
    blank.execute("CREATE TABLE parties AS SELECT 'Us' AS name")
    hosts = objects(blank)
    for _ in range(2):
        assert run("db", "upgrade").exit_code == run("add", "/", "Aldor").exit_code == 0
        for target, lost in ((["base"], "the tables"), (["0001"], "the history"), ([], "the history")):
            refused = run("db", "downgrade", *target)
            assert refused.exit_code == 1 and "--force" in refused.stderr and lost in refused.stderr
        assert "Aldor" in run("history").stdout
        assert run("show", "aldor").exit_code == run("db", "downgrade", "base", "--force").exit_code == 0
        assert all(
            "schema_version" in name or "procrastinate" in name or "queue" in name
            for name in objects(blank) - hosts
        )
    assert blank.execute("SELECT * FROM alembic_version, parties").fetchall() == [("abc", "Us")]


def test_a_downgrade_never_breaks_a_hosts_foreign_key(cli, raw):
    raw.execute("CREATE TABLE parties (at bigint REFERENCES locations)")
    refused = cli("db", "downgrade", "base", "--force")
    assert refused.exit_code == 1 and "parties" in refused.stderr


@pytest.mark.parametrize("schema", ["maps", 'My "odd" :schema 100%', "{Zoë}"])
def test_a_foreign_table_called_locations(run, blank, empty_url, schema):
    blank.execute("CREATE TABLE locations AS SELECT 'theirs' AS name")
    hosts = objects(blank)
    refused = run("db", "upgrade")
    assert refused.exit_code == 1 and "LOCATIONS_SCHEMA" in refused.stderr
    assert objects(blank) == hosts

    assert run("db", "upgrade", LOCATIONS_SCHEMA=schema).exit_code == 0
    with connect(empty_url, schema=schema) as tree:
        crypt = tree.generate("dungeon", seed=1)
        tree.regenerate(crypt, seed=2)
        tree.move(crypt, tree.add(None, "Aldor", "world"))
        assert tree.route(crypt, tree.descendants(crypt, kind="room")[0]).legs
        assert tree.check() == []
        assert tree.delete("aldor", recursive=True) > 2
    with pytest.raises(DatabaseError, match="behind"):
        connect(empty_url)
    assert {name for name in objects(blank) if name.startswith("public.")} == hosts
    assert blank.execute("SELECT * FROM locations").fetchall() == [("theirs",)]
