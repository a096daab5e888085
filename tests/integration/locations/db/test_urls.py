import socket

import psycopg
import pytest

from locations.db.urls import parse_url


@pytest.fixture
def closed_port():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://me:hunter2@127.0.0.1:{port}/game", "Cannot reach the database at postgresql://me@127"),
        ("postgresql://me@127.0.0.1:{port}/game?password=hunter2", "Cannot reach"),
        ("postgresql://me:x@hunter2@127.0.0.1:{port}/game", "%40"),
        ("postgresql://me:hunter2/game", "malformed"),
        ("mysql://me:hunter2@127.0.0.1:{port}/game", "must start with postgresql://"),
        ("host=127.0.0.1 port={port} password=hunter2", "malformed"),
        ("postgresql://me:hunter2@127.0.0.1:{port}/game?colour=red", "colour"),
        ("postgresql://me:hunter2@127.0.0.1:{port}/game?prepare_threshold=never", "a whole number, or none"),
        ("postgresql://me:hunter2@127.0.0.1:{port}/game?cursor_factory=x", "cursor_factory"),
    ],
)
@pytest.mark.parametrize("words", [["tree", "--json"], ["db", "upgrade"], ["db", "current"]])
def test_a_wrong_url_is_explained_without_its_password(run_cli, closed_port, url, cause, words):
    refused = run_cli(*words, "--database-url", url.format(port=closed_port))
    assert refused.exit_code == 1 and cause in refused.stderr
    assert "hunter2" not in refused.output


def test_a_database_that_does_not_exist(run_cli, server_url):
    url = parse_url(server_url).set(database="nowhere").render_as_string(hide_password=False)
    assert '"nowhere" does not exist' in run_cli("tree", "--database-url", url).stderr


def test_db_url_is_one_that_libpq_takes(cli, run_cli, closed_port):
    with psycopg.connect(cli("db", "url", "--with-password").stdout.strip()) as connection:
        assert connection.execute("SELECT count(*) FROM locations").fetchone() == (0,)
    url = f"postgres://me:50%25off@127.0.0.1:{closed_port}/game"
    assert "off" not in run_cli("db", "url", "--database-url", url).stdout
    assert "50%25off" in run_cli("db", "url", "--with-password", "--database-url", url).stdout
