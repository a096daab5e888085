"""Makes a map again, and keeps people's work."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from generators.contract import Draft
from generators.registry import get_generator
from generators.running import parse_options, stored_context
from generators.seeds import check_seed, derive_seed
from locations.building.filling import Outdated, require_unchanged, until_current
from locations.building.orders import Filling, Order, context_for, keyed, merge_options, to_place
from locations.building.storing import new_children, store, store_map
from locations.db.access import Access
from locations.db.sql import Sql
from locations.errors import Conflict, InvalidInput
from locations.tree.fields import check_count
from locations.tree.frames import members, stored_generation, stored_map
from locations.tree.hosts import refuse_if_referenced
from locations.tree.locks import hold_roots
from locations.tree.reads import in_subtree
from locations.tree.refs import get
from locations.tree.rows import as_json, insert_edges
from locations.values import Edge, Location, Ref, Regeneration

Region = tuple[int, int, int, int]

_ENDS = ("from_location_id", "to_location_id")
_WORKED_ON = f"""
    SELECT DISTINCT unnest(l.path) FROM {{locations}} l
    WHERE {in_subtree(":id")} AND (l.edited OR l.locked OR l.owner_id IS NULL
        OR (SELECT bool_or(owner_id IS NULL) FROM {{edges}}
            WHERE from_location_id = l.id OR to_location_id = l.id))"""
_LOCK_SUBTREE = f"""
    SELECT count(*) FROM (
        SELECT FROM {{locations}} l WHERE {in_subtree(":id")} ORDER BY l.path FOR UPDATE) held"""
_BORROWED = """
    SELECT {edge} FROM {edges} e WHERE e.owner_id = ANY (CAST(:kept AS bigint[]))
        AND (e.from_location_id = ANY (CAST(:gone AS bigint[]))
            OR e.to_location_id = ANY (CAST(:gone AS bigint[])))"""


@dataclass(frozen=True)
class Reroll:
    """A filling that replaces the `doomed` children. A replay has the stored inputs and replaces none."""

    filling: Filling
    replay: bool = False
    doomed: Sequence[Location] = ()
    box: tuple[int, int, int, int] | None = None
    """The region in cells: left, top, right and bottom."""


def regenerate(
    access: Access,
    ref: Ref,
    seed: int | None,
    options: Mapping[str, Any] | None,
    region: Region | None,
    dry_run: bool,
    *,
    add_pins: bool = False,
    upgrade: bool = False,
    replace_options: bool = False,
) -> Regeneration:
    def attempt() -> Regeneration:
        plan = access.snapshot(_plan, ref, seed, options, region)
        draft = plan.filling.order.make()
        return access.snapshot(_foresee, plan, draft) if dry_run else access.write(_apply, plan, draft)

    access.require_game_master()
    return until_current(attempt)


def _plan(
    sql: Sql, ref: Ref, seed: int | None, options: Mapping[str, Any] | None, region: Region | None
) -> Reroll:
    location = get(sql, ref)
    stored = stored_generation(sql, location)
    if not (location.filled_at and {"generator", "seed", "options"} <= stored.keys()):
        raise Conflict(
            f"No generator has filled {location.address}. Use `locations generate` or `locations expand`."
        )
    if location.locked:
        raise Conflict(f"{location.address} is locked. Unlock it to regenerate it.")
    generator = get_generator(stored["generator"])
    parsed = parse_options(generator, merge_options(stored["options"], options)).model_dump(
        mode="json", by_alias=True
    )
    if seed is None:
        seed = stored["seed"] if region is None else derive_seed(stored["seed"], "region")
    seed = check_seed(seed)
    same_options = parsed == parse_options(generator, stored["options"]).model_dump(
        mode="json", by_alias=True
    )
    if (
        region is None
        and same_options
        and (seed, generator.version) == (stored["seed"], stored.get("version"))
    ):
        order = Order(generator.name, seed, parsed, stored_context(stored, location.name))
        return Reroll(Filling(order, location), replay=True)

    previous = None if region is None else stored_map(sql, location)
    box = None if region is None else _region_in_cells(location, previous, region)
    kept, doomed = _sort_children(sql, location, box)
    context = replace(context_for(sql, location, stored, kept), region=region, previous=previous)
    return Reroll(
        Filling(Order(generator.name, seed, parsed, context), location, kept), doomed=doomed, box=box
    )


def _region_in_cells(location: Location, data: Mapping[str, Any] | None, region: Region) -> Region:
    if data is None or location.representation_type == "world_map" or "wfc" not in data:
        raise InvalidInput(
            f"Only a site's own map can be re-rolled in part, and {location.address} has none."
        )
    if not isinstance(region, tuple | list) or len(region) != 4:
        raise InvalidInput(f"A region is x, y, width and height, in tiles, not {region!r}.")
    x, y, width, height = (check_count("region", each) or 0 for each in region)
    grid = data["wfc"]
    if not (width and height and x + width <= grid["width"] and y + height <= grid["height"]):
        raise InvalidInput(
            f"The region {x},{y},{width},{height} is empty or does not lie on the map of {location.address},"
            f" which is {grid['width']}×{grid['height']} tiles."
        )
    size = grid["cells_per_tile"]
    return x * size, y * size, (x + width) * size, (y + height) * size


def _sort_children(
    sql: Sql, frame: Location, box: Region | None
) -> tuple[dict[str, Location], list[Location]]:
    """What the generator must build around, and the children that go."""
    worked_on = {row[0] for row in sql.rows(_WORKED_ON, id=frame.id)}

    def stays(each: Location) -> bool:
        if box and each.cell and not (box[0] <= each.cell[0] < box[2] and box[1] <= each.cell[1] < box[3]):
            return True
        return each.id in worked_on or each.owner_id != frame.id

    below = members(sql, frame)
    # A child that a user left off a finished map stays off it.
    standing = [each for each in to_place(frame, below) if each.cell or not frame.representation_type]
    doomed = [each for each in below if each.parent_id == frame.id and not stays(each)]
    return keyed(frame, [each for each in standing if stays(each)]), doomed


def _foresee(sql: Sql, plan: Reroll, draft: Draft) -> Regeneration:
    """What storing the draft would do, or the refusal that it would meet."""
    location = plan.filling.location
    children = [each for each in members(sql, location) if each.parent_id == location.id]
    changed = [location] if stored_map(sql, location) != draft.representation_data else []
    result = Regeneration(location, plan.filling.order.seed, changed=tuple(changed), kept=tuple(children))
    if plan.replay:
        return result
    refuse_if_referenced(sql, plan.doomed, edges_of=location)
    doomed = {each.id for each in plan.doomed}
    staying = tuple(each for each in children if each.id not in doomed)
    added = tuple(
        Location(
            0, location.id, slug, f"{location.address}/{slug}", child.name, child.kind, secret=child.secret
        )
        for child, slug in new_children(draft, plan.filling.kept, {each.slug for each in staying})
    )
    return replace(result, added=added, changed=(location,), removed=tuple(plan.doomed), kept=staying)


def _apply(sql: Sql, plan: Reroll, draft: Draft) -> Regeneration:
    hold_roots(sql, plan.filling.location)
    with sql.as_generator():
        return _store(sql, plan, draft)


def _store(sql: Sql, plan: Reroll, draft: Draft) -> Regeneration:
    location = get(sql, plan.filling.location, "NO KEY UPDATE")
    if location.locked:
        raise Outdated
    if plan.replay:
        require_unchanged(plan.filling, location, {})
        return _replay(sql, plan, draft)
    _lock_subtree(sql, location)
    kept, doomed = _sort_children(sql, location, plan.box)
    require_unchanged(plan.filling, location, kept)
    result = _foresee(sql, replace(plan, doomed=doomed), draft)

    gone, staying = [each.id for each in doomed], [each.id for each in kept.values()]
    borrowed = sql.edges(_BORROWED, kept=staying, gone=gone)
    sql.run("DELETE FROM {edges} WHERE owner_id = :id", id=location.id)
    sql.run("DELETE FROM {locations} WHERE id = ANY (CAST(:ids AS bigint[]))", ids=gone)
    # A child that raw SQL has moved off this map gives its key back.
    disown = (
        "UPDATE {locations} SET owner_id = NULL WHERE owner_id = :id AND id <> ALL (CAST(:kept AS bigint[]))"
    )
    sql.run(disown, id=location.id, kept=staying)
    filled, by_key = store(sql, location, draft, kept)
    _hand_on(sql, borrowed, {each.id: by_key.get(each.key or "") for each in doomed})
    now = {each.address: each for each in members(sql, filled)}
    return replace(
        result,
        location=filled,
        changed=(filled,),
        added=tuple(now[each.address] for each in result.added),
        kept=tuple(now[each.address] for each in result.kept),
    )


def _replay(sql: Sql, plan: Reroll, draft: Draft) -> Regeneration:
    """The same inputs give the same children, so one that is missing was deleted, and stays so."""
    result = _foresee(sql, plan, draft)
    location = result.location
    present = {row[0] for row in sql.rows("SELECT key FROM {locations} WHERE owner_id = :id", id=location.id)}
    given = {each.key for each in plan.filling.order.context.kept if each.key.startswith("kept:")}
    deleted = [child.key for child in draft.children if child.key not in present | given]
    if result.changed:
        location = store_map(sql, location, draft)
    record = "UPDATE {locations} SET generation = generation || CAST(:more AS jsonb) WHERE id = :id"
    if deleted:
        sql.run(record, id=location.id, more=as_json({"deleted": deleted}))
    return replace(result, location=location)


def _lock_subtree(sql: Sql, location: Location) -> None:
    """Lock until no new row turns up: one inserted while this waited is not in the first pass."""
    held = -1
    while (now := sql.value(_LOCK_SUBTREE, id=location.id)) != held:
        held = now


def _hand_on(sql: Sql, edges: Sequence[Edge], successors: Mapping[int, int | None]) -> None:
    """Lead a kept child's edges to a replaced sibling, such as a level's stairs, to the one with its key."""
    rows = [
        edge._asdict() | {end: successors.get(getattr(edge, end), getattr(edge, end)) for end in _ENDS}
        for edge in edges
    ]
    insert_edges(sql, [row for row in rows if all(row[end] for end in _ENDS)])
