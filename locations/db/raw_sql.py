"""Runs SQL that is no template: a script, or a statement with names that the server has quoted."""

from typing import Any

from sqlalchemy import Connection, CursorResult


def run_verbatim(connection: Connection, statement: str) -> "CursorResult[*tuple[Any, ...]]":
    """Colons, braces and percent signs in the statement mean nothing special."""
    return connection.exec_driver_sql(statement, execution_options={"no_parameters": True})
