"""Finds generators, built-in or not, through the entry-point group `locations.generators`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from generators.catalog.kinds import kind_of
from generators.contract import Generator
from generators.errors import InvalidOptions, PluginError, did_you_mean

GROUP = "locations.generators"


@cache
def _entry_points() -> dict[str, EntryPoint]:
    """The entry points by name. Built-ins come first, so that no plugin takes their names or kinds."""
    found: dict[str, EntryPoint] = {}
    points = entry_points(group=GROUP)
    for point in sorted(points, key=lambda each: (not each.module.startswith("generators."), each.name)):
        found.setdefault(point.name, point)
    return found


def get_generator(name: str | Generator[Any]) -> Generator[Any]:
    """Looks up an installed generator by name, in any case. A `Generator` is returned if it is installed."""
    points = _entry_points()
    if isinstance(name, Generator):
        if name.name in points and get_generator(name.name) is name:
            return name
        raise InvalidOptions(
            f"This generator {name.name!r} is not installed, so a stored map could not be made again from it."
            f" Register it under the entry-point group {GROUP}, or run it in memory with generators.generate."
        )
    if not isinstance(name, str):
        raise InvalidOptions(f"Name a generator with text, such as 'world', not with {type(name).__name__}.")
    point = points.get(name) or points.get(name.strip().lower())
    if point is None:
        hint = did_you_mean(name, points) or f" There are: {', '.join(points)}."
        raise InvalidOptions(f"There is no generator called {name!r}.{hint}", generators=list(points))
    try:
        loaded = point.load()
    except (Exception, SystemExit) as error:
        raise PluginError(
            f"The generator {name!r} failed to import from {point.value}: {type(error).__name__}: {error}"
        ) from error
    if not isinstance(loaded, Generator) or loaded.name != point.name:
        raise PluginError(
            f"The entry point {point.value} is not a generators.Generator named {point.name!r}."
        )
    return loaded


@cache
def list_generators() -> dict[str, Generator[Any] | PluginError]:
    """Every installed generator by name, or the reason why it cannot be used."""
    found: dict[str, Generator[Any] | PluginError] = {}
    for name in _entry_points():
        try:
            found[name] = get_generator(name)
        except PluginError as error:
            found[name] = error
    return found


def default_generator(kind: str) -> Generator[Any] | None:
    """The generator that fills locations of this kind, if there is one."""
    working = (each for each in list_generators().values() if isinstance(each, Generator))
    kind = kind.casefold()
    declared = next((each for each in working if kind in each.fills), None)
    named = None if declared else kind_of(kind).filled_by
    return get_generator(named) if named else declared


def describe_generator(name: str) -> dict[str, Any]:
    """A generator as JSON-ready data, with the JSON schema of its options."""
    generator = get_generator(name)
    return _summary(generator) | {"options": generator.options.model_json_schema()}


def describe_generators() -> list[dict[str, Any]]:
    """A summary of each generator. A broken one has only a name and an error."""
    return [
        _summary(each) if isinstance(each, Generator) else {"name": name, "error": str(each)}
        for name, each in list_generators().items()
    ]


def _summary(generator: Generator[Any]) -> dict[str, Any]:
    return {field: getattr(generator, field) for field in ("name", "version", "summary", "kind", "fills")}
