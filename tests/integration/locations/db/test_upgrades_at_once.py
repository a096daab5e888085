import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from alembic import command

from locations.db.engines import open_database
from locations.db.migrations import alembic_config, migration_transaction, upgrade
from locations.db.revisions import HEAD, current_revision


def test_an_upgrade_sees_the_tables_that_another_made_while_it_waited(empty_url):
    engine = open_database(empty_url, check=False).engine
    try:
        with engine.begin() as late:
            # Its server process remembers the absence, and has nothing new to look up later.
            late.exec_driver_sql("SELECT pg_advisory_xact_lock(1, 0)")
            assert current_revision(late, None) is None
            upgrade(engine)
            command.upgrade(alembic_config(late, None), "head")
            assert current_revision(late, None) == HEAD
    finally:
        engine.dispose()


@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
def test_two_upgrades_succeed_whatever_the_default_isolation(empty_url, level):
    engine = open_database(empty_url, check=False).engine
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = %s"
    with psycopg.connect(empty_url, autocommit=True) as raw, ThreadPoolExecutor() as threads:
        raw.execute(f"ALTER DATABASE {engine.url.database} SET default_transaction_isolation = '{level}'")
        with migration_transaction(engine):
            both = [threads.submit(upgrade, engine) for _ in range(2)]
            while raw.execute(waiting, ["advisory"]).fetchone()[0] + sum(each.done() for each in both) < 2:
                time.sleep(0.01)
        assert [each.exception() for each in both] == [None, None]
        assert raw.execute("SELECT * FROM locations_schema_version").fetchall() == [(HEAD,)]
    engine.dispose()
