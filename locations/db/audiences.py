"""The pieces of SQL that decide what an audience may see and travel along. `Sql` lists their names.

Every read is one statement for all audiences, with these filters and masked columns filled in. So no read can
forget the secrets, a party's ignorance or the bounds of a campaign.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from locations.values import Edge, Location

Ways = Literal["known", "exits"]


class Audience(NamedTuple):
    """Whose view a statement gives."""

    players: bool = False
    """Whether secrets are left out."""
    party: int | None = None
    """With `players`, only what this party knows is shown. Without, only routes are limited, to `ways`."""
    root: int | None = None
    """The only world that exists for this audience."""
    ways: Ways = "known"
    """The edges that the party knows, or also those that lead from there into the unknown."""

    def shape(self) -> "Audience":
        """The same without its ids, which are bound values. Audiences of one shape share their statements."""
        return Audience(self.players, self.party and 1, self.root and 1, self.ways)


def _columns(alias: str, fields: Sequence[str], **masks: str) -> str:
    return ", ".join(masks.get(field, f"{alias}.{field}") for field in fields)


def _no_secret_in(ids: str) -> str:
    return f"NOT (SELECT bool_or(s.secret) FROM {{locations}} s WHERE s.id = ANY ({ids}))"


def _by_index(key: str) -> str:
    """The same id, in a form that the planner takes to be costly, although the costly part never runs.

    A young game has few discoveries, and the planner would otherwise scan them all for each row of a read.
    """
    return f"coalesce({key}, length(to_tsvector(CAST({key} AS text))))"


def _discovery(value: str, location: str) -> str:
    """SQL for a value of `d`, the party's row for a location. It is null if the party does not know that."""
    return f"""(SELECT {value} FROM {{discoveries}} d
        WHERE d.location_id = {_by_index(location)} AND d.party_id = :audience_party AND d.edge_id IS NULL)"""


def _all_known(ids: str) -> str:
    known = _discovery("d.secret OR NOT (SELECT secret FROM {locations} WHERE id = step)", "step")
    return f"(SELECT bool_and({known} IS TRUE) FROM unnest({ids}) step)"


def _edge_discovery(value: str) -> str:
    return f"""(SELECT {value} FROM {{discoveries}} d
        WHERE d.edge_id = {_by_index("e.id")} AND d.party_id = :audience_party) IS TRUE"""


_ENDS = "ARRAY(SELECT unnest(path) FROM {locations} WHERE id IN (e.from_location_id, e.to_location_id))"
_OWNER = "CAST((SELECT path FROM {locations} WHERE id = e.owner_id) AS bigint[])"
_NO_ATTRIBUTES = "CAST('{}' AS jsonb)"
# A secret sibling must leave no gap in the numbers, nor in names such as "Level 3".
_PLAYERS_NUMBER = """CASE WHEN l.number IS NOT NULL THEN l.number - (
    SELECT CAST(count(*) AS integer) FROM {locations} s
    WHERE s.parent_id = l.parent_id AND s.secret AND s.number < l.number) END"""
_PLAYERS_NAME = f"""CASE WHEN l.name = initcap(l.kind) || ' ' || l.number
    THEN initcap(l.kind) || ' ' || {_PLAYERS_NUMBER} ELSE l.name END"""
# The roads of a map that players know lead through its secret places too. A secret room is walled off.
_THROUGH_HIDDEN_STOPS = """e.owner_id IS NOT NULL AND {owner_shown} AND NOT EXISTS (
    SELECT FROM {locations} stop WHERE stop.id IN (e.from_location_id, e.to_location_id)
        AND (stop.map_x IS NULL OR stop.kind = 'room') AND NOT ({stop_shown}))"""

