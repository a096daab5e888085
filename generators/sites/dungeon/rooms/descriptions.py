"""Composes a room's description from what its map holds, its purpose and the dungeon's story.

Players read descriptions, so nothing in one may depend on a secret door, a trap or a key.
"""

from collections.abc import Iterator, Mapping, Sequence

from generators.catalog.themes import Theme
from generators.catalog.uses import PHRASES
from generators.seeds import Stream
from generators.sites.dungeon.rooms.edges import Crossing
from generators.sites.dungeon.rooms.room_list import Room
from generators.sites.dungeon.rooms.sentences import Dealer
from generators.sites.dungeon.rooms.sights import Thing, place_of, shape_of, size_of
from generators.wording import capitalised, direction, with_article

_TRACE_CHANCE, _MORE_CHANCE = 0.3, 0.45
_LONG_ENOUGH = 125
"""A description of this many characters gets no further sentence, so that it fits beside its map."""


class Describer:
    def __init__(
        self, theme: Theme, story: str, crossings: Sequence[Crossing], dealer: Dealer, random: Stream
    ) -> None:
        self._theme, self._crossings, self._dealer, self._random = theme, crossings, dealer, random
        self._traces = [line for words, lines in theme.traces.items() if words in story for line in lines]
        self._stones = random.shuffled(theme.stone)

    def describe(self, room: Room, things: Mapping[str, Thing]) -> str:
        """An opening of plain facts, a line on the room's purpose, and then gates, traces or details."""
        dealer, random, purpose = self._dealer, self._random, self._theme.rooms[room.purpose]
        first = next(openings := self._openings(room, things))
        opening, told = (
            first
            if dealer.claim(first[0])
            else next((each for each in openings if dealer.claim(each[0])), first)
        )
        line = dealer.deal(purpose.lines, things, shared=purpose.role != "goal")
        parts = [opening, line, *self._gates(room)]
        if sum(map(len, parts)) < _LONG_ENOUGH:
            more = dealer.deal(self._traces, things) if not line or random.chance(_TRACE_CHANCE) else ""
            if not more and (not line or random.chance(_MORE_CHANCE)):
                more = dealer.deal(self._theme.details, things)
            if not (more or line) or (not more and random.chance(_MORE_CHANCE)):
                parts.insert(1, self._second_thing(room, things, told))
            parts.append(more)
        return " ".join(filter(None, parts))

    def _openings(self, room: Room, things: Mapping[str, Thing]) -> Iterator[tuple[str, Thing | None]]:
        """Every first sentence that is true of the room, the best first, with the thing that it names."""
        shape = shape_of(room, self._theme)
        words = {"room": shape, "a_room": with_article(shape), "size": size_of(room)}
        for thing in (*things.values(), None):
            forms = PHRASES["dungeon_openings" if thing else "dungeon_bare"].words
            start, facts = self._random.below(len(forms)), words | (self._words(thing, room) if thing else {})
            for stone in self._stones:
                for form in (*forms[start:], *forms[:start]):
                    if "{where} of" in form or facts.get("where") != "over most":
                        yield capitalised(form.format(stone=stone, **facts)), thing

    def _words(self, thing: Thing, room: Room) -> dict[str, str]:
        is_track, built = thing.prop == self._theme.tracks.prop, not self._theme.eroded
        where = "across the floor" if is_track else place_of(thing, room, built)
        return {"things": thing.phrase, "stand": thing.verb, "where": where}

    def _second_thing(self, room: Room, things: Mapping[str, Thing], told: Thing | None) -> str:
        if not (thing := next((each for each in things.values() if each is not told), None)):
            return ""
        text = "{things} {stand} {where}.".format(**self._words(thing, room))
        return capitalised(text.replace("over most.", "over most of it."))

    def _gates(self, room: Room) -> Iterator[str]:
        barred = []
        for gate, near, far, walk in self._crossings:
            if room is near and gate.emblem:
                noun = with_article(gate.prop.replace("_", " "))
                yield f"To the {_side_left_by(room, walk.cells)}, {noun} bears the sign of the {gate.emblem}."
            elif room is far and not gate.emblem:
                barred.append(_side_left_by(room, walk.cells[::-1]))
        if barred:
            doors, are = ("A door", "is") if len(barred) == 1 else ("Doors", "are")
            yield f"{doors} to the {' and '.join(dict.fromkeys(barred))} {are} barred on this side."


def _side_left_by(room: Room, walk: list[list[int]]) -> str:
    """The side on which a walk leaves the room. A gate may lie round a corner, and on another side."""
    floor = set(room.cells)
    x, y = next((each for each in walk if (each[0], each[1]) not in floor), walk[-1])
    return direction(x - walk[0][0], y - walk[0][1])
