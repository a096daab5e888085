"""Plays a dungeon as a party would, once on its squares and once on its edges, to check its locks.

It reads only what is stored: the terrain, the rooms' `keys`, and the edges' `requires` and `geometry`.
"""

from collections import defaultdict

from tests.oracles.dungeons import Squares, cell_of, near

LOCKS = ("locked_door", "portcullis")
SHORTCUT = "barred_door"


def _explore(start, moves, keys_at, without=None):
    """All that a party reaches if it takes every key but `without`. `moves` gives places with their keys."""
    seen, waiting, held, shut = {start}, [start], {None}, defaultdict(list)
    while waiting:
        here = waiting.pop()
        found = [key for key in keys_at.get(here, ()) if key != without]
        held.update(found)
        opened = [(each, key) for key in found for each in shut.pop(key, ())]
        for there, key in (*moves(here), *opened):
            if key not in held:
                shut[key].append(there)
            elif there not in seen:
                seen.add(there)
                waiting.append(there)
    return seen


def lock_faults(dungeon, count):
    """The dungeon has `count` locks. Each is needed, all can be opened, and no party can shut itself in."""
    ways, keys_at, public, locks = defaultdict(list), {}, set(), set()
    for level in dungeon.children:

        def end(key, level=level):
            return (key[3:], "") if key.startswith("../") else (level.key, key)

        for edge in (each for each in level.edges if not each.secret):
            ways[end(edge.from_key)].append((end(edge.to_key), edge.requires))
        keys_at |= {end(room.key): room.attributes.get("keys", ()) for room in level.children}
        public |= {end(room.key) for room in level.children if not room.secret}
        yield from _square_faults(level, locks)
    names = [key for keys in keys_at.values() for key in keys]
    if sorted(names) != sorted({key for each in ways.values() for _, key in each if key}):
        yield "the keys and the locks do not pair off"
    if len(locks) != count:
        yield f"it has {len(locks)} locks"
    start = dungeon.children[0].key, ""
    if not public <= _explore(start, ways.__getitem__, keys_at):
        yield "the edges lead to a room only through a lock whose key is out of reach"
    for key in locks:
        if public <= _explore(start, ways.__getitem__, keys_at, without=key):
            yield f"the edges lead round the lock of {key}"
    for here, onward in list(ways.items()):
        for there, key in onward:
            if not any(
                back == here and (other in (None, key, *keys_at.get(here, ()))) for back, other in ways[there]
            ):
                yield f"whoever goes from {here} to {there} cannot come back"


def _square_faults(level, locks):
    """Adds the level's keys to `locks`. A step into a gate needs what its edge requires."""
    squares = Squares(level.representation_data)
    gates, plain = squares.named(*LOCKS, SHORTCUT), squares.open - squares.named("secret_door")
    needs, own = {}, set()
    for edge in level.edges:
        cells = [tuple(cell) for cell in edge.geometry or ()]
        crossed = [index for index, cell in enumerate(cells) if cell in gates]
        if len(crossed) > 1 or (edge.requires and not crossed):
            yield f"the edge from {edge.from_key} crosses {len(crossed)} gates"
        needs |= {(cells[index - 1], cells[index]): edge.requires for index in crossed}
    for gate in gates:
        keys = [needs.get((side, gate), "no edge") for side in near(gate) if side in plain]
        if "no edge" in keys or len(keys) != 2:
            yield f"the gate at {gate} lacks an edge"
        elif squares.name[gate] == SHORTCUT:
            if keys.count(None) != 1:
                yield f"the shortcut at {gate} does not open from exactly one side"
        elif None in keys or keys[0] != keys[1]:
            yield f"the lock at {gate} does not take one key from both sides"
        else:
            own.add(keys[0])
    locks |= own

    def moves(here):
        return [(there, needs.get((here, there))) for there in near(here) if there in plain]

    start, keys_at = (
        squares.only("stairs_up"),
        {cell_of(r): r.attributes.get("keys", ()) for r in level.children},
    )
    wanted = {cell_of(room) for room in level.children if not room.secret} | squares.named("stairs_down")
    if not wanted <= _explore(start, moves, keys_at):
        yield "the squares lead to a room only through a lock whose key is out of reach"
    for key in own:
        if wanted <= _explore(start, moves, keys_at, without=key):
            yield f"the squares lead round the lock of {key}"
