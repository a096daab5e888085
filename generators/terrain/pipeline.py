"""The terrain pipeline: from bare heights to a world with biomes, water, places, roads and realms."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from generators.catalog.kinds import kind_of
from generators.contract import Draft
from generators.errors import CannotFit
from generators.graphs import DisjointSet
from generators.map_schema import FORMAT
from generators.names import Namer
from generators.terrain import network
from generators.terrain.biomes import stored_biomes, with_biomes, with_oases
from generators.terrain.borders import find_borders, with_capitals
from generators.terrain.landscape import Landscape, Wishes
from generators.terrain.named_areas import named_areas
from generators.terrain.places import Place, PlaceLocator, is_balanced
from generators.terrain.realms import Realms, found_realms
from generators.terrain.roads import Segment, lay_roads
from generators.terrain.sea_lanes import lay_lanes
from generators.terrain.volcanoes import with_natural_volcano
from generators.terrain.waters import add_water


def develop(
    landscape: Landscape,
    seed: int,
    wishes: Wishes | None = None,
    *,
    namer: Namer | None = None,
    parts: Mapping[str, Any] | None = None,
) -> Draft:
    """A whole world on this ground. `parts` are further keys of the stored map, such as `wfc`."""
    wishes, parts = wishes or Wishes(), parts or {}
    namer, ranges = namer or Namer(seed, wishes.language), parts.get("ranges", ())
    for group in (wishes.kept, wishes.sites, wishes.rivers, wishes.areas, wishes.realms):
        for named in group:
            namer.reserve(named.name)
    name = namer.world()
    waters = add_water(with_biomes(landscape, wishes, seed), wishes, seed, namer)
    borders = find_borders(waters, ranges, wishes)
    wishes = with_capitals(wishes, waters, borders)
    locator = PlaceLocator(waters, seed, namer)
    balanced = is_balanced(waters.ground, wishes)
    places = locator.site(wishes, balanced=balanced)
    segments = lay_roads(waters, places, locator.islands, seed, balanced=balanced)
    segments += lay_lanes(waters.sea, places, locator.islands, segments)
    places, segments = _within_reach(places, segments, wishes)
    stops = [*places, *network.stops_between(places, segments, waters, namer)]

    # From here on nothing moves, so the later layers cannot change the places or the hours of a seed.
    ground = with_oases(waters.ground, [each.cell for each in places if kind_of(each.kind).town_size], seed)
    ground, wishes = with_natural_volcano(ground, wishes, seed)
    waters = replace(waters, ground=ground)
    realms = found_realms(waters, places, segments, wishes, borders, seed, namer)
    stops = [replace(s, name=namer.translated(s.name, realms.language_at(s.cell))) for s in stops]
    features = {**waters.stored, **({"ranges": ranges} if "ranges" in parts else {})}
    assert ground.biomes is not None
    data = {
        "format": FORMAT,
        "width": ground.heights.shape[1],
        "height": ground.heights.shape[0],
        "cell_size_m": ground.cell_size_m,
        "heightfield": ground.heights.tolist(),
        "moisture": ground.moisture.tolist(),
        "terrain": {"legend": list(ground.legend), "grid": ground.terrain.tolist()},
        "biomes": stored_biomes(ground.biomes),
        "realms": realms.stored(),
        "roads": [{"kind": each.kind, "points": list(map(list, each.points))} for each in segments],
        "crossings": network.crossings(stops, segments, waters),
        **parts,
        **{
            key: [_finished(each, realms, wishes, namer) for each in found] for key, found in features.items()
        },
        "named_areas": named_areas(waters, wishes.areas, ranges, segments, realms, namer),
    }
    return Draft(
        name=name,
        representation_type="world_map",
        representation_data=data,
        children=network.children(stops, data, wishes, realms, seed, namer.language),
        edges=network.edges(stops, segments, ground),
        outcomes=[*waters.outcomes, *locator.outcomes, *realms.outcomes],
    )


def _finished(feature: Mapping[str, Any], realms: Realms, wishes: Wishes, namer: Namer) -> dict[str, Any]:
    """A stored river, lake or range, in the language of the realm at its middle and with its description."""
    cells, text = feature.get("points") or feature["cells"], wishes.descriptions.get(feature["name"])
    name = namer.translated(feature["name"], realms.language_at(cells[len(cells) // 2]))
    return {**feature, "name": name, **({"description": text} if text else {})}


def _within_reach(
    places: Sequence[Place], segments: Sequence[Segment], wishes: Wishes
) -> tuple[list[Place], list[Segment]]:
    """Keeps the largest connected network. A kept place that is dropped here is joined later."""
    joined = DisjointSet(place.cell for place in places)
    for segment in segments:
        joined.add(segment.points[0])
        joined.add(segment.points[-1])
        joined.merge(segment.points[0], segment.points[-1])
    main = max(joined.subsets(), key=len, default=set())
    wished = {wish.key for wish in wishes.sites} - {kept.key for kept in wishes.kept}
    for place in places:
        if place.key in wished and place.cell not in main:
            raise CannotFit(
                f"No road or ship can reach {place.name}. Ask for it elsewhere.", feature=place.name
            )
    reached = [place for place in places if place.cell in main]
    return reached, [each for each in segments if each.points[0] in main]
