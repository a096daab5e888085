"""The parts of an Azgaar export that are read, checked and brought into one shape for all versions."""

import html
import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
)

from generators.options import explain
from locations.errors import InvalidInput
from locations.importing.registry import CHOOSE_FULL
from locations.importing.source import one_line
from locations.tree.fields import MAX_DESCRIPTION, UNSTORABLE

MAX_CELLS = 200_000
MAX_PLACES = 10_000
MAX_POINTS = 200_000
"""Of all routes and rivers together."""

_HIDDEN = re.compile(r"<(script|style)\b.*?(</\1\s*>|\Z)|<!--.*?(-->|\Z)|&#\w{9,}", re.IGNORECASE | re.DOTALL)
_TAG = re.compile(r"</?([a-z][a-z0-9]*+)[^<>]*+>", re.IGNORECASE)
_BLOCK = re.compile("p|div|br|hr|li|tr|h[1-6]|blockquote|pre", re.IGNORECASE)


def plain_text(markup: str) -> str:
    """HTML as the lines of text that a browser would show. It takes linear time, however broken that is."""
    text = _TAG.sub(lambda tag: "\n" if _BLOCK.fullmatch(tag[1]) else "", _HIDDEN.sub("", markup))
    text = UNSTORABLE.sub("\ufffd", html.unescape(text[:MAX_DESCRIPTION]))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def _present(entries: Any) -> Any:
    """A list without its placeholders and deleted entries, and each entry without its nulls."""
    if not isinstance(entries, list):
        return entries
    return [
        {key: value for key, value in each.items() if value is not None}
        for each in entries
        if isinstance(each, dict) and each and not each.get("removed")
    ]


T = TypeVar("T")
Listed = Annotated[list[T], Field(fail_fast=True, max_length=MAX_CELLS)]
Entries = Annotated[Listed[T], BeforeValidator(_present)]
Id = Annotated[int, Field(ge=-1, le=10**9)]
Real = Annotated[float, Field(ge=-1e6, le=1e6)]
Positive = Annotated[float, Field(gt=0, le=1e6)]
Amount = Annotated[float, Field(ge=0, le=1e12)]
Height = Annotated[float, Field(ge=0, le=255)]
Point = Annotated[list[Real | None], Field(min_length=2, max_length=3)]
Name = Annotated[str, AfterValidator(one_line)]
Html = Annotated[str, AfterValidator(plain_text)]
Flag = Annotated[bool, BeforeValidator(bool)]
Color = Annotated[str, AfterValidator(lambda text: text if re.fullmatch("#[0-9a-fA-F]{6}", text) else "")]


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)


class Entry(_Part):
    """Anything that has an id and perhaps a name and a note."""

    i: Id = 0
    name: Name = ""
    note: Html = ""


class PackCell(_Part):
    """A Voronoi cell: its centre `p`, its height `h`, its feature `f`, and the ids of what lies on it."""

    p: tuple[Real, Real]
    h: Height
    f: Id = 0
    biome: Id = 0
    state: Id = 0
    province: Id = 0
    road: Flag = False


class Site(Entry):
    x: Real | None = None
    y: Real | None = None
    cell: Id = -1


class Burg(Site):
    group: Name = ""
    population: Amount = 0
    capital: Flag = False
    port: Flag = False
    walls: Flag = False
    citadel: Flag = False
    plaza: Flag = False
    temple: Flag = False


class Marker(Site):
    type: Name = ""


class Territory(Entry):
    """A state or a province."""

    full_name: Name = Field("", alias="fullName")
    form: Name = Field("", alias="formName")
    color: Color = ""
    capital: Id = 0


class Feature(Entry):
    """An ocean, an island or a lake."""

    type: Name = ""
    height: Real = 0


class Biome(Entry):
    color: Color = ""


class River(Entry):
    cells: Listed[Id] = []
    points: Listed[Point] = []
    discharge: Amount = 0


class Route(Entry):
    group: Name = ""
    points: Listed[Point] = []


