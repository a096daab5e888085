"""Loads a tile set by name, file or inline definition, and gives the portable form that a map stores."""

import json
import re
import tomllib
from collections.abc import Mapping
from copy import deepcopy
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from generators.errors import did_you_mean
from generators.file_access import files_allowed
from generators.wfc.errors import TilesetError
from generators.wfc.tiles.builder import assemble
from generators.wfc.tiles.definition import Definition, extended, read_definition
from generators.wfc.tiles.tileset import TileSet, folded
from generators.wfc.tiles.xml_format import read_xml

MAX_BYTES = 8 * 2**20
MAX_EXTENDS = 8

Source = str | PathLike[str] | Mapping[str, Any] | TileSet
Portable = str | dict[str, Any]

_BUILT_IN = Path(__file__).parents[2] / "tilesets"


def load_tileset(source: Source, subset: str | None = None) -> TileSet:
    """A built-in tile set by name, a TOML or XML file, or a mapping shaped like the TOML.

    `subset` picks one of an XML set's subsets.
    """
    if isinstance(source, TileSet) and subset is None:
        return source
    form = _portable_form(source, Path())
    if subset is not None:
        if isinstance(form, str) or "xml" not in form:
            raise TilesetError(f"Only XML tile sets have subsets, so {subset!r} cannot be picked here.")
        form = form | {"subset": subset}
    return _built_in(form) if isinstance(form, str) else _inline(_as_text(form))


def portable_tileset(source: Source) -> Portable:
    """A built-in set's name, or checked JSON that needs no file and does not depend on the order of keys."""
    return _portable_form(load_tileset(source), Path())


@cache
def built_in_names() -> tuple[str, ...]:
    """The tile sets that come with the package."""
    return tuple(sorted(file.stem for file in _BUILT_IN.glob("*.toml")))


def _portable_form(source: object, folder: Path, depth: int = 0) -> Portable:
    """A built-in's name, or inline data in which every file has been read."""
    if depth > MAX_EXTENDS:
        raise TilesetError(f"Tile sets extend each other in a circle, or more than {MAX_EXTENDS} deep.")
    if isinstance(source, TileSet):
        if source._portable is None:
            raise TilesetError(f"{source.name!r} was changed after loading. Pass its source and the weights.")
        return deepcopy(source._portable)
    if isinstance(source, str) and folded(source) in built_in_names():
        return folded(source)
    origin = "The inline definition"
    if isinstance(source, str | PathLike):
        path = folder / source
        source, folder, origin = _read(path), path.parent, str(path)
    if not isinstance(source, Mapping):
        raise TilesetError(f"A tile set is a name, a file or a table, not {type(source).__name__}.")
    data = dict(source)
    if data.get("extends") is not None:
        data["extends"] = _portable_form(data["extends"], folder, depth + 1)
    return data if "xml" in data else deepcopy(_checked(_as_text(data), origin))


def _as_text(data: Mapping[str, Any]) -> str:
    try:
        return json.dumps(data)
    except (TypeError, ValueError, RecursionError) as error:
        raise TilesetError(f"A tile set holds only text, numbers, lists and tables: {error}.") from None


@lru_cache(maxsize=32)
def _checked(text: str, origin: str) -> dict[str, Any]:
    if len(text) > 2 * MAX_BYTES:
        raise TilesetError(f"{origin} is too large: a tile set may take {MAX_BYTES >> 20} MB.")
    return read_definition(json.loads(text), origin).model_dump(exclude_unset=True)


def _read(path: Path) -> dict[str, Any]:
    text = _text(path)
    if path.suffix.lower() == ".xml" or text.lstrip().startswith("<"):
        return {"name": path.stem, "xml": text}
    try:
        return {"name": path.stem} | tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        number = re.search(r"at line (\d+)", str(error))
        line = " The line reads {!r:.120}.".format(text.split("\n")[int(number[1]) - 1]) if number else ""
        raise TilesetError(f"{path} is not valid TOML: {error}.{line}") from None


def _text(path: Path) -> str:
    names = built_in_names()
    hint = did_you_mean(path.name, names) or f" The built-in ones are {', '.join(names)}."
    if not files_allowed.get():
        raise TilesetError(
            f"{str(path)!r} is not a built-in tile set, and files cannot be read here: "
            f"send the definition inline.{hint}"
        )
    try:
        path = path.expanduser()
        if not path.is_file():
            raise TilesetError(f"There is no tile set or file {str(path)!r}.{hint}")
        if path.stat().st_size > MAX_BYTES:
            raise TilesetError(f"{path} is too large: a tile set may take {MAX_BYTES >> 20} MB.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise TilesetError(f"{path} is not UTF-8 text. Save it with the encoding UTF-8.") from None
    except (OSError, RuntimeError) as error:
        raise TilesetError(f"{path} cannot be read: {error}.") from None


@cache
def _built_in(name: str) -> TileSet:
    return assemble(_flattened(name), name)


@lru_cache(maxsize=32)
def _inline(text: str) -> TileSet:
    data = json.loads(text)
    if "xml" not in data:
        return assemble(_flattened(data), data)
    if data.keys() - {"name", "xml", "subset"} or not all(isinstance(each, str) for each in data.values()):
        raise TilesetError("An inline XML tile set has the keys xml, name and subset, each of them text.")
    return read_xml(data.get("name", "custom"), data["xml"], data.get("subset"))


def definition_of(tiles: TileSet) -> Definition | None:
    """The definition that a set was built from, or None for an XML set or one with changed weights."""
    form = tiles._portable
    return None if form is None or (isinstance(form, dict) and "xml" in form) else _flattened(form)


def _flattened(form: Portable) -> Definition:
    """A definition together with all that it inherits."""
    if isinstance(form, str):
        form = tomllib.loads((_BUILT_IN / f"{form}.toml").read_text(encoding="utf-8"))
    if "xml" in form:
        raise TilesetError("An XML tile set cannot be extended. Extend a built-in or a TOML file.")
    definition = read_definition(form, f"The tile set {form.get('name', 'custom')!r}")
    return extended(_flattened(definition.extends), definition) if definition.extends else definition
