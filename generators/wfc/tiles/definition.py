"""The TOML tile set format: its keys, their checks, and how one definition extends another."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from generators.compass import Side
from generators.errors import did_you_mean
from generators.wfc.errors import TilesetError
from generators.wfc.tiles.tileset import folded

MAX_DRAWING_SIDE = 32


def _listed(value: object) -> object:
    return [value] if isinstance(value, str | int) else value


def _name(text: str) -> str:
    if not text.strip() or any(unicodedata.category(each) in ("Cc", "Cs") for each in text):
        raise ValueError("a name cannot be empty or hold control characters")
    return unicodedata.normalize("NFC", text.strip())


def _color(text: str) -> str:
    digits = text.strip().removeprefix("#").lower()
    if len(digits) not in (3, 6) or digits.strip("0123456789abcdef"):
        raise ValueError(f'write a color as "#4c8548", not {text!r}')
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def _rows(value: object) -> object:
    if not isinstance(value, str):
        return value
    return [row.strip() for row in unicodedata.normalize("NFC", value).strip().splitlines()]


def _square(rows: list[str]) -> list[str]:
    if not 1 <= len(rows) <= MAX_DRAWING_SIDE or any(len(row) != len(rows) for row in rows):
        lengths = ", ".join(str(len(row)) for row in rows[:MAX_DRAWING_SIDE])
        raise ValueError(
            f"a drawing is a square of 1 to {MAX_DRAWING_SIDE} symbols a side, "
            f"but this has {len(rows)} rows, of lengths {lengths or 0}"
        )
    return rows


def _by_name(value: object) -> object:
    """Turns a table keyed by name into a list, because JSONB keeps the order of lists but not of keys."""
    if not isinstance(value, Mapping):
        return value
    return [{**entry, "name": name} if isinstance(entry, Mapping) else entry for name, entry in value.items()]


def _on_each_side(value: object) -> object:
    if isinstance(value, str | int | list):
        return dict.fromkeys(("north", "east", "south", "west"), value)
    return value


Name = Annotated[str, Field(max_length=200), AfterValidator(_name)]
Words = Annotated[list[Name], BeforeValidator(_listed)]
Color = Annotated[str, AfterValidator(_color)]
Speed = Annotated[float, Field(ge=0, le=100)]


class _Table(BaseModel):
    model_config = ConfigDict(
        extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )


class TerrainDefinition(_Table):
    """What one symbol of the drawings stands for."""

    name: Name
    symbol: Annotated[Name, Field(max_length=1)] | None = None
    walkable: bool = True
    opaque: bool = False
    color: Color = "#999999"
    speed: Speed | None = None
    cover: Literal["half", "three_quarters", "full"] | None = None


class TileDefinition(_Table):
    """A tile before it is rotated and mirrored."""

    name: Name
    weight: float = Field(1, ge=0)
    tags: Words = []
    rotate: bool = False
    mirror: bool = False
    draw: Annotated[list[str], BeforeValidator(_rows), AfterValidator(_square)] | None = None
    sockets: Annotated[dict[Side, Words], BeforeValidator(_on_each_side)] = {}
    next_to: Words = []
    north: Words = []
    east: Words = []
    south: Words = []
    west: Words = []
    height: float | None = Field(None, ge=-12_000, le=12_000)
    moisture: float | None = Field(None, ge=0, le=100)
    climate: Words = []
    color: Color | None = None
    speed: Speed | None = None


class Definition(_Table):
    """A whole file."""

    name: Name = "custom"
    description: str = ""
    extends: str | dict[str, Any] | None = None
    terrain: Annotated[list[TerrainDefinition], BeforeValidator(_by_name)] = []
    tiles: Annotated[list[TileDefinition], BeforeValidator(_by_name)] = []


Entry = TypeVar("Entry", TerrainDefinition, TileDefinition)


def read_definition(data: Mapping[str, Any], origin: str) -> Definition:
    """Check parsed TOML or JSON. `origin` is what an error calls it."""
    try:
        definition = Definition.model_validate(data)
    except ValidationError as error:
        sentences = dict.fromkeys(_error_sentence(each, data) for each in error.errors()[:5])
        raise TilesetError(f"{origin} is not a valid tile set. {' '.join(sentences)}") from None
    for entries in (definition.terrain, definition.tiles):
        seen = set()
        for entry in entries:
            if entry.name in seen:
                raise TilesetError(f"{origin} defines {entry.name!r} twice. Rename or remove one.")
            seen.add(entry.name)
    return definition


def _error_sentence(error: Any, data: Mapping[str, Any]) -> str:
    keys = [key for key in error["loc"] if "[" not in str(key)]
    model: type[_Table] = Definition
    if len(keys) > 1 and keys[0] in ("tiles", "terrain"):
        model = TileDefinition if keys[0] == "tiles" else TerrainDefinition
        if isinstance(data[keys[0]], Mapping):
            keys[1] = list(data[keys[0]])[keys[1]]
    place = ".".join(map(str, keys))
    if error["type"] == "extra_forbidden":
        hint = did_you_mean(str(keys[-1]), model.model_fields) or f" Use {', '.join(model.model_fields)}."
        return f"{place} is not a known key.{hint}"
    if error["type"] == "model_type":
        return f"{place} must be a table of keys, written [{place}]."
    return f"{place}: {error.get('ctx', {}).get('error', error['msg'])}."


def extended(parent: Definition, child: Definition) -> Definition:
    """The parent's entries, changed by the child's of the same name, and then the child's new ones."""
    return Definition.model_construct(
        name=child.name,
        description=child.description,
        terrain=_merged(parent.terrain, child.terrain),
        tiles=_merged(parent.tiles, child.tiles),
    )


def _merged(inherited: list[Entry], own: list[Entry]) -> list[Entry]:
    entries = {entry.name: entry for entry in inherited}
    spellings = {folded(name): name for name in entries}
    for entry in own:
        name = entry.name if entry.name in entries else spellings.get(folded(entry.name), entry.name)
        if old := entries.get(name):
            changes = {key: _combined(key, old, entry) for key in entry.model_fields_set - {"name"}}
            entry = old.model_copy(update=changes)
        entries[name] = entry
    return list(entries.values())


def _combined(key: str, old: Entry, new: Entry) -> object:
    """Rules and tags add up, sockets are replaced per side, and any other key replaces the old value."""
    before, after = getattr(old, key), getattr(new, key)
    if key in ("tags", "next_to", "north", "east", "south", "west"):
        return list(dict.fromkeys(before + after))
    return before | after if key == "sockets" else after
