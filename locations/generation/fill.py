"""Generates a new location, or fills one that exists: plan, make the map, store it in one transaction."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from generators.contract import Draft
from locations.db.access import ATTEMPTS, Access, ConcurrentChange
from locations.db.sql import Sql
from locations.errors import Busy, InvalidInput
from locations.generation.draft_storage import draft_rows, store
from locations.generation.edge_merge import describe_losses, merge_edges
from locations.generation.inputs import (
    CreatePlan,
    FillPlan,
    by_generator_key,
    is_filled,
    needing_positions,
    plan_creation,
    plan_default_fill,
    plan_fill,
    refuse_filled,
)
from locations.generation.peoples_work import PeoplesWork, find_work
from locations.notices import notify
from locations.tree.attachment import attach
from locations.tree.frames import members
from locations.tree.locks import lock_roots_shared
from locations.tree.refs import get
from locations.tree.siblings import insert_location
from locations.values import Location, Ref

T = TypeVar("T")


class StaleInputs(Exception):
    """The tree changed while the map was being made, so the map is to be planned and made again."""


def until_current(attempt: Callable[[], T]) -> T:
    """Runs `attempt` again for as long as it raises `StaleInputs`, up to a limit."""
    for _ in range(ATTEMPTS):
        try:
            return attempt()
        except StaleInputs:
            continue
    raise Busy("The location kept changing while its map was being made. Try again.")


@dataclass(frozen=True)
class GenerateArguments:
    """The arguments of `Tree.generate`."""

    generator: str
    at: Ref | None = None
    under: Ref | None = None
    xy: tuple[float, float] | None = None
    name: str | None = None
    kind: str | None = None
    seed: int | None = None
    options: Mapping[str, Any] | None = None
    replace_options: bool = False


def plan(access: Access, arguments: GenerateArguments) -> FillPlan | CreatePlan:
    """Reads the generator's inputs from one snapshot of the tree."""
    access.require_game_master()
    if arguments.at is None:
        return access.snapshot(
            plan_creation,
            arguments.generator,
            arguments.under,
            arguments.xy,
            arguments.name,
            arguments.kind,
            arguments.seed,
            arguments.options,
        )
    if any(each is not None for each in (arguments.under, arguments.xy, arguments.name, arguments.kind)):
        raise InvalidInput(
            "`at` fills a location that exists, so it goes with none of under, xy, name and kind."
        )
    return access.snapshot(
        plan_fill,
        arguments.generator,
        arguments.at,
        arguments.seed,
        arguments.options,
        arguments.replace_options,
    )


def generate(access: Access, arguments: GenerateArguments) -> Location:
    def attempt() -> Location:
        planned = plan(access, arguments)
        if isinstance(planned, CreatePlan):
            return access.change("generate", create, planned, planned.call.make())
        return access.change("generate", fill, planned, planned.call.make(), or_keep=False)

    return until_current(attempt)


def create(sql: Sql, plan: CreatePlan, draft: Draft) -> Location:
    """Inserts a new location and stores its draft."""
    lock_roots_shared(sql, plan.parent)
    columns: dict[str, object] = {"name": draft.name, "kind": draft.kind}
    if plan.attachment and plan.attachment.xy:
        columns["map_x"], columns["map_y"] = plan.attachment.xy
    location = insert_location(sql, plan.parent and get(sql, plan.parent), columns)
    if plan.attachment:
        try:
            attach(sql, plan.attachment, location)
        except ConcurrentChange:
            raise StaleInputs from None
    rows = draft_rows(sql, location, draft, {}, set())
    with sql.as_generator():
        return store(sql, location, draft, rows, merge_edges(PeoplesWork(), rows.edges), by_hand=False)


def fill(sql: Sql, plan: FillPlan, draft: Draft, *, or_keep: bool) -> Location:
    """Store the draft of a location that exists.

    `or_keep` is for a caller that wants any map, not this one: if another was first, its map is accepted.
    """
    lock_roots_shared(sql, plan.location)
    # This lock lets hosts go on pointing their own rows at the location.
    location = get(sql, plan.location, "NO KEY UPDATE")
    if or_keep and is_filled(location):
        return location
    refuse_filled(location)
    below = members(sql, location)
    require_unchanged(plan, location, by_generator_key(location, needing_positions(location, below)))
    slugs = {each.slug for each in below if each.parent_id == location.id}
    rows = draft_rows(sql, location, draft, {key: each.id for key, each in plan.kept.items()}, slugs)
    # Children that were added before the map have entrances, which the map's own edges replace.
    edges = merge_edges(find_work(sql, location) if below else PeoplesWork(), rows.edges)
    for loss in describe_losses(edges, {each.id: each.name for each in (location, *below)}):
        notify(loss)
    with sql.as_generator():
        return store(sql, location, draft, rows, edges, by_hand=not or_keep)


def require_unchanged(plan: FillPlan, location: Location, kept: Mapping[str, Location]) -> None:
    """Raise `StaleInputs` if anything differs that the generator was told."""

    def inputs(frame: Location, children: Mapping[str, Location]) -> list[object]:
        return [
            frame.filled_at,
            *(
                (key, each.id, each.parent_id, each.kind, each.map_x, each.map_y, each.secret, each.number)
                for key, each in (("", frame), *children.items())
            ),
        ]

    if inputs(plan.location, plan.kept) != inputs(location, kept):
        raise StaleInputs


def ensure_map(access: Access, ref: Ref) -> Location:
    def attempt() -> Location:
        plan = access.snapshot(plan_default_fill, ref)
        return (
            access.change("generate", fill, plan, plan.call.make(), or_keep=True)
            if plan
            else access.read(get, ref)
        )

    return until_current(attempt)
