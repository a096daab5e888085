"""Stores a list of places as if each had been added and linked by hand."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from generators.seeds import derive_seed
from locations.db.sql import Sql
from locations.errors import InvalidInput
from locations.importing.destinations import Destination
from locations.importing.name_resolution import MAX_DEPTH, Place, Resolver
from locations.importing.readings import ListedPlace, PlaceList
from locations.tree import edits
from locations.tree.bulk_inserts import insert_edges, insert_locations, new_ids
from locations.tree.fields import check_fields, check_position
from locations.tree.frames import REGION, frame_below
from locations.tree.locks import lock_roots_shared
from locations.tree.reads import descendants
from locations.tree.refs import get
from locations.tree.siblings import inherited_seed, insert_location
from locations.tree.slugs import slug_for
from locations.values import Location

MAX_POSITIONS = 2000

_SLUGS = "SELECT slug FROM {locations} WHERE parent_id = :id"
_PARENTS = "SELECT id, parent_id FROM {locations} WHERE id = ANY (CAST(:ids AS bigint[]))"
_KEEP_POSITIONS = """UPDATE {locations} l SET attributes = l.attributes || new.attributes
    FROM jsonb_to_recordset(CAST(:rows AS jsonb)) new (id bigint, attributes jsonb) WHERE l.id = new.id"""

Parents = dict[ListedPlace, Place | None]


def store_list(
    sql: Sql, listed: PlaceList, destination: Destination, progress: Callable[[int, int], None] | None
) -> tuple[Location, list[str]]:
    """The list's top location, or the one under which its several tops went, and the warnings."""
    if destination.at is not None:
        raise InvalidInput("A list of places has no map to fill a location with. Use `under`, not `at`.")
    lock_roots_shared(sql, destination.under)
    under = None if destination.under is None else get(sql, destination.under)
    resolver = Resolver(listed.places, lambda: [under, *descendants(sql, under)] if under else [])
    parents: Parents = {place: resolver.parent(place) for place in listed.places}
    hours = {
        (place, _key(resolver.find(name, place, "destination"))): amount
        for place in listed.places
        for name, amount in place.hours.items()
    }
    top = _choose_top(parents, listed.title, destination, under)
    ordered = _parents_first(parents)
    ids = _insert(sql, ordered, parents, under)
    insert_edges(
        sql, _edge_rows({(ids[a], b if isinstance(b, int) else ids[b]): h for (a, b), h in hours.items()})
    )
    warnings = _position(sql, [each for each in ordered if each.xy], ids, progress)
    return get(sql, ids[top] if top else under or 0), [*listed.warnings, *warnings]


def _key(place: Place) -> ListedPlace | int:
    return place if isinstance(place, ListedPlace) else place.id


def _choose_top(
    parents: Parents, title: str, chosen: Destination, under: Location | None
) -> ListedPlace | None:
    """The place that takes the caller's name, kind and position. Several tops get a new one around them,
    unless they can simply go under the given location.
    """
    tops = [place for place, parent in parents.items() if not isinstance(parent, ListedPlace)]
    if len(tops) == 1:
        top = tops[0]
    elif under and replace(chosen, under=None) == Destination():
        return None
    else:
        # Nobody asked for a generated map around these places.
        top = ListedPlace(
            "the list", {"name": title, "kind": REGION if under else "world", "needs_map": False}
        )
        parents.update({place: top for place in tops if parents[place] is None} | {top: None})
    top.columns |= check_fields(
        {f: getattr(chosen, f) for f in ("name", "kind") if getattr(chosen, f) is not None}
    )
    if chosen.xy is not None:
        top.xy = check_position(chosen.xy)
    return top


