"""Makes a map again around people's work: a replay of the stored inputs, or a re-roll with new ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from generators.contract import Draft
from generators.registry import get_generator
from generators.runner import stored_context
from generators.seeds import check_seed, derive_seed
from locations.db.access import Access
from locations.db.sql import Sql
from locations.errors import Conflict
from locations.generation.draft_storage import store_map
from locations.generation.fill import StaleInputs, require_unchanged, until_current
from locations.generation.inputs import FillPlan, GeneratorCall, context_for
from locations.generation.peoples_work import BY_HAND
from locations.generation.regions import Region, region_in_cells
from locations.generation.repainting import Repainted, repaint_replay, unpainted_map
from locations.generation.reroll import Report, RerollPlan, dry_run_reroll, sort_children, store_reroll
from locations.generation.stored_options import as_parsed, combine, dropped_entries, requests, upgraded
from locations.map_edits.storage import HAND_MADE, stored_edits, write_edits
from locations.notices import notify
from locations.tree.bulk_inserts import as_json
from locations.tree.fields import check_flag
from locations.tree.frames import members, stored_generation, stored_map
from locations.tree.locks import lock_roots_shared
from locations.tree.refs import get
from locations.values import Location, Ref, Regeneration


@dataclass(frozen=True)
class RegenerateArguments:
    """The arguments of `Tree.regenerate`."""

    ref: Ref
    seed: int | None = None
    options: Mapping[str, Any] | None = None
    region: Region | None = None
    dry_run: bool = False
    add_pins: bool = False
    upgrade: bool = False
    replace_options: bool = False


@dataclass(frozen=True)
class ReplayPlan:
    """A plan to run the stored inputs again. They give the same children, so none is replaced."""

    fill_plan: FillPlan
    by_hand: bool
    runs: bool
    """False if the version of the generator that made the map is not the installed one."""


def regenerate(access: Access, arguments: RegenerateArguments) -> Regeneration:
    def attempt() -> tuple[Regeneration, Sequence[str]]:
        plan, warnings = access.snapshot(_plan, arguments)
        if isinstance(plan, ReplayPlan) and not plan.runs:
            return access.snapshot(_unchanged, plan.fill_plan), warnings
        draft = plan.fill_plan.call.make()
        if arguments.dry_run:
            result, more = access.snapshot(_dry_run, plan, draft)
        else:
            result, more = access.change("regenerate", _store, plan, draft)
        return result, [*warnings, *more]

    access.require_game_master()
    for flag in ("add_pins", "upgrade", "replace_options"):
        check_flag(flag, getattr(arguments, flag))
    result, warnings = until_current(attempt)
    for warning in warnings:
        notify(warning)
    return result


def _plan(sql: Sql, arguments: RegenerateArguments) -> tuple[ReplayPlan | RerollPlan, list[str]]:
    """What to run, and the warnings to give when it has run."""
    location = get(sql, arguments.ref)
    stored = stored_generation(sql, location)
    if "imported" in stored:
        raise Conflict(f"{location.address} was imported. `locations import` with a later file updates it.")
    if not (location.filled_at and {"generator", "seed", "options"} <= stored.keys()):
        raise Conflict(
            f"No generator has filled {location.address}. Use `locations generate` or `locations expand`."
        )
    if location.locked:
        raise Conflict(f"{location.address} is locked. Unlock it to regenerate it.")
    generator = get_generator(stored["generator"])
    seed = arguments.seed
    if seed is None:
        seed = stored["seed"] if arguments.region is None else derive_seed(stored["seed"], "region")
    seed = check_seed(seed)
    same_version, by_hand = generator.version == stored.get("version"), bool(stored.get(BY_HAND))
    before = options = as_parsed(generator, upgraded(generator, stored["options"]))
    same_layout = arguments.region is None and seed == stored["seed"]
    if arguments.options or arguments.replace_options or arguments.upgrade or same_version or not same_layout:
        base = {} if arguments.replace_options else stored["options"]
        options = combine(generator, base, arguments.options, add_pins=arguments.add_pins)
    same_inputs = same_layout and options == before

    if stored_edits(sql, location).get(HAND_MADE) and (same_inputs or arguments.region):
        raise Conflict(
            f"The map of {location.address} was made by hand, so it cannot be replayed or re-rolled in part."
            " Give a new seed to replace it with a generated one."
        )
    if same_inputs and (same_version or not arguments.upgrade):
        call = GeneratorCall(generator.name, seed, options or {}, stored_context(stored, location.name))
        advice = (
            f"Version {stored.get('version')} of the generator {generator.name} made {location.address}, and"
            f" version {generator.version} is installed, so nothing was changed. To re-roll it with the"
            " installed version, use --upgrade (upgrade=True)."
        )
        return ReplayPlan(FillPlan(call, location), by_hand, same_version), [] if same_version else [advice]

    assert options is not None
    previous = None if arguments.region is None else unpainted_map(sql, location)
    box = None if arguments.region is None else region_in_cells(location, previous, arguments.region)
    # A request that the caller has changed or withdrawn no longer holds its place where it stands.
    asked = requests(options)
    requested = {name for name, entry in requests(before or {}).items() if asked.get(name) == entry}
    kept = sort_children(sql, location, box, requested).kept
    context = replace(context_for(sql, location, stored, kept), region=arguments.region, previous=previous)
    fill_plan = FillPlan(GeneratorCall(generator.name, seed, options, context), location, kept)
    warnings = [] if arguments.replace_options else list(dropped_entries(before or {}, options))
    return RerollPlan(fill_plan, box, requested, seed == stored["seed"], by_hand or not same_inputs), warnings


def _unchanged(sql: Sql, fill_plan: FillPlan) -> Regeneration:
    location = get(sql, fill_plan.location)
    children = [each for each in members(sql, location) if each.parent_id == location.id]
    return Regeneration(location, fill_plan.call.seed, kept=tuple(children))


def _dry_run(sql: Sql, plan: ReplayPlan | RerollPlan, draft: Draft) -> Report:
    """What storing the draft would do, or the refusal that it would meet."""
    if isinstance(plan, RerollPlan):
        return dry_run_reroll(sql, plan, draft)
    return _replay(sql, plan, draft)[0], ()


def _replay(sql: Sql, plan: ReplayPlan, draft: Draft) -> tuple[Regeneration, Repainted]:
    result = _unchanged(sql, plan.fill_plan)
    repainted = repaint_replay(sql, result.location, draft)
    damaged = stored_map(sql, result.location) != repainted.draft.representation_data
    return replace(
        result, changed=(result.location,) if damaged else (), lost=tuple(repainted.lost)
    ), repainted


def _store(sql: Sql, plan: ReplayPlan | RerollPlan, draft: Draft) -> Report:
    lock_roots_shared(sql, plan.fill_plan.location)
    location = get(sql, plan.fill_plan.location, "NO KEY UPDATE")
    if location.locked:
        raise StaleInputs
    with sql.as_generator():
        if isinstance(plan, RerollPlan):
            return store_reroll(sql, plan, location, draft)
        return _store_replay(sql, plan, location, draft), ()


def _store_replay(sql: Sql, plan: ReplayPlan, location: Location, draft: Draft) -> Regeneration:
    """Mend the map if it differs. A child of the draft that has no row was deleted, and stays so."""
    require_unchanged(plan.fill_plan, location, {})
    result, repainted = _replay(sql, plan, draft)
    present = {row[0] for row in sql.rows("SELECT key FROM {locations} WHERE owner_id = :id", id=location.id)}
    present |= {each.key for each in plan.fill_plan.call.context.kept if each.key.startswith("kept:")}
    if result.changed:
        location = store_map(sql, location, repainted.draft, by_hand=plan.by_hand)
        write_edits(sql, location, repainted.edits)
    if deleted := [child.key for child in draft.children if child.key not in present]:
        record = "UPDATE {locations} SET generation = generation || CAST(:more AS jsonb) WHERE id = :id"
        sql.run(record, id=location.id, more=as_json({"deleted": deleted}))
    return replace(result, location=location)
