"""The rooms as children: their numbers, their keys, and what rebuilds one if it is kept."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from generators.contract import Draft, Kept
from generators.sites.dungeon.fitting import ANY_STYLE, STYLES
from generators.sites.dungeon.layout import Layout
from generators.sites.dungeon.plan import ROOM, SECRET
from generators.sites.dungeon.rooms import Room


def key_rooms(rooms: list[Room], layout: Layout, kept: Sequence[Kept]) -> list[Draft]:
    """Secret rooms are numbered last, so that players see no gap. A kept room keeps its number if it can."""
    numbers: dict[int, int] = {}
    for secret in (False, True):
        group = [(index, room) for index, room in enumerate(rooms) if _is_secret(room) == secret]
        spare = dict.fromkeys(range(len(numbers) + 1, len(numbers) + len(group) + 1))
        for index, room in group:
            if room.kept and (number := room.kept.number or 0) in spare:
                numbers[index] = number
                del spare[number]
        numbers |= zip([index for index, _ in group if index not in numbers], spare, strict=True)
    taken = {each.key for each in kept}
    keys = (key for number in count(1) if (key := f"room-{number}") not in taken)
    children = []
    for index in sorted(numbers, key=numbers.__getitem__):
        room = rooms[index]
        room.key = room.kept.key if room.kept else next(keys)
        children.append(
            Draft(
                key=room.key,
                name=room.kept.name if room.kept else room.name,
                kind="room",
                description=room.description,
                number=numbers[index],
                map_x=room.hub[0] + 0.5,
                map_y=room.hub[1] + 0.5,
                secret=_is_secret(room),
                brief=_brief(room, layout),
            )
        )
    return children


def _is_secret(room: Room) -> bool:
    return room.kept.secret if room.kept else room.secret


def _brief(room: Room, layout: Layout) -> dict[str, Any]:
    plan, side = layout.plan, len(layout.canvas.terrain) // len(layout.grid)
    brief = dict(room.kept.brief if room.kept else {}) | {"purpose": room.purpose}
    plot = int(plan.owner[plan.tile(room.hub[0] // side, room.hub[1] // side)])
    if plot >= 0 and plan.plots[plot]["role"] in (ROOM, SECRET):
        brief["plot"] = list(plan.rect(plot))
        if layout.styles[plot] != ANY_STYLE:
            brief["style"] = STYLES[layout.styles[plot]]
    return brief
