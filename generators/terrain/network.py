"""Turns places and road segments into a world's children and edges."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from generators.catalog.biomes import zones
from generators.catalog.kinds import kind_of
from generators.contract import SELF, Draft, DraftEdge
from generators.grids.masks import Cell
from generators.map_view import MapView
from generators.names import Language, Namer, first_unused
from generators.terrain import travel_speed
from generators.terrain.descriptions import SiteDescriber
from generators.terrain.landscape import Landscape, Wishes
from generators.terrain.places import Place
from generators.terrain.population import population
from generators.terrain.realms import Realms
from generators.terrain.roads import Segment
from generators.terrain.waters import Waters

_DEEPEST_FORD = 70
"""The greatest flow that a road fords. A trail fords three times as much."""
_BRIEF_SAMPLES = 60
"""How many of a language's sample names each child is handed."""


def stops_between(
    places: Sequence[Place], segments: Sequence[Segment], waters: Waters, namer: Namer
) -> list[Place]:
    """A bridge, ford or junction for each end of a segment at which no place stands."""
    settled, taken = {place.cell for place in places}, {place.key for place in places}
    paved: dict[Cell, bool] = {}
    for segment in segments:
        for end in (segment.points[0], segment.points[-1]):
            paved[end] = paved.get(end, False) or segment.kind == "road"
    stops = []
    for x, y in sorted(paved.keys() - settled):
        flow = waters.flow[y, x]
        deepest = _DEEPEST_FORD * (1 if paved[x, y] else 3)
        kind = "bridge" if flow > deepest else "ford" if flow else "junction"
        # A kept stop that has been moved off this cell still holds the plain key.
        key = first_unused((f"{kind}-{x}-{y}" + "+" * n for n in count()), taken)
        stops.append(Place(key, namer.place(kind), kind, (x, y)))
    return stops


def crossings(stops: Sequence[Place], segments: Sequence[Segment], waters: Waters) -> list[dict[str, Any]]:
    """The stored `crossings`: each cell where a road meets a river. A place there counts as a bridge."""
    ends = {end for segment in segments for end in (segment.points[0], segment.points[-1])}
    return [
        {"kind": "ford" if stop.kind == "ford" else "bridge", "x": stop.cell[0], "y": stop.cell[1]}
        for stop in stops
        if stop.cell in ends and waters.flow[stop.cell[1], stop.cell[0]]
    ]


def edges(stops: Sequence[Place], segments: Sequence[Segment], ground: Landscape) -> list[DraftEdge]:
    """Two edges for each segment, and the entrance that joins the world itself to its capital."""
    keys = {stop.cell: stop.key for stop in stops}
    chief = min(stops, key=lambda stop: not kind_of(stop.kind).capital, default=None)
    found = list(DraftEdge(SELF, chief.key, 0.0, "entrance", 0.0).both_ways()) if chief else []
    for segment in segments:
        line = segment.points
        there, back = _hours(segment, ground)
        length, geometry = travel_speed.length_m(line, ground.cell_size_m), list(map(list, line))
        edge = DraftEdge(keys[line[0]], keys[line[-1]], there, segment.kind, length, geometry=geometry)
        found += edge.both_ways(back)
    return found


def _hours(segment: Segment, ground: Landscape) -> tuple[float, float]:
    """The hours along a segment, and back."""
    line, size = segment.points, ground.cell_size_m
    if segment.kind == "sea":
        return (travel_speed.sailing_hours(line, size),) * 2
    height_at, speed_at = ground.heights.data, ground.speeds.data
    heights, speeds = [height_at[y, x] for x, y in line], [speed_at[y, x] for x, y in line]
    return travel_speed.round_trip_hours(line, size, heights, speeds)


def children(
    stops: Sequence[Place],
    data: Mapping[str, Any],
    wishes: Wishes,
    realms: Realms,
    seed: int,
    language: Language,
) -> list[Draft]:
    """The places as drafts, each with a description, and a settlement with its population."""
    describer, view, drafts = SiteDescriber(data), MapView(data), []
    given = {wish.key: wish.description for wish in wishes.sites}
    capitals = {realm.capital for realm in realms.entries}
    for stop in stops:
        biome, capital = view.biome_at(*stop.cell), stop.key in capitals
        people = population(
            seed, stop.key, stop.kind, zones()[biome.name].fertility if biome else 1, capital=capital
        )
        facts, spoken = {"population": people} if people else {}, realms.language_at(stop.cell) or language
        text = given.get(stop.key) or describer.describe(
            stop.kind, stop.cell, population=people, capital=capital
        )
        drafts.append(
            Draft(
                key=stop.key,
                name=stop.name,
                kind=stop.kind,
                description=text,
                map_x=stop.cell[0] + 0.5,
                map_y=stop.cell[1] + 0.5,
                attributes=facts,
                brief={
                    **facts,
                    "language": spoken if isinstance(spoken, str) else list(spoken[:_BRIEF_SAMPLES]),
                }
                if kind_of(stop.kind).filled_by
                else {},
            )
        )
    return drafts
