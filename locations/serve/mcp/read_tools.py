"""The tools that browse, search, show maps and find routes. A narrator has these alone."""

from dataclasses import dataclass
from typing import Annotated, Any

from generators.registry import default_generator
from locations import arguments as args
from locations.api import Tree
from locations.arguments import travel as travel_args
from locations.arguments.signatures import Help, Limits
from locations.errors import InvalidInput, NotFound
from locations.serve.mcp.answers import (
    MAX_LISTED,
    Answer,
    answer,
    brief,
    hours,
    listing,
    non_empty,
    summary,
    truncated,
)
from locations.serve.mcp.arguments import Limit, Offset
from locations.serve.mcp.maps import View, map_facts, show_map
from locations.serve.realms import realm_of
from locations.serve.stops import stops
from locations.values import JUNCTION, Edge, Location, duration

_Region = Annotated[tuple[int, int, int, int], Help("For text: a part, as [x, y, width, height] in cells.")]


@dataclass(frozen=True)
class ReadTools:
    tree: Tree
    players: bool

    def get_location(
        self,
        location: Annotated[args.Ref, Help("An address or an id. Leave out to list the worlds.")]
        | None = None,
        xy: Annotated[args.XY, Help("[x, y]: describe instead the place at this cell of its map.")]
        | None = None,
        limit: Limit = 50,
        offset: Offset = 0,
    ) -> Answer:
        """Browse the tree: a location's description and attributes, its children, and the links that lead
        from it. With no location, list the worlds."""
        if location is None:
            roots = self.tree.roots(limit=offset + limit + 1)[offset:]
            return answer({"count": len(roots[:limit]), **_page("locations", roots, limit, offset)})
        found = self.tree.get(location) if xy is None else self._place_at(location, xy)
        children = [each for each in self.tree.children(found) if each.kind != JUNCTION]
        edges = self.tree.edges(found)
        links = listing("links", edges) | {"links": [self._link(each) for each in edges[:MAX_LISTED]]}
        return answer(self._details(found) | _page("children", children[offset:], limit, offset) | links)

    def _place_at(self, location: args.Ref, xy: tuple[float, float]) -> Location:
        if found := self.tree.at(location, *xy):
            return found
        ground = self.tree.sheet(location).view.terrain_at(int(xy[0]), int(xy[1])).name
        raise NotFound(f"No place lies at {xy[0]:g},{xy[1]:g}. The ground there is {ground}.")

    def _details(self, location: Location) -> dict[str, Any]:
        made = self.tree.generation(location) if location.filled_at and not self.players else {}
        return summary(location) | {
            "id": location.id,
            "description": truncated(location.description),
            "attributes": truncated(location.attributes),
            "realm": realm_of(self.tree, location),
            "generator": made.get("generator"),
            "seed": made.get("seed"),
        }

    def _link(self, edge: Edge) -> dict[str, Any]:
        to = self.tree.get(edge.to_location_id).address
        facts = {"to": to, "hours": hours(edge.travel_cost), "kind": edge.kind}
        return non_empty(facts | {"secret": edge.secret, "closed": edge.closed})

    def find_locations(
        self,
        given: args.Find,
        name: args.SearchText = "",
        area: Annotated[args.Name, Help("Only in this realm or area of the world `under`.")] | None = None,
        limit: Limit = 50,
        offset: Offset = 0,
    ) -> Answer:
        """Search for locations by name, kind or use, such as tavern, and get their addresses."""
        if area is None:
            found = self.tree.find(name, limit=limit + 1, offset=offset, **vars(given))
        elif given.under is None or given.use:
            raise InvalidInput("With area, give its world as under, and no use.")
        else:
            found = self.tree.places_in(given.under, area, kind=given.kind)
            if name:
                named = {each.id for each in self.tree.find(name, under=given.under, limit=None)}
                found = [each for each in found if each.id in named]
            found = found[offset:]
        nearest = [] if found or offset or not name else self.tree.suggest(name)
        return answer(
            {"count": len(found[:limit]), **_page("locations", found, limit, offset), "nearest": nearest}
        )

    def view_map(
        self,
        location: args.Ref,
        view: Annotated[View, Help("Characters with coordinates, or a PNG.")] = "text",
        region: _Region | None = None,
        columns: Annotated[int, Limits(ge=8, le=128), Help("For text: the most columns and rows.")] = 72,
        style: args.Style | None = None,
    ) -> Answer:
        """See a location's map with the places on it. Use text to choose or read off positions, and a picture
        to judge the look. A dungeon's maps are on its levels."""
        found = self.tree.get(location)
        if not found.representation_type:
            raise NotFound(f"{found.address} has no map.{self._no_map_hint(found)}")
        sheet = self.tree.sheet(found)
        facts = {} if region else {"map": map_facts(sheet)}
        return answer(summary(found) | facts, show_map(sheet, view, style, region, columns))

    def _no_map_hint(self, location: Location) -> str:
        children = self.tree.children(location, limit=MAX_LISTED)
        if below := [each.address for each in children if each.representation_type]:
            return f" These inside it have one: {', '.join(below)}."
        if not (self.players or location.filled_at) and default_generator(location.kind):
            return f' Make it with generate_map and at="{location.address}".'
        above = [each for each in self.tree.ancestors(location) if each.representation_type]
        return f" The nearest map above it is that of {above[-1].address}." if above else ""

    def find_route(self, start: travel_args.Start, end: travel_args.End, given: travel_args.Route) -> Answer:
        """Find the fastest way between any two locations, such as from a dungeon room to a tavern in another
        town, with the hours that it takes and the stops on the way."""
        route = self.tree.route(start, end, **given.keywords())
        listed = [_reached(each.location, each.hours) | {"by": each.by} for each in stops(route)]
        return answer(
            {
                "start": route.start.address,
                "end": route.end.address,
                "hours": hours(route.hours),
                "duration": duration(route.hours),
                "travel_days": round(route.days, 1) or None,
                "distance_m": round(route.distance_m),
                "enters_realms": [each.enters for each in route.borders if each.enters],
                **listing("stops", listed, most=200),
            }
        )

    def find_nearby(
        self, location: args.Ref, hours: args.MaxHours, given: travel_args.Near, limit: Limit = 50
    ) -> Answer:
        """List what can be reached from a location within so many hours, nearest first."""
        found = self.tree.near(location, hours, limit=limit + 1, **given.keywords())
        listed = [_reached(each.location, each.hours) for each in found[:limit]]
        return answer({"count": len(listed), "locations": listed, "more": len(found) > limit})


def _page(key: str, rest: list[Location], limit: int, offset: int) -> dict[str, Any]:
    return {
        key: [summary(each) for each in rest[:limit]],
        "next_offset": offset + limit if rest[limit:] else None,
    }


def _reached(location: Location, after: float) -> dict[str, Any]:
    return brief(location) | {"hours": hours(after)}