def _parents_first(parents: Parents) -> list[ListedPlace]:
    children = defaultdict(list)
    for place, parent in parents.items():
        children[parent if isinstance(parent, ListedPlace) else None].append(place)
    ordered, level = [], children[None]
    for depth in count(1):
        if not level:
            break
        if depth > MAX_DEPTH:
            raise InvalidInput(
                f"In {level[0].label}, {level[0].name} lies more than {MAX_DEPTH} levels deep."
            )
        ordered += level
        level = [child for place in level for child in children[place]]
    reached = set(ordered)
    for place in parents:
        if place not in reached:
            raise InvalidInput(f"In {place.label}, the parents of {place.name} lead in a circle.")
    return ordered


def _insert(
    sql: Sql, ordered: Sequence[ListedPlace], parents: Parents, under: Location | None
) -> dict[ListedPlace, int]:
    """Returns the new ids. Slugs and seeds are those that `add` would give."""
    ids: dict[ListedPlace, int] = {}
    if under is None:
        (root, *ordered), under = ordered, insert_location(sql, None, ordered[0].columns)
        ids[root] = under.id
        parents = {place: None if parent is root else parent for place, parent in parents.items()}
    ids.update(zip(ordered, new_ids(sql, len(ordered)), strict=True))
    slugs: dict[int, set[str]] = {}
    seeds: dict[int, int] = {}
    repeats: defaultdict[tuple[int, str], Iterator[int]] = defaultdict(lambda: count(2))
    rows = []
    for place in ordered:
        parent = parents[place] or under
        above = ids[parent] if isinstance(parent, ListedPlace) else parent.id
        if isinstance(parent, Location) and above not in slugs:
            slugs[above] = {row[0] for row in sql.rows(_SLUGS, id=above)}
            seeds[above] = inherited_seed(sql, parent, parent.address)
        stem = slug = slug_for(place.name, place.columns["kind"])
        while slug in slugs[above]:
            slug = f"{stem}-{next(repeats[above, stem])}"
        slugs[above].add(slug)
        own = ids[place]
        slugs[own], seeds[own] = set(), derive_seed(seeds[above], slug)
        rows.append(
            place.columns | {"id": own, "parent_id": above, "slug": slug, "generation": {"seed": seeds[own]}}
        )
    insert_locations(sql, rows)
    return ids


def _edge_rows(hours: Mapping[tuple[int, int], float]) -> Iterator[dict[str, Any]]:
    """Each way back takes as long, unless the list says otherwise."""
    for (start, end), amount in ({(b, a): amount for (a, b), amount in hours.items()} | dict(hours)).items():
        yield {"from_location_id": start, "to_location_id": end, "travel_cost": amount, "kind": "path"}


def _position(
    sql: Sql,
    places: Sequence[ListedPlace],
    ids: Mapping[ListedPlace, int],
    progress: Callable[[int, int], None] | None,
) -> list[str]:
    """Put the places on their maps one by one, as each may join the roads of those before it."""
    on_maps, mapless = list[ListedPlace](), list[ListedPlace]()
    has_map: dict[int | None, bool] = {}
    parents = sql.pairs(_PARENTS, ids=[ids[place] for place in places])
    for place in places:
        parent = parents[ids[place]]
        if parent not in has_map:
            frame = frame_below(sql, parent)
            has_map[parent] = bool(frame and frame.representation_type)
        (on_maps if has_map[parent] else mapless).append(place)
    if len(on_maps) > MAX_POSITIONS:
        raise InvalidInput(
            f"The list puts {len(on_maps):,} places on maps, and the limit is {MAX_POSITIONS:,}."
        )
    for done, place in enumerate(on_maps, 1):
        try:
            edits.update(sql, ids[place], {"xy": place.xy}, None)
        except InvalidInput as error:
            raise InvalidInput(f"In {place.label}, {place.name} cannot stand there. {error}") from None
        if progress:
            progress(done, len(on_maps))
    if not mapless:
        return []
    rows = [{"id": ids[place], "attributes": {"position": place.xy}} for place in mapless]
    sql.run(_KEEP_POSITIONS, rows=json.dumps(rows))
    return [
        f"No map lies above {len(mapless):,} of the places, such as {mapless[0].name} in {mapless[0].label},"
        " so their positions were kept only as the attribute `position`."
    ]
