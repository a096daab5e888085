"""The dump file's format, and the checks that a file passes before anything is stored."""

import json
import os
from collections import defaultdict
from datetime import datetime
from hashlib import sha256
from typing import Annotated, Any, BinaryIO, Literal, NamedTuple

from pydantic import AwareDatetime, Base64Bytes, BaseModel, ConfigDict, Field, ValidationError

from generators.map_schema import MAX_SIDE, map_fault
from generators.map_view import MapView
from generators.options import explain
from locations.errors import InvalidInput
from locations.map_images import MapImage, decode
from locations.tree.slugs import check_slug

FORMAT = "locations-tree-dump"
VERSION = 2
MAX_BYTES = 1_000_000_000

Amount = Annotated[float, Field(ge=0)]
_RowNumber = Annotated[str, Field(pattern="^[0-9]{1,4}$")]
_BitMask = Annotated[str, Field(pattern="^[0-9a-f]+$", max_length=MAX_SIDE)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class _Entry(_Strict):
    attributes: dict[str, Any] = {}
    secret: bool = False
    owner_id: int | None = None


class DumpedLocation(_Entry):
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
    needs_map: bool = True
    map_edits: Any = None


class _AsGenerated(_Strict):
    """The generator's values of the columns that a person has changed. Only the keys that are given count."""

    travel_cost: Amount = 0
    kind: str = "path"
    distance_m: Amount | None = None
    secret: bool = False
    closed: bool = False
    requires: str | None = None
    attributes: dict[str, Any] = {}


class DumpedEdge(_Entry):
    id: int | None = None
    """Given only if a party or a discovery names the edge."""
    from_location_id: int
    to_location_id: int
    travel_cost: Amount
    kind: str = "path"
    distance_m: Amount | None = None
    closed: bool = False
    geometry: Any = None
    requires: str | None = None
    as_generated: _AsGenerated | None = None


class DumpedRemoval(_Strict):
    """A generated place, or a generated edge, that a person has taken off its owner's map."""

    owner_id: int
    kind: str
    key: str | None = None
    name: str | None = None
    number: int | None = None
    map_x: Amount | None = None
    map_y: Amount | None = None
    from_location_id: int | None = None
    to_location_id: int | None = None


class DumpedParty(_Strict):
    id: int
    name: str
    location_id: int
    x: Amount | None = None
    y: Amount | None = None
    keys: list[str] = []
    edge_id: int | None = None
    edge_share: float = Field(0, ge=0, lt=1)


class DumpedDiscovery(_Strict):
    party_id: int
    location_id: int
    edge_id: int | None = None
    visited: bool = False
    secret: bool = False
    cells: dict[_RowNumber, _BitMask] | None = None


class DumpedImage(_Strict):
    location_id: int
    sha256: str = Field(pattern="^[0-9a-f]{64}$")
    pixels_per_cell: float = Field(ge=1, le=1e9)
    content: Base64Bytes


class _Dump(_Strict):
    format: str
    version: Literal[1, 2]
    locations: list[DumpedLocation] = Field(min_length=1)
    edges: list[DumpedEdge]
    removals: list[DumpedRemoval] = []
    parties: list[DumpedParty] = []
    discoveries: list[DumpedDiscovery] = []
    images: list[DumpedImage] = []


class Contents(NamedTuple):
    """The checked rows of a dump, with the file's own ids. Parents come before their children."""

    locations: list[dict[str, Any]]
    edges: list[dict[str, Any]]
    removals: list[dict[str, Any]]
    parties: list[dict[str, Any]]
    discoveries: list[dict[str, Any]]
    images: dict[int, MapImage]
    """By the id of the location."""


class _Number(float):
    """A number that remembers its digits: a host's attributes may hold more of them than a float does."""

    __slots__ = ("digits",)

    def __init__(self, digits: str) -> None:
        self.digits = digits


def _exact_json(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}:{_exact_json(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_exact_json, value)) + "]"
    return value.digits if isinstance(value, _Number) else json.dumps(value)


def _no_number(word: str) -> None:
    raise InvalidInput(f"The dump is damaged: it holds {word}, which is not a JSON number.")


def parse(file: BinaryIO) -> Contents:
    """Read and check a dump of this version or an earlier one."""
    try:
        document = json.loads(_read(file), parse_float=_Number, parse_constant=_no_number)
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
    for removal in checked.removals:
        _check_removal(removal, known)
    for each in ordered:
        check_slug(each.slug)
        if each.representation_data is not None and (fault := map_fault(each.representation_data)):
            raise InvalidInput(f"The dump is damaged: the map of {each.name} is invalid ({fault}).")
    _check_parties(checked)
    return Contents(
        [_plain(each) for each in ordered],
        [_plain(each) | {"as_generated": _as_generated(each, checked.version)} for each in checked.edges],
        [vars(each) for each in checked.removals],
        [vars(each) for each in checked.parties],
        [vars(each) for each in checked.discoveries],
        {each.location_id: _checked_image(each, known) for each in checked.images},
    )


def _checked_image(image: DumpedImage, known: set[int]) -> MapImage:
    if image.location_id not in known or sha256(image.content).hexdigest() != image.sha256:
        raise InvalidInput(
            "The dump is damaged: a picture has no location in it, or does not match its hash."
        )
    decode(image.content)
    return MapImage(image.sha256, image.pixels_per_cell, image.content)


def _check_parties(dump: _Dump) -> None:
    maps = {each.id: each.representation_data for each in dump.locations}
    parties, edges = {each.id for each in dump.parties}, {None, *(each.id for each in dump.edges)}
    for party in dump.parties:
        x, y, data = party.x, party.y, maps.get(party.location_id)
        on_its_map = x is not None and y is not None and data and MapView(data).contains(x, y)
        if party.location_id not in maps or not (on_its_map or x is y is None):
            raise InvalidInput(f"The dump is damaged: the party {party.name} stands outside it.")
    for known in dump.discoveries:
        if not (known.party_id in parties and known.location_id in maps and known.edge_id in edges):
            raise InvalidInput("The dump is damaged: a discovery names something that is not in it.")


def _check_removal(removal: DumpedRemoval, known: set[int]) -> None:
    place, ends = (removal.key, removal.name), (removal.from_location_id, removal.to_location_id)
    if {place.count(None), ends.count(None)} != {0, 2}:
        raise InvalidInput(
            "The dump is damaged: a removal needs key and name, or from_location_id and to_location_id."
        )
    if missing := {removal.owner_id, *ends} - {None} - known:
        raise InvalidInput(
            f"The dump is damaged: a removal names location {missing.pop()}, which is not in it."
        )


def _as_generated(edge: DumpedEdge, version: int) -> dict[str, Any] | None:
    if version == 1:
        # It has no such record. But no generator closed an edge or gave it attributes, so people did.
        untouched: dict[str, Any] = {"closed": False, "attributes": {}}
        return {
            column: value for column, value in untouched.items() if getattr(edge, column) != value
        } or None
    return (edge.as_generated.model_dump(exclude_unset=True) or None) if edge.as_generated else None


def _read(file: BinaryIO) -> bytearray:
    """A file's size is known at once, and a pipe's only as it is read."""
    if file.seekable():
        start = file.tell()
        _check_size(file.seek(0, os.SEEK_END) - start)
        file.seek(start)
    content = bytearray()
    while chunk := file.read(1 << 20):
        content += chunk
        _check_size(len(content))
    return content


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InvalidInput(f"The dump is larger than the limit of {MAX_BYTES:,} bytes.")


def _plain(entry: _Entry) -> dict[str, Any]:
    times = {key: value.isoformat() for key, value in vars(entry).items() if isinstance(value, datetime)}
    try:
        return vars(entry) | times | {"attributes": _exact_json(entry.attributes)}
    except RecursionError:
        raise InvalidInput("The dump is damaged: some attributes are nested too deep.") from None


def _parents_first(entries: list[DumpedLocation]) -> list[DumpedLocation]:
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
