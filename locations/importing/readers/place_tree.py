"""Reads a list of places from JSON, in which a place names its `parent` or lists its `children`."""

from typing import Any

from locations.errors import InvalidInput
from locations.importing.name_resolution import MAX_DEPTH, folded
from locations.importing.readers.place_fields import (
    check_room_for_one_more,
    check_size,
    field_of,
    listed_place,
)
from locations.importing.readings import ListedPlace, PlaceList
from locations.importing.registry import FORMATS
from locations.importing.source import Source

_CHILDREN = ("children", "places", "locations")


def read(source: Source) -> PlaceList:
    document, warnings = source.json, []
    if isinstance(document, dict) and "name" not in map(field_of, document):
        key = next((key for key in document if folded(key) in _CHILDREN), None)
        if key is None:
            raise InvalidInput(
                f"This JSON has neither a `name` nor `places`. Import one of these: {FORMATS}."
            )
        warnings = [f"The key {other!r:.100} was left out." for other in document if other != key][:10]
        document = document[key]
    places: list[ListedPlace] = []
    _add(places, document if isinstance(document, list) else [document], None, 1)
    check_size(places)
    return PlaceList(source.title or "Places", places, warnings)


def _add(places: list[ListedPlace], entries: Any, parent: ListedPlace | None, depth: int) -> None:
    """Append the entries and all below them, depth first."""
    if parent and not isinstance(entries, list):
        raise InvalidInput(f"In {parent.label}: The children must be a list.")
    for entry in entries:
        check_room_for_one_more(places)
        label = f"place {len(places) + 1}"
        if depth > MAX_DEPTH or not isinstance(entry, dict):
            raise InvalidInput(f"In {label}: A place is a JSON object, at most {MAX_DEPTH} levels deep.")
        below = {key: value for key, value in entry.items() if folded(key) in _CHILDREN}
        place = listed_place(label, [each for each in entry.items() if each[0] not in below])
        place.label = f"{label} ({place.name})"
        if parent and isinstance(place.parent, str) and folded(place.parent) != folded(parent.name):
            raise InvalidInput(f"In {place.label}: It lies inside {parent.name}, but names another parent.")
        place.parent = parent or place.parent
        places.append(place)
        for children in filter(None, below.values()):
            _add(places, children, place, depth + 1)
