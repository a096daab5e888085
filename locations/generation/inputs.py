"""Gathers from the tree all that a generator needs, so that the map is made with no lock held."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from secrets import randbelow
from typing import Any

from generators.contract import Context, Draft, Generator, Kept, Surroundings
from generators.registry import default_generator, get_generator
from generators.runner import generate, stored_context
from generators.seeds import MAX_SEED, check_seed
from generators.surroundings import survey
from locations.db.sql import Sql
from locations.errors import Conflict, InvalidInput
from locations.generation.stored_options import check_options, combine
from locations.generation.time_limits import within_limit
from locations.notices import notify
from locations.tree.attachment import Attachment, entrance, plan_attachment
from locations.tree.fields import check_flag, check_kind, check_name, check_position
from locations.tree.frames import REGION, frame_below, grouping_kinds, is_grouping, members, stored_generation
from locations.tree.reads import children
from locations.tree.refs import get
from locations.tree.roads import drawn_map
from locations.tree.siblings import child_seed, inherited_seed, next_slug
from locations.tree.slugs import slug_for
from locations.values import Location, Ref

_WITHIN = "within"
_OPTIONS_AND_BRIEFS = """
    SELECT id, generation -> 'options', generation -> 'brief' FROM {locations}
    WHERE id = ANY (CAST(:ids AS bigint[]))"""


@dataclass(frozen=True)
class GeneratorCall:
    """The arguments of one run of a generator."""

    generator: str
    seed: int
    options: Mapping[str, Any]
    context: Context

    def make(self) -> Draft:
        return with_warnings_given(within_limit(self.portable()))

    def portable(self) -> Callable[[], Draft]:
        """The call in a form that another process can run without importing the database's code."""
        return partial(generate, self.generator, seed=self.seed, options=self.options, context=self.context)


def with_warnings_given(draft: Draft) -> Draft:
    """Passes a draft's warnings on to the caller, and returns the draft."""
    for warning in draft.warnings:
        notify(warning)
    return draft


@dataclass(frozen=True)
class FillPlan:
    """A generator call for a location that exists, and the children that it must keep, by key."""

    call: GeneratorCall
    location: Location
    kept: Mapping[str, Location] = field(default_factory=dict)


@dataclass(frozen=True)
class CreatePlan:
    """A generator call for a location that is yet to be inserted."""

    call: GeneratorCall
    parent: Location | None
    attachment: Attachment | None


def is_filled(location: Location) -> bool:
    return bool(location.filled_at or location.representation_type)


def generator_for(kind: str, generation: Mapping[str, Any]) -> Generator[Any] | None:
    """The generator that the location's owner chose for it, else the default for its kind."""
    return get_generator(generation["generator"]) if generation.get("generator") else default_generator(kind)


def new_seed() -> int:
    return randbelow(MAX_SEED + 1)


def plan_creation(
    sql: Sql,
    generator_name: str,
    under: Ref | None,
    xy: tuple[float, float] | None,
    name: str | None,
    kind: str | None,
    seed: int | None,
    options: Mapping[str, Any] | None,
) -> CreatePlan:
    generator = get_generator(generator_name)
    name = "" if name is None else check_name(name)
    kind = generator.kind if kind is None else check_kind(kind)
    _refuse_region(kind, "A region")
    parent = None if under is None else get(sql, under)
    if seed is None:
        seed = (
            child_seed(sql, parent, next_slug(sql, parent, slug_for(name, kind)))
            if parent and name
            else new_seed()
        )
    seed = check_seed(seed)
    frame = frame_below(sql, parent)
    if xy is None and parent and parent.cell and is_grouping(parent) and parent.kind.lower() != REGION:
        xy = parent.cell[0] + 0.5, parent.cell[1] + 0.5
    if xy is not None or (frame and frame.representation_type):
        attachment: Attachment | None = plan_attachment(
            sql, frame, kind, None if xy is None else check_position(xy), seed=seed
        )
    else:
        attachment = None if parent is None else entrance(frame or parent)
    around = survey(attachment.data, *attachment.xy) if attachment and attachment.xy else None
    context = Context(name=name, kind=kind, surroundings=around)
    if parent and around is None and generator.on_request:
        context = _parents_context(sql, parent, context)
    return CreatePlan(
        GeneratorCall(generator.name, seed, check_options(options), context), parent, attachment
    )


def _parents_context(sql: Sql, parent: Location, context: Context) -> Context:
    """A battle map under a place that has no map, such as a tavern or a ford, shows that place."""
    brief = stored_generation(sql, parent).get("brief", {}) | {_WITHIN: parent.kind}
    return replace(context, surroundings=_surroundings(sql, parent), brief=brief)