_FOR_GAME_MASTERS = {
    "location": _columns("l", Location._fields, attributes="{attributes}"),
    "attributes": "l.attributes",
    "edge": _columns("e", Edge._fields),
    "shown": "true",
    "shown_ref": "{ref}",
    "child_shown": "true",
    "edge_shown": "true",
    "edge_passable": "true",
    "edge_noticed": "NOT e.secret",
}
_FOR_PLAYERS = _FOR_GAME_MASTERS | {
    "location": _columns(
        "l",
        Location._fields,
        name=_PLAYERS_NAME,
        number=_PLAYERS_NUMBER,
        key="NULL",
        attributes="{attributes}",
    ),
    "attributes": _NO_ATTRIBUTES,
    "edge": _columns("e", Edge._fields, attributes=_NO_ATTRIBUTES),
    "shown": _no_secret_in("l.path"),
    "shown_ref": "(SELECT id FROM {locations} l WHERE l.id = {ref} AND {shown})",
    "child_shown": "NOT l.secret",
    "edge_shown": "NOT e.secret AND {ends_shown}",
    "edge_passable": f"NOT e.secret AND ({{ends_shown}} OR {_THROUGH_HIDDEN_STOPS})",
    "edge_noticed": "NOT e.secret AND {edge_passable}",
    "ends_shown": _no_secret_in(_ENDS),
    "owner_shown": _no_secret_in(_OWNER),
    "stop_shown": _no_secret_in("stop.path"),
}

_EDGE_KNOWN = _edge_discovery("d.visited AND (d.secret OR NOT e.secret)")
_PARTYS_WAYS = {
    "edge_passable": f"{_EDGE_KNOWN} AND ({{ends_shown}} OR {_THROUGH_HIDDEN_STOPS})",
    "edge_noticed": f"({_edge_discovery('d.secret')} OR NOT e.secret AND {_no_secret_in(_ENDS)})",
    "ends_shown": _all_known(_ENDS),
    "owner_shown": _all_known(_OWNER),
    "stop_shown": _all_known("stop.path"),
}
# What a party has not seen must not show in any column, not even as a revision that has risen.
_FOR_A_PARTY = (_FOR_PLAYERS | _PARTYS_WAYS) | {
    "location": _columns(
        "l",
        Location._fields,
        description=f"CASE WHEN l.description <> '' AND {_discovery('d.visited', 'l.id')}"
        " THEN l.description ELSE '' END",
        representation_type="CASE WHEN l.representation_type IS NOT NULL"
        f" AND {_discovery('d.cells IS NOT NULL', 'l.id')} THEN l.representation_type END",
        attributes="{attributes}",
        **dict.fromkeys(("filled_at", "key"), "NULL"),
        **dict.fromkeys(("edited", "secret", "locked"), "false"),
        revision="1",
        needs_map="true",
    ),
    "edge": _columns("e", Edge._fields, attributes=_NO_ATTRIBUTES, secret="false"),
    "shown": _all_known("l.path"),
    "child_shown": _discovery("d.secret OR NOT l.secret", "l.id"),
    "edge_shown": _EDGE_KNOWN + " AND {ends_shown}",
}
# An exit sets out from where the party has been. It goes on past forks, levels and secret stops.
_EXIT = f"""{_edge_discovery("d.secret")} OR NOT e.secret AND (
    SELECT ({_edge_discovery("true")} OR {_discovery("d.visited", "here.id")}
            OR here.kind IN ('junction', 'level') OR here.secret)
        AND (NOT there.secret OR {_discovery("d.secret", "there.id")}
             OR e.owner_id IS NOT NULL AND there.map_x IS NOT NULL AND there.kind <> 'room')
        AND (SELECT bool_and(NOT s.secret OR {_discovery("d.secret", "s.id")} IS TRUE) FROM {{locations}} s
             WHERE s.id = ANY (there.path) AND s.id <> there.id) IS NOT FALSE
    FROM {{locations}} here, {{locations}} there
    WHERE (here.id, there.id) = (e.from_location_id, e.to_location_id))"""

_EDGE_IN_ROOT = "(SELECT path[1] FROM {locations} WHERE id = e.scope_id) = :audience_root"


def pieces_for(audience: Audience) -> dict[str, str]:
    """The pieces by name. They use the bound values `audience_party` and `audience_root`."""
    if audience.players:
        pieces = dict(_FOR_A_PARTY if audience.party else _FOR_PLAYERS)
    else:
        pieces = _FOR_GAME_MASTERS | (_PARTYS_WAYS if audience.party else {})
    if audience.ways == "exits":
        pieces["edge_passable"] = f"({pieces['edge_passable']} OR {_EXIT})"
    if audience.root:
        pieces["shown"] = f"l.path[1] = :audience_root AND {pieces['shown']}"
        pieces["shown_ref"] = _FOR_PLAYERS["shown_ref"]
        pieces["edge_shown"] = f"{_EDGE_IN_ROOT} AND {pieces['edge_shown']}"
        pieces["edge_passable"] = f"e.scope_id <> 0 AND {pieces['edge_passable']}"
    return pieces
