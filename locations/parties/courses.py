"""Chooses the way by which a party travels, from what it knows and the keys that it holds."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from locations.db.audiences import Ways
from locations.db.sql import Sql
from locations.errors import NoRoute, NotFound
from locations.parties.whereabouts import edges_of_crossing, edges_underfoot
from locations.travel.ends import End, Where
from locations.travel.exits import edges_to_next_fork
from locations.travel.legs import Stretch, build_route
from locations.travel.modes import OTHERS
from locations.travel.routes import route
from locations.travel.rules import make_rules
from locations.tree.refs import get
from locations.tree.seen_cells import SeenCells, seen_cells
from locations.values import WORLD_MAP, Edge, Leg, Location, Mode, Party, Position, Route

Goal = Location | Position | Edge

_DISCOVERED = """SELECT {edge} FROM {edges} e JOIN {discoveries} d ON d.edge_id = e.id
    WHERE e.id = :id AND d.party_id = :party AND (d.secret OR NOT e.secret)"""
_ALL_KNOWN = """SELECT count(*) = cardinality(CAST(:ids AS bigint[])) FROM {discoveries}
    WHERE party_id = :party AND edge_id = ANY (CAST(:ids AS bigint[])) AND visited"""
_USABLE = "SELECT e.id FROM {edges} e WHERE e.id = ANY (CAST(:ids AS bigint[])) AND {usable}"


class Navigator:
    """Finds routes for one party and one mode. `sql` is a game master's."""

    def __init__(self, sql: Sql, party: Party, mode: Mode, off_road: bool) -> None:
        self.sql, self.party, self.mode, self.off_road = sql, party, mode, off_road

    def course(self, goal: Goal) -> Route:
        """The route from where the party stands. Partway along an edge without cells, it may turn back."""
        if isinstance(goal, Edge):
            goal = self._discovered(goal.id)
        if not self._crossing:
            return self._route(self.party.position or get(self.sql, self.party.location_id), goal)
        routes, refusals = [], []
        for edge, share_left in self._crossing:
            rest = self._rest_of(edge, share_left)
            try:
                onward = self._route(rest.end, goal)
                routes.append(replace(onward, start=rest.start, legs=(rest, *onward.legs)))
            except NoRoute as refusal:
                refusals.append(refusal)
        if not routes:
            raise refusals[0]
        return min(routes, key=lambda each: each.hours)

    @cached_property
    def _crossing(self) -> list[tuple[Edge, float]]:
        return edges_of_crossing(self.sql, self.party)

    @cached_property
    def _underfoot(self) -> list[int]:
        edges = [edge for edge, _ in self._crossing] or edges_underfoot(self.sql, self.party.position)
        return [each.id for each in edges]

    def _rest_of(self, edge: Edge, share: float) -> Leg:
        """The leg that finishes an edge. It is allowed even in a mode that could not have begun the edge."""
        pace = self.mode.edges.get(edge.kind.lower(), self.mode.edges.get(OTHERS)) or 1
        start, end = get(self.sql, edge.from_location_id), get(self.sql, edge.to_location_id)
        metres = edge.distance_m and edge.distance_m * share
        return Leg(start, end, edge.travel_cost / pace * share, edge.kind, metres, edge.id)

    def _discovered(self, edge_id: int) -> Edge:
        found = self.sql.edges(_DISCOVERED, id=edge_id, party=self.party.id)
        if not found:
            raise NotFound(f"{self.party.name} has found no exit {edge_id}. `look` lists the ways on.")
        return found[0]

    def _route(self, start: Where, goal: Goal) -> Route:
        if not isinstance(goal, Edge):
            return self._best_known(start, goal)
        first, *onward = edges_to_next_fork(self.sql, goal)
        is_on_it = first.id in self._underfoot
        approach = self._best_known(start, first.to_location_id if is_on_it else first.from_location_id)
        here = End(approach.end)
        rules = make_rules(self.sql, [here], mode=self.mode, keys=self.party.keys)
        ids = [each.id for each in (first, *onward)]
        usable = {row[0] for row in self.sql.rows(rules.statement(_USABLE), ids=ids, **rules.values)}
        if not is_on_it and first.id not in usable:
            raise self._barred(first)
        edges = [] if is_on_it else [first]
        for edge in onward:
            if edge.id not in usable:
                break
            edges.append(edge)
        end = End(get(self.sql, edges[-1].to_location_id)) if edges else here
        beyond = build_route(self.sql, rules, here, end, [Stretch(each.id) for each in edges])
        return replace(approach, end=beyond.end, legs=approach.legs + beyond.legs)

    def lock_in_words(self, goal: Where) -> str:
        """A sentence on the first lock that the party has met on the fastest way and cannot open, if any."""
        legs: tuple[Leg, ...] = ()
        with suppress(NoRoute):
            legs = route(self.sql, self.party.position or self.party.location_id, goal, mode=self.mode).legs
        for leg in legs:
            for edge in self.sql.edges(_DISCOVERED, id=leg.edge_id or 0, party=self.party.id):
                if self._lacks_key(edge):
                    return f" A locked {edge.kind} on the fastest way needs: {edge.requires}."
        return ""

    def _lacks_key(self, edge: Edge) -> bool:
        return bool(edge.requires and edge.requires.lower() not in map(str.lower, self.party.keys))

    def _barred(self, edge: Edge) -> NoRoute:
        if edge.closed:
            return NoRoute(f"That {edge.kind} is closed.")
        if self._lacks_key(edge):
            return NoRoute(
                f"That {edge.kind} is locked, and {self.party.name} does not hold: {edge.requires}."
            )
        return NoRoute(f"That {edge.kind} cannot be taken in the mode {self.mode.name}.")

    def _best_known(self, start: Where, goal: Where) -> Route:
        """The route over known edges if there is one, else one that may also take an unexplored exit."""
        if not self._underfoot or self.sql.value(_ALL_KNOWN, ids=self._underfoot, party=self.party.id):
            with suppress(NoRoute):
                return self._search(start, goal, "known")
        return self._search(start, goal, "exits")

    def _search(self, start: Where, goal: Where, ways: Ways) -> Route:
        sql = self.sql.seen_by(party=self.party.id, ways=ways)
        return route(sql, start, goal, mode=self.mode, off_road=self.off_road, cells=self._walkable)

    def _walkable(self, frame: Location) -> SeenCells | None:
        """The cells of a site that the party has seen, and those beside them. A world has no such limit."""
        if frame.representation_type == WORLD_MAP:
            return None
        return SeenCells.around(seen_cells(self.sql.seen_by(party=self.party.id), frame), 1.5)
