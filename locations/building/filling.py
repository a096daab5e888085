"""Generates a new location, or fills one that exists: plan, make the map, store it in one transaction."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from generators.contract import Draft
from locations.building.orders import (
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
from locations.building.storing import store
from locations.db.access import ATTEMPTS, Access, Overtaken
from locations.db.sql import Sql
from locations.errors import Busy, InvalidInput
from locations.tree.footing import lay_footing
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
    return access.snapshot(plan_filling, ask.generator, ask.at, ask.seed, ask.options)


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
    with sql.as_generator():
        return store(sql, location, draft, {})[0]


def fill(sql: Sql, plan: Filling, draft: Draft, *, or_keep: bool) -> Location:
    """Store the draft. If another caller was first, `or_keep` accepts its map instead of refusing."""
    hold_roots(sql, plan.location)
    # This lock lets hosts go on pointing their own rows at the location.
    location = get(sql, plan.location, "NO KEY UPDATE")
    if or_keep and is_filled(location):
        return location
    refuse_filled(location)
    require_unchanged(plan, location, keyed(location, to_place(location, members(sql, location))))
    with sql.as_generator():
        sql.run("DELETE FROM {edges} WHERE owner_id = :id", id=location.id)
        return store(sql, location, draft, plan.kept)[0]


def require_unchanged(plan: Filling, location: Location, kept: Mapping[str, Location]) -> None:
    """Raise `Outdated` if anything differs that the generator was told."""

    def inputs(each: Location) -> tuple[object, ...]:
        return each.id, each.parent_id, each.kind, each.map_x, each.map_y, each.secret, each.edited

    before = [inputs(each) for each in (plan.location, *plan.kept.values())]
    if (
        before != [inputs(each) for each in (location, *kept.values())]
        or location.filled_at != plan.location.filled_at
    ):
        raise Outdated


def ensure_map(access: Access, ref: Ref) -> Location:
    def attempt() -> Location:
        plan = access.snapshot(plan_default_filling, ref)
        return access.write(fill, plan, plan.order.make(), or_keep=True) if plan else access.read(get, ref)

    return until_current(attempt)
