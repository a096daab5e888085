"""Finds the place that a list means by a name, or by a path of names such as `Kell/Old Mill`."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property

from generators.errors import did_you_mean
from locations.errors import InvalidInput
from locations.importing.readings import ListedPlace
from locations.tree.slugs import slugify
from locations.values import Location

Place = ListedPlace | Location

MAX_DEPTH = 64


def folded(text: str) -> str:
    """The text without differences in case, spacing, apostrophes or the encoding of accents."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


class Resolver:
    """Looks among the listed places first, and then among the stored ones, which are read only if needed."""

    def __init__(self, listed: Sequence[ListedPlace], stored: Callable[[], Sequence[Location]]) -> None:
        self._read_stored = stored
        self._listed: defaultdict[str, list[ListedPlace]] = defaultdict(list)
        for place in listed:
            self._listed[folded(place.name)].append(place)
        self._parents: dict[ListedPlace, Place | None] = {}
        self._pending: list[ListedPlace] = []

    @cached_property
    def _stored(self) -> dict[str, list[Location]]:
        """By name and by slug."""
        found = defaultdict(list)
        for location in self._read_stored():
            for key in {folded(location.name), location.slug}:
                found[key].append(location)
        return dict(found)

    def parent(self, place: ListedPlace) -> Place | None:
        if not isinstance(place.parent, str):
            return place.parent
        if place not in self._parents:
            if place in self._pending or len(self._pending) > MAX_DEPTH:
                return None  # A path cannot lead through the place whose parent it names.
            self._pending.append(place)
            self._parents[place] = self.find(place.parent, place, "parent")
            self._pending.pop()
        return self._parents[place]

    def find(self, text: str, asker: ListedPlace, role: str) -> Place:
        """The one place other than `asker` that the text names. `role` is what a refusal calls the text."""
        path = [folded(part) for part in text.strip("/").split("/")]
        found: Sequence[Place] = [each for each in self._listed.get(folded(text), ()) if each is not asker]
        if not found and len(path) > 1:
            namesakes = self._listed.get(path[-1], ())
            found = [each for each in namesakes if each is not asker and self._ends_in(each, path)]
        if not found:
            found = self._stored.get(folded(text)) or [
                each for each in self._stored.get(path[-1], ()) if self._ends_in(each, path)
            ]
        if len(found) == 1:
            return found[0]
        where = f"In {asker.label}, the {role} {text!r:.300}"
        if not found:
            names = [each[0].name for each in self._listed.values() if each[0] is not asker]
            hint = (
                did_you_mean(text[:200], names[:2000]) or " Add it, or import under a location that has it."
            )
            raise InvalidInput(f"{where} is not in the list.{hint}")
        which = " and ".join(e.label if isinstance(e, ListedPlace) else e.address for e in found[:5])
        raise InvalidInput(
            f"{where} is ambiguous: it fits {which}. Write it with its parent, as Parent/{found[0].name}."
        )

    def _ends_in(self, place: Place | None, path: Sequence[str]) -> bool:
        """Whether the path names the place and its nearest ancestors."""
        if not isinstance(place, ListedPlace):
            return place is not None and f"/{place.address}".endswith("/" + "/".join(map(slugify, path)))
        return folded(place.name) == path[-1] and (
            len(path) == 1 or self._ends_in(self.parent(place), path[:-1])
        )
