"""Loads one section of the catalog from the built-in TOML files and from those that a user adds."""

import os
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, TypeVar

from generators.errors import PluginError, did_you_mean

if TYPE_CHECKING:
    from pydantic import TypeAdapter

FILES_VARIABLE = "LOCATIONS_CATALOG"
_BUILT_IN = Path(__file__).with_name("data")

_Entry = tuple[Path, dict[str, Any]]
"""The file that an entry is in, and its keys."""


class Record:
    """The base of every dataclass in the catalog. An unknown key in an entry is refused."""

    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}

    def __post_init__(self: Any) -> None:
        """Generators choose from lists, so a list may be empty only if its default is."""
        for each in fields(self):
            if getattr(self, each.name) == () and each.default != ():
                raise ValueError(f"{each.name} may not be empty")


class _HexColor:
    """Makes pydantic check a colour, without importing pydantic before the catalog is read."""

    def __get_pydantic_core_schema__(self, source: type, handler: Any) -> Any:
        return handler(source) | {"pattern": "^#[0-9a-fA-F]{6}$"}


Color = Annotated[str, _HexColor()]
R = TypeVar("R", bound=Record)


class Section(Mapping[str, R], Generic[R]):
    """The entries `[section.name]` by name, in the order of their files. They are read on first use.

    Each record gets its entry's name as `name`. An entry with `like = "other"` starts as a copy of that one.
    """

    def __init__(self, section: str, record: type[R]) -> None:
        self._section, self._record = section, record

    def __getitem__(self, name: str) -> R:
        return self._records[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._records)

    def __len__(self) -> int:
        return len(self._records)

    @cached_property
    def built_in(self) -> tuple[str, ...]:
        """The names of the entries that come with the package."""
        return tuple(self._built_in_entries)

    @cached_property
    def _built_in_entries(self) -> dict[str, _Entry]:
        entries: dict[str, _Entry] = {}
        for file in sorted(_BUILT_IN.glob(f"{self._section}*.toml")):
            self._add(entries, file, _read(file))
        return entries

    def parse(self, name: str, keys: dict[str, Any]) -> R:
        """The record of an entry that is not in the catalog. Raises `ValueError` if a key is wrong."""
        from pydantic import ValidationError

        entry = f"{self._section}.{name}"
        if "like" in keys:
            if (like := _normalised(str(keys["like"]))) not in self._entries:
                raise ValueError(f"{entry} is like the unknown {like!r}.{did_you_mean(like, self._entries)}")
            keys = _merged(self._entries[like][1], {key: keys[key] for key in keys if key != "like"})
        try:
            return self._adapter.validate_python(keys | {"name": name})
        except ValidationError as error:
            raise ValueError(_describe(error.errors(), entry, self._record)) from None

    @cached_property
    def _adapter(self) -> "TypeAdapter[R]":
        from pydantic import TypeAdapter

        return TypeAdapter(self._record)

    @cached_property
    def _entries(self) -> dict[str, _Entry]:
        entries = dict(self._built_in_entries)
        for path in filter(None, os.environ.get(FILES_VARIABLE, "").split(os.pathsep)):
            self._add(entries, Path(path), _read_added(Path(path)))
        return entries

    @cached_property
    def _records(self) -> dict[str, R]:
        records = {}
        for name, (file, keys) in self._entries.items():
            try:
                records[name] = self.parse(name, keys)
            except ValueError as error:
                raise PluginError(f"In the catalog file {file}, {error}") from None
        return records

    def _add(self, entries: dict[str, _Entry], file: Path, sections: dict[str, Any]) -> None:
        """Adds this section's entries from one parsed file, with `like` resolved."""
        tables, where = sections.get(self._section, {}), f"In the catalog file {file},"
        if not (isinstance(tables, dict) and all(isinstance(each, dict) for each in tables.values())):
            raise PluginError(f"{where} each entry must be a table [{self._section}.NAME].")
        for written, keys in tables.items():
            name = _normalised(written)
            like = _normalised(str(keys.pop("like"))) if "like" in keys else None
            entry = f"{where} {self._section}.{name}"
            if name in entries:
                raise PluginError(f"{entry} already exists. Give it another name.")
            if not name or "name" in keys:
                raise PluginError(f"{entry} must be named by its heading alone: [{self._section}.NAME].")
            if like is not None and like not in entries:
                raise PluginError(f"{entry} is like the unknown {like!r}.{did_you_mean(like, entries)}")
            entries[name] = file, _merged(entries[like][1], keys) if like else keys


def _normalised(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip().lower()


def _read(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(file.read_text("utf-8-sig"))
    except UnicodeDecodeError:
        raise PluginError(f"The catalog file {file} is not UTF-8 text. Save it as UTF-8.") from None
    except (OSError, ValueError) as error:
        raise PluginError(f"The catalog file {file} cannot be read: {error}.") from None


def _read_added(file: Path) -> dict[str, Any]:
    """Parses a user's file, and refuses a section that the catalog does not have."""
    sections, known = _read(file), section_names()
    for name in sections:
        if name not in known:
            hint = did_you_mean(name, known) or f" The sections are {', '.join(known)}."
            raise PluginError(f"The catalog file {file} has the unknown section {name!r}.{hint}")
    return sections


@cache
def section_names() -> tuple[str, ...]:
    """The names of all sections, as the built-in files have them."""
    return tuple(sorted({name for file in _BUILT_IN.glob("*.toml") for name in _read(file)}))


def _describe(errors: Sequence[Mapping[str, Any]], entry: str, record: type) -> str:
    """A sentence on one of pydantic's errors. An unknown key comes first, as it may explain a missing one."""
    error = next((each for each in errors if each["type"] == "unexpected_keyword_argument"), errors[0])
    key = ".".join(map(str, (entry, *error["loc"])))
    if error["type"] == "unexpected_keyword_argument":
        known = ["like", *(each.name for each in fields(record))] if len(error["loc"]) == 1 else []
        return f"{key} is not a known key.{did_you_mean(str(error['loc'][-1]), known)}"
    if error["type"] == "missing":
        return f"{key} is missing."
    return f"{key} is wrong: {error['msg'].removeprefix('Value error, ').replace('valid tuple', 'list')}."


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """`base` with the keys of `changes`. Tables are merged, and all other values are replaced."""
    merged = base | changes
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            merged[key] = _merged(base[key], value)
    return merged
