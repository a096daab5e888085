"""A real PgBouncer in transaction mode, on a socket in a private folder."""

import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import create_engine

from locations import DatabaseError, Tree, connect
from locations.db.embedded.account import account_for
from locations.db.engines import open_database
from locations.db.urls import parse_url

PGBOUNCER = shutil.which("pgbouncer", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
SERVERS = 3

pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed")


@pytest.fixture
def pooled_url(empty_url, home, run_cli):
    """A database that was migrated through the pooler. Each transaction gets another server process."""
    folder = home / "pooler"
    account = account_for(folder)
    account.make_private(folder)
    target = " ".join(f"{key}='{value}'" for key, value in conninfo_to_dict(empty_url).items())
    (folder / "pooler.ini").write_text(
        f"[databases]\ngame = {target}\n[pgbouncer]\nlisten_addr =\nunix_socket_dir = {folder}\n"
        f"auth_type = any\npool_mode = transaction\ndefault_pool_size = {SERVERS}\nserver_round_robin = 1\n"
        + "max_prepared_statements = 0\n"
        * keeps_prepared_statements()
    )
    identity = {"user": account.uid, "group": account.gid} if account.borrowed else {}
    url = f"postgresql://game@/game?host={quote(str(folder))}&port=6432"
    with subprocess.Popen([PGBOUNCER, "-q", "pooler.ini"], cwd=folder, **identity) as pooler:
        try:
            while not (folder / ".s.PGSQL.6432").exists():
                assert pooler.poll() is None, "PgBouncer did not start."
                time.sleep(0.01)
            assert run_cli("db", "upgrade", "--database-url", url).exit_code == 0
            on_each_server(url, "SELECT 1")
            yield url
        finally:
            pooler.kill()


def keeps_prepared_statements():
    version = subprocess.run([PGBOUNCER, "--version"], capture_output=True, text=True).stdout.split()[1]
    return tuple(map(int, version.split(".")[:2])) >= (1, 21)


def on_each_server(url, query):
    clients = [psycopg.connect(url) for _ in range(SERVERS)]
    answers = {each.execute(query).fetchone()[0] for each in clients}
    for each in clients:
        each.rollback()
        each.close()
    return answers


def exercise(tree, name):
    root = tree.add(None, name, "place")
    for number in range(12):
        hut = tree.add(root, f"Hut {number}", "place")
        tree.link(root, hut, 1)
        assert tree.get(hut.id) == hut
    assert tree.route(tree.move(hut, f"{root.address}/hut-0"), f"{root.address}/hut-1").hours == 2


@pytest.mark.parametrize("option", ["", "&prepare_threshold=None"])
def test_connect_needs_no_setting(pooled_url, run_cli, option):
    with connect(pooled_url + option) as tree, ThreadPoolExecutor() as threads:
        list(threads.map(lambda name: exercise(tree, name), "ABCD"))
        assert tree.check() == []
    printed = run_cli("db", "url", "--database-url", pooled_url + option).stdout.strip()
    assert on_each_server(printed, "SELECT count(*) FROM pg_prepared_statements") == {0}


def test_a_hosts_engine_is_told_the_setting_that_it_needs(pooled_url):
    unfit = create_engine(parse_url(pooled_url))
    with pytest.raises(DatabaseError, match=r"connect_args=\{'prepare_threshold': None\}"):
        exercise(Tree(unfit), "A")
    unfit.dispose()
    fit = create_engine(parse_url(pooled_url), connect_args={"prepare_threshold": None})
    exercise(Tree(fit), "B")
    fit.dispose()


def test_a_worker_leaves_no_session_state_for_other_clients(pooled_url, run_cli):
    path = on_each_server(pooled_url, "SHOW search_path")
    with connect(pooled_url) as tree:
        crypt = tree.add(None, "Crypt", "dungeon")
        tree.enqueue(crypt)
        assert run_cli("worker", "--until-idle", "--database-url", pooled_url).exit_code == 0
        assert tree.get(crypt).filled_at and tree.queue_status().done == 1
    assert on_each_server(pooled_url, "SHOW search_path") == path
    assert on_each_server(pooled_url, "SELECT count(*) FROM pg_listening_channels()") == {0}


@pytest.mark.parametrize(
    ("options", "threshold"),
    [({}, 5), ({"prepare_threshold": "0"}, 0), ({"prepare_threshold": "none"}, None)],
)
def test_a_direct_connection_prepares_statements_unless_told_otherwise(database_url, options, threshold):
    url = parse_url(database_url).update_query_dict(options).render_as_string(hide_password=False)
    engine = open_database(url).engine
    with engine.connect() as connection:
        assert connection.connection.driver_connection.prepare_threshold == threshold
    engine.dispose()
