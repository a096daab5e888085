"""Warns of entries in `avoid` that can have no effect, because nothing is of that kind."""

from generators.catalog.kinds import KINDS
from generators.errors import did_you_mean
from locations.db.access import Access
from locations.db.sql import Sql
from locations.notices import notify

# The kinds that are usually avoided need no query. They are no mistake even in a world that has none of them.
_USUAL_WAYS = ("road", "trail", "sea", "path", "street", "door", "stairs")
_UNUSED = """
    SELECT wanted FROM unnest(CAST(:kinds AS text[])) wanted
    WHERE NOT EXISTS (SELECT FROM {edges} e WHERE lower(e.kind) = wanted AND {edge_shown} OFFSET 0)
        AND NOT EXISTS (SELECT FROM {locations} l WHERE lower(l.kind) = wanted AND {shown} OFFSET 0)"""
_MAX_CHECKED = 20


def warn_of_unknown(access: Access, avoid: list[str]) -> None:
    """Call it after the search, which has checked that each entry is text."""
    typed = {each.strip().lower(): each for each in avoid}
    usual = (*_USUAL_WAYS, *KINDS.built_in) if typed else ()
    if unusual := [kind for kind in typed if kind not in usual][:_MAX_CHECKED]:
        for kind in access.read(_unused, unusual):
            hint = did_you_mean(kind, usual) or (
                " It takes kinds, such as sea or ford, not names or addresses."
                " To keep routes out of one place, close it."
            )
            notify(f"No edge or place is of the kind {typed[kind]!r}, so `avoid` ignored it.{hint}")


def _unused(sql: Sql, kinds: list[str]) -> list[str]:
    return [row[0] for row in sql.rows(_UNUSED, kinds=kinds)]
