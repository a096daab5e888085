"""Finds sequences that would hand out ids which are taken, as after a cutover by logical replication."""

from collections.abc import Iterator

from locations.db.queue import queue_schema
from locations.db.raw_sql import run_verbatim
from locations.db.sql import Sql

# The server quotes the names. Sequences that this role may not read are left out.
_SEQUENCES = """
    SELECT CAST(CAST(seqrelid AS regclass) AS text),
        quote_literal(CAST(CAST(seqrelid AS regclass) AS text)),
        format('SELECT max(%I) FROM %s', attname, CAST(t.oid AS regclass)), seqincrement
    FROM pg_sequence
        JOIN pg_depend ON classid = CAST('pg_class' AS regclass) AND objid = seqrelid
            AND deptype IN ('a', 'i')
        JOIN pg_class t ON t.oid = refobjid
        JOIN pg_attribute ON attrelid = t.oid AND attnum = refobjsubid
    WHERE (relnamespace = to_regnamespace(:queue) OR relname ~ '^location(s$|_)'
            AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = {locations_oid}))
        AND seqincrement > 0 AND has_schema_privilege(relnamespace, 'USAGE')
        AND has_table_privilege(seqrelid, 'SELECT') AND has_table_privilege(t.oid, 'SELECT')
    ORDER BY 1"""


def lagging_sequences(sql: Sql) -> Iterator[str]:
    """A line for each such sequence of the tree or its queue, with the statement that mends it."""
    for name, literal, find_highest, step in sql.rows(
        _SEQUENCES, queue=queue_schema(sql.connection, sql.schema)
    ):
        # The table is read first, so that a concurrent insert cannot make the sequence seem behind.
        highest = run_verbatim(sql.connection, find_highest).scalar()
        last, used = run_verbatim(sql.connection, f"SELECT last_value, is_called FROM {name}").one()
        upcoming = last + step if used else last
        if highest is not None and upcoming <= highest:
            yield (
                f"The sequence {name} lags: its next id is {upcoming}, and its table has ids up to {highest}."
                f" To mend it: SELECT setval({literal}, ({find_highest}))"
            )
