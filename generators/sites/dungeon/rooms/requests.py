"""Matches the rooms that were asked for to those of a level."""

import re
from collections import Counter
from collections.abc import Sequence

from generators.catalog.themes import Theme
from generators.errors import InvalidOptions, did_you_mean
from generators.seeds import Stream
from generators.sites.dungeon.options import SQUARES, RoomRequest
from generators.sites.dungeon.rooms.room_list import Room


def check_requests(requests: Sequence[RoomRequest], theme: Theme, descends: bool, secrets: bool) -> None:
    """Refuses the requests that no layout could meet."""
    names, roles = Counter(each.name.casefold() for each in requests), Counter(each.role for each in requests)
    for each in requests:
        if names[each.name.casefold()] > 1:
            cause = "is asked for twice on one level. Give each room its own name"
        elif each.role not in (None, "secret") and roles[each.role] > 1:
            cause = f"is one of several with the role {each.role}, and a level has one such room"
        elif each.role == "goal" and descends:
            cause = "is a goal, and only the last level has one"
        elif each.role == "descent" and not descends:
            cause = "is a descent, but its level has no stairs down"
        elif each.role == "secret" and not secrets:
            cause = "is secret, but its level has no secret doors"
        elif each.purpose and each.purpose not in theme.rooms:
            hint = did_you_mean(each.purpose, theme.rooms) or f" It has: {', '.join(theme.rooms)}."
            cause = f"has the purpose {each.purpose!r}, which the theme {theme.name} lacks.{hint}"
        else:
            continue
        raise InvalidOptions(f"The room {each.name!r} {cause}{'' if cause[-1] in '.?' else '.'}")


def purpose_of(request: RoomRequest, theme: Theme) -> str | None:
    """The purpose that was asked for, or else the one whose key or longest name is in the room's name."""
    found = [
        (purpose.role == (request.role or ""), len(name), key)
        for key, purpose in theme.rooms.items()
        for name in (key.replace("_", " "), *purpose.names)
        if not purpose.shape and re.search(rf"\b{re.escape(name)}\b", request.name, re.IGNORECASE)
    ]
    return request.purpose or (max(found)[-1] if found else None)


def assign_requests(rooms: list[Room], requests: Sequence[RoomRequest], random: Stream) -> list[RoomRequest]:
    """Gives each request a room of its role and size, and returns the requests that found none.

    The rooms come in the order of their distance from the entrance. A goal is among the farthest third.
    """
    public, unmet = [room for room in rooms if not room.secret], []
    for request in sorted(requests, key=lambda each: (not each.role, not each.size)):
        suited = [room for room in rooms if room.role == (request.role or "")]
        if request.role == "goal":
            suited += [room for room in public[: -2 - (len(public) - 1) // 3 : -1] if not room.role]
        elif request.role in (None, "secret"):
            suited = random.shuffled(suited)
        elif any(room.kept for room in suited):
            continue  # A kept room stands at the stairs, and people's work comes first.
        sizes = SQUARES.get(request.size or "")
        vacant = (room for room in suited if not (room.kept or room.request))
        if not (found := next((room for room in vacant if not sizes or len(room.cells) in sizes), None)):
            unmet.append(request)
            continue
        found.request = request
        for room in suited if request.role == "goal" else ():
            room.role = "goal" if room is found else ""
    return unmet
