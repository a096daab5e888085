"""The named features of a map, such as its rivers and realms, and people's texts for them.

`map_edits["features"]` maps a feature's type and generated name, as "river:Zadis", to the texts that replace
the generator's.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from generators.errors import did_you_mean
from generators.map_view import Area
from locations.errors import Conflict, InvalidInput, NotFound
from locations.map_edits.palette import REALMS, folded
from locations.map_edits.values import Feature

_TYPES = {"rivers": "river", "lakes": "lake", "ranges": "range", "named_areas": None, REALMS: "realm"}
"""The keys of a map that list features, with their type. Each named area has a type of its own."""


class StoredFeature(NamedTuple):
    """A feature, and where its entry lies in the map."""

    type: str
    key: str
    position: int
    entry: Mapping[str, Any]

    @property
    def name(self) -> str:
        return str(self.entry["name"])

    def cells(self) -> set[tuple[int, int]]:
        """Where it lies. A realm's entry does not say."""
        listed = (
            self.entry.get("points")
            or self.entry.get("cells")
            or Area("", self.entry.get("rects", [])).cells()
        )
        return {(x, y) for x, y in listed}

    def value(self) -> Feature:
        return Feature(self.type, self.name, self.entry.get("description", ""))


def stored_features(data: Mapping[str, Any]) -> Iterator[StoredFeature]:
    for key, type in _TYPES.items():
        for position, entry in enumerate(_entries(data, key)):
            if entry["name"] and (position or key != REALMS):
                yield StoredFeature(type or entry["type"], key, position, entry)


def _entries(data: Mapping[str, Any], key: str) -> list[Mapping[str, Any]]:
    part = data.get(key) or []
    return list(part["legend"] if isinstance(part, dict) else part)


def texts_of(edits: Mapping[str, Any], type: str, generated: str) -> dict[str, str]:
    """The name and description that people have given to a feature, if any."""
    return dict(edits.get("features", {}).get(f"{type}:{generated}", {}))


def generated_name(edits: Mapping[str, Any], type: str, name: str) -> str:
    """The name that the generator gave to the feature that is now called `name`."""
    for key, texts in edits.get("features", {}).items():
        if key.startswith(f"{type}:") and texts.get("name") == name:
            return str(key.removeprefix(f"{type}:"))
    return name


def find_feature(data: Mapping[str, Any], name: str, type: str | None, where: str) -> StoredFeature:
    """The one feature of this name, whatever its case. `where` is the map's address, for messages."""
    features = [each for each in stored_features(data) if type is None or folded(each.type) == folded(type)]
    found = [each for each in features if each.name == name]
    found = found or [each for each in features if folded(each.name) == folded(name)]
    if not found:
        hint = did_you_mean(name, (each.name for each in features))
        hint = hint or f" `locations features {where}` lists them."
        raise NotFound(f"The map of {where} has no {type or 'feature'} called {name!r}.{hint}")
    if len(types := sorted({each.type for each in found})) > 1:
        raise InvalidInput(f"{name} is the name of a {' and of a '.join(types)}. Give its type too.")
    return found[0]


def refuse_taken(data: Mapping[str, Any], feature: StoredFeature, name: str) -> None:
    taken = {folded(each.name) for each in stored_features(data) if each.type == feature.type}
    if folded(name) in taken - {folded(feature.name)}:
        raise Conflict(f"Another {feature.type} on this map is called {name} already.")


def successor(
    old: StoredFeature | None, generated: str, new: Sequence[StoredFeature]
) -> StoredFeature | None:
    """The feature of a new map that shares most cells with an old one, else the one of its generated name."""
    cells = old.cells() if old else set()
    for each in new if cells else ():
        others = each.cells()
        if 2 * len(cells & others) > max(len(cells), len(others)):
            return each
    return next((each for each in new if each.name == generated), None)


def write_texts(
    data: dict[str, Any],
    edits: dict[str, Any],
    feature: StoredFeature,
    texts: Mapping[str, str],
    generated: str,
) -> Feature:
    """Give a feature a name or a description, in the map and in its `map_edits`. Their parts are copied."""
    record = texts_of(edits, feature.type, generated) | dict(texts)
    if record.get("name") == generated:
        del record["name"]
    records = edits.get("features", {}) | {f"{feature.type}:{generated}": record}
    edits["features"] = {key: each for key, each in records.items() if each}
    entries = _entries(data, feature.key)
    entries[feature.position] = {**feature.entry, **texts}
    data[feature.key] = data[REALMS] | {"legend": entries} if feature.key == REALMS else entries
    return feature._replace(entry=entries[feature.position]).value()
