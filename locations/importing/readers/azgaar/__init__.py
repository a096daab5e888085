"""Reads the "Full" JSON export of Azgaar's Fantasy Map Generator as a world with its places and ways."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.spatial import KDTree

from generators.contract import SELF, Draft, DraftEdge
from generators.draft_checks import MAX_NAME
from generators.grids.masks import Cell
from generators.map_schema import FORMAT
from generators.terrain import travel_speed
from generators.wording import listed
from locations.importing.readers.azgaar import features
from locations.importing.readers.azgaar.export import Export, parse_export
from locations.importing.readers.azgaar.ground import Ground
from locations.importing.readers.azgaar.network import SEA, Network, Way
from locations.importing.readers.azgaar.places import Places
from locations.importing.readings import ImportedMap
from locations.importing.source import Source
from locations.values import JUNCTION

_MOST_NAMED = 10
"""How many of the places that were left out get a warning of their own."""


def read(source: Source) -> ImportedMap:
    export, stray_notes = parse_export(source.json)
    source.release()
    ground = Ground(export)
    places = Places(ground)
    network = Network(ground, places.drafts, places.anchors)
    ways = network.ways()
    data = {
        "format": FORMAT,
        **ground.stored(),
        "realms": features.realms(ground, {each.key for each in places.drafts.values()}),
        "rivers": [each._asdict() for each in features.rivers(ground, places.burg_anchors)],
        "lakes": [each._asdict() for each in features.lakes(ground)],
        "named_areas": [each._asdict() for each in features.named_areas(ground)],
        "roads": [{"kind": each.kind, "points": [list(cell) for cell in each.cells]} for each in ways],
    }
    junctions = _junctions(ways, places.drafts)
    draft = Draft(
        name=export.info.name or source.title or "World",
        kind="world",
        representation_type="world_map",
        representation_data=data,
        children=[*places.described(data), *junctions.values()],
        edges=list(_edges(ground, ways, places.drafts | junctions)),
        warnings=list(_warnings(export, places.left_out, stray_notes, network.added)),
    )
    return ImportedMap(draft, export.info.identity or None)


def _junctions(ways: Sequence[Way], places: Mapping[Cell, Draft]) -> dict[Cell, Draft]:
    """A junction for each end of a way at which no place stands, named after the nearest burg."""
    cells = sorted({end for way in ways for end in (way.cells[0], way.cells[-1])} - places.keys())
    burgs = [cell for cell, each in places.items() if "population" in each.attributes]
    names = ["Junction"] * len(cells)
    if cells and burgs:
        nearest = np.ravel(KDTree(burgs).query(np.array(cells))[1])
        names = [f"Junction near {places[burgs[each]].name}" for each in nearest]
    return {
        (x, y): Draft(
            key=f"{JUNCTION}-{x}-{y}", name=name[:MAX_NAME], kind=JUNCTION, map_x=x + 0.5, map_y=y + 0.5
        )
        for (x, y), name in zip(cells, names, strict=True)
    }


def _edges(ground: Ground, ways: Sequence[Way], stops: Mapping[Cell, Draft]) -> Iterator[DraftEdge]:
    """Two edges for each way, and the entrance that joins the world itself to its largest capital."""
    ranks = {e.key: ("capital" in e.attributes, e.attributes.get("population", 0)) for e in stops.values()}
    if ranks:
        yield from DraftEdge(SELF, max(ranks, key=ranks.__getitem__), 0.0, "entrance", 0.0).both_ways()
    size = ground.cell_size_m
    for kind, cells, name, note in ways:
        if kind == SEA:
            there = back = travel_speed.sailing_hours(cells, size)
        else:
            heights, speeds = (
                [grid.item(y, x) for x, y in cells] for grid in (ground.heights, ground.speeds)
            )
            there, back = travel_speed.round_trip_hours(cells, size, heights, speeds)
        yield from DraftEdge(
            stops[cells[0]].key,
            stops[cells[-1]].key,
            there,
            kind,
            travel_speed.length_m(cells, size),
            geometry=[list(cell) for cell in cells],
            attributes={key: text for key, text in (("name", name), ("note", note[:1000])) if text},
        ).both_ways(back)


def _warnings(export: Export, places_left_out: Sequence[str], stray_notes: int, added: int) -> Iterator[str]:
    yield from places_left_out[:_MOST_NAMED]
    pack = export.pack
    counts = {
        "more places": len(places_left_out) - _MOST_NAMED,
        "cultures": sum(each.i > 0 for each in pack.cultures),
        "religions": sum(each.i > 0 for each in pack.religions),
        "zones": len(pack.zones),
        "notes on regiments and labels": stray_notes,
    }
    parts = [f"{what} ({count:,})" for what, count in counts.items() if count > 0]
    yield f"Left out: {listed([*parts, 'any emblems, armies, diplomacy or trade'])}."
    if added:
        why = "so that every place can be reached" if pack.routes else "because the file has no routes"
        yield f"Trails and sea lanes were added ({added:,}), {why}."
