"""Checks the values that callers hand to the tree, before PostgreSQL sees them."""

import json
import math
import re
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

from generators.errors import did_you_mean
from locations.errors import InvalidInput
from locations.tree.slugs import check_slug

MAX_NAME = 200
MAX_KIND = 64
MAX_DESCRIPTION = 100_000
MAX_ATTRIBUTES = 1_000_000
MAX_NESTING = 64
MAX_AMOUNT = 1e12

UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def check_text(label: str, value: object, limit: int) -> str:
    if not isinstance(value, str):
        raise InvalidInput(f"The {label} must be text, not {type(value).__name__}.")
    if len(value) > limit:
        raise InvalidInput(f"The {label} has {len(value):,} characters, and the limit is {limit:,}.")
    if UNSTORABLE.search(value):
        raise InvalidInput(f"The {label} holds a NUL or bytes that are not UTF-8, which cannot be stored.")
    return value


def check_line(label: str, value: object, limit: int) -> str:
    line = check_text(label, value, limit).strip()
    if not line or _CONTROL.search(line):
        raise InvalidInput(f"The {label} must be one line of text, not empty and without control characters.")
    return line


def check_name(value: object) -> str:
    return check_line("name", value, MAX_NAME)


def check_kind(value: object) -> str:
    return check_line("kind", value, MAX_KIND)


def check_key(value: object) -> str | None:
    """The name of a key that an edge requires. None and the empty text mean that it needs none."""
    return None if value is None or value == "" else check_line("key", value, MAX_NAME)


def check_amount(label: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= value <= MAX_AMOUNT:  # type: ignore[operator]
        raise InvalidInput(f"The {label} must be a number from 0 to {MAX_AMOUNT:,.0f}, not {value!r}.")
    return float(value)


def check_count(label: str, value: object) -> int | None:
    """A whole number that is not negative, or None."""
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, Integral) or not 0 <= int(value) < 2**31:
        raise InvalidInput(f"The {label} must be a whole number from 0 to {2**31 - 1:,}, not {value!r}.")
    return int(value)


def check_flag(label: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise InvalidInput(f"{label} must be true or false, not {value!r}.")
    return value


def check_position(xy: object) -> tuple[float, float]:
    if not isinstance(xy, tuple | list) or len(xy) != 2:
        raise InvalidInput(f"A position is a pair of numbers, x and y, not {xy!r}.")
    return check_amount("x of a position", xy[0]), check_amount("y of a position", xy[1])


def check_attributes(value: object) -> str:
    """The attributes as JSON text."""
    if not isinstance(value, Mapping):
        raise InvalidInput(f"The attributes must be a JSON object, not {type(value).__name__}.")
    _check_json(value, MAX_NESTING)
    return check_text("JSON of the attributes", json.dumps(dict(value), ensure_ascii=False), MAX_ATTRIBUTES)


def merged_attributes(stored: Mapping[str, Any], given: Mapping[str, Any]) -> str:
    """The stored attributes with the given keys set, as JSON text. A given value of None removes its key."""
    merged = {**stored, **given}
    return check_attributes({key: value for key, value in merged.items() if given.get(key, True) is not None})


def _check_json(value: object, nesting: int) -> None:
    if isinstance(value, Mapping | list | tuple):
        if not nesting:
            raise InvalidInput(f"The attributes are nested more than {MAX_NESTING} deep.")
        for item in value:
            if isinstance(value, Mapping):
                check_text("key of an attribute", item, MAX_ATTRIBUTES)
            _check_json(value[item] if isinstance(value, Mapping) else item, nesting - 1)
    elif isinstance(value, str):
        check_text("text of an attribute", value, MAX_ATTRIBUTES)
    elif not (value is None or isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))):
        raise InvalidInput(f"The attributes hold {value!r}, which JSON cannot.")


_CHECKS: dict[str, Callable[[Any], Any]] = {
    "name": check_name,
    "kind": check_kind,
    "slug": check_slug,
    "description": lambda value: check_text("description", value, MAX_DESCRIPTION),
    "number": lambda value: check_count("number", value),
    "attributes": check_attributes,
    "secret": lambda value: check_flag("secret", value),
    "locked": lambda value: check_flag("locked", value),
    "needs_map": lambda value: check_flag("needs_map", value),
    "map_x": lambda value: None if value is None else check_amount("x of a position", value),
    "map_y": lambda value: None if value is None else check_amount("y of a position", value),
}
_EDGE_CHECKS: dict[str, Callable[[Any], Any]] = {
    "hours": lambda value: check_amount("hours", value),
    "distance_m": lambda value: None if value is None else check_amount("distance", value),
    "closed": lambda value: check_flag("closed", value),
    "requires": check_key,
    **{field: _CHECKS[field] for field in ("kind", "secret", "attributes")},
}


def check_fields(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The columns that a caller may set, checked. `xy` stands for `map_x` and `map_y`."""
    given = dict(fields)
    if "xy" in given:
        xy = given.pop("xy")
        given["map_x"], given["map_y"] = (None, None) if xy is None else check_position(xy)
    return _checked(given, _CHECKS)


def check_edge_fields(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The columns of an edge that a caller may set, checked. `hours` stands for `travel_cost`."""
    columns = _checked(fields, _EDGE_CHECKS)
    return {"travel_cost" if field == "hours" else field: value for field, value in columns.items()}


def _checked(given: Mapping[str, Any], checks: Mapping[str, Callable[[Any], Any]]) -> dict[str, Any]:
    for field in given.keys() - checks.keys():
        hint = " Use move." if field.startswith("parent") else did_you_mean(field, checks)
        raise InvalidInput(f"{field!r} cannot be set.{hint or ' The fields are: ' + ', '.join(checks) + '.'}")
    return {field: check(given[field]) for field, check in checks.items() if field in given}
