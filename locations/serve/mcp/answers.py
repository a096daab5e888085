"""What the tools say: a line of compact JSON, perhaps followed by a map as text or as a picture."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from mcp.server.mcpserver import Image

from generators.errors import GenerationError
from locations.errors import LocationsError
from locations.values import JUNCTION, Location

T = TypeVar("T")
Answer = list[str | Image]

MAX_LISTED = 40
MAX_TEXT = 4000

_COMMAND = re.compile(r"`locations (\w+)[^`]*`")
_TOOL_FOR = {
    "generate": "generate_map",
    "expand": "generate_map with `at`",
    "regenerate": "regenerate_map",
    "generators": "list_generators",
    "tilesets": "list_tiles",
    "link": "link_locations",
    "paint": "paint_map",
}


def answer(facts: Mapping[str, Any], *more: str | Image) -> Answer:
    return [json.dumps(non_empty(facts), ensure_ascii=False, separators=(",", ":")), *more]


def non_empty(facts: Mapping[str, Any]) -> dict[str, Any]:
    """The entries whose value is not null, false or empty. Zero stays."""
    return {key: value for key, value in facts.items() if value or type(value) in (int, float)}


def brief(location: Location) -> dict[str, Any]:
    return {"address": location.address, "name": location.name, "kind": location.kind}


def summary(location: Location) -> dict[str, Any]:
    """The few fields of a location that lists show."""
    return non_empty(
        {
            **brief(location),
            "number": location.number,
            "xy": location.cell,
            "has_map": bool(location.representation_type),
            "secret": location.secret,
            "locked": location.locked,
            "needs_no_map": not location.needs_map,
        }
    )


def listing(key: str, items: Sequence[Any], most: int = MAX_LISTED) -> dict[str, Any]:
    """The first items under `key`, and how many were left out."""
    return {key: items[:most], f"{key}_left_out": max(0, len(items) - most) or None}


def count_kinds(kinds: Iterable[str]) -> dict[str, int]:
    return dict(Counter(kind for kind in kinds if kind != JUNCTION).most_common(MAX_LISTED))


def truncated(value: T) -> T | str:
    """The text or JSON value as it is if it is short, else the start of its text."""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    left_out = len(text) - MAX_TEXT
    return value if left_out <= 0 else f"{text[:MAX_TEXT]}… ({left_out:,} more characters)"


def hours(amount: float) -> float:
    """Round a time to four decimals below an hour, as for a corridor, and to two above."""
    return round(amount, 4 if amount < 1 else 2)


def tool_error_message(error: LocationsError | GenerationError) -> str:
    """The error's message, with tools in place of the commands that it recommends."""
    message = _COMMAND.sub(lambda found: _TOOL_FOR.get(found[1], found[0]), str(error))
    return truncated(message.replace("--recursive (recursive=True)", "recursive=true"))
