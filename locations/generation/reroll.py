"""Replaces a location's map and its untouched children with a new draft, and keeps people's work."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from generators.contract import Draft
from locations.db.sql import Sql
from locations.generation.deleted_places import PrunedDraft, prune_region, prune_whole
from locations.generation.draft_storage import DraftRows, draft_rows, store
from locations.generation.edge_merge import EdgeChanges, describe_losses, merge_edges
from locations.generation.fill import require_unchanged
from locations.generation.inputs import FillPlan, by_generator_key, needing_positions
from locations.generation.peoples_work import PeoplesWork, find_work
from locations.generation.regions import Box
from locations.generation.repainting import Repainted, dug_cells, repaint_reroll, with_uncut_edges
from locations.generation.sibling_edges import connect_unreached, edges_to_new_siblings
from locations.map_edits.descriptions import redescribe
from locations.map_edits.occupants import as_places
from locations.map_edits.storage import write_edits
from locations.map_edits.ways import Place
from locations.tree.bulk_inserts import as_json
from locations.tree.frames import members
from locations.tree.host_references import refuse_if_referenced
from locations.tree.reads import by_ids
from locations.tree.refs import get
from locations.values import Location, Regeneration

Report = tuple[Regeneration, Sequence[str]]
"""What a regeneration does, and the warnings to give."""

_LOCK_SUBTREE = """
    SELECT count(*) FROM (
        SELECT FROM {locations} l WHERE {in_subtree} ORDER BY l.path FOR UPDATE) held"""
_LOCK_EDGES = """
    SELECT count(*) FROM (
        SELECT FROM {edges}
        WHERE owner_id = ANY (ARRAY(SELECT id FROM {locations} l WHERE {in_subtree}))
        ORDER BY id FOR UPDATE) held"""
# A child that raw SQL has moved off this map gives its key back.
_DISOWN = (
    "UPDATE {locations} SET owner_id = NULL WHERE owner_id = :id AND id <> ALL (CAST(:kept AS bigint[]))"
)
_FORGET_DELETED = """
    DELETE FROM {removals} r
    WHERE owner_id = :id AND key IS NOT NULL AND NOT CAST(:still_deleted AS jsonb) @> to_jsonb(ARRAY[r])"""


@dataclass(frozen=True)
class RerollPlan:
    """A plan to fill a location again, with new inputs."""

    fill_plan: FillPlan
    box: Box | None
    """The only part of the map that may change."""
    requested: Collection[str | int]
    """The ids, or the names in lower case, of the places that the inputs ask for as they did before."""
    same_seed: bool
    by_hand: bool


@dataclass(frozen=True)
class SortedChildren:
    """A location's children, by what a re-roll does with them."""

    kept: Mapping[str, Location]
    """By key, what the generator must build around, including the places inside groupings."""
    staying: Sequence[Location]
    replaced: Sequence[Location]
    work: PeoplesWork
    on_paint: Sequence[Location]
    """The places outside the box on ground that only paint has opened, of which the generator is not told."""


@dataclass(frozen=True)
class _Changes:
    """All that storing a draft would write, and the report of it."""

    pruned: PrunedDraft
    repainted: Repainted
    rows: DraftRows
    edges: EdgeChanges
    report: Regeneration


def sort_children(
    sql: Sql, frame: Location, box: Box | None, requested: Collection[str | int]
) -> SortedChildren:
    """A child stays if it is people's work or stands outside the box. The generator replaces the others."""
    below = members(sql, frame)
    work = find_work(sql, frame, [e.id for e in below if e.id in requested or e.name.casefold() in requested])

    def stays(each: Location) -> bool:
        outside = box is not None and each.cell is not None and not box.holds(each.cell)
        return outside or each.id in work.locations or each.owner_id != frame.id

    # A child that a user left off a finished map stays off it.
    standing = [
        each for each in needing_positions(frame, below) if each.cell or not frame.representation_type
    ]
    dug = {cell for cell in dug_cells(sql, frame) if not box.holds(cell)} if box else set()
    children = [each for each in below if each.parent_id == frame.id]
    return SortedChildren(
        kept=by_generator_key(frame, [each for each in standing if stays(each) and each.cell not in dug]),
        staying=list(filter(stays, children)),
        replaced=[each for each in children if not stays(each)],
        work=work,
        on_paint=[each for each in standing if each.cell in dug],
    )


