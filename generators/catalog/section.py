"""Loads one section of the catalog from the built-in TOML files and from those that a user adds."""

import os
import tomllib
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from generators.errors import PluginError, did_you_mean

FILES_VARIABLE = "LOCATIONS_CATALOG"
_BUILT_IN = Path(__file__).with_name("data")


class Record:
    """The base of every dataclass in the catalog. An unknown key in an entry is refused."""

    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}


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
    def _built_in_entries(self) -> dict[str, dict[str, Any]]:
        entries: dict[str, dict[str, Any]] = {}
        for file in sorted(_BUILT_IN.glob(f"{self._section}*.toml")):
            self._add(entries, file)
        return entries

    @cached_property
    def _records(self) -> dict[str, R]:
        from pydantic import TypeAdapter, ValidationError

        entries = dict(self._built_in_entries)
        for file in filter(None, os.environ.get(FILES_VARIABLE, "").split(os.pathsep)):
            self._add(entries, Path(file))
        adapter, records = TypeAdapter(self._record), {}
        for name, entry in entries.items():
            try:
                records[name] = adapter.validate_python(entry | {"name": name})
            except ValidationError as error:
                first = error.errors()[0]
                key = ".".join(map(str, (self._section, name, *first["loc"])))
                raise PluginError(f"The catalog entry {key} is wrong: {first['msg']}.") from None
        return records

    def _add(self, entries: dict[str, dict[str, Any]], file: Path) -> None:
        try:
            tables = tomllib.loads(file.read_text("utf-8-sig")).get(self._section, {})
        except (OSError, ValueError) as error:
            raise PluginError(f"The catalog file {file} cannot be read: {error}") from None
        if not (isinstance(tables, dict) and all(isinstance(each, dict) for each in tables.values())):
            raise PluginError(
                f"In the catalog file {file}, each entry must be a table [{self._section}.NAME]."
            )
        for written, entry in tables.items():
            name, like = written.strip().lower(), str(entry.pop("like", "")).strip().lower()
            if name in entries:
                raise PluginError(
                    f"The catalog file {file} adds {self._section}.{name}, which already exists."
                )
            if like and like not in entries:
                raise PluginError(
                    f"In the catalog file {file}, {self._section}.{name} is like the unknown {like!r}."
                    + did_you_mean(like, entries)
                )
            entries[name] = _merged(entries[like], entry) if like else entry


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """`base` with the keys of `changes`. Tables are merged, and all other values are replaced."""
    return base | {
        key: _merged(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in changes.items()
    }
