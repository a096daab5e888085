import io
import json

import psycopg
import pytest

from locations import InvalidInput, LocationsWarning, connect
from tests.oracles.tree_model import contents


def dumped(tree, ref="aldor"):
    file = io.BytesIO()
    tree.dump(ref, file)
    return file.getvalue()


def test_a_world_loads_into_another_database_with_nothing_lost(tree, raw, town, levels, new_database):
    tree.expand(town)
    tree.update(town, name='<b>Zoë & "Co"</b>', locked=True, attributes={"gold": 2**70, "ratio": 0.1})
    tree.link(town, levels[2], 0.5, kind="portal", secret=True, attributes={"toll": 3})
    tree.set_closed(tree.descendants("aldor", kind="bridge")[0])
    with new_database() as url, connect(url) as other, psycopg.connect(url) as other_raw:
        other.add(None, "Shifts the ids", "note")
        loaded = other.load(io.BytesIO(dumped(tree)))
        assert contents(other_raw, "aldor") == contents(raw, "aldor")
        assert other.check() == [] and other.regenerate(loaded).changed == ()


def test_a_hosts_numbers_keep_every_digit(tree, raw):
    exact = '{"price": 0.1234567890123456789012345, "huge": 1e400, "cents": 1.50}'
    raw.execute("UPDATE locations SET attributes = %s WHERE address = 'aldor/crypt'", [exact])
    loaded = tree.load(io.BytesIO(dumped(tree, "aldor/crypt")))
    same = "SELECT attributes::text = %s::jsonb::text FROM locations WHERE id = %s"
    assert raw.execute(same, [exact, loaded.id]).fetchone() == (True,)


def test_children_may_come_before_their_parents(tree, raw):
    document = json.loads(dumped(tree))
    document["locations"].reverse()
    assert tree.load(io.BytesIO(json.dumps(document).encode())).address == "aldor-2"
    assert contents(raw, "aldor-2") == contents(raw, "aldor")


def test_a_part_becomes_a_root_and_warns_of_links_that_leave_it(tree, town, levels):
    tree.link(town, levels[0], 1)
    with pytest.warns(LocationsWarning, match="2 edges made by hand"):
        file = dumped(tree, "aldor/crypt")
    copy = tree.load(io.BytesIO(file), name="Copy of the Crypt")
    assert (copy.address, copy.cell) == ("copy-of-the-crypt", None)
    assert tree.route(copy, tree.descendants(copy, kind="room")[-1]).hours > 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_dump_that_an_editor_saved_again_loads(tree, raw, encoding):
    text = json.dumps(json.loads(dumped(tree, "aldor/crypt")), indent=1).replace("\n", "\r\n")
    assert len(tree.descendants(tree.load(io.BytesIO(text.encode(encoding))))) == len(
        tree.descendants("aldor/crypt")
    )


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda document: document.update(version=3), "newer format version 3"),
        (lambda document: document.update(version=0), "version"),
        (lambda document: document.pop("format"), "not a dump"),
        (lambda document: document.pop("edges"), "edges"),
        (lambda document: document["locations"].pop(), "an edge ends at"),
        (lambda document: document["locations"][1].update(representation_data={}), "map of .* is invalid"),
        (lambda document: document["locations"][1].update(parent_id=-1), "exactly one top"),
        (lambda document: document["locations"][-1].update(name="\0"), "refused a value"),
        (lambda document: document["edges"][-1].update(travel_cost=-1), "travel_cost"),
        (lambda document: document["edges"][-1].update(attributes={"x": float("nan")}), "NaN"),
    ],
)
def test_a_damaged_dump_is_refused_whole(tree, damage, cause):
    document = json.loads(dumped(tree, "aldor/crypt"))
    damage(document)
    with pytest.raises(InvalidInput, match=cause):
        tree.load(io.BytesIO(json.dumps(document).encode()))
    assert len(tree.roots()) == 1


def test_a_dump_that_is_cut_off_anywhere_is_refused(tree):
    whole = dumped(tree, "aldor/crypt").rstrip()
    for length in (0, 10, len(whole) // 2, len(whole) - 1):
        with pytest.raises(InvalidInput, match="cut off"):
            tree.load(io.BytesIO(whole[:length]))


def test_a_file_past_the_limit_is_refused_unread(tree, tmp_path):
    with (tmp_path / "huge.json").open("w+b") as file:
        file.truncate(1_000_000_001)
        file.read = None
        with pytest.raises(InvalidInput, match="limit of 1,000,000,000 bytes"):
            tree.load(file)
