"""Finds and repairs what `ALTER SCHEMA ... RENAME` leaves behind.

Each of our SQL functions pins its search path to the name that its schema had when it was made. After a
rename it finds no tables, or those of another tree that has taken the old name.
"""

from typing import NamedTuple

from sqlalchemy import Connection

from locations.db.raw_sql import run_verbatim
from locations.db.revisions import require_current
from locations.db.sql import Sql, compose
from locations.errors import DatabaseError

# A host may have a function such as location_of, with a path of its own. So one whose name is not plainly
# ours counts only if it points at the same wrong schema as one that is.
_STRAYS = """
    SELECT signature, home, target FROM (
        SELECT format('%I.%I(%s)', nspname, proname, pg_get_function_identity_arguments(p.oid)) AS signature,
            nspname AS home, target,
            bool_or(proname ~ '^(locations|location_edges)_') OVER (PARTITION BY nspname, target) AS ours
        FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace, unnest(proconfig) setting,
            parse_ident(substring(setting FROM '^search_path=("(?:[^"]|"")+"|[^", ]+), pg_temp$')) parts,
            unnest(parts) target
        WHERE proname ~ '^location' AND {where}) pinned
    WHERE ours AND target <> home ORDER BY signature"""
_IN_SCHEMA = compose(
    _STRAYS, where="pronamespace = (SELECT relnamespace FROM pg_class WHERE oid = {locations_oid})"
)
_POINTING_AT = compose(_STRAYS, where="target = coalesce(CAST(:schema AS text), current_schema(), 'public')")
_REPIN = "SELECT format('ALTER ROUTINE %s SET search_path = %I, pg_temp', CAST(:f AS text), CAST(:s AS text))"


class StrayFunction(NamedTuple):
    """A function that lies in the schema `home`, but looks for its tables in `target`."""

    signature: str
    home: str
    target: str


def stray_functions(sql: Sql) -> list[StrayFunction]:
    return [StrayFunction(*row) for row in sql.rows(_IN_SCHEMA)]


def repair_functions(sql: Sql) -> set[str]:
    """Point the functions at their own schema, and return the names that they pointed at before."""
    strays = stray_functions(sql)
    for each in strays:
        run_verbatim(sql.connection, sql.value(_REPIN, f=each.signature, s=each.home))
    return {each.target for each in strays}


def first_stray_function(sql: Sql) -> StrayFunction | None:
    """A connection that has found a schema sound remembers that, and does not look again."""
    sound: set[str | None] = sql.connection.info.setdefault("locations_sound_schemas", set())
    if sql.schema not in sound and (strays := stray_functions(sql)):
        return strays[0]
    sound.add(sql.schema)
    return None


def refuse_stray_functions(sql: Sql) -> None:
    """Stop a write whose triggers would read another schema."""
    if stray := first_stray_function(sql):
        raise DatabaseError(
            f"The triggers of the schema {stray.home!r} point at {stray.target!r}, as happens when a"
            " schema is renamed. Run `locations db upgrade` to repair them."
        )


def require_tables(connection: Connection, schema: str | None) -> None:
    """`require_current`, which also says where the tables went if their schema has been renamed."""
    try:
        require_current(connection, schema)
    except DatabaseError as error:
        if error.details.get("revision") or not (
            strays := Sql(connection, schema).rows(_POINTING_AT, schema=schema)
        ):
            raise
        _, home, target = strays[0]
        raise DatabaseError(
            f"The schema {target!r} has no tables of locations: it seems to have been renamed to {home!r}."
            " Set LOCATIONS_SCHEMA to that name, and run `locations db upgrade`.",
            revision=None,
        ) from None