class _Note(_Part):
    id: str = ""
    name: Name = ""
    legend: Html = ""


class _Info(_Part):
    name: Name = Field("", alias="mapName")
    identity: Name = Field("", validation_alias=AliasChoices("mapId", "seed"))
    width: Positive | None = None
    height: Positive | None = None


class _Settings(_Part):
    unit: Name = Field(alias="distanceUnit")
    scale: Positive = Field(alias="distanceScale")
    exponent: float = Field(2, alias="heightExponent", ge=1, le=3)
    people: Amount = Field(1000, alias="populationRate")
    urbanization: Amount = 1


class _GridCell(_Part):
    h: Height


class _Grid(_Part):
    """The lattice from which the Voronoi cells were made. Only it covers the deep sea."""

    columns: Id = Field(0, alias="cellsX")
    rows: Id = Field(0, alias="cellsY")
    cells: Listed[_GridCell] = []
    boundary: Listed[tuple[Real, Real]] = []


class _Pack(_Part):
    cells: Annotated[Listed[PackCell], Field(min_length=1)]
    features: Entries[Feature] = []
    biomes: Entries[Biome] = []
    burgs: Entries[Burg] = []
    states: Entries[Territory] = []
    provinces: Entries[Territory] = []
    rivers: Entries[River] = []
    routes: Entries[Route] = []
    markers: Entries[Marker] = []
    cultures: Entries[Entry] = []
    religions: Entries[Entry] = []
    zones: Entries[Entry] = []


class Export(_Part):
    info: _Info
    settings: _Settings
    pack: _Pack
    grid: _Grid = _Grid()
    notes: Entries[_Note] = []


def parse_export(document: Mapping[str, Any]) -> tuple[Export, int]:
    """The export with each note on what it describes, and how many notes describe nothing that is read."""
    pack = document.get("pack", document.get("cells"))  # Early versions call it `cells`.
    if not (isinstance(pack, dict) and "cells" in pack and "settings" in document):
        raise InvalidInput(f'This is one of Azgaar\'s partial exports, such as "Minimal". {CHOOSE_FULL}')
    table = document.get("biomesData", document.get("biomes"))  # Older versions keep the biomes by column.
    if isinstance(table, dict) and all(isinstance(table.get(key), list) for key in ("name", "color")):
        rows = enumerate(zip(table["name"], table["color"], strict=False))
        pack = pack | {"biomes": [{"i": i, "name": name, "color": color} for i, (name, color) in rows]}
    try:
        export = Export.model_validate({**document, "pack": pack})
    except ValidationError as error:
        raise InvalidInput(f"The Azgaar export is damaged or too large: {explain(error)}.") from None
    _check_limits(export.pack)
    return export, _attach_notes(export)


def _check_limits(pack: _Pack) -> None:
    points = sum(len(each.points) for each in pack.routes) + sum(len(each.cells) for each in pack.rivers)
    for what, count, limit in (
        ("burgs and markers", len(pack.burgs) + len(pack.markers), MAX_PLACES),
        ("states, provinces and biomes", len(pack.states + pack.provinces) + len(pack.biomes), MAX_PLACES),
        ("islands and lakes", len(pack.features), MAX_PLACES),
        ("points on routes and rivers", points, MAX_POINTS),
    ):
        if count > limit:
            raise InvalidInput(f"The world has {count:,} {what}, and the limit is {limit:,}.")


def _attach_notes(export: Export) -> int:
    pack, notes = export.pack, {each.id: each for each in export.notes}
    for prefix, entries in (
        ("burg", pack.burgs),
        ("marker", pack.markers),
        ("river", pack.rivers),
        ("route", pack.routes),
        ("lake_", pack.features),
        ("stateLabel", pack.states),
        ("provinceLabel", pack.provinces),
    ):
        for entry in entries:
            if note := notes.pop(f"{prefix}{entry.i}", None):
                entry.name, entry.note = entry.name or note.name, entry.note or note.legend
    return len(notes)
