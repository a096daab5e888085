"""Names and descriptions for buildings, from the catalog's templates."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from generators.catalog.land_uses import LandUse
from generators.catalog.uses import SIGN_WORDS, Use
from generators.errors import PluginError
from generators.names import Namer
from generators.seeds import Stream

_PLAIN_SIGNS, _PLAIN_DESCRIPTIONS = ("{keeper}'s {title}",), ("{keeper} keeps it.",)
_TRIES = 6


class BuildingNamer:
    """Names buildings, and never gives a name twice. Their keepers are `people`, and then invented ones."""

    def __init__(self, seed: int, people: Sequence[str] = (), taken: Iterable[str] = ()) -> None:
        self._stream = Stream(seed, "signs")
        self._people = self._keepers(seed, people)
        self._taken = set(taken)

    def _keepers(self, seed: int, people: Sequence[str]) -> Iterator[str]:
        yield from self._stream.shuffled(people)
        namer = Namer(seed)
        yield from (namer.person() for _ in count())

    def name_and_description(self, use: LandUse | Use) -> tuple[str, str]:
        """A name and a description. A use whose signs are missing or taken is named after its keeper."""
        stream = self._stream
        try:
            for attempt in count():
                words = {key: stream.choice(each.words) for key, each in SIGN_WORDS.items()}
                others = [each for each in SIGN_WORDS["emblem"].words if each != words["emblem"]]
                words["other"] = stream.choice(others)
                words |= {"keeper": next(self._people), "title": use.name.replace("_", " ").title()[:80]}
                signs = use.signs if use.signs and attempt < _TRIES else _PLAIN_SIGNS
                if (name := stream.choice(signs).format(**words)) not in self._taken:
                    break
            self._taken.add(name)
            return name, stream.choice(use.descriptions or _PLAIN_DESCRIPTIONS).format(**words)
        except (LookupError, ValueError) as error:
            raise PluginError(
                f"A sign or description of {use.name!r} has a wrong placeholder: {error}."
            ) from None
