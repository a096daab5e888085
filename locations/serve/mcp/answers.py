"""What the tools say: a line of compact JSON, perhaps followed by a map as text or as a picture."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from mcp.server.mcpserver import Image

from generators.errors import GenerationError
from locations.errors import InvalidInput, LocationsError
from locations.render import render, styles
from locations.render.textmap import text_map
from locations.serve.mcp.pictures import within_limit
from locations.values import JUNCTION, Location, Sheet

Answer = list[str | Image]
View = Literal["text", "picture"]

MAX_LISTED = 40
MAX_TEXT = 4000
PICTURE_SIDE = 1280

_COMMAND = re.compile(r"`locations (\w+)[^`]*`")
_TOOL_FOR = {
    "generate": "generate_map",
    "expand": "generate_map with `at`",
    "regenerate": "regenerate_map",
    "generators": "list_generators",
    "tilesets": "list_tiles",
    "link": "link_locations",
}


def answer(facts: Mapping[str, Any], *more: str | Image) -> Answer:
    return [json.dumps(present(facts), ensure_ascii=False, separators=(",", ":")), *more]


def present(facts: Mapping[str, Any]) -> dict[str, Any]:
    """The facts that say something: what is null, false or empty is left out."""
    return {key: value for key, value in facts.items() if value or type(value) in (int, float)}


def brief(location: Location) -> dict[str, Any]:
    """A location as lists show it."""
    return present(
        {
            "address": location.address,
            "name": location.name,
            "kind": location.kind,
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


def census(kinds: Iterable[str]) -> dict[str, int]:
    return dict(Counter(kind for kind in kinds if kind != JUNCTION).most_common(MAX_LISTED))


def clipped(text: str) -> str:
    return text if len(text) <= MAX_TEXT else f"{text[:MAX_TEXT]}… ({len(text) - MAX_TEXT:,} more characters)"


def hours(amount: float) -> float:
    """Precise enough for a corridor, and no more so for a road."""
    return round(amount, 4 if amount < 1 else 2)


def map_facts(sheet: Sheet) -> dict[str, Any]:
    """The size of a map and its named features. Never its grids."""
    data = sheet.data
    facts = {"cells": [data["width"], data["height"]], "cell_size_m": data["cell_size_m"]}
    if wfc := data.get("wfc"):
        facts |= {
            "tiles": [wfc["width"], wfc["height"]],
            "cells_per_tile": wfc["cells_per_tile"],
            "tileset": wfc["tileset"],
        }
    for part in ("rivers", "ranges"):
        longest = sorted(
            (each for each in data.get(part, ()) if each["name"]), key=lambda each: -len(each["points"])
        )
        facts |= listing(part, [_course(each) for each in longest])
    lakes = [{"name": each["name"], "xy": each["cells"][0]} for each in data.get("lakes", ()) if each["name"]]
    return present(facts | listing("lakes", lakes) | {"styles": styles(sheet)})


def _course(line: Mapping[str, Any]) -> dict[str, Any]:
    ends = {"from": line["points"][0], "to": line["points"][-1]}
    return present({"name": line["name"], **ends, "ends_in": line.get("ends_in")})


def shown(
    sheet: Sheet, view: View, style: str | None = None, region: Sequence[int] | None = None, columns: int = 72
) -> str | Image:
    """The map in the form that was asked for."""
    if view == "text":
        if style:
            raise InvalidInput('A style is for a picture. Give view="picture" too.')
        return text_map(sheet, columns=columns, region=region)
    if region:
        raise InvalidInput('A picture shows the whole map. For a region, give view="text".')
    width = min(PICTURE_SIDE, max(256, PICTURE_SIDE * sheet.data["width"] // sheet.data["height"]))
    return Image(data=within_limit(render(sheet, style=style, width=width)), format="png")


def in_tool_words(error: LocationsError | GenerationError) -> str:
    """The error's message, with tools in place of the commands that it recommends."""
    message = _COMMAND.sub(lambda found: _TOOL_FOR.get(found[1], found[0]), str(error))
    return clipped(message.replace("--recursive (recursive=True)", "recursive=true"))
