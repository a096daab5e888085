"""Dumps of hand-made trees: full disks, loads at once, large families and the records of people's work."""

import io
import json
import resource
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier

import pytest

from cli.files import write_files
from locations import InvalidInput, Tree
from locations.importing import dump_storage


def dumped(tree, ref="aldor"):
    file = io.BytesIO()
    tree.dump(ref, file)
    return json.loads(file.getvalue())


def load(tree, document, name=None):
    return tree.load(io.BytesIO(json.dumps(document).encode()), name=name)


@contextmanager
def room_for(size):
    """No file can grow past this size, as on a full disk."""
    before, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
        signal.signal(signal.SIGXFSZ, handler)


def test_a_full_disk_leaves_the_earlier_files(realm, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    write_files({first: b"good", second: b"good"}, force=False)
    with pytest.raises(InvalidInput, match="Cannot write"), room_for(100):
        realm.dump("aldor", first)
    with pytest.raises(InvalidInput, match="Cannot write"), room_for(100):
        write_files({first: bytes(200), second: b"new"}, force=True)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"good", b"good"]


def test_a_dump_follows_a_link_and_keeps_the_files_permissions(realm, tmp_path):
    file, link = tmp_path / "private.json", tmp_path / "latest.json"
    file.touch(0o600)
    link.symlink_to(file)
    realm.dump("aldor", link)
    assert link.is_symlink() and file.stat().st_mode & 0o777 == 0o600
    assert json.loads(file.read_bytes()) == dumped(realm)


def test_loads_at_once_get_numbered_slugs(realm, monkeypatch):
    document, all_have_chosen, next_slug = dumped(realm), Barrier(3, timeout=60), dump_storage.next_slug

    def choose_together(*arguments):
        if (slug := next_slug(*arguments)) == "same":
            all_have_chosen.wait()
        return slug

    monkeypatch.setattr(dump_storage, "next_slug", choose_together)
    with ThreadPoolExecutor(3) as pool:
        loaded = pool.map(lambda _: load(realm, document, "Same").slug, range(3))
    assert sorted(loaded) == ["same", "same-2", "same-3"]


def test_a_dump_reads_each_row_a_few_times_without_statistics(tree, engine):
    root, children = tree.add(None, "Wide", "note"), 6000
    rows_read = (
        "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'locations'"
    )
    with engine.connect() as connection:
        connection.exec_driver_sql(
            "INSERT INTO locations (parent_id, slug, name, kind)"
            f" SELECT {root.id}, 'n' || n, 'Note', 'note' FROM generate_series(1, {children}) n"
        )
        before = connection.exec_driver_sql(rows_read).scalar()
        assert Tree(connection).dump(root, io.BytesIO()) == children + 1
        assert children <= connection.exec_driver_sql(rows_read).scalar() - before < 5 * children


@pytest.fixture
def worked_on(tree, raw):
    """A generated level in which a person has closed a way, removed another and deleted a room."""
    level = tree.children(tree.generate("dungeon", name="Aldor", seed=1, options={"levels": 1}))[0]
    rooms = tree.descendants(level, kind="room")
    tree.delete(rooms[-1])
    pairs = (
        "SELECT from_location_id, to_location_id FROM location_edges WHERE owner_id = %s AND from_location_id"
    )
    closed, removed = raw.execute(f"{pairs} < to_location_id ORDER BY id LIMIT 2", [level.id])
    tree.set_closed(*closed)
    tree.unlink(*removed)
    tree.update(rooms[0], needs_map=False)
    return dumped(tree)


def by_place_in_file(document):
    """The document with each id replaced by the location's place in it."""
    places = {row["id"]: place for place, row in enumerate(document["locations"])}
    return {
        part: [
            {
                key: places.get(value) if key.endswith("id") else value
                for key, value in row.items()
                if key != "slug"
            }
            for row in document[part]
        ]
        for part in ("locations", "edges", "removals")
    }


def test_the_records_of_peoples_work_survive_a_dump(tree, worked_on):
    assert {row["key"] is None for row in worked_on["removals"]} == {True, False}
    assert {"closed": False} in [row["as_generated"] for row in worked_on["edges"]]
    assert [row["needs_map"] for row in worked_on["locations"]].count(False) == 1
    assert by_place_in_file(dumped(tree, load(tree, worked_on))) == by_place_in_file(worked_on)


def test_in_version_1_a_closed_edge_counts_as_peoples_work(tree, worked_on):
    expected = [row.pop("as_generated") for row in worked_on["edges"]]
    del worked_on["removals"]
    loaded = load(tree, worked_on | {"version": 1})
    assert [row["as_generated"] for row in dumped(tree, loaded)["edges"]] == expected


def test_damaged_records_are_refused(tree, worked_on):
    place = {"owner_id": worked_on["locations"][0]["id"], "kind": "room", "key": "a", "name": "A"}
    for damage, cause in (
        ({"removals": [place | {"owner_id": -1}]}, "names location -1"),
        ({"removals": [place | {"name": None}]}, "needs key and name"),
        ({"edges": [worked_on["edges"][0] | {"as_generated": {"owner_id": 1}}]}, "as_generated"),
    ):
        with pytest.raises(InvalidInput, match=cause):
            load(tree, worked_on | damage)
