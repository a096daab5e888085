"""The game master's notes on a level's rooms: traps, hazards, treasure and signs of who lives here.

They are attributes, which players and parties never receive. None of them shows on the map.
"""

from collections.abc import Mapping, Sequence

from generators.catalog.themes import Perils
from generators.catalog.uses import PHRASES
from generators.seeds import Stream
from generators.sites.canvas import Canvas
from generators.sites.dungeon.rooms.room_list import Room
from generators.sites.dungeon.rooms.sentences import Dealer
from generators.sites.dungeon.rooms.sights import Thing

_TRAP, _HAZARD, _TREASURE, _SIGNS = 0.1, 0.12, 0.12, 0.2
"""The chances in an ordinary room. A goal, a secret room or a key's room has three times the traps."""


def choose_inhabitants(perils: Perils, founder: str) -> str | None:
    """Who lives here now. It depends on the founder alone, so that the levels of one theme agree."""
    return (
        Stream(0, "inhabitants", founder).choice(sorted(perils.inhabitants)) if perils.inhabitants else None
    )


def room_perils(
    room: Room,
    things: Mapping[str, Thing],
    canvas: Canvas,
    perils: Perils,
    signs: Sequence[str],
    dealer: Dealer,
    random: Stream,
) -> dict[str, object]:
    """A goal and a secret room always have treasure, and the entrance has no trap."""
    prize, notes = room.role in ("goal", "secret"), dict[str, object]()

    def pick(lines: Sequence[str]) -> str:
        """A line that is new to the dungeon if there is one, or else to the level, or else any."""
        unused = dealer.deal(lines, things) or dealer.deal(lines, things, shared=False)
        return unused or dealer.worded(dealer.pick(lines, things))

    guarded = prize or "keys" in room.attributes
    trapped = room.role != "entrance" and random.chance(_TRAP * (3 if guarded else 1))
    if trapped and (trigger := pick(perils.triggers)) and (effect := pick(perils.effects)):
        notes["trap"], notes["trap_square"] = f"{trigger} {effect}", _trap_square(room, canvas)
    if (prize or random.chance(_TREASURE)) and (treasure := pick(perils.treasures)):
        notes["treasure"] = f"{treasure} {pick(PHRASES['hiding_places'].words)}"
    if random.chance(_HAZARD):
        notes["hazard"] = dealer.deal(perils.hazards, things)
    if room.role == "goal" or random.chance(_SIGNS):
        notes["signs"] = dealer.deal(signs, things)
    return {key: note for key, note in notes.items() if note}


def _trap_square(room: Room, canvas: Canvas) -> list[int]:
    """The open square that is nearest to a point a third of the way from the room's entrance to its hub."""
    (entry_x, entry_y), (hub_x, hub_y) = room.entry, room.hub
    walkable, terrain = canvas.legend.walkable, canvas.terrain
    x, y = min(
        (cell for cell in room.cells if walkable[terrain[cell[::-1]]]),
        key=lambda cell: abs(3 * cell[0] - 2 * entry_x - hub_x) + abs(3 * cell[1] - 2 * entry_y - hub_y),
    )
    return [x, y]
