"""The rooms as children: their numbers, their keys, and what rebuilds one if it is kept."""

from itertools import count
from typing import Any

from generators.contract import Context, Draft
from generators.sites.dungeon.layout.level_layout import Layout
from generators.sites.dungeon.layout.tile_shapes import ANY_STYLE, STYLES
from generators.sites.dungeon.plan.tile_plan import ROOM, SECRET
from generators.sites.dungeon.rooms.room_list import Room
from generators.sites.rerolls import GROUND, room_numbers


def key_rooms(rooms: list[Room], layout: Layout, context: Context) -> list[Draft]:
    """New secret rooms are numbered after the new public ones, so that players see no gap."""
    ordered = sorted(rooms, key=_is_secret)
    numbers = room_numbers([room.kept for room in ordered], context)
    taken = {each.key for each in context.kept}
    keys = (key for number in count(1) if (key := f"room-{number}") not in taken)
    children = []
    for room, number in sorted(
        zip(ordered, numbers, strict=True), key=lambda each: (each[1] is None, each[1])
    ):
        room.key = room.kept.key if room.kept else next(keys)
        children.append(
            Draft(
                key=room.key,
                name=room.kept.name if room.kept else room.name,
                kind="room",
                description=room.description,
                number=number,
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
    brief = dict(room.kept.brief if room.kept else {}) | {
        "purpose": room.purpose,
        GROUND: room.area()["rects"],
    }
    plot = int(plan.owner[plan.tile(room.hub[0] // side, room.hub[1] // side)])
    if plot >= 0 and plan.plots[plot]["role"] in (ROOM, SECRET):
        brief["plot"] = list(plan.rect(plot))
        if layout.styles[plot] != ANY_STYLE:
            brief["style"] = STYLES[layout.styles[plot]]
    return brief
