"""The parts in which a row differed before and after a write, and how to put the old ones back."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final, NamedTuple

ABSENT: Final = object()
"""Stands for a key or a list item that did not exist."""

MAP = "representation_data"


class Difference(NamedTuple):
    """`path` is a column, followed by keys and list indices inside its JSON."""

    path: tuple[str, ...]
    old: Any
    new: Any

    @classmethod
    def parse(cls, stored: Mapping[str, Any]) -> "Difference":
        return cls(tuple(stored["path"]), stored.get("old", ABSENT), stored.get("new", ABSENT))

    @property
    def is_legend_entry(self) -> bool:
        return self.path[0] == MAP and self.path[2:-1] == ("legend",)

    @property
    def is_cell(self) -> bool:
        """Whether it is one cell of a layer with a legend, such as the terrain."""
        return self.path[0] == MAP and self.path[2:-2] == ("grid",)

    def parts(self) -> Iterator["Difference"]:
        """The single keys and cells that differ.

        The triggers store a new JSON object, or a much changed row of a grid, in one piece. Splitting these
        lets two changes to different keys or cells be undone apart.
        """
        path, old, new = self
        if path[0] == MAP and isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            pairs = {str(index): pair for index, pair in enumerate(zip(old, new, strict=True))}
        elif path[0] != MAP and _is_nothing(old) and isinstance(new, dict) and new:
            pairs = {key: (ABSENT, value) for key, value in new.items()}
        elif path[0] != MAP and _is_nothing(new) and isinstance(old, dict) and old:
            pairs = {key: (value, ABSENT) for key, value in old.items()}
        else:
            yield self
            return
        for key, (before, after) in pairs.items():
            if before != after:
                yield from Difference((*path, key), before, after).parts()


def _is_nothing(value: object) -> bool:
    return value is None or value is ABSENT


def revert(row: dict[str, Any], differences: Sequence[Difference]) -> None:
    """Put the old values back into the row, the latest difference first."""
    for difference in reversed(differences):
        for part in difference.parts():
            _put(row, part.path, part.old)
        if _is_nothing(difference.old) and _is_hollow(row, difference.path):
            _put(row, difference.path, difference.old)


def _holder(row: dict[str, Any], path: Sequence[str]) -> Any:
    """The object or list in which the path ends. Objects that are missing on the way are made."""
    holder: Any = row
    for key in path[:-1]:
        if isinstance(holder, dict) and holder.get(key) is None:
            holder[key] = {}
        holder = holder[int(key) if isinstance(holder, list) else key]
    return holder


def _put(row: dict[str, Any], path: Sequence[str], value: Any) -> None:
    holder, key = _holder(row, path), path[-1]
    if isinstance(holder, list) and value is ABSENT:
        del holder[int(key) :]
    elif isinstance(holder, list):
        holder.extend([None] * (int(key) + 1 - len(holder)))
        holder[int(key)] = value
    elif value is ABSENT and holder is not row:
        holder.pop(key, None)
    else:
        holder[key] = None if value is ABSENT else value


def _is_hollow(row: dict[str, Any], path: Sequence[str]) -> bool:
    """Whether the value at the path holds nothing but empty objects."""

    def is_empty(value: object) -> bool:
        return isinstance(value, dict) and all(map(is_empty, value.values()))

    holder = _holder(row, path)
    return isinstance(holder, dict) and is_empty(holder.get(path[-1]))
