"""Writes a subtree to a JSON file with its maps and edges, and reads one back."""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Any, BinaryIO, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from generators.maps import map_fault
from generators.options import explain
from locations.db.sql import Sql
from locations.errors import InvalidInput
from locations.tree.fields import check_name
from locations.tree.reads import in_subtree
from locations.tree.refs import get
from locations.tree.rows import insert_edges, insert_locations, new_ids
from locations.tree.siblings import next_slug
from locations.tree.slugs import check_slug, slug_for
from locations.values import Location, Ref

FORMAT = "locations-tree-dump"
VERSION = 1
MAX_BYTES = 1_000_000_000
_PAGE = 200

Amount = Annotated[float, Field(ge=0)]


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    attributes: dict[str, Any] = {}
    secret: bool = False
    owner_id: int | None = None


class _Location(_Entry):
    id: int
    parent_id: int | None
    slug: str
    name: str = Field(min_length=1, max_length=200)
    kind: str = Field(min_length=1, max_length=64)
    description: str = ""
    number: int | None = None
    map_x: Amount | None = None
    map_y: Amount | None = None
    representation_type: Literal["world_map", "site_map", "battle_map"] | None = None
    representation_data: dict[str, Any] | None = None
    generation: dict[str, Any] | None = None
    filled_at: AwareDatetime | None = None
    key: str | None = None
    edited: bool = False
    locked: bool = False
    revision: int = 1
    created_at: AwareDatetime | None = None
    updated_at: AwareDatetime | None = None


class _Edge(_Entry):
    from_location_id: int
    to_location_id: int
    travel_cost: Amount
    kind: str = "path"
    distance_m: Amount | None = None
    closed: bool = False
    geometry: Any = None


