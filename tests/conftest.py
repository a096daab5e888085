"""Every test that needs a database gets a new one on a real PostgreSQL."""

import os
import shutil
import tempfile
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest
from hypothesis import settings
from sqlalchemy import event
from typer.testing import CliRunner

from locations import Tree
from locations.db.embedded import Cluster
from locations.db.engines import open_database
from locations.db.migrations import upgrade
from locations.db.urls import for_psql, parse_url

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgres", choices=("embedded", "docker"), default="embedded")
    parser.addoption("--operations", type=int, default=300, help="The length of the state machine's run.")


@contextmanager
def _home():
    """Not pytest's own folder, which a server that runs for root could not enter."""
    folder = Path(tempfile.mkdtemp(prefix="locations-test-"))
    try:
        yield folder
    finally:
        for data in list(folder.rglob("data/postmaster.pid")):
            Cluster(data.parent.parent).stop()
        shutil.rmtree(folder)


@pytest.fixture(scope="session", autouse=True)
def _apart_from_the_users_data():
    with _home() as folder, pytest.MonkeyPatch.context() as patch:
        for name in ("DATABASE_URL", "SCHEMA", "TOKEN", "PLAYER_TOKEN"):
            patch.delenv(f"LOCATIONS_{name}", raising=False)
        patch.setenv("LOCATIONS_HOME", str(folder))
        yield


@pytest.fixture
def home():
    """A folder for a test's own embedded server, which is stopped afterwards."""
    with _home() as folder:
        folder.chmod(0o755)
        yield folder


@pytest.fixture(scope="session")
def server_url(request):
    with ExitStack() as stack:
        if request.config.getoption("--postgres") == "docker":
            from testcontainers.community.postgres import PostgresContainer

            yield stack.enter_context(PostgresContainer("postgres:18", driver=None)).get_connection_url()
        elif named := os.environ.get("LOCATIONS_TEST_DATABASE_URL"):
            yield for_psql(parse_url(named), password=True)
        else:
            cluster = Cluster(stack.enter_context(_home()))
            cluster.start()
            with psycopg.connect(cluster.url, autocommit=True) as connection:
                connection.execute("ALTER SYSTEM SET fsync = off")
                connection.execute("ALTER SYSTEM SET deadlock_timeout = '100ms'")
                connection.execute("SELECT pg_reload_conf()")
            yield cluster.url


@contextmanager
def _database(server_url, template="template0"):
    name = f"locations_test_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield for_psql(parse_url(server_url).set(database=name), password=True)
    finally:
        with psycopg.connect(server_url, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def new_database(server_url):
    """`with new_database() as url`: a migrated database, for a fixture of any scope or a second one."""
    with _database(server_url) as url:
        engine = open_database(url, check=False).engine
        upgrade(engine)
        engine.dispose()
        yield lambda copy_of=url: _database(server_url, parse_url(copy_of).database)


@pytest.fixture
def empty_url(server_url):
    with _database(server_url) as url:
        yield url


@pytest.fixture
def database_url(new_database):
    with new_database() as url:
        yield url


@pytest.fixture
def engine(database_url):
    engine = open_database(database_url).engine
    yield engine
    engine.dispose()


@pytest.fixture
def tree(engine):
    return Tree(engine)


@pytest.fixture
def raw(database_url):
    """A plain psycopg connection in autocommit mode."""
    with psycopg.connect(database_url, autocommit=True) as connection:
        yield connection


@pytest.fixture(scope="session")
def run_cli():
    """Run a command in this process. A traceback fails the test."""
    from cli.app import build_app

    app = build_app()

    def run(*arguments, **variables):
        words = [str(each) for each in arguments]
        return CliRunner().invoke(app, words, env=variables, catch_exceptions=False, prog_name="locations")

    return run


@pytest.fixture
def cli(run_cli, database_url):
    return lambda *arguments, **variables: run_cli(
        *arguments, **{"LOCATIONS_DATABASE_URL": database_url} | variables
    )


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder


@pytest.fixture
def statements(engine):
    """The SQL that the `engine` runs from now on."""
    seen = []
    event.listen(engine, "before_cursor_execute", lambda _connection, _cursor, sql, *_: seen.append(sql))
    return seen
