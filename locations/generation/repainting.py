"""Applies people's edits of a map again to the draft that replaces it, and says which of them do not fit."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from generators.contract import Draft
from generators.map_schema import map_fault
from generators.map_view import MapView
from generators.wording import listed
from locations.db.sql import Sql
from locations.generation.edge_merge import EdgeChanges
from locations.generation.peoples_work import Row
from locations.generation.regions import Box
from locations.map_edits import features
from locations.map_edits.cells import PaintedMap, cell_key, strokes_in
from locations.map_edits.network import follow
from locations.map_edits.occupants import MOST_NAMED, as_places, cut_off, occupants, read_frame
from locations.map_edits.palette import BIOME_LAYER, LAYERS, TERRAIN
from locations.map_edits.storage import HAND_MADE, stored_edits
from locations.map_edits.surface import Surface
from locations.map_edits.ways import Frame, Place, Way, read_ways, records_of
from locations.tree.frames import places, stored_map
from locations.values import WORLD_MAP, Cell, Location

Obstacle = Callable[[Cell, Mapping[str, Any]], str | None]
"""Given a cell and the terrain that paint has just given it, why that paint cannot stay."""


@dataclass(frozen=True)
class Repainted:
    """A draft with people's edits on its map."""

    draft: Draft
    edits: Mapping[str, Any] = field(default_factory=dict)
    lost: Sequence[str] = ()
    edges: Sequence[Row] = ()
    """The draft's edges, after they have followed the paint."""
    uncut: Sequence[Row] = ()
    """Edges with people's changes that paint had cut on the old map, and does not cut on the new one."""
    warnings: Sequence[str] = ()


def _painted_map(sql: Sql, location: Location, edits: Mapping[str, Any]) -> PaintedMap | None:
    """The stored map, unless nobody has touched it or it is damaged."""
    data = stored_map(sql, location) if edits or location.edited else None
    is_world = location.representation_type == WORLD_MAP
    return PaintedMap(data, edits, is_world) if data and not map_fault(data) else None


def unpainted_map(sql: Sql, location: Location) -> dict[str, Any] | None:
    """The stored map with its cells as the generator made them."""
    painted = _painted_map(sql, location, stored_edits(sql, location))
    return painted.unpainted().result() if painted else stored_map(sql, location)


def dug_cells(sql: Sql, location: Location) -> set[Cell]:
    """The cells that can be walked on only because they were painted."""
    painted = _painted_map(sql, location, stored_edits(sql, location))
    return painted.dug() if painted else set()


def repaint_replay(sql: Sql, location: Location, draft: Draft) -> Repainted:
    """A replay gives the same ground, so the edges and their records stay as they are."""
    edits, data = stored_edits(sql, location), draft.representation_data
    old = _painted_map(sql, location, edits)
    if not ((edits or old) and data):
        return Repainted(draft, edits)
    before = old.data if old else {}
    for layer in {TERRAIN, BIOME_LAYER}.intersection(data, before):
        # Paint has added entries in the order of its strokes, and they stay when their cells are restored.
        made, stored = data[layer]["legend"], before[layer]["legend"]
        if stored[: len(made)] == made:
            data = data | {layer: data[layer] | {"legend": stored}}
    new, lost = _apply(edits, None, data, draft.representation_type == WORLD_MAP, lambda *_: None)
    new.edits["ways"] = edits.get("ways")
    return Repainted(replace(draft, representation_data=new.result()), new.edits, lost)


def repaint_reroll(
    sql: Sql,
    location: Location,
    draft: Draft,
    standing: Sequence[Place],
    edges: Sequence[Row],
    box: Box | None,
) -> Repainted:
    """`standing` are the places of the new map, and `edges` the rows of the draft's edges."""
    edits, data = stored_edits(sql, location), draft.representation_data
    if edits.get(HAND_MADE) or (edits and not data):
        return Repainted(draft, edges=edges, lost=["The map was made or edited by hand, and is replaced."])
    if not (edits and data):
        return Repainted(draft, edges=edges)
    is_world, frame = draft.representation_type == WORLD_MAP, read_frame(sql, location, standing)
    old, ways = _painted_map(sql, location, edits), [Way.of(row) for row in edges]
    bare = Surface(PaintedMap(data, None, is_world))
    obstacle = _obstacles(Surface(old.unpainted()) if old else None, bare, occupants(sql, frame, ways), box)
    new, lost = _apply(edits, old, data, is_world, obstacle)
    joined = [way.ends for way in ways]
    ways = follow(frame, ways, bare, Surface(new))
    warnings = list(cut_off(sql, frame, joined, ways, is_world))

    old_frame = replace(frame, places=as_places(places(sql, location)))
    records, uncut = _carry_records(old_frame, frame, edits.get("ways", {}), ways, box)
    new.edits["ways"] = records
    rows = [way.as_row() for way in ways if not way.cut]
    return Repainted(replace(draft, representation_data=new.result()), new.edits, lost, rows, uncut, warnings)


