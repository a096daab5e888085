"""Turns the driver's errors into the project's, by SQLSTATE and constraint name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError

from locations.db.revisions import VERSION_TABLE
from locations.db.urls import connection_failure
from locations.errors import Busy, Conflict, DatabaseError, InvalidInput, LocationsError, NotFound

_GONE = "A location was deleted while this change was being made."
_ID_TAKEN = (
    "A new row was given an id that is taken, so a sequence lags behind its table."
    " `locations db check`, run as the tables' owner, prints the statement that mends it."
)
_BY_CONSTRAINT: dict[str, tuple[type[LocationsError], str | None]] = {
    # None stands for the trigger's own message, which names the locations.
    "locations_no_cycle": (Conflict, None),
    "locations_depth": (InvalidInput, None),
    "locations_move_isolation": (Conflict, None),
    "locations_slug_unique": (Conflict, "A sibling has that slug already. Choose another."),
    "locations_slug_shape": (
        InvalidInput,
        "A slug is lower-case letters, digits and hyphens, not all digits.",
    ),
    "locations_parent_id_fkey": (NotFound, _GONE),
    "locations_owner_id_fkey": (NotFound, _GONE),
    "location_edges_from_location_id_fkey": (NotFound, _GONE),
    "location_edges_to_location_id_fkey": (NotFound, _GONE),
    "location_edges_owner_id_fkey": (NotFound, _GONE),
    "locations_pkey": (DatabaseError, _ID_TAKEN),
    "location_edges_pkey": (DatabaseError, _ID_TAKEN),
    "procrastinate_jobs_pkey": (DatabaseError, _ID_TAKEN),
    "procrastinate_events_pkey": (DatabaseError, _ID_TAKEN),
}
_RIGHTS = {
    "table": "SELECT, INSERT, UPDATE, DELETE",
    "sequence": "USAGE",
    "schema": "USAGE",
    "function": "EXECUTE",
}
_OUR_FUNCTION = re.compile(r"\blocation\w*\(")
_COLLISIONS = {"40001", "40P01"}


def sqlstate(error: DBAPIError) -> str:
    """The server's error code, which psycopg2 calls `pgcode`. It is empty if the server sent none."""
    return getattr(error.orig, "sqlstate", None) or getattr(error.orig, "pgcode", None) or ""


def is_collision(error: DBAPIError) -> bool:
    """Whether the transaction lost to another one and may simply run again."""
    return sqlstate(error) in _COLLISIONS


def translate(error: DBAPIError, url: URL) -> LocationsError:
    state, diagnosis = sqlstate(error), getattr(error.orig, "diag", None)
    said = getattr(diagnosis, "message_primary", None) or str(error.orig).partition("\n")[0]
    if known := _BY_CONSTRAINT.get(getattr(diagnosis, "constraint_name", None) or ""):
        return known[0](known[1] or said)
    if state == "55P03":
        return Busy("Another transaction is changing the tree and has not finished. Try again when it has.")
    if state in _COLLISIONS:
        return Busy("This transaction collided with another one. Run it again.")
    if state == "23503":
        table = getattr(diagnosis, "table_name", None)
        return Conflict(f"A row of the table {table} points at something that would go.", table=table)
    if state == "2BP01":
        return Conflict(
            f"Something else depends on these tables: {getattr(diagnosis, 'message_detail', '')}."
        )
    if state[:2] in ("22", "23", "54"):
        return InvalidInput(f"PostgreSQL refused a value: {said}.")
    if state in ("42P01", "42883") and _OUR_FUNCTION.search(getattr(diagnosis, "context", None) or ""):
        return DatabaseError(
            f"A trigger looked in the wrong schema, as happens when a schema is renamed: {said}."
            " Run `locations db upgrade` to repair it."
        )
    if state in ("42P01", "3F000"):
        return DatabaseError(
            "The database has no tables of locations. If their schema was renamed, set LOCATIONS_SCHEMA to"
            " its new name. Run `locations db upgrade`."
        )
    if state == "42501":
        return DatabaseError(f"PostgreSQL refused: {said}. {_advice_on_rights(said, url)}")
    if state in ("26000", "42P05"):
        return DatabaseError(
            f"PostgreSQL refused: {said}. A pooler such as PgBouncer may not keep prepared statements."
            " Add ?prepare_threshold=none to the URL of `connect`, or make your own engine with"
            " connect_args={'prepare_threshold': None}."
        )
    if error.connection_invalidated or state[:2] in ("", "08", "28", "3D"):
        return connection_failure(error, url)
    return DatabaseError(f"PostgreSQL refused: {said}.")


def _advice_on_rights(said: str, url: URL) -> str:
    """The GRANT that is missing, where the server's message names the object."""
    denied = re.fullmatch(f"permission denied for ({'|'.join(_RIGHTS)}) (.+)", said)
    if not denied:
        return "Migrations need the tables' owner, and docs/admins.md lists the grants for other roles."
    kind, name = denied.groups()
    rights = "SELECT" if name == VERSION_TABLE else _RIGHTS[kind]
    role = _quoted(url.username) if url.username else "the_role"
    return (
        "docs/admins.md lists the grants that a role needs. To allow this, its owner can run:"
        f" GRANT {rights} ON {kind.upper()} {_quoted(name)} TO {role}"
    )


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


@contextmanager
def translated(url: URL) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise translate(error, url) from error
