"""Keeps a generated place that somebody deleted out of a new draft of the same map."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from generators.catalog.kinds import kind_of
from generators.contract import Draft
from generators.map_view import MapView
from locations.generation.peoples_work import Row
from locations.generation.regions import Box
from locations.values import JUNCTION, Location


@dataclass(frozen=True)
class PrunedDraft:
    """A draft without the places that stay deleted."""

    draft: Draft
    stand_ins: Mapping[str, int]
    """By a deleted place's key, the id of the junction that it left, which takes its edges."""
    still_deleted: Sequence[Row]
    """The records of `location_removals` that hold for the new map too."""
    lost: Sequence[str]
    """A sentence for each deleted place that the new map has again."""


def prune_region(draft: Draft, deleted: Sequence[Row], kept: Mapping[str, Location], box: Box) -> PrunedDraft:
    """After a regional re-roll, whatever was missing outside the region is still missing."""
    outside = [each for each in deleted if (cell := _cell(each)) and not box.holds(cell)]
    junctions = {each.cell: each.id for each in kept.values() if each.kind == JUNCTION}
    areas = MapView(draft.representation_data).areas if draft.representation_data else []
    children, stand_ins = [], {}
    for child in draft.children:
        cell = _cell(vars(child))
        if child.key in kept or cell is None:
            children.append(child)
            continue
        own = [area for area in areas if area.kind == child.kind and area.holds(cell)]
        spots = [at for at in map(_cell, outside) if at == cell or any(area.holds(at) for area in own)]
        untouched = own and not any(box.overlaps(*rect) for area in own for rect in area.rects)
        if not (spots or untouched):
            children.append(child)
        elif junction := next(filter(None, map(junctions.get, (*spots, cell))), None):
            stand_ins[child.key] = junction
    generation = dict(draft.generation or {})
    if given := generation.get("attributes"):  # A junction takes a deleted place's edges, and nothing else.
        generation["attributes"] = {key: each for key, each in given.items() if key not in stand_ins}
    return PrunedDraft(replace(draft, children=children, generation=generation), stand_ins, outside, ())


def prune_whole(
    draft: Draft, deleted: Sequence[Row], kept: Mapping[str, Location], same_seed: bool
) -> PrunedDraft:
    """With the same seed, a place that comes out as it was stays deleted. Another seed makes a new map."""
    by_key = {each["key"]: each for each in deleted}
    children, still_deleted, lost = [], [], []
    for child in draft.children:
        record, cell = None if child.key in kept else by_key.get(child.key), _cell(vars(child))
        if record and same_seed and (record["name"] == child.name or _cell(record) == cell):
            still_deleted.append(record)
            neighbours = {edge.to_key for edge in draft.edges if edge.from_key == child.key}
            if cell and len(neighbours) > 1 and not kind_of(child.kind).crossing:
                spot = Draft(key=child.key, name="Junction", kind=JUNCTION, secret=child.secret)
                children.append(replace(spot, map_x=child.map_x, map_y=child.map_y))
            continue
        if record and record["name"] == child.name:
            lost.append(f"{child.name} was deleted, and the new map has it again.")
        children.append(child)
    return PrunedDraft(replace(draft, children=children), {}, still_deleted, lost)


def _cell(place: Mapping[str, Any]) -> tuple[int, int] | None:
    return None if place["map_x"] is None else (int(place["map_x"]), int(place["map_y"]))
