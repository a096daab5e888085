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


def room_children(rooms: list[Room], layout: LevelLayout, context: Context) -> list[Draft]:
    """New secret rooms are numbered after the new public ones, so that players see no gap."""
    ordered = sorted(rooms, key=_is_secret)
    numbers = room_numbers([room.kept for room in ordered], context)
    keys, children = free_room_keys(context), []
    numbered = zip(ordered, numbers, strict=True)
    for room, number in sorted(numbered, key=lambda each: (each[1] is None, each[1])):
        room.key = room.kept.key if room.kept else next(keys)
        child = Draft(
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
        children.append(child)
    return children


def _is_secret(room: Room) -> bool:
    return room.kept.secret if room.kept else room.secret


def _brief(room: Room, layout: LevelLayout) -> dict[str, Any]:
    plan, side = layout.plan, len(layout.canvas.terrain) // len(layout.grid)
    brief = RoomBrief(room.purpose, room.area()["rects"])
    plot = int(plan.owner[plan.tile(room.hub[0] // side, room.hub[1] // side)])
    if plot >= 0 and plan.plots[plot]["role"] in (ROOM, SECRET):
        style = None if layout.styles[plot] == ANY_STYLE else STYLES[layout.styles[plot]]
        brief = replace(brief, plot=list(plan.rect(plot)), style=style)
    return dict(room.kept.brief if room.kept else {}) | brief.as_json()