def with_uncut_edges(changes: EdgeChanges) -> EdgeChanges:
    """The changes of a merge that was also given edges which have no row, and so the id None."""
    return replace(
        changes,
        inserted=[*changes.inserted, *(row for row in changes.updated if row["id"] is None)],
        updated=[row for row in changes.updated if row["id"] is not None],
        deleted=[each for each in changes.deleted if each is not None],
    )


def _carry_records(
    old_frame: Frame, frame: Frame, records: Mapping[str, Any], ways: Sequence[Way], box: Box | None
) -> tuple[dict[str, Any], list[Row]]:
    """The new map's records of ways, and the cut edges with people's changes that are in none of them."""

    def is_outside(way: Way) -> bool:
        return box is not None and not any(map(box.holds, way.course + way.original))

    ids = {each.id for each in frame.places} | {frame.id, *frame.siblings.values()}
    was_cut = read_ways(old_frame, (), records)
    staying = [way for way in was_cut if is_outside(way) and ids.issuperset(way.ends)]
    fresh = [way for way in ways if not (way.cut and is_outside(way))]
    cut_again, uncut = {way.ends: way for way in fresh if way.cut}, []
    for way in was_cut:
        if way.edits and way not in staying:
            if way.ends in cut_again:
                cut_again[way.ends].edits = way.edits
            else:
                uncut.append(way.as_row() | {"id": None, "geometry": None})
    # The stored edges outside the box stay as they are, and so may still need their records.
    diverted = {key: record for key, record in records.items() if box and "cut" not in record}
    return records_of(frame, [*staying, *fresh]) | diverted, uncut


def _obstacles(old: Surface | None, new: Surface, standing: Mapping[Cell, str], box: Box | None) -> Obstacle:
    """Paint must bury nothing, and must still mean what it did. The surfaces are both unpainted.

    On a world it must not newly turn water into land or land into water. On a site the walls around it must
    be the same, or a door would stand in solid rock.
    """

    def obstacle(cell: Cell, terrain: Mapping[str, Any]) -> str | None:
        (x, y), walkable = cell, bool(terrain["walkable"] and terrain["speed"])
        if cell in standing and new.is_passable(cell) and not walkable:
            return f"that would bury {standing[cell]}"
        if old is None or (box and not box.holds(cell)) or terrain["name"] == new.view.terrain_at(x, y).name:
            return None
        if new.is_world:
            fits = new.is_passable(cell) in (walkable, old.is_passable(cell))
        else:
            around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
            fits = all(old.is_passable(each) == new.is_passable(each) for each in around)
        return None if fits else "the ground there has changed"

    return obstacle


def _apply(
    edits: Mapping[str, Any],
    old: PaintedMap | None,
    data: Mapping[str, Any],
    is_world: bool,
    obstacle: Obstacle,
) -> tuple[PaintedMap, list[str]]:
    """The generator's map with the edits that fit it, and a sentence for those that do not."""
    named, new_edits = dict(data), dict[str, Any]()
    lost = list(_rename(edits, old.data if old else {}, named, new_edits))
    new, view = PaintedMap(named, new_edits, is_world), MapView(data)
    if old:
        new.borrow_entries(old)
    failed: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for cell, painted in strokes_in(edits):
        for layer in filter(painted.__contains__, LAYERS):
            name = painted[layer]
            if not view.contains(*cell):
                reason = "the new map is smaller"
            elif not new.can_paint(layer, name):
                reason = "the new map has no such thing"
            elif not new.paint(cell, layer, name):
                reason = "there is water there now"
            elif reason := (layer == TERRAIN and obstacle(cell, new.terrain_at(cell))) or "":
                new.erase(cell)
            if reason:
                failed[name or "unclaimed", reason].append(cell_key(cell))
    lost += [
        f"The {name} painted at {listed(cells, MOST_NAMED)} is gone: {why}."
        for (name, why), cells in failed.items()
    ]
    return new, lost


def _rename(
    edits: Mapping[str, Any], old: Mapping[str, Any], data: dict[str, Any], new_edits: dict[str, Any]
) -> Iterator[str]:
    """Give the features their texts again. Yields a sentence for each one that the new map lacks."""
    before = {(each.type, each.name): each for each in features.stored_features(old)}
    free = list(features.stored_features(data))
    found: list[tuple[features.StoredFeature, Mapping[str, str]]] = []
    for key, texts in edits.get("features", {}).items():
        type, _, generated = key.partition(":")
        name, same_type = texts.get("name", generated), [each for each in free if each.type == type]
        if successor := features.successor(before.get((type, name)), generated, same_type):
            free.remove(successor)
            found.append((successor, texts))
        elif texts:
            note = f" Its description was: {texts['description']}" if texts.get("description") else ""
            yield f"The new map has no {type} to be {name}.{note}"
    for feature, texts in found:
        features.write_texts(data, new_edits, feature, texts, generated=feature.name)
