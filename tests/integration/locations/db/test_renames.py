import pytest
from alembic import command
from psycopg.sql import SQL, Identifier

from locations import DatabaseError, Tree, connect
from locations.db.migrations import alembic_config, migration_transaction, upgrade

SETTINGS = """
    SELECT proname, prosecdef, ARRAY(SELECT s FROM unnest(proconfig) s WHERE s !~ '^search_path' ORDER BY 1)
    FROM pg_proc WHERE pronamespace = to_regnamespace(quote_ident(%s)) ORDER BY 1"""
ODD = 'My "odd", :schema {100%}'


def rename(raw, old, new):
    raw.execute(SQL("ALTER SCHEMA {} RENAME TO {}").format(Identifier(old), Identifier(new)))


@pytest.mark.parametrize(
    ("old", "new", "reused"), [("game", "archive", True), (ODD, "archive", False), ("public", ODD, False)]
)
def test_a_rename_is_named_and_repaired(engine, database_url, raw, cli, old, new, reused):
    upgrade(engine, old)
    Tree(engine, schema=old).add(None, "Aldor", "world")
    settings = raw.execute(SETTINGS, [old]).fetchall()
    rename(raw, old, new)
    if reused:
        upgrade(engine, old)
        Tree(engine, schema=old).add(None, "Other", "world")

    checked = cli("db", "check", LOCATIONS_SCHEMA=new)
    assert checked.exit_code == 1 and f"locations_place() points at another schema, {old!r}" in checked.stderr
    with connect(database_url, schema=new) as tree:
        assert tree.get("aldor").name == "Aldor"
        with pytest.raises(DatabaseError, match=r"renamed\. Run `locations db upgrade`"):
            tree.add("aldor", "Hut", "place")
        assert cli("db", "upgrade", LOCATIONS_SCHEMA=new).exit_code == 0
        assert tree.add("aldor", "Hut", "place").address == "aldor/hut"
        assert tree.move("aldor/hut", None).address == "hut"
        assert tree.check() == []
    assert raw.execute(SETTINGS, [new]).fetchall() == settings


@pytest.mark.parametrize(("old", "setting"), [("game", "game"), ("public", None)])
def test_the_old_name_leads_to_the_new_one(engine, database_url, raw, old, setting):
    upgrade(engine, old)
    rename(raw, old, "archive")
    with pytest.raises(DatabaseError, match=r"renamed to 'archive'\. Set LOCATIONS_SCHEMA"):
        connect(database_url, schema=setting)


def test_a_rename_under_a_running_program_gets_advice(tree, raw):
    tree.add(None, "Aldor", "world")
    rename(raw, "public", "archive")
    with pytest.raises(DatabaseError, match="If their schema was renamed"):
        tree.add("aldor", "Hut", "place")
    tree._access.read(lambda sql: sql.run("SET search_path = archive"))
    with pytest.raises(DatabaseError, match=r"wrong schema.*db upgrade"):
        tree.add("aldor", "Hut", "place")


def test_the_queue_follows_its_tree(engine, raw):
    upgrade(engine, "game")
    game = Tree(engine, schema="game")
    game.enqueue(game.add(None, "Crypt", "dungeon"))
    rename(raw, "game", "archive")
    for schema in ("archive", "game"):
        upgrade(engine, schema)
    assert (Tree(engine, schema="archive").queue_status().waiting, game.queue_status().waiting) == (1, 0)


def test_a_schema_that_was_renamed_at_an_earlier_revision(engine, raw):
    with migration_transaction(engine) as connection:
        command.upgrade(alembic_config(connection, "game"), "0001")
    rename(raw, "game", "archive")
    upgrade(engine, "archive")
    assert Tree(engine, schema="archive").check() == []


def test_a_hosts_function_keeps_its_own_path(tree, engine, raw):
    raw.execute("CREATE FUNCTION location_of() RETURNS int SET search_path = host, pg_temp RETURN 1")
    assert tree.check() == []
    rename(raw, "public", "archive")
    upgrade(engine, "archive")
    kept = raw.execute("SELECT proconfig FROM pg_proc WHERE proname = 'location_of'").fetchone()
    assert kept == (["search_path=host, pg_temp"],)
