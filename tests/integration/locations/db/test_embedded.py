import json
import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import psutil
import psycopg
import pytest

from locations import DatabaseError, connect
from locations.db.embedded import Cluster

as_root = pytest.mark.skipif(os.geteuid() != 0, reason="concerns root alone")


def kill_server(home):
    server = psutil.Process(Cluster(home).server_pid())
    for process in (server, *server.children()):
        process.send_signal(signal.SIGKILL)


def test_two_first_commands_at_once_in_a_deep_folder_with_odd_characters(home, run_cli):
    deep = home / "my game's 100% $data" / ("very-deep-" * 12) / "Zoë"
    command, variables = [sys.executable, "-m", "cli", "add", "/"], os.environ | {"LOCATIONS_HOME": str(deep)}
    both = [subprocess.Popen([*command, name], env=variables) for name in "AB"]
    assert [each.wait() for each in both] == [0, 0]

    def run(*words):
        return json.loads(run_cli(*words, "--json", LOCATIONS_HOME=str(deep)).stdout)

    assert run("db", "current")["folder"] == str(deep.resolve() / "data")
    with psycopg.connect(run("db", "url")["url"]) as connection:
        assert connection.execute("SHOW listen_addresses").fetchone() == ("",)
        assert stat.S_IMODE(Path(connection.info.host).stat().st_mode) == 0o700
    assert [run("db", "stop")["stopped"] for _ in range(2)] == [True, False]
    assert sorted(each["name"] for each in run("tree")) == ["A", "B"]


def test_a_long_lived_tree_outlives_a_killed_or_stopped_server(home, monkeypatch):
    home /= "with space"
    monkeypatch.setenv("LOCATIONS_HOME", str(home))
    with connect() as tree:
        crypt = tree.generate("dungeon", seed=1)
        before = tree.descendants(crypt)
        with psycopg.connect(Cluster(home).url) as writer:
            writer.execute("DELETE FROM locations WHERE kind = 'room'")
            kill_server(home)
            writer.close()
        assert tree.descendants(crypt) == before
        Cluster(home).stop()
        assert tree.add(crypt, "Annex", "place")
        assert tree.check() == []


@pytest.mark.slow
def test_conda_forge_supplies_the_server_and_keeps_its_cluster(home, monkeypatch):
    monkeypatch.setenv("LOCATIONS_HOME", str(home / "down loaded"))
    monkeypatch.setenv("LOCATIONS_POSTGRES", "download")
    with connect() as tree:
        tree.add(None, "Aldor", "world")
    Cluster().stop()
    monkeypatch.delenv("LOCATIONS_POSTGRES")
    with connect() as tree, psycopg.connect(Cluster().url) as connection:
        assert tree.get("aldor")
        assert connection.info.server_version // 10_000 == 18


@as_root
def test_a_folder_in_the_way_is_named_and_left_as_it_is(home, monkeypatch):
    home.chmod(0o700)
    monkeypatch.setenv("LOCATIONS_HOME", str(home / "inner"))
    with pytest.raises(DatabaseError, match=f"cannot enter {home}\\."):
        connect()
    assert stat.S_IMODE(home.stat().st_mode) == 0o700


def test_a_home_that_is_a_file(home, run_cli):
    (home / "file").touch()
    refused = run_cli("tree", LOCATIONS_HOME=str(home / "file" / "below"))
    assert refused.exit_code == 1 and "LOCATIONS_HOME" in refused.stderr
