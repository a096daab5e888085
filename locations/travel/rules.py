"""The rules of one query for a route, and the pieces of SQL that apply them."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from locations.db.sql import Sql, compose
from locations.errors import InvalidInput, NoRoute
from locations.travel.ends import End, get_many
from locations.travel.modes import OTHERS, in_mode, resolve_mode
from locations.tree.fields import MAX_KIND, MAX_NAME, check_flag, check_line, check_text
from locations.tree.seen_cells import SeenCells
from locations.values import Edge, Location, Mode, ModeRef, Ref

T = TypeVar("T")

MAX_LISTED = 1000

CellLimit: TypeAlias = Callable[[Location], SeenCells | None]
"""Gives the only cells of a location's map that may be crossed, apart from those of its edges."""

_PARTYS_KEYS = "SELECT keys FROM {parties} WHERE id = :id"
# Each bound value that is set adds its conditions.
_UNBARRED = {
    "avoid": "lower(e.kind) <> ALL (:avoid)",
    "avoid_edges": "e.id <> ALL (CAST(:avoid_edges AS bigint[]))",
    "keys": """(e.requires IS NULL
        OR lower(e.requires) IN (SELECT lower(held) FROM unnest(CAST(:keys AS text[])) held))""",
}
_USABLE = {
    "avoid": """(e.to_location_id = :b OR (SELECT CASE WHEN {shown} THEN lower(kind) ELSE 'junction' END
        FROM {locations} l WHERE id = e.to_location_id) <> ALL (:avoid))""",
    "avoid_places": """NOT (SELECT path && CAST(:avoid_places AS bigint[])
        FROM {locations} WHERE id = e.to_location_id)""",
    "paces": "{pace} > 0",
}
_AVOIDED = {
    "avoid": "l.id NOT IN (:a, :b) AND lower(l.kind) = ANY (:avoid)",
    "avoid_places": "l.path && CAST(:avoid_places AS bigint[])",
}
_PACE = f"""CAST(coalesce(CAST(:paces AS jsonb) ->> lower(e.kind), CAST(:paces AS jsonb) ->> '{OTHERS}', '1')
    AS float8)"""


@dataclass(frozen=True)
class Rules:
    mode: Mode
    off_road: bool
    values: dict[str, Any]
    """The bound values of the rules that are in force, and the ids `a` and `b` of the ends."""
    cells: CellLimit | None = None

    def statement(self, template: str) -> str:
        """The template with these pieces filled in. Run it with `values`.

        `{unbarred}`: whether `e` is open, unlocked and not avoided.
        `{usable}`: whether the audience may travel along `e` under all the rules.
        `{hours}`: what `e` takes in this mode.
        `{avoided}`: whether the place `l` may not be entered.
        """
        return _statement(template, tuple(self.values))

    def in_words(self) -> str:
        """What the rules add to "There is no open way from a to b"."""
        avoided = list(self.values.get("avoid", ()))
        avoided += [f"the given {noun}" for noun in ("edges", "places") if f"avoid_{noun}" in self.values]
        return in_mode(self.mode) + (f" that avoids {' and '.join(avoided)}" if avoided else "")


@lru_cache(maxsize=512)
def _statement(template: str, rules: tuple[str, ...]) -> str:
    unbarred, usable, avoided = (
        [conditions[rule] for rule in rules if rule in conditions]
        for conditions in (_UNBARRED, _USABLE, _AVOIDED)
    )
    filled = compose(
        template,
        unbarred=" AND ".join(["NOT e.closed", *unbarred]),
        usable=" AND ".join(["NOT e.closed", "{edge_passable}", *unbarred, *usable]),
        avoided=" OR ".join(avoided) or "false",
        hours="e.travel_cost / nullif({pace}, 0)" if "paces" in rules else "e.travel_cost",
    )
    return compose(filled, pace=_PACE)


def make_rules(
    sql: Sql,
    ends: Sequence[End],
    avoid: Iterable[str] | str = (),
    *,
    mode: ModeRef = "foot",
    off_road: bool = False,
    keys: Iterable[str] | str | None = None,
    avoid_edges: Iterable[Edge | int] = (),
    avoid_places: Iterable[Ref] = (),
    cells: CellLimit | None = None,
    ignore_locks: bool = False,
) -> Rules:
    """Checks a caller's arguments. A party uses its own keys, and no place that holds an end is avoided."""
    own = resolve_mode(mode)
    places = get_many(sql, _listed("places to avoid", avoid_places))
    lists = {
        "avoid": [
            check_text("kind", each, MAX_KIND).strip().lower() for each in _listed("kinds", avoid, None)
        ],
        "avoid_edges": [_edge_id(each) for each in _listed("edges to avoid", avoid_edges)],
        "avoid_places": [
            each.id
            for each in places
            if not any(f"{end.place.address}/".startswith(f"{each.address}/") for end in ends)
        ],
        "paces": json.dumps(own.edges) if own.edges else None,
    }
    values = {"a": ends[0].place.id, "b": ends[-1].place.id} | {k: v for k, v in lists.items() if v}
    if sql.audience.party and (sql.players or keys is None):
        values["keys"] = sql.value(_PARTYS_KEYS, id=sql.audience.party) or []
    elif keys is not None:
        values["keys"] = [check_line("key", each, MAX_NAME) for each in _listed("keys", keys)]
    if ignore_locks:
        values.pop("keys", None)
    return Rules(own, check_flag("off_road", off_road) or own.off_road, values, cells)


def explaining_locks(sql: Sql, search: Callable[..., T], /, *args: Any, **options: Any) -> T:
    """Run a search that takes the keywords of `make_rules`. Its `NoRoute` says so if a lock is the cause."""
    try:
        return search(sql, *args, **options)
    except NoRoute as refusal:
        if options.get("keys") is None and not sql.audience.party:
            raise
        try:
            search(sql, *args, **options, ignore_locks=True)
        except NoRoute:
            raise refusal from None
        raise NoRoute(f"{refusal} The keys at hand do not open a lock on the way.") from None


def as_list(given: Any) -> list[Any]:
    """The items, in a form that can be read twice. A single value counts as a list of one."""
    is_one = isinstance(given, str | Location | Edge) or not isinstance(given, Iterable)
    return [given] if is_one else list(given)


def _listed(label: str, given: Any, limit: int | None = MAX_LISTED) -> list[Any]:
    items = as_list(given)
    if limit and len(items) > limit:
        raise InvalidInput(f"A route takes up to {limit:,} {label}, not {len(items):,}.")
    return items


def _edge_id(edge: object) -> int:
    if isinstance(edge, Edge):
        return edge.id
    if isinstance(edge, bool) or not isinstance(edge, int) or not -(2**63) <= edge < 2**63:
        raise InvalidInput(f"Name an edge by its id, not by {edge!r}.")
    return edge