class _Dump(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: str
    version: int
    locations: list[_Location] = Field(min_length=1)
    edges: list[_Edge]


def _object(alias: str, model: type[BaseModel]) -> str:
    """SQL for a row as JSON text, which keeps every digit of a host's numbers."""
    pairs = ", ".join(f"'{field}', {alias}.{field}" for field in sorted(model.model_fields))
    return f"CAST(json_build_object({pairs}) AS text)"


_LOCATION_PAGE = f"""
    SELECT l.path, {_object("l", _Location)} FROM {{locations}} l
    WHERE {in_subtree(":id")} AND l.path > CAST(:after AS bigint[]) ORDER BY l.path LIMIT {_PAGE}"""
_EDGES_OF_PAGE = f"""
    SELECT {_object("e", _Edge)} FROM {{edges}} e
    WHERE e.from_location_id = ANY (CAST(:ids AS bigint[]))
        AND (SELECT CAST(:id AS bigint) = ANY (path) FROM {{locations}} WHERE id = e.to_location_id)
    ORDER BY e.from_location_id, e.id"""
_LEAVING = f"""
    SELECT count(*) FROM {{locations}} l JOIN {{edges}} e ON l.id IN (e.from_location_id, e.to_location_id)
    WHERE {in_subtree(":id")} AND e.owner_id IS NULL AND e.scope_id <> :id
        AND e.scope_id = ANY (CAST((SELECT 0 || path FROM {{locations}} WHERE id = :id) AS bigint[]))"""


def dump(sql: Sql, ref: Ref, file: BinaryIO) -> tuple[int, list[str]]:
    """How many locations were written, and any warnings."""
    root = get(sql, ref)
    ids: list[int] = []
    written = 0
    for text in _document(sql, root, ids):
        written += file.write(text.encode())
        if written > MAX_BYTES:
            raise InvalidInput(
                f"The dump is past the limit of {MAX_BYTES:,} bytes. Dump smaller subtrees, or use pg_dump."
            )
    leaving = sql.value(_LEAVING, id=root.id)
    return len(ids), [
        f"{leaving} edges made by hand lead into or out of {root.address} and are not in the dump."
    ] * bool(leaving)


def _document(sql: Sql, root: Location, ids: list[int]) -> Iterator[str]:
    yield f'{{"format": "{FORMAT}", "version": {VERSION},\n"locations": ['
    after: list[int] = []
    while page := sql.rows(_LOCATION_PAGE, id=root.id, after=after):
        yield ("," if ids else "") + ",".join(f"\n{text}" for _, text in page)
        ids += [path[-1] for path, _ in page]
        after = page[-1][0]
    yield '\n],\n"edges": ['
    comma = ""
    for start in range(0, len(ids), 10 * _PAGE):
        for (text,) in sql.rows(_EDGES_OF_PAGE, id=root.id, ids=ids[start : start + 10 * _PAGE]):
            yield f"{comma}\n{text}"
            comma = ","
    yield "\n]}\n"


def parse(file: BinaryIO) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """A dump's locations, parents first, and its edges, all checked."""
    try:
        document = json.loads(_read(file))
    except json.JSONDecodeError as error:
        where = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
        raise InvalidInput(f"The dump is cut off or is not JSON: {where}.") from None
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"The dump is cut off or is not JSON in UTF-8: {error}.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InvalidInput(f'This is not a dump: it lacks "format": "{FORMAT}". `locations dump` writes one.')
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise InvalidInput(
            f"The dump has the newer format version {version}, and this release reads {VERSION}."
            " Upgrade first."
        )
    try:
        checked = _Dump.model_validate(document)
    except ValidationError as error:
        raise InvalidInput(f"The dump is damaged: {explain(error)}.") from None
    ordered = _parents_first(checked.locations)
    known = {each.id for each in ordered}
    for edge in checked.edges:
        if missing := {edge.from_location_id, edge.to_location_id} - known:
            raise InvalidInput(
                f"The dump is damaged: an edge ends at location {missing.pop()}, which is not in it."
            )
    for each in ordered:
        check_slug(each.slug)
        if each.representation_data is not None and (fault := map_fault(each.representation_data)):
            raise InvalidInput(f"The dump is damaged: the map of {each.name} is invalid ({fault}).")
    return [_plain(each) for each in ordered], [_plain(each) for each in checked.edges]


def _read(file: BinaryIO) -> bytearray:
    content = bytearray()
    while chunk := file.read(1 << 20):
        content += chunk
        if len(content) > MAX_BYTES:
            raise InvalidInput(f"The dump is larger than the limit of {MAX_BYTES:,} bytes.")
    return content


def _plain(entry: BaseModel) -> dict[str, Any]:
    return {
        key: value.isoformat() if isinstance(value, datetime) else value for key, value in vars(entry).items()
    }


def _parents_first(entries: list[_Location]) -> list[_Location]:
    known = {each.id for each in entries}
    children = defaultdict(list)
    for each in entries:
        children[each.parent_id if each.parent_id in known else None].append(each)
    ordered = list(children[None])
    if len(known) < len(entries) or len(ordered) != 1:
        raise InvalidInput(
            "The dump is damaged: it needs exactly one top location, and a different id for each."
        )
    for each in ordered:
        if len({child.slug for child in children[each.id]}) < len(children[each.id]):
            raise InvalidInput(f"The dump is damaged: two children of {each.name} have the same slug.")
        ordered += sorted(children[each.id], key=lambda child: child.id)
    if len(ordered) < len(entries):
        raise InvalidInput("The dump is damaged: some of its locations lie inside themselves.")
    return ordered


def load(
    sql: Sql, locations: list[dict[str, Any]], edges: list[dict[str, Any]], name: str | None
) -> Location:
    """Store a parsed dump as a new root, with new ids."""
    top: dict[str, Any] = locations[0] | {"parent_id": None, "map_x": None, "map_y": None}
    if name is not None:
        top |= {"name": check_name(name), "slug": slug_for(name, top["kind"])}
    sql.hold_shape()
    top["slug"] = next_slug(sql, None, top["slug"])
    ids = dict(zip((each["id"] for each in locations), new_ids(sql, len(locations)), strict=True))

    def renumbered(row: dict[str, Any], *columns: str) -> dict[str, Any]:
        """A row whose owner is not in the dump counts as made by hand from now on."""
        row = row | {column: ids.get(row[column]) for column in ("owner_id", *columns)}
        return row if row["owner_id"] else row | {"key": None}

    insert_locations(sql, (renumbered(each, "id", "parent_id") for each in (top, *locations[1:])))
    insert_edges(sql, (renumbered(each, "from_location_id", "to_location_id") for each in edges))
    return get(sql, ids[top["id"]])