def dry_run_reroll(sql: Sql, plan: RerollPlan, draft: Draft) -> Report:
    """The report of what storing the draft would do. Nothing is written."""
    location = get(sql, plan.fill_plan.location)
    children = sort_children(sql, location, plan.box, plan.requested)
    require_unchanged(plan.fill_plan, location, children.kept)
    changes = _changes(sql, plan, location, children, draft, dry_run=True)
    added = tuple(each._replace(id=0) for each in changes.report.added)
    return replace(changes.report, added=added), changes.repainted.warnings


def store_reroll(sql: Sql, plan: RerollPlan, location: Location, draft: Draft) -> Report:
    """Store the draft for a locked location. Call it `as_generator`."""
    _lock_subtree(sql, location)
    children = sort_children(sql, location, plan.box, plan.requested)
    require_unchanged(plan.fill_plan, location, children.kept)
    changes = _changes(sql, plan, location, children, draft, dry_run=False)

    gone = [each.id for each in children.replaced]
    sql.run("DELETE FROM {locations} WHERE id = ANY (CAST(:ids AS bigint[]))", ids=gone)
    sql.run(_DISOWN, id=location.id, kept=[each.id for each in children.kept.values()])
    if children.work.deleted:
        sql.run(_FORGET_DELETED, id=location.id, still_deleted=as_json(changes.pruned.still_deleted))
    filled = store(sql, location, changes.repainted.draft, changes.rows, changes.edges, by_hand=plan.by_hand)
    write_edits(sql, location, changes.repainted.edits)
    redescribe(sql, filled, draft.representation_data, changes.repainted.draft.representation_data)

    report = changes.report
    now = by_ids(sql, [each.id for each in (*report.added, *report.kept)])
    added, kept = (tuple(now[each.id] for each in part) for part in (report.added, report.kept))
    return replace(
        report, location=filled, changed=(filled,), added=added, kept=kept
    ), changes.repainted.warnings


def _changes(
    sql: Sql, plan: RerollPlan, location: Location, children: SortedChildren, draft: Draft, *, dry_run: bool
) -> _Changes:
    kept, work = children.kept, children.work
    if plan.box:
        pruned = prune_region(draft, work.deleted, kept, plan.box)
    else:
        pruned = prune_whole(draft, work.deleted, kept, plan.same_seed)
    ids = {key: each.id for key, each in kept.items()} | dict(pruned.stand_ins)
    slugs = {each.slug for each in children.staying}
    rows = draft_rows(sql, location, pruned.draft, ids, slugs, dry_run=dry_run)
    rows.inner_edges += edges_to_new_siblings(sql, kept, children.replaced, rows)
    strays = connect_unreached(location, rows) if any(each.filled_at for each in kept.values()) else []
    standing = {each.id: each for each in _new_places(pruned.draft, rows)}
    standing |= {each.id: each for each in as_places([*kept.values(), *children.on_paint])}
    repainted = repaint_reroll(sql, location, pruned.draft, list(standing.values()), rows.edges, plan.box)
    work = replace(work, edges=[*work.edges, *repainted.uncut])
    gone = {each.id for each in children.replaced}
    edges = with_uncut_edges(merge_edges(work, repainted.edges, gone, plan.box))
    refuse_if_referenced(sql, children.replaced, replaced_edges=edges.deleted)

    names = {each.id: each.name for each in (location, *children.replaced, *kept.values())}
    lost = [*pruned.lost, *repainted.lost, *describe_losses(edges, names)]
    lost += [
        f"The way to {name} was deleted with it, so it is entered straight from {location.name}."
        for name in strays
    ]
    added = tuple(
        Location(
            row["id"],
            location.id,
            row["slug"],
            f"{location.address}/{row['slug']}",
            row["name"],
            row["kind"],
            secret=row["secret"],
        )
        for row in rows.locations
        if row["parent_id"] == location.id
    )
    report = Regeneration(
        location,
        plan.fill_plan.call.seed,
        added=added,
        changed=(location,),
        removed=tuple(children.replaced),
        kept=tuple(children.staying),
        lost=tuple(lost),
    )
    return _Changes(pruned, repainted, rows, edges, report)


def _new_places(draft: Draft, rows: DraftRows) -> Iterator[Place]:
    for child in draft.children:
        if child.map_x is not None and child.map_y is not None:
            cell = int(child.map_x), int(child.map_y)
            yield Place(rows.by_key[child.key], child.name, child.kind, cell, child.secret)


def _lock_subtree(sql: Sql, location: Location) -> None:
    """Lock its rows and edges. A row that was inserted while this waited is only found by another pass."""
    held = -1
    while (now := sql.value(_LOCK_SUBTREE, id=location.id)) != held:
        held = now
    sql.run(_LOCK_EDGES, id=location.id)
