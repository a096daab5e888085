"""Names and descriptions for districts and their streets, from the catalog's templates."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

from generators.catalog.uses import SIGN_WORDS
from generators.catalog.wards import PLACE_WORDS, WARDS
from generators.errors import PluginError
from generators.names import Namer, first_unused
from generators.seeds import Stream
from generators.sites.urban.district_brief import DistrictBrief
from generators.sites.urban.polygons import Point, distance_to_path, middle, path_length
from generators.sites.urban.shared_outlines import STREET
from generators.sites.urban.vector_map import Tier

_CHOICE, _PLACEHOLDER = re.compile(r"\[([^\[\]]*)\]"), re.compile(r"\{(\w+)\}")
_TRIES = 12
_ON_THE_BORDER = 4
_FEATURES = {Tier.GATES: "gate", Tier.BRIDGES: "bridge", Tier.PIERS: "piers"}


class PlaceNamer:
    """Names the districts and streets of one settlement. No name or opening sentence is given twice."""

    def __init__(self, seed: int, namer: Namer, centre: Point, taken: Iterable[str] = ()) -> None:
        """`centre` is the point of the town from which north and south are told."""
        self._stream, self._namer, self._centre = Stream(seed, "place names"), namer, centre
        self._taken = set(taken)

    def reserve(self, names: Iterable[str]) -> None:
        self._taken.update(names)

    def name(self, templates: Sequence[str], at: Point, *, first: str | None = None) -> str:
        """An unused name for a place at this point of the town. If all are taken, it gets a number."""
        east, south = at[0] - self._centre[0], at[1] - self._centre[1]
        sides = ("West", "East") if abs(east) > abs(south) else ("North", "South")
        side = sides[(east if abs(east) > abs(south) else south) > 0]
        tries = (self._filled(self._stream.choice(templates), side=side) for _ in range(_TRIES))
        numbered = (f"{self._filled(templates[0], side=side)} {number}" for number in count(2))
        name = first_unused(chain([first] if first else [], tries, numbered), self._taken)
        self._taken.add(name)
        return name

    def district(self, brief: DistrictBrief) -> str:
        ward = WARDS[brief.ward]
        return self.name(ward.names, brief.hub_in_town, first=None if ward.shuffle_names else ward.names[0])

    def description(self, brief: DistrictBrief, name: str, houses: int) -> str:
        """An opening that suits the ward, and up to three sentences on what the district has."""
        stream = self._stream
        tries = [self._filled(stream.choice(WARDS[brief.ward].descriptions), name) for _ in range(3)]
        opening = first_unused((each.capitalize() for each in tries), self._taken) or tries[0].capitalize()
        self._taken.add(opening)
        known = {"houses": str(round(houses, -1))} if houses >= 15 else {}
        if brief.streets:
            known["street"] = max(brief.streets, key=lambda street: path_length(street.points)).name
        topics = [*stream.shuffled(sorted(set(_features(brief))))[:1], *stream.shuffled(known)]
        facts = (self._filled(f"{{about_{topic}}}", **known) for topic in topics)
        return " ".join((opening, *facts)).strip()

    def _filled(self, template: str, name: str = "", **known: str) -> str:
        """Fills a template. A word that is in `name` is preferred, so that Dyers' End has dyers."""

        def word(match: re.Match[str]) -> str:
            if (key := match[1]) in known:
                return known[key]
            if key == "person":
                return self._namer.person()
            if not (listed := PLACE_WORDS.get(key) or SIGN_WORDS.get(key)):
                raise PluginError(f"The catalog's template {template!r} has the unknown placeholder {key!r}.")
            fresh = [each for each in listed.words if each not in used] or listed.words
            used.append(self._stream.choice([each for each in fresh if each in name] or fresh))
            return self._filled(used[-1], **known)

        used: list[str] = []
        chosen = _CHOICE.sub(lambda match: self._stream.choice(match[1].split("|")), template)
        return _PLACEHOLDER.sub(word, chosen)


def _features(brief: DistrictBrief) -> Iterator[str]:
    """The gates, bridges and piers on a district's border or, if it has no town, anywhere on its map."""
    rings = [[*ring, ring[0]] for ring in brief.border]
    for shape in brief.frame:
        if shape.terrain in ("bridge", "dock") or (shape.terrain == "gate" and shape.width >= STREET):
            spot = middle(shape.points) if shape.tier == Tier.BRIDGES else shape.points[len(shape.points) - 2]
            if not rings or any(distance_to_path(spot, ring) < _ON_THE_BORDER for ring in rings):
                yield _FEATURES[shape.tier]
