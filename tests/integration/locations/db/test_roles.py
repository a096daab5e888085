"""A role that owns nothing, and has only the grants that the docs list."""

import re
import uuid
from pathlib import Path

import pytest

from locations import DatabaseError, connect
from locations.db.migrations import upgrade
from locations.db.urls import for_psql, parse_url

DOCS = Path(__file__).parents[4] / "docs" / "admins.md"


@pytest.fixture
def role(raw, engine):
    name = f"player_{uuid.uuid4().hex}"
    upgrade(engine, "game")
    raw.execute(f"CREATE ROLE {name} LOGIN PASSWORD 'secret'; SET search_path = game")
    yield name
    raw.execute(f"DROP OWNED BY {name}; DROP ROLE {name}")


@pytest.fixture
def role_url(database_url, role):
    return for_psql(parse_url(database_url).set(username=role, password="secret"), password=True)


def documented_grants(role):
    """The docs' block for the tree, and the one for the queue."""
    blocks = re.findall(r"```sql\n(GRANT.*?)```", DOCS.read_text(), re.DOTALL)
    return [each.replace("game_server", role) for each in blocks]


def test_the_documented_grants_are_enough(raw, role, role_url, run_cli, tmp_path):
    def cli(*words):
        return run_cli(*words, LOCATIONS_DATABASE_URL=role_url, LOCATIONS_SCHEMA="game").exit_code

    for_tree, for_queue = documented_grants(role)
    raw.execute(for_tree)
    with connect(role_url, schema="game") as tree:
        crypt = tree.generate("dungeon", name="Crypt", seed=1, options={"levels": 1})
        tree.regenerate(crypt, seed=2)
        tree.delete(tree.descendants(crypt, kind="room")[-1])
        tree.dump(crypt, tmp_path / "crypt.json")
        tree.move(tree.load(tmp_path / "crypt.json", name="Copy"), tree.add(None, "Aldor", "region"))
        assert cli("db", "check") == cli("db", "upgrade") == 0

        raw.execute(for_queue)
        tree.enqueue(tree.add(None, "Deep", "dungeon"))
        assert cli("worker", "--until-idle") == 0
        assert tree.queue_status().done == 1


def test_each_refusal_gives_a_grant_that_leads_on(raw, role, role_url):
    given = []
    while True:
        try:
            with connect(role_url, schema="game") as tree:
                tree.enqueue(tree.add(None, "Deep", "dungeon"))
                tree.link("deep", tree.add(None, "Hut", "place"), 1)
            break
        except DatabaseError as error:
            grant = str(error).partition("can run: ")[2]
            assert grant.startswith("GRANT") and grant not in given, error
            given.append(grant)
            raw.execute(grant)
    assert len(given) >= 4
