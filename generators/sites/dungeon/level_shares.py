"""Shares a dungeon's pins, locks and requested rooms out among its levels."""

from collections.abc import Sequence

from generators.errors import InvalidOptions
from generators.sites.dungeon.layout.tile_shapes import shapes_of
from generators.sites.dungeon.options import (
    MAX_LOCKS,
    MAX_REQUESTS,
    DungeonOptions,
    DungeonPin,
    DungeonRoomRequest,
)
from generators.wfc import TileSet


def share_locks(locks: int, levels: int) -> list[int]:
    """Each level's count. What does not divide evenly goes to the deepest levels."""
    if locks > MAX_LOCKS * levels:
        raise InvalidOptions(
            f"A level takes at most {MAX_LOCKS} locks, so this takes {MAX_LOCKS * levels}, not {locks}."
        )
    return [(locks + index) // levels for index in range(levels)]


def share_pins(options: DungeonOptions, tilesets: Sequence[TileSet]) -> list[list[DungeonPin]]:
    """Each level's pins. One without a level holds on all, or on the first if it places a stair."""
    shares: list[list[DungeonPin]] = [[] for _ in tilesets]
    top = tilesets[0]
    for pin in options.pins:
        _check_level(pin.level, f"The pin of {pin.tile}", options.levels)
        if pin.level:
            shares[pin.level - 1].append(pin)
        else:
            is_stair = any(not (top.mask(pin.tile) & ~each).any() for each in shapes_of(top).stairs.values())
            for share in shares[:1] if is_stair else shares:
                share.append(pin)
    return shares


def share_requests(options: DungeonOptions) -> list[list[DungeonRoomRequest]]:
    """Each level's requests. One with no level goes where its role belongs, or else to the emptiest level."""
    shares: list[list[DungeonRoomRequest]] = [[] for _ in range(options.levels)]
    homes = {"entrance": 1, "descent": 1, "goal": options.levels}
    for room in sorted(options.rooms, key=lambda room: not (room.level or room.role in homes)):
        _check_level(room.level, f"The room {room.name!r}", options.levels)
        depth = room.level or homes.get(room.role or "")
        (shares[depth - 1] if depth else min(shares, key=len)).append(room)
    if len(max(shares, key=len)) > MAX_REQUESTS:
        raise InvalidOptions(f"At most {MAX_REQUESTS} rooms can be asked for on one level.")
    return shares


def _check_level(level: int | None, who: str, levels: int) -> None:
    if level and level > levels:
        raise InvalidOptions(f"{who} is for level {level}, but the dungeon has only {levels}. Raise levels.")