def default_generator_for(sql: Sql, location: Location) -> Generator[Any] | None:
    """What would fill the location. None if it is filled, needs no map, or only groups its children."""
    if is_filled(location) or not location.needs_map:
        return None
    if location.kind.lower() in grouping_kinds() and children(sql, location, limit=1):
        return None
    return generator_for(location.kind, stored_generation(sql, location))


def plan_default_fill(sql: Sql, ref: Ref) -> FillPlan | None:
    """What `ensure_map` has to do, if anything."""
    location = get(sql, ref)
    generator = default_generator_for(sql, location)
    return plan_fill(sql, generator.name, location, None, None) if generator else None


def plan_fill(
    sql: Sql,
    generator_name: str,
    ref: Ref,
    seed: int | None,
    options: Mapping[str, Any] | None,
    replace_options: bool = False,
) -> FillPlan:
    generator, location = get_generator(generator_name), get(sql, ref)
    refuse_filled(location)
    _refuse_region(location.kind, location.address)
    below = members(sql, location)
    if is_grouping(location) and any(each.cell for each in below):
        raise Conflict(
            f"{location.address} groups places that stand on the map above it, so it cannot have its own."
            " Move them out first, or generate under it."
        )
    stored = stored_generation(sql, location)
    meant = generator_for(location.kind, stored)
    if seed is None:
        seed = inherited_seed(sql, location, location.address)
    kept = by_generator_key(location, needing_positions(location, below))
    inherits = not check_flag("replace_options", replace_options) and meant and meant.name == generator.name
    options = combine(generator, stored.get("options", {}) if inherits else {}, options)
    return FillPlan(
        GeneratorCall(generator.name, check_seed(seed), options, context_for(sql, location, stored, kept)),
        location,
        kept,
    )


def refuse_filled(location: Location) -> None:
    if is_filled(location):
        raise Conflict(
            f"{location.address} has been generated already. `locations regenerate {location.address}"
            " --seed N` re-rolls it and keeps what people have added or changed."
        )


def _refuse_region(kind: str, who: str) -> None:
    if kind.lower() == REGION:
        raise InvalidInput(f"{who} only groups places and never has a map. Generate under it instead.")


def needing_positions(frame: Location, below: Sequence[Location]) -> list[Location]:
    """The locations that the generator must place: the frame's children, those of its regions, and any other
    that has a position.
    """
    holders = {frame.id}
    for each in below:
        if each.kind.lower() == REGION and each.parent_id in holders:
            holders.add(each.id)
    return [
        each for each in below if each.kind.lower() != REGION and (each.parent_id in holders or each.cell)
    ]


def by_generator_key(frame: Location, children: Sequence[Location]) -> dict[str, Location]:
    """The children by their generator's keys. One that was added by hand gets a key made from its address,
    because ids differ between databases.
    """
    by_key = {
        each.key
        if each.key and each.owner_id == frame.id
        else f"kept:{each.address[len(frame.address) + 1 :]}": each
        for each in children
    }
    return dict(sorted(by_key.items()))


def context_for(
    sql: Sql, location: Location, stored: Mapping[str, Any], kept: Mapping[str, Location]
) -> Context:
    """What the generator is told about a location: its surroundings, its brief and its kept children."""
    context = Context(
        name=location.name,
        kind=location.kind,
        surroundings=_surroundings(sql, location),
        brief=stored.get("brief", {}),
    )
    if _WITHIN in context.brief:
        context = replace(context, surroundings=stored_context(stored).surroundings)
    if not kept:
        return context
    handed = {row[0]: row for row in sql.rows(_OPTIONS_AND_BRIEFS, ids=[each.id for each in kept.values()])}
    return replace(
        context,
        kept=tuple(_kept(key, each, *handed.get(each.id, (0, {}, {}))[1:]) for key, each in kept.items()),
    )


def _kept(
    key: str, child: Location, options: Mapping[str, Any] | None, brief: Mapping[str, Any] | None
) -> Kept:
    return Kept(
        key=key,
        name=child.name,
        kind=child.kind,
        map_x=child.map_x,
        map_y=child.map_y,
        secret=child.secret,
        number=child.number,
        options=options or {},
        brief=brief or {},
    )


def _surroundings(sql: Sql, location: Location) -> Surroundings | None:
    frame = frame_below(sql, location.parent_id) if location.cell else None
    return survey(frame and drawn_map(sql, frame), location.map_x, location.map_y)
