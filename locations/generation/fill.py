"""Generates a new location, or fills one that exists: plan, make the map, store it in one transaction."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from generators.contract import Draft
from locations.db.access import ATTEMPTS, Access, Overtaken
from locations.db.sql import Sql
from locations.errors import Busy, InvalidInput
from locations.generation.draft_storage import draft_rows, store
from locations.generation.edge_merge import describe_losses, merge_edges
from locations.generation.inputs import (
    Filling,
    Founding,
    is_filled,
    keyed,
    plan_default_filling,
    plan_filling,
    plan_founding,
    refuse_filled,
    to_place,
)
from locations.generation.peoples_work import PeoplesWork, find_work
from locations.notices import notify
from locations.tree.attachment import lay_footing
from locations.tree.frames import members
from locations.tree.locks import hold_roots
from locations.tree.refs import get
from locations.tree.siblings import insert_location
from locations.values import Location, Ref

T = TypeVar("T")


class Outdated(Exception):
    """The tree changed while the map was being made, so the map is to be planned and made again."""


def until_current(attempt: Callable[[], T]) -> T:
    for _ in range(ATTEMPTS):
        try:
            return attempt()
        except Outdated:
            continue
    raise Busy("The location kept changing while its map was being made. Try again.")


@dataclass(frozen=True)
class Request:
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


def plan(access: Access, ask: Request) -> Filling | Founding:
    access.require_game_master()
    if ask.at is None:
        return access.snapshot(
            plan_founding, ask.generator, ask.under, ask.xy, ask.name, ask.kind, ask.seed, ask.options
        )
    if any(each is not None for each in (ask.under, ask.xy, ask.name, ask.kind)):
        raise InvalidInput(
            "`at` fills a location that exists, so it goes with none of under, xy, name and kind."
        )
    return access.snapshot(plan_filling, ask.generator, ask.at, ask.seed, ask.options, ask.replace_options)


def generate(access: Access, ask: Request) -> Location:
    def attempt() -> Location:
        planned = plan(access, ask)
        if isinstance(planned, Founding):
            return access.write(found, planned, planned.order.make())
        return access.write(fill, planned, planned.order.make(), or_keep=False)

    return until_current(attempt)


def found(sql: Sql, plan: Founding, draft: Draft) -> Location:
    hold_roots(sql, plan.parent)
    columns: dict[str, object] = {"name": draft.name, "kind": draft.kind}
    if plan.footing and plan.footing.xy:
        columns["map_x"], columns["map_y"] = plan.footing.xy
    location = insert_location(sql, plan.parent and get(sql, plan.parent), columns)
    if plan.footing:
        try:
            lay_footing(sql, plan.footing, location)
        except Overtaken:
            raise Outdated from None
    rows = draft_rows(sql, location, draft, {}, set())
    with sql.as_generator():
        return store(sql, location, draft, rows, merge_edges(PeoplesWork(), rows.edges), by_hand=False)


def fill(sql: Sql, plan: Filling, draft: Draft, *, or_keep: bool) -> Location:
    """Store the draft of a location that exists.

    `or_keep` is for a caller that wants any map, not this one: if another was first, its map is accepted.
    """
    hold_roots(sql, plan.location)
    # This lock lets hosts go on pointing their own rows at the location.
    location = get(sql, plan.location, "NO KEY UPDATE")
    if or_keep and is_filled(location):
        return location
    refuse_filled(location)
    below = members(sql, location)
    require_unchanged(plan, location, keyed(location, to_place(location, below)))
    slugs = {each.slug for each in below if each.parent_id == location.id}
    rows = draft_rows(sql, location, draft, {key: each.id for key, each in plan.kept.items()}, slugs)
    # Children that were added before the map have entrances, which the map's own edges replace.
    edges = merge_edges(find_work(sql, location) if below else PeoplesWork(), rows.edges)
    for loss in describe_losses(edges, {each.id: each.name for each in (location, *below)}):
        notify(loss)
    with sql.as_generator():
        return store(sql, location, draft, rows, edges, by_hand=not or_keep)


def require_unchanged(plan: Filling, location: Location, kept: Mapping[str, Location]) -> None:
    """Raise `Outdated` if anything differs that the generator was told."""

    def inputs(frame: Location, children: Mapping[str, Location]) -> list[object]:
        return [
            frame.filled_at,
            *(
                (key, each.id, each.parent_id, each.kind, each.map_x, each.map_y, each.secret, each.number)
                for key, each in (("", frame), *children.items())
            ),
        ]

    if inputs(plan.location, plan.kept) != inputs(location, kept):
        raise Outdated


def ensure_map(access: Access, ref: Ref) -> Location:
    def attempt() -> Location:
        plan = access.snapshot(plan_default_filling, ref)
        return access.write(fill, plan, plan.order.make(), or_keep=True) if plan else access.read(get, ref)

    return until_current(attempt)
