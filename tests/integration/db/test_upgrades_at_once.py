from alembic import command

from locations.db.engines import open_database
from locations.db.migrations import alembic_config, upgrade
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
