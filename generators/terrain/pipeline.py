"""The terrain pipeline: from bare heights to a world with water, places and roads."""

from collections.abc import Mapping, Sequence
from typing import Any

from scipy.cluster.hierarchy import DisjointSet

from generators.contract import Draft
from generators.errors import CannotFit
from generators.map_schema import FORMAT
from generators.names import Namer
from generators.terrain import network
from generators.terrain.landscape import Landscape, Wishes
from generators.terrain.places import Place, PlaceLocator
from generators.terrain.roads import Segment, lay_roads
from generators.terrain.sea_lanes import lay_lanes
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
    wishes, namer = wishes or Wishes(), namer or Namer(seed)
    for group in (wishes.kept, wishes.sites, wishes.rivers):
        for named in group:
            namer.reserve(named.name)
    name = namer.world()
    waters = add_water(landscape, wishes, seed, namer)
    locator = PlaceLocator(waters, seed, namer)
    places = locator.site(wishes)
    segments = lay_roads(waters, places, locator.islands, seed)
    segments += lay_lanes(waters.sea, places, locator.islands, segments)
    places, segments = _within_reach(places, segments, wishes)
    stops = [*places, *network.stops_between(places, segments, waters, namer)]
    ground = waters.ground
    data = {
        "format": FORMAT,
        "width": ground.heights.shape[1],
        "height": ground.heights.shape[0],
        "cell_size_m": ground.cell_size_m,
        "heightfield": ground.heights.tolist(),
        "moisture": ground.moisture.tolist(),
        "terrain": {"legend": list(ground.legend), "grid": ground.terrain.tolist()},
        **waters.stored,
        "roads": [{"kind": each.kind, "points": [list(cell) for cell in each.points]} for each in segments],
        "crossings": network.crossings(stops, segments, waters),
        **(parts or {}),
    }
    return Draft(
        name=name,
        representation_type="world_map",
        representation_data=data,
        children=network.children(stops, data),
        edges=network.edges(stops, segments, ground),
        outcomes=[*waters.outcomes, *locator.outcomes],
    )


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
