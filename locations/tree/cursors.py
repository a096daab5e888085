"""Finds where a page of descendants ended, even if its last location has since been deleted."""

import re
from collections.abc import Iterable

from locations.db.sql import Sql
from locations.errors import NotFound
from locations.tree.reads import path_of
from locations.tree.refs import bound
from locations.values import Location, Ref

# No slug holds a tilde, and 18 digits always fit in a bigint.
CURSOR_PATTERN = r"~-?[0-9]{1,18}(\.-?[0-9]{1,18}){0,63}"

_PATH = "SELECT l.path FROM {locations} l WHERE l.id = {ref} AND {shown}"


def cursor_for(path: Iterable[int]) -> str:
    """A value for `after` that holds a location's whole path, and so needs no row."""
    return "~" + ".".join(map(str, path))


def path_after(sql: Sql, after: Ref) -> list[int]:
    """The path after which the next page starts."""
    if isinstance(after, str) and re.fullmatch(CURSOR_PATTERN, after):
        return [int(each) for each in after[1:].split(".")]
    try:
        return path_of(sql, after)
    except NotFound:
        if isinstance(after, Location) and (path := _former_path(sql, after)):
            return path
        raise


def _former_path(sql: Sql, deleted: Location) -> list[int] | None:
    """A `Location` knows its parent's id and its grandparent's address, so one of the two must be left."""
    if deleted.parent_id is None:
        return [deleted.id]
    if parent := sql.value(_PATH, **bound(deleted.parent_id)):
        return [*parent, deleted.id]
    address = "/".join(deleted.address.split("/")[:-2])
    grandparent = sql.value(_PATH, **bound(address)) if address else None
    return [*grandparent, deleted.parent_id, deleted.id] if grandparent else None
