"""Alembic's way in: on the connection that `locations db` hands over, or on the environment's database."""

from typing import cast

from alembic import context
from alembic.runtime.environment import EnvironmentContext
from alembic.util import CommandError

from locations import LocationsError
from locations.db.engines import open_database
from locations.db.migrations import migration_transaction, run_migrations

environment = cast(EnvironmentContext, context)
given = context.config.attributes

if context.is_offline_mode():
    raise CommandError("These migrations look at the database first, so they cannot be written out as SQL.")
if "connection" in given:
    run_migrations(environment, given["connection"], given["schema"])
else:
    try:
        engine, schema, _ = open_database(check=False)
        with migration_transaction(engine) as connection:
            run_migrations(environment, connection, schema)
        engine.dispose()
    except LocationsError as error:
        raise CommandError(str(error)) from None
