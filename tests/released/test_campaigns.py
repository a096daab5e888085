"""A campaign that release 0.2.0 stored opens whole: its paint, party, picture and history too."""

import io
import json
from pathlib import Path

import psycopg
import pytest

from locations import connect

HERE = Path(__file__).parent
DUMP = json.loads((HERE / "dump-2.json").read_bytes())


@pytest.fixture
def restored(empty_url, run_cli):
    with psycopg.connect(empty_url) as connection:
        connection.execute((HERE / "database-0002.sql").read_bytes())
    assert run_cli("db", "upgrade", "--database-url", empty_url).exit_code == 0
    with connect(empty_url) as tree:
        yield tree


def holds(later, earlier):
    """Whether a later release's value has all of an earlier one's. It may have more keys."""
    if isinstance(earlier, dict):
        return all(key in later and holds(later[key], value) for key, value in earlier.items())
    if isinstance(earlier, list):
        return len(later) == len(earlier) and all(map(holds, later, earlier))
    return later == earlier


def test_the_database_holds_all_that_its_dump_does(restored):
    file = io.BytesIO()
    restored.dump("isle", file)
    tables = {key: value for key, value in DUMP.items() if isinstance(value, list)}
    assert holds(json.loads(file.getvalue()), tables) and restored.check() == []
    assert len(restored.tokens("isle")) == 1


def test_the_stored_history_can_be_undone_to_its_start(restored):
    changes = restored.history("isle", limit=100)
    assert (changes[0].actor, changes[0].summary) == ("gm", "deleted Hut")
    restored.undo(changes[0].id)
    assert restored.get("isle/hut").kind == "hut"
    restored.revoke_token(restored.tokens("isle")[0].id)
    for change in changes[1:]:
        restored.undo(change.id)
    assert restored.roots() == []


def test_the_dump_loads_to_the_same_campaign(restored, tree):
    def campaign(source):
        view, places = source.for_party("Owls"), [source.get("isle"), *source.descendants("isle")]
        return (
            [(each.address, each.description, each.attributes, source.map(each)) for each in places],
            [
                sorted((edge.travel_cost, edge.requires or "") for edge in source.edges(each))
                for each in places
            ],
            [(each.address, view.map(each)) for each in view.descendants("isle")],
            (source.look("Owls").location.address, source.party("Owls").keys),
            source.render("isle/sketch", width=200),
        )

    tree.load(HERE / "dump-2.json")
    assert campaign(tree) == campaign(restored)
    assert ("Aln", "Ünïcode") in [(each.name, each.description) for each in tree.features("isle")]
