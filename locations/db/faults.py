"""Turns the driver's errors into the project's, by SQLSTATE and constraint name."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL
from sqlalchemy.exc import DBAPIError

from locations.db.urls import connection_failure
from locations.errors import Busy, Conflict, DatabaseError, InvalidInput, LocationsError, NotFound

_GONE = "A location was deleted while this change was being made."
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
}
_COLLISIONS = {"40001", "40P01"}


def sqlstate(error: DBAPIError) -> str:
    return getattr(error.orig, "sqlstate", None) or ""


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
    if state in ("42P01", "3F000"):
        return DatabaseError("The database has no tables of locations. Run `locations db upgrade`.")
    if error.connection_invalidated or state[:2] in ("", "08", "28", "3D"):
        return connection_failure(error, url)
    return DatabaseError(f"PostgreSQL refused: {said}.")


@contextmanager
def translated(url: URL) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        raise translate(error, url) from error
