"""Turns a level's rooms into child locations, each with a number, a key and a brief."""

from dataclasses import replace
from typing import Any

from generators.contract import Context, Draft
from generators.sites.briefs import RoomBrief
from generators.sites.dungeon.layout.level_layout import LevelLayout
from generators.sites.dungeon.layout.tile_shapes import ANY_STYLE, STYLES
from generators.sites.dungeon.plan.tile_plan import ROOM, SECRET
from generators.sites.dungeon.rooms.room_list import Room
from generators.sites.rerolls import free_room_keys, room_numbers


def number_rooms(rooms: list[Room], context: Context) -> list[Room]:
    """Gives each room a number and a key, and returns them in that order.

    New secret rooms are numbered after the new public ones, so that players see no gap.
    """
    ordered, keys = sorted(rooms, key=_is_secret), free_room_keys(context)
    for room, number in zip(ordered, room_numbers([room.kept for room in ordered], context), strict=True):
        room.number = number
    ordered.sort(key=lambda room: (room.number is None, room.number))
    for room in ordered:
        room.key = room.kept.key if room.kept else next(keys)
    return ordered


def room_child(room: Room, layout: LevelLayout) -> Draft:
    return Draft(
        key=room.key,
        name=room.kept.name if room.kept else room.name,
        kind="room",
        description=room.description,
        number=room.number,
        map_x=room.hub[0] + 0.5,
        map_y=room.hub[1] + 0.5,
        secret=_is_secret(room),
        attributes=room.attributes,
        brief=_brief(room, layout),
    )


def _is_secret(room: Room) -> bool:
    return room.kept.secret if room.kept else room.secret


def _brief(room: Room, layout: LevelLayout) -> dict[str, Any]:
    plan, side = layout.plan, len(layout.canvas.terrain) // len(layout.grid)
    notes = {key: note for key, note in room.attributes.items() if key != "keys"} or None
    request, ground = room.request.name if room.request else None, room.area()["rects"]
    brief = RoomBrief(room.purpose, ground, request=request, furnishing=room.furnishing, notes=notes)
    plot = int(plan.owner[plan.tile(room.hub[0] // side, room.hub[1] // side)])
    if plot >= 0 and plan.plots[plot]["role"] in (ROOM, SECRET):
        style = None if layout.styles[plot] == ANY_STYLE else STYLES[layout.styles[plot]]
        brief = replace(brief, plot=list(plan.rect(plot)), style=style)
    return dict(room.kept.brief if room.kept else {}) | brief.as_json()
