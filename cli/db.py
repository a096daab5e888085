"""The commands under `db`, which manage the schema and the embedded server."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from cli.formatters import count
from cli.runtime import Shell, command, command_group
from locations import DatabaseError
from locations.arguments.signatures import Help

if TYPE_CHECKING:
    from locations.db.engines import Database

command_group(__name__, "Set up, inspect and stop the database.")

_HOURS = {"h": 1, "d": 24, "w": 7 * 24}


@command()
def upgrade(shell: Shell) -> None:
    """Create the tables, or bring them up to this release."""
    from locations.db import migrations

    with _database(shell) as database:
        migrations.upgrade(database.engine, database.schema)
        _report(shell, database)


@command()
def downgrade(
    shell: Shell,
    revision: Annotated[str | None, typer.Argument(help="Where to stop, or base. Default: one step.")] = None,
    force: Annotated[bool, Help("Go on even if stored data is dropped.")] = False,
) -> None:
    """Undo migrations."""
    from locations.db import migrations

    with _database(shell) as database:
        migrations.downgrade(database.engine, database.schema, revision or "-1", force=force)
        _report(shell, database)


@command()
def current(shell: Shell) -> None:
    """Print the schema's revision and where the data lies."""
    with _database(shell) as database:
        if database.embedded and not database.embedded.data.exists():
            from locations.db import migrations

            migrations.upgrade(database.engine, database.schema)
        _report(shell, database)


@command()
def check(shell: Shell) -> None:
    """Look for damage in the tree, its maps, triggers and sequences. It prints nothing if all is well."""
    with shell.tree() as tree:
        faults = tree.check()
    if faults:
        raise DatabaseError("\n".join(faults), faults=faults)
    if shell.json:
        shell.answer({"faults": []}, "")


@command()
def prune(
    shell: Shell,
    older_than: Annotated[str, Help("In hours, days or weeks, as in 12h, 90d or 8w.", "AGE")] = "90d",
) -> None:
    """Drop old changes from the history. They can no longer be undone."""
    age = re.fullmatch(
        r"([0-9]{1,6}(?:\.[0-9]+)?) *(h(?:ours?)?|d(?:ays?)?|w(?:eeks?)?|)", older_than.strip().lower()
    )
    if not age:
        raise typer.BadParameter(
            f"write it as in 12h, 90d or 8w, not {older_than!r}", param_hint="--older-than"
        )
    with shell.tree() as tree:
        pruned = tree.prune(timedelta(hours=float(age[1]) * _HOURS[age[2][:1] or "d"]))
    shell.answer({"pruned": pruned}, f"Dropped {count(pruned, 'change')} from the history.")


@command()
def url(
    shell: Shell,
    password: Annotated[bool, typer.Option("--with-password", help="Leave the password in.")] = False,
) -> None:
    """Print a URL that psql accepts, and start the embedded server if that is the one."""
    from locations.db.engines import named_url
    from locations.db.urls import for_psql

    with _database(shell, check=not named_url(shell.database_url)) as database:
        text = for_psql(database.engine.url, password=password)
    shell.answer({"url": text}, text)


@command()
def stop(shell: Shell) -> None:
    """Stop the embedded server. The next command starts it again."""
    from locations.db.engines import embedded_cluster, named_url

    if named_url(shell.database_url):
        raise DatabaseError("A database is named by URL, and only the embedded server can be stopped.")
    stopped = embedded_cluster().stop()
    shell.answer({"stopped": stopped}, "Stopped." if stopped else "The embedded server is not running.")


@contextmanager
def _database(shell: Shell, check: bool = False) -> Iterator["Database"]:
    from locations.db.engines import open_database
    from locations.db.error_translation import translated

    database = open_database(shell.database_url, check=check)
    try:
        with translated(database.engine.url):
            yield database
    finally:
        database.engine.dispose()


def _report(shell: Shell, database: "Database") -> None:
    from locations.db.revisions import HEAD, current_revision
    from locations.db.urls import for_psql

    with database.engine.connect() as connection:
        revision = current_revision(connection, database.schema)
        version = connection.exec_driver_sql("SHOW server_version").scalar_one().split()[0]
    state = "current" if revision == HEAD else "ahead" if (revision or "") > HEAD else "behind"
    folder = str(database.embedded.data) if database.embedded else None
    address = for_psql(database.engine.url)
    facts = {"revision": revision, "head": HEAD, "state": state, "postgresql": version}
    lines = [
        f"Revision: {revision or 'none'} ({state}{f'; this release has {HEAD}' * (revision != HEAD)})",
        f"Server: PostgreSQL {version}{', embedded' if folder else ''}",
        f"Data: {folder or address}" + (f", in the schema {database.schema}" if database.schema else ""),
    ]
    shell.answer(facts | {"url": address, "schema": database.schema, "folder": folder}, "\n".join(lines))
