"""Pages of changes in the order of their commits. A cursor is the position of the last one that was read."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from locations.db.sql import Sql, compose
from locations.errors import CursorExpired, InvalidInput, NotFound
from locations.history import party_feed, players_feed, summaries
from locations.history.entries import LOCATIONS, PARTIES, RowChange, rows_by_change
from locations.history.records import (
    HORIZON,
    RECORD,
    UNCOMMITTED,
    Record,
    get_record,
    read_records,
    undone_by,
)
from locations.tree.fields import check_count
from locations.tree.reads import by_ids, path_of
from locations.tree.refs import ref_key
from locations.values import Change, ChangePage, Ref

MAX_PAGE = 10_000
NOW = "now"

_BOUNDS = compose("SELECT {horizon}, coalesce((SELECT max(position) FROM {changes}), 0)", horizon=HORIZON)
_LAST_PATH = "SELECT path FROM {schema}locations_last_seen(:id)"
_PARTYS_ROOT = "SELECT path[1] FROM {locations} WHERE id = (SELECT location_id FROM {parties} WHERE id = :id)"
_NAMES = {
    LOCATIONS: "SELECT id, name FROM {locations} l WHERE id = ANY (CAST(:ids AS bigint[])) AND {shown}",
    PARTIES: "SELECT id, name FROM {parties} WHERE id = ANY (CAST(:ids AS bigint[]))",
}
_ROOTS_SINCE = """SELECT coalesce((SELECT max(position) FROM {changes}), 0), ARRAY(
    SELECT DISTINCT unnest(root_id || other_root_ids) FROM {changes} WHERE position > CAST(:low AS bigint))"""

_PAGE = """(SELECT {record} FROM {changes} c
    WHERE position > :low AND position <= :high AND {where} ORDER BY position {direction} LIMIT :limit)"""
_CONCERNS = """ AND (CAST(:id AS bigint) = :root OR (SELECT true FROM {entries}
    WHERE change_id = c.id AND CAST(:id AS bigint) = ANY (ids) LIMIT 1))"""
_WORLD_FILTERS = ("root_id = :root", "other_root_ids IS NOT NULL AND :root = ANY (other_root_ids)")


@cache
def _statement(direction: str, everywhere: bool) -> str:
    filters = ["root_id <> 0"] if everywhere else [each + _CONCERNS for each in _WORLD_FILTERS]
    pages = (compose(_PAGE, record=RECORD, where=each, direction=direction) for each in filters)
    return f"SELECT * FROM ({' UNION ALL '.join(pages)}) page ORDER BY 2 {direction} LIMIT :limit"


class Stretch(NamedTuple):
    """A part of the feed."""

    changes: dict[int, Change]
    """By position, oldest first."""
    cursor: int
    root: int | None
    """The world to which it is limited."""


def page(sql: Sql, ref: Ref | None, since: str | None, limit: int) -> ChangePage:
    """The changes after the cursor, and the next cursor."""
    changes, cursor, _ = stretch(sql, ref, since, limit)
    return ChangePage(tuple(changes.values()), str(cursor))


def stretch(sql: Sql, ref: Ref | None, since: str | None, limit: int) -> Stretch:
    """`page`, with the position of each change."""
    limit, path = _check_limit(limit), _scope(sql, ref)
    fetch = _fetcher(sql, path, "ASC")
    horizon, top = sql.rows(_BOUNDS)[0]
    low = horizon if since is None else top if since == NOW else position_of(since)
    if not horizon <= low <= top:
        raise CursorExpired(
            "The changes after this cursor are no longer in the history. Read everything again, then go on"
            f" from the cursor {top}.",
            cursor=str(top),
        )
    items: dict[int, Change] = {}
    while low < top and (wanted := limit - len(items)):
        records = fetch(low=low, high=top, limit=wanted)
        positions = {each.id: each.position for each in records}
        items |= {positions[each.id]: each for each in describe(sql, records)}
        low = records[-1].position if len(records) == wanted else top
    return Stretch(items, low, path[0] if path else None)


def latest(sql: Sql, ref: Ref | None, limit: int, before: int | None) -> list[Change]:
    """The newest changes, or those that came before the one with this id."""
    limit, fetch = _check_limit(limit), _fetcher(sql, _scope(sql, ref), "DESC")
    horizon = sql.rows(_BOUNDS)[0][0]
    high = UNCOMMITTED if before is None else get_record(sql, before).position - 1
    items: list[Change] = []
    while high > horizon and (wanted := limit - len(items)):
        records = fetch(low=horizon, high=high, limit=wanted)
        items += describe(sql, records)
        high = records[-1].position - 1 if len(records) == wanted else horizon
    return items


def get_change(sql: Sql, change_id: int) -> Change:
    """One change, as a game master sees it."""
    return describe(sql.unmasked(), [get_record(sql, change_id)])[0]


def changed_roots(sql: Sql, since: int | None) -> tuple[int, list[int]]:
    """The latest position, and the roots with changes after `since`. The root 0 stands for all of them."""
    top, roots = sql.rows(_ROOTS_SINCE, low=since)[0]
    return top, roots


def followed_id(sql: Sql, ref: Ref | None) -> int | None:
    """The id by which to follow a location, whatever becomes of its address."""
    return None if ref is None else _path(sql, ref)[-1]


def describe(sql: Sql, records: Sequence[Record]) -> list[Change]:
    """The changes as this audience sees them. Those of which it sees nothing are left out."""
    rows = rows_by_change(sql, [each.id for each in records], implied=False)
    every_row = [row for each in rows.values() for row in each]
    if sql.audience.party:
        return party_feed.describe_all(sql, records, rows)
    if sql.players:
        shown = by_ids(sql, list(players_feed.concerned_ids(every_row)))
        seen = (players_feed.describe(each, rows[each.id], shown, sql.audience.root) for each in records)
        return [*filter(None, seen)]
    names = {
        (table, each): name
        for table, statement in _NAMES.items()
        if (ids := summaries.named_rows(every_row, table))
        for each, name in sql.rows(statement, ids=ids)
    }
    undone = undone_by(sql, records)
    return [
        _crossing(sql, each, rows[each.id], each.id in undone)
        if sql.audience.root and len(each.root_ids) > 1
        else summaries.describe(each, rows[each.id], names, each.id in undone)
        for each in records
    ]


def _crossing(sql: Sql, record: Record, rows: Sequence[RowChange], undone: bool) -> Change:
    """A change that spans several worlds, as a view that is confined to one of them sees it."""
    own = [row for row in rows if sql.audience.root in row.ids]
    shown = by_ids(sql, list(players_feed.concerned_ids(own)))
    removed = tuple(row.id for row in own if row.is_location and row.id not in shown)
    summary = "made a change that reaches into another world"
    heading = (record.id, record.at, record.actor, record.action, sql.audience.root, summary)
    return Change(*heading, (), tuple(sorted(shown)), removed, record.undoes, undone)


def _scope(sql: Sql, ref: Ref | None) -> list[int] | None:
    """The path of the location whose changes are wanted, or None for those of all worlds."""
    if ref is None and sql.audience.party:
        ref = sql.value(_PARTYS_ROOT, id=sql.audience.party)
    ref = sql.audience.root if ref is None else ref
    return None if ref is None else _path(sql, ref)


def _fetcher(sql: Sql, path: list[int] | None, direction: str) -> Callable[..., list[Record]]:
    """A function that reads the location's changes between the positions `low` and `high`."""
    if path is None:
        return partial(read_records, sql, _statement(direction, True))
    return partial(read_records, sql, _statement(direction, False), root=path[0], id=path[-1])


def _path(sql: Sql, ref: Ref) -> list[int]:
    """The location's path. A game master may name a deleted one by its id."""
    try:
        return path_of(sql, ref)
    except NotFound:
        key = ref_key(ref)
        path: list[int] | None = (
            None if sql.players or isinstance(key, str) else sql.value(_LAST_PATH, id=key)
        )
        if not path or sql.audience.root not in (None, path[0]):
            raise
        return path


def position_of(cursor: object) -> int:
    if not (isinstance(cursor, str) and re.fullmatch("[0-9]{1,18}", cursor)):
        raise InvalidInput(f"{cursor!r} is not a cursor. Pass the cursor of an earlier page, or {NOW!r}.")
    return int(cursor)


def _check_limit(limit: object) -> int:
    count = check_count("limit", limit)
    if not count or count > MAX_PAGE:
        raise InvalidInput(f"The limit must be from 1 to {MAX_PAGE:,}, not {limit!r}.")
    return count
