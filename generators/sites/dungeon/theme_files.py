"""Reads a theme that is passed as a file or inline: one table `[themes.NAME]`, as in the catalog."""

import json
import tomllib
from collections.abc import Mapping
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from generators.catalog.looks import LOOKS
from generators.catalog.themes import THEMES, Theme
from generators.errors import GenerationError, InvalidOptions, did_you_mean
from generators.file_access import files_allowed

MAX_BYTES = 256_000


def portable_theme(source: Any) -> Any:
    """A theme's name as it is, or else the theme as checked JSON that needs no file."""
    folder = Path()
    if isinstance(source, PathLike) or (isinstance(source, str) and _is_path(source)):
        source, folder = _read(Path(source)), Path(source).parent
    if not isinstance(source, Mapping):
        return source
    from generators.wfc import portable_tileset

    name, keys = _only_entry(source)
    if "tileset" in keys:
        keys["tileset"] = portable_tileset(_beside(keys["tileset"], folder))
    portable = {"themes": {name: keys}}
    theme_of(portable)
    return portable


def theme_of(option: str | Mapping[str, Any]) -> Theme:
    """The record for a name, or for what `portable_theme` returned."""
    if isinstance(option, str):
        return THEMES[option]
    try:
        return _parsed(json.dumps(option, sort_keys=True, allow_nan=False))
    except (TypeError, RecursionError):
        raise ValueError("a theme holds only text, numbers, lists and tables") from None


def _is_path(text: str) -> bool:
    return text not in THEMES and any(mark in text for mark in "./\\")


def _read(path: Path) -> dict[str, Any]:
    if not files_allowed.get():
        raise ValueError(f"files cannot be read here, so send the theme in {str(path)!r} inline")
    try:
        path = path.expanduser()
        if not path.is_file():
            raise InvalidOptions(f"There is no theme or file {str(path)!r}.")
        if path.stat().st_size > MAX_BYTES:
            raise InvalidOptions(f"{path} is too large: a theme may take {MAX_BYTES:,} bytes.")
        return tomllib.loads(path.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text. Save it with the encoding UTF-8") from None
    except (OSError, RuntimeError, tomllib.TOMLDecodeError) as error:
        raise ValueError(f"{path} cannot be read as TOML: {error}") from None


def _only_entry(source: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    match source.get("themes"):
        case {**entries} if len(entries) == 1 and isinstance(keys := next(iter(entries.values())), Mapping):
            if other := next((key for key in source if key != "themes"), None):
                raise ValueError(f"it may not hold {other!r}. Name a file with more in LOCATIONS_CATALOG")
            return str(next(iter(entries))), dict(keys)
    raise ValueError('a theme is one table [themes.NAME], or inline {"themes": {"NAME": {...}}}')


def _beside(tileset: Any, folder: Path) -> Any:
    """The tile set, with the path of a file that it names read from the theme's folder."""
    from generators.wfc.tiles.loader import built_in_names

    if isinstance(tileset, Mapping) and "extends" in tileset:
        return {**tileset, "extends": _beside(tileset["extends"], folder)}
    is_file = isinstance(tileset, str) and tileset.strip().lower() not in built_in_names()
    return str(folder / tileset) if is_file else tileset


@lru_cache(maxsize=16)
def _parsed(text: str) -> Theme:
    if len(text) > 2 * MAX_BYTES or "\\u0000" in text:
        raise ValueError(f"a theme may take {MAX_BYTES:,} bytes, and may hold no NUL")
    ((name, keys),) = json.loads(text)["themes"].items()
    theme = THEMES.parse(name, keys)
    if theme.look not in LOOKS:
        raise ValueError(f"there is no look {theme.look!r}.{did_you_mean(theme.look, LOOKS)}")
    try:
        _check_props(theme)
    except GenerationError as error:
        raise ValueError(str(error).replace("The catalog", f"themes.{name}")) from None
    return theme


def _check_props(theme: Theme) -> None:
    from generators.sites.furniture_patterns import PATTERNS
    from generators.sites.legend import Legend, code_of, known

    floors = [purpose.floor for purpose in theme.rooms.values()]
    for name in filter(None, (*floors, *theme.gates, theme.tracks.prop, theme.tracks.end)):
        if not Legend().walkable[code_of(name)]:
            raise InvalidOptions(f"nobody can walk on {name}, so it cannot be a floor, a gate or a track")
    for purpose in theme.rooms.values():
        for pattern, _, prop in (order.partition(":") for order in " ".join(purpose.furniture).split()):
            known(pattern, {*PATTERNS, "shore"}, "furniture pattern")
            code_of(prop)
