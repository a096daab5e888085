"""Combines the options that a location has stored with those that a caller gives."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from generators.contract import Generator
from generators.errors import InvalidOptions, PluginError
from generators.runner import parse_options
from locations.errors import InvalidInput

Options = Mapping[str, Any]

_MOST_NAMED = 10


def check_options(given: Options | None) -> dict[str, Any]:
    if not isinstance(given, Mapping | None):
        raise InvalidInput(f"Options are a mapping of names to values, not {type(given).__name__}.")
    return dict(given or {})


def upgraded(generator: Generator[Any], stored: Options) -> dict[str, Any]:
    """Stored options in the terms of the installed version of their generator."""
    try:
        return dict(generator.upgrade_options(dict(stored)) if generator.upgrade_options else stored)
    except Exception as error:
        raise PluginError(
            f"The generator {generator.name!r} crashed while upgrading stored options:"
            f" {type(error).__name__}: {error}"
        ) from error


def combine(
    generator: Generator[Any], stored: Options, given: Options | None, *, add_pins: bool = False
) -> dict[str, Any]:
    """The given options over the stored ones, checked and with their defaults, as they will be stored."""
    stored, given = upgraded(generator, stored), check_options(given)
    if add_pins and isinstance(more := given.get("pins"), list | tuple):
        given["pins"] = [*stored.get("pins", ()), *more]
    try:
        return parse_options(generator, stored | given).model_dump(mode="json", by_alias=True)
    except InvalidOptions as error:
        if as_parsed(generator, stored) is not None:
            raise
        raise InvalidOptions(
            f"{error} The stored options no longer suit this generator. To replace them with those that you"
            " give, use --replace-options (replace_options=True)."
        ) from None


def as_parsed(generator: Generator[Any], stored: Options) -> dict[str, Any] | None:
    """Upgraded options with their defaults, or None if the generator refuses them."""
    try:
        return parse_options(generator, stored).model_dump(mode="json", by_alias=True)
    except InvalidOptions:
        return None


def requests(options: Options) -> dict[str, Any]:
    """The named entries of list options, such as a world's features, by their names in lower case."""
    return {
        entry["name"].casefold(): entry
        for entries in options.values()
        if isinstance(entries, list)
        for entry in entries
        if isinstance(entry, dict) and isinstance(entry.get("name"), str) and entry["name"]
    }


def dropped_entries(before: Options, after: Options) -> Iterator[str]:
    """Warnings that name the pins and the named requests which new options leave out."""
    now = {json.dumps(pin, sort_keys=True) for pin in after.get("pins") or ()}
    if pins := [pin for pin in before.get("pins") or () if json.dumps(pin, sort_keys=True) not in now]:
        yield (
            f"These stored pins are dropped: {_listed([_pin_text(pin) for pin in pins])}."
            " To add pins to the stored ones, use --add-pins (add_pins=True)."
        )
    asked = requests(after)
    if names := [entry["name"] for name, entry in requests(before).items() if name not in asked]:
        yield f"These stored requests are dropped: {_listed(names)}. To keep one, give it again."


def _listed(items: list[str]) -> str:
    more = len(items) - _MOST_NAMED
    return "; ".join(items[:_MOST_NAMED]) + (f"; and {more:,} more" if more > 0 else "")


def _pin_text(pin: Any) -> str:
    """A pin as the command line takes it. A plugin's own kind of pin is shown as JSON."""
    match pin:
        case {"tile": tile, "x": x, "y": y, "at": at, "width": width, "height": height}:
            numbers = (at or [x, y]) if not isinstance(at, str) else [at]
            size = [width, height] if (width, height) != (1, 1) else []
            return f"{tile if isinstance(tile, str) else '|'.join(tile)}@{','.join(map(str, numbers + size))}"
    return json.dumps(pin, ensure_ascii=False)
