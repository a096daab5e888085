"""Picks the change that an editor's undo or redo key would take back for one actor."""

from locations.db.sql import Sql, compose
from locations.errors import NotFound
from locations.history.records import HORIZON

_ACTOR = """coalesce(CAST(:actor AS text), nullif(current_setting('locations.actor', true), ''),
    nullif(current_setting('role'), 'none'), session_user)"""
# A change, its undo, the redo and so on form a chain. Without `odd`, this finds the latest change or redo
# that stands. With it, the latest undo that stands, or a later plain change, which rules out a redo.
_LATEST = compose(
    """SELECT c.id, c.undoes FROM {changes} c
    WHERE actor = (SELECT {actor}) AND root_id <> 0 AND coalesce(root_id = :root, true)
        AND (position IS NULL OR position > {horizon})
        AND (:odd AND undoes IS NULL OR (
            SELECT (count(*) % 2 = 1) = :odd AND (count(*) FILTER (WHERE u.id <= c.id) % 2 = 1) = :odd
            FROM {changes} u WHERE u.origin_id = coalesce(c.origin_id, c.id)))
    ORDER BY c.id DESC LIMIT 1""",
    actor=_ACTOR,
    horizon=HORIZON,
)


def to_undo(sql: Sql, actor: str | None) -> int:
    """The actor's latest change or redo that still stands, so that repeated undos go further back."""
    change_id: int | None = sql.value(_LATEST, actor=actor, root=sql.audience.root, odd=False)
    if change_id is None:
        raise NotFound(f"There is no change by {actor or 'this role'} to undo. Name one by its id.")
    return change_id


def to_redo(sql: Sql, actor: str | None) -> int:
    """The actor's latest undo that still stands, unless they have made a new change since."""
    for row in sql.rows(_LATEST, actor=actor, root=sql.audience.root, odd=True):
        if row.undoes:
            return int(row.id)
    raise NotFound(f"{actor or 'This role'} has undone nothing since their last change, so there is no redo.")
