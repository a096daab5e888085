"""The built-in modes of travel, the check of a user's own, and a mode's pace on a terrain."""

import json
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from generators.catalog.biomes import biome_of
from generators.errors import did_you_mean
from generators.map_view import LegendEntry
from generators.terrain.travel_speed import BOAT_KMH, OFF_PATH, walking_kmh
from locations.errors import InvalidInput
from locations.tree.fields import check_amount, check_flag, check_kind, check_name
from locations.tree.fog import UNEXPLORED
from locations.values import FOOT, Mode, ModeRef

OTHERS = "*"
MAX_PACES = 200
_SLOWEST, _FASTEST = 0.001, 10_000

# docs/travel.md gives the sources of these numbers.
MODES = {
    mode.name: mode
    for mode in (
        FOOT,
        Mode(
            "horse",
            edges={"road": 1.4, "trail": 1.25, "path": 1.25},
            terrain={OTHERS: 1.25, "mountains": 1, "swamp": 1},
        ),
        Mode(
            "cart",
            edges={"road": 0.75, "trail": 0, "path": 0, "stairs": 0},
            terrain={OTHERS: 0.5, "forest": 0, "mountains": 0, "swamp": 0},
            fording_hours=None,
        ),
        Mode(
            "ship",
            hours_a_day=24,
            edges={"road": 0, "trail": 0, "path": 0},
            terrain={OTHERS: 0},
            water_kmh=BOAT_KMH,
            fording_hours=0,
            off_road=True,
        ),
        Mode("fly", terrain={"window": 0}, air_kmh=20, fording_hours=0, off_road=True),
    )
}


def resolve_mode(given: ModeRef) -> Mode:
    """The checked mode. In a mapping of its fields, or in JSON, `base` names a mode to start from."""
    if isinstance(given, str):
        if not given.lstrip().startswith("{"):
            return _built_in(given)
        try:
            given = json.loads(given)
        except (ValueError, RecursionError) as error:
            raise InvalidInput(f"The mode is not valid JSON: {error}.") from None
    if isinstance(given, Mode):
        values = {each.name: getattr(given, each.name) for each in fields(Mode)}
    elif isinstance(given, Mapping):
        values = dict(given)
    else:
        raise InvalidInput(f"A mode is a name, a Mode or a mapping of its fields, not {given!r}.")
    base: dict[str, Any] = _built_in(values.pop("base", FOOT.name)).as_json() | {"name": "custom"}
    for key in values.keys() - base.keys():
        hint = did_you_mean(str(key), base) or f" Its fields are base, {', '.join(base)}."
        raise InvalidInput(f"A mode has no field {key!r}.{hint}")
    own = base | values
    if not 0.1 <= check_amount("hours_a_day of a mode", own["hours_a_day"]) <= 24:
        raise InvalidInput(f"A mode travels from 0.1 to 24 hours a day, not {own['hours_a_day']}.")
    fording = own["fording_hours"]
    return Mode(
        check_name(own["name"]),
        own["hours_a_day"],
        base["edges"] | _paces("edges", own["edges"]),
        base["terrain"] | _paces("terrain", own["terrain"]),
        _pace("water_kmh of a mode", own["water_kmh"]),
        _pace("air_kmh of a mode", own["air_kmh"]),
        None if fording is None else _pace("fording_hours of a mode", fording),
        check_flag("off_road", own["off_road"]),
    )


def _built_in(name: object) -> Mode:
    mode = MODES.get(name.strip().lower()) if isinstance(name, str) else None
    if mode is None:
        hint = did_you_mean(str(name)[:100], MODES)
        raise InvalidInput(f"There is no mode {name!r:.100}.{hint} The built-in ones are {', '.join(MODES)}.")
    return mode


def _paces(label: str, given: Any) -> dict[str, float]:
    if not isinstance(given, Mapping) or len(given) > MAX_PACES:
        raise InvalidInput(
            f'The {label} of a mode must map up to {MAX_PACES} names to paces, as {{"*": 1.5}}.'
        )
    return {check_kind(name).lower(): _pace(f"pace for {name!r}", pace) for name, pace in given.items()}


def _pace(label: str, value: object) -> float:
    number = check_amount(label, value)
    if number and not _SLOWEST <= number <= _FASTEST:
        raise InvalidInput(f"The {label} must be 0, or from {_SLOWEST} to {_FASTEST:,}, not {value}.")
    return number


def in_mode(mode: Mode) -> str:
    """The words that name the mode in an error. Walking needs none."""
    return "" if mode.name == FOOT.name else f" in the mode {mode.name}"


def terrain_pace(mode: Mode, entry: LegendEntry, is_world: bool) -> float:
    """The mode's speed over a terrain where there is no road, as a multiple of a walker's on a path."""
    biome = biome_of(entry.name, walkable=entry.walkable)
    listed = mode.terrain.get(
        entry.name.lower(), mode.terrain.get(biome.name) if biome and is_world else None
    )
    if entry.name == UNEXPLORED.name or listed == 0:
        return 0
    if mode.air_kmh and (is_world or entry.walkable or not entry.opaque):
        return mode.air_kmh / walking_kmh() * (listed or 1)
    if entry.walkable and entry.speed:
        return entry.speed * (OFF_PATH * (listed or mode.terrain.get(OTHERS, 1)) if is_world else listed or 1)
    if mode.water_kmh and biome and biome.water:
        return mode.water_kmh / walking_kmh() * (listed or 1)
    return listed or 0
