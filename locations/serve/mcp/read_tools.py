"""The tools that browse, search, show maps and find routes. A narrator has these alone."""

import json
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from generators.registry import default_generator
from locations.api import Tree
from locations.errors import NotFound
from locations.serve.mcp.answers import (
    MAX_LISTED,
    MAX_TEXT,
    Answer,
    View,
    answer,
    brief,
    clipped,
    hours,
    listing,
    map_facts,
    present,
    shown,
)
from locations.serve.mcp.arguments import Avoid, Kind, Limit, Offset, Ref, Target
from locations.values import JUNCTION, Edge, Leg, Location, duration


@dataclass(frozen=True)
class Reading:
    tree: Tree
    players: bool

    def get_location(
        self,
        location: Annotated[
            Ref | None,
            Field(description="An address, such as aldor/saltmere, or an id. Leave out to list the worlds."),
        ] = None,
        xy: Annotated[
            tuple[float, float] | None,
            Field(description="[x, y]: describe instead the place at this cell of the location's map."),
        ] = None,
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

    def _place_at(self, location: Ref, xy: tuple[float, float]) -> Location:
        if found := self.tree.at(location, *xy):
            return found
        terrain = self.tree.sheet(location).data["terrain"]
        ground = terrain["legend"][terrain["grid"][int(xy[1])][int(xy[0])]]["name"]
        raise NotFound(f"No place lies at {xy[0]:g},{xy[1]:g}. The ground there is {ground}.")

    def _details(self, location: Location) -> dict[str, Any]:
        attributes = json.dumps(location.attributes, ensure_ascii=False)
        made = self.tree.generation(location) if location.filled_at and not self.players else {}
        return brief(location) | {
            "id": location.id,
            "description": clipped(location.description),
            "attributes": location.attributes if len(attributes) <= MAX_TEXT else clipped(attributes),
            "generator": made.get("generator"),
            "seed": made.get("seed"),
        }

    def _link(self, edge: Edge) -> dict[str, Any]:
        to = self.tree.get(edge.to_location_id).address
        return present(
            {
                "to": to,
                "hours": hours(edge.travel_cost),
                "kind": edge.kind,
                "secret": edge.secret,
                "closed": edge.closed,
            }
        )

    def find_locations(
        self,
        name: Annotated[
            str, Field(description="A name or a part of one, whatever its case and accents.")
        ] = "",
        kind: Kind = None,
        under: Annotated[Ref | None, Field(description="Search inside this location only.")] = None,
        limit: Limit = 50,
        offset: Offset = 0,
    ) -> Answer:
        """Search for locations by name, by kind or by both, and get their addresses."""
        found = self.tree.find(name, kind=kind, under=under, limit=limit + 1, offset=offset)
        nearest = [] if found or offset or not name else self.tree.suggest(name)
        return answer(
            {"count": len(found[:limit]), **_page("locations", found, limit, offset), "nearest": nearest}
        )

    def view_map(
        self,
        location: Target,
        view: Annotated[View, Field(description="Characters with coordinates, or a PNG.")] = "text",
        region: Annotated[
            tuple[int, int, int, int] | None,
            Field(description="For text: [x, y, width, height] in cells, to look closely at a part."),
        ] = None,
        columns: Annotated[int, Field(ge=8, le=128, description="For text: the most columns and rows.")] = 72,
        style: Annotated[
            str | None,
            Field(description="For a picture: parchment, painted or tiles; for a world also hex or iso."),
        ] = None,
    ) -> Answer:
        """See a location's map with the places on it. Use text to choose or read off positions, and a picture
        to judge the look. A dungeon's maps are on its levels."""
        found = self.tree.get(location)
        if not found.representation_type:
            raise NotFound(f"{found.address} has no map.{self._way_to_a_map(found)}")
        sheet = self.tree.sheet(found)
        facts = {} if region else {"map": map_facts(sheet)}
        return answer(brief(found) | facts, shown(sheet, view, style, region, columns))

    def _way_to_a_map(self, location: Location) -> str:
        below = [
            each.address
            for each in self.tree.children(location, limit=MAX_LISTED)
            if each.representation_type
        ]
        if below:
            return f" These inside it have one: {', '.join(below)}."
        if not (self.players or location.filled_at) and default_generator(location.kind):
            return f' Make it with generate_map and at="{location.address}".'
        above = [each for each in self.tree.ancestors(location) if each.representation_type]
        return f" The nearest map above it is that of {above[-1].address}." if above else ""

    def find_route(self, start: Target, end: Target, avoid: Avoid = ()) -> Answer:
        """Find the fastest way between any two locations, such as from a dungeon room to a tavern in another
        town, with the hours that it takes and the stops on the way."""
        route = self.tree.route(start, end, avoid=avoid)
        return answer(
            {
                "start": route.start.address,
                "end": route.end.address,
                "hours": hours(route.hours),
                "duration": duration(route.hours),
                "travel_days": round(route.days, 1) or None,
                "distance_m": round(route.distance_m),
                **listing("stops", _stops(route.legs), most=200),
            }
        )

    def find_nearby(
        self,
        location: Target,
        hours: Annotated[float, Field(description="The longest journey, in hours. A travel day has 8.")],
        kind: Kind = None,
        avoid: Avoid = (),
        limit: Limit = 50,
    ) -> Answer:
        """List what can be reached from a location within so many hours, nearest first."""
        found = self.tree.near(location, hours, kind=kind, avoid=avoid, limit=limit + 1)
        listed = [_reached(each.location, each.hours) for each in found[:limit]]
        return answer({"count": len(listed), "locations": listed, "more": len(found) > limit})


def _page(key: str, rest: list[Location], limit: int, offset: int) -> dict[str, Any]:
    return {
        key: [brief(each) for each in rest[:limit]],
        "next_offset": offset + limit if rest[limit:] else None,
    }


def _reached(location: Location, after: float) -> dict[str, Any]:
    return {"address": location.address, "name": location.name, "kind": location.kind, "hours": hours(after)}


def _stops(legs: tuple[Leg, ...]) -> list[dict[str, Any]]:
    """Where each stretch ends, with its hours and its kinds of way. A fork in the road is no stop."""
    stops, stretch = [], []
    for leg in legs:
        stretch.append(leg)
        if leg.end.kind != JUNCTION or leg is legs[-1]:
            ways = "/".join(dict.fromkeys(each.kind for each in stretch))
            stops.append(_reached(leg.end, sum(each.hours for each in stretch)) | {"by": ways})
            stretch = []
    return stops
