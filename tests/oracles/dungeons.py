"""What a dungeon level and a battle map promise, checked on the stored shapes with plain Python."""

from collections import defaultdict
from itertools import pairwise
from math import dist

SIDES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
DOORS = ("door", "secret_door", "locked_door", "barred_door", "portcullis")
WALLS = ("wall", "stone")
"""The second is the wall of a tile set that the tests bring."""
METRES_AN_HOUR = 5037


class Squares:
    def __init__(self, data):
        legend = data["terrain"]["legend"]
        self.data = data
        self.entry = {
            (x, y): legend[index]
            for y, row in enumerate(data["terrain"]["grid"])
            for x, index in enumerate(row)
        }
        self.name = {cell: entry["name"] for cell, entry in self.entry.items()}
        self.open = {cell for cell, entry in self.entry.items() if entry["walkable"]}

    def named(self, *names):
        return {cell for cell, name in self.name.items() if name in names}

    def only(self, name):
        (cell,) = self.named(name)
        return cell

    def areas(self):
        return [
            {(x + dx, y + dy) for x, y, w, h in area["rects"] for dx in range(w) for dy in range(h)}
            for area in self.data.get("areas", ())
        ]


def near(cell):
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def flood(start, within, neighbours=near):
    seen, waiting = {start}, [start]
    while waiting:
        for each in neighbours(waiting.pop()):
            if each in within and each not in seen:
                seen.add(each)
                waiting.append(each)
    return seen


def cell_of(child):
    return int(child.map_x), int(child.map_y)


def door_faults(squares):
    for door in squares.named(*DOORS):
        north, east, south, west = near(door)
        if not any(
            all(squares.name.get(each) in WALLS for each in jambs)
            and all(each in squares.open and squares.name[each] not in DOORS for each in way)
            for jambs, way in (((north, south), (east, west)), ((east, west), (north, south)))
        ):
            yield f"the door at {door} is not between two walls and two open squares"


def _reached_by_edges(edges, secret_too):
    onward = defaultdict(set)
    for edge in edges:
        if secret_too or not edge.secret:
            onward[edge.from_key].add(edge.to_key)
    return flood("", {edge.to_key for edge in edges}, onward.__getitem__)


def edge_faults(draft, squares):
    """Each walk runs over open squares between its ends, and takes the time that its ground allows."""
    ends = {child.key: cell_of(child) for child in draft.children}
    pairs = {(edge.from_key, edge.to_key) for edge in draft.edges}
    if any((b, a) not in pairs for a, b in pairs):
        yield "an edge has no way back"
    if not set(ends) <= _reached_by_edges(draft.edges, True):
        yield "a child has no route to its parent"
    for edge in (each for each in draft.edges if each.geometry):
        cells = [tuple(cell) for cell in edge.geometry]
        if ends.get(edge.from_key, cells[0]) != cells[0] or ends.get(edge.to_key, cells[-1]) != cells[-1]:
            yield f"the walk from {edge.from_key} does not join its ends"
        if not all(
            dist(a, b) < 1.5 and {a, b, (a[0], b[1]), (b[0], a[1])} <= squares.open
            for a, b in pairwise(cells)
        ):
            yield f"the walk from {edge.from_key} leaves open ground"
            continue
        slowed = sum(
            dist(a, b) * (1 / squares.entry[a]["speed"] + 1 / squares.entry[b]["speed"]) / 2
            for a, b in pairwise(cells)
        )
        beyond = edge.hours - slowed * squares.data["cell_size_m"] / METRES_AN_HOUR
        if not (0.002 < beyond < 0.01 if edge.kind == "stairs" else abs(beyond) <= 0.01 * edge.hours + 1e-7):
            yield f"the walk from {edge.from_key} takes {edge.hours} hours, which is not its time"


def level_faults(level):
    """What must hold on any level, of any size, tiles and pins."""
    squares = Squares(level.representation_data)
    if len(squares.named("stairs_up")) != 1 or len(squares.named("stairs_down")) > 1:
        yield "it has the wrong number of stairs"
        return
    start = squares.only("stairs_up")
    if flood(start, squares.open) != squares.open:
        yield "open ground is cut off"
    yield from door_faults(squares)
    plain = flood(start, squares.open - squares.named("secret_door"))
    if not squares.named("stairs_down") <= plain:
        yield "the way down needs a secret door"
    for door in squares.named("secret_door"):
        if sum(each in plain for each in near(door)) > 1:
            yield f"the secret door at {door} is not on a spur"
    rooms = [child for child in level.children if child.kind == "room"]
    if not rooms or not all(cell_of(child) in squares.open for child in level.children):
        yield "it has no room, or a child stands in the rock"
    for room in rooms:
        if room.secret != (cell_of(room) not in plain):
            yield f"{room.key} is wrongly {'secret' if room.secret else 'public'}"
    if not {room.key for room in rooms if not room.secret} <= _reached_by_edges(level.edges, False):
        yield "a public room needs a secret edge"
    for edge in level.edges:
        if edge.geometry and edge.secret != (not plain.issuperset(map(tuple, edge.geometry))):
            yield f"the edge from {edge.from_key} to {edge.to_key} is wrongly secret or public"
    yield from edge_faults(level, squares)


def key_faults(level, kept=()):
    """What must hold of the rooms' numbers, names and ground. The `kept` rooms keep their numbers."""
    areas = Squares(level.representation_data).areas()
    rooms = sorted(level.children, key=lambda room: room.number)
    held = {room.key: room.number for room in kept}
    new = [room for room in rooms if room.key not in held]
    free = [number for number in range(1, len(rooms) + 1) if number not in held.values()]
    if {room.key: room.number for room in rooms if room.key in held} != held:
        yield "a kept room has another number"
    if [room.number for room in new] != free[: len(new)]:
        yield "the room numbers have a gap"
    if [room.secret for room in new] != sorted(room.secret for room in new):
        yield "a secret room is not numbered last"
    if len({room.name for room in rooms}) < len(rooms) or not all(room.description for room in rooms):
        yield "a room has another's name, or no description"
    if [sum(cell_of(room) in area for room in rooms) for area in areas] != [1] * len(rooms):
        yield "rooms and areas do not pair off"
    if sum(map(len, areas)) != len(set().union(*areas)):
        yield "two rooms share ground"


def shape_of(level):
    """Rooms, the largest one's share of the open ground, loops, and dead ends among rooms and passages."""
    squares = Squares(level.representation_data)
    areas = [area & squares.open for area in squares.areas()]
    plain = flood(squares.only("stairs_up"), squares.open - squares.named("secret_door"))
    node = {cell: number for number, area in enumerate(areas) for cell in area}
    passages = plain - set(node)
    mouths, stubs, count = defaultdict(int), 0, len(areas)
    while passages:
        piece = flood(min(passages), passages)
        passages -= piece
        touching = {each for cell in piece for each in near(cell) if node.get(each, count) < len(areas)}
        around = {(x + dx, y + dy) for x, y in piece for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        if len({node[cell] for cell in touching}) > 1 or piece & squares.named("stairs_up", "stairs_down"):
            for room in {node[cell] for cell in touching}:
                mouths[room] += 1
                mouths[count] += 1
            count += 1
        else:
            stubs += len(piece) > 2 and not around & squares.named("secret_door")
    public = [number for number, area in enumerate(areas) if area & plain]
    return {
        "rooms": len(public),
        "secret rooms": len(areas) - len(public),
        "largest": max(map(len, areas)) / len(squares.open),
        "loops": sum(mouths.values()) // 2 - len(mouths) + 1,
        "dead ends": stubs + sum(mouths[room] < 2 for room in public),
    }


def shape_faults(shape):
    """What must hold at the default size, with the built-in tiles."""
    checks = {
        "it has under 8 rooms": shape["rooms"] >= 8,
        "a room covers over 15% of the open ground": shape["largest"] <= 0.15,
        "it has no loop": shape["loops"] >= 1,
        "it has more than one dead end to three rooms": 3 * shape["dead ends"] <= shape["rooms"],
        "it has no secret room": shape["secret rooms"] >= 1,
    }
    return [fault for fault, holds in checks.items() if not holds]


def dungeon_faults(dungeon):
    """The levels have one size, and their stairs meet, on the maps and in the edges."""
    levels = [Squares(level.representation_data) for level in dungeon.children]
    if len({(each.data["width"], each.data["height"]) for each in levels}) != 1:
        yield "the levels differ in size"
    for depth, (above, below) in enumerate(pairwise(levels)):
        if above.named("stairs_down") != below.named("stairs_up"):
            yield f"the stairs below level {depth + 1} do not meet"
        target = "../" + dungeon.children[depth + 1].key
        if not any(edge.to_key == target and not edge.secret for edge in dungeon.children[depth].edges):
            yield f"no edge leads down from level {depth + 1}"
    if levels[-1].named("stairs_down"):
        yield "the last level has stairs down"
    if {(edge.from_key, edge.to_key) for edge in dungeon.edges} != {("", "level-1"), ("level-1", "")}:
        yield "the dungeon is not entered at its first level"


def battle_faults(draft):
    squares = Squares(draft.representation_data)
    if draft.representation_type != "battle_map" or squares.data["cell_size_m"] != 1.524:
        yield "it is not a battle map of 5-foot squares"
    if not squares.open or flood(min(squares.open), squares.open) != squares.open:
        yield "open ground is cut off"
    if not all(cell_of(child) in squares.open for child in draft.children):
        yield "a child stands where nobody can"
    yield from door_faults(squares)
    yield from edge_faults(draft, squares)


def on_side(squares, cells, side):
    """Those of the cells that lie on one edge of the map."""
    axis = abs(SIDES[side][1])
    line = (squares.data["width"], squares.data["height"])[axis] - 1 if sum(SIDES[side]) > 0 else 0
    return {cell for cell in cells if cell[axis] == line}


def interior_faults(draft, size, door):
    """The floor has the building's size, and a door in the outer wall opens on the street on its side."""
    squares = Squares(draft.representation_data)
    xs, ys = zip(*squares.named("wall"), strict=True)
    if [max(xs) - min(xs) - 1, max(ys) - min(ys) - 1] != list(size):
        yield "its floor is not the building's size"
    dx, dy = SIDES[door]
    if not any(squares.name.get((x + dx, y + dy)) == "street" for x, y in squares.named("door")):
        yield f"it has no door on the {door}"
    if not squares.named("window") or not any(
        squares.entry[cell].get("cover") == "half" for cell in squares.name
    ):
        yield "it has no window, or no cover"


def outdoor_faults(draft, scene, land):
    """Water and roads reach the sides on which the map above has them, and a crossing joins two banks."""
    squares = Squares(draft.representation_data)
    wet, roads = squares.named("water", "shallows"), squares.named("street", "bridge")
    for side in (*land.river, *land.sea, *land.lake):
        if not on_side(squares, wet, side):
            yield f"no water reaches the {side}"
    for side in set(land.roads) - {*land.sea, *land.lake}:
        if not on_side(squares, roads, side):
            yield f"no road reaches the {side}"
    if land.river:
        course = wet | squares.named("bridge", "boulder")
        if not any(
            on_side(squares, flood(cell, course), land.river[1])
            for cell in on_side(squares, wet, land.river[0])
        ):
            yield "the river does not run through"
    if scene == "bridge":
        deck = squares.named("bridge")
        landings = {each for cell in deck for each in near(cell)} & squares.named("street")
        if not landings or flood(min(landings), landings) == landings:
            yield "no bridge joins two stretches of road"
    if scene == "ford" and (squares.named("bridge") or not squares.named("shallows")):
        yield "it is no ford"
    if scene == "ruin" and not (squares.named("wall") and squares.named("rubble")):
        yield "it has no fallen walls"


def pin_faults(draft, tiles):
    """Each stored pin holds in the solver's grid. One that names no room holds on the squares too."""
    data = draft.representation_data
    wfc, squares, side = data["wfc"], Squares(data), data["wfc"]["cells_per_tile"]
    for pin in wfc["pins"]:
        for y in range(pin["y"], pin["y"] + pin.get("height", 1)):
            for x in range(pin["x"], pin["x"] + pin.get("width", 1)):
                number = tiles.names.index(wfc["tiles"][wfc["grid"][y][x]])
                if not tiles.mask(pin["tile"])[number]:
                    yield f"the tile {x},{y} is not {pin['tile']}"
                drawn = [[tiles.legend[code]["name"] for code in row] for row in tiles.blocks[number]]
                found = [[squares.name[side * x + a, side * y + b] for a in range(side)] for b in range(side)]
                if pin["tile"] != "room" and found != drawn:
                    yield f"the squares of the tile {x},{y} are not those of {pin['tile']}"


def region_faults(before, after, region):
    """No tile and no square outside the region has changed."""
    left, top, width, height = region
    inside = {(x, y) for x in range(left, left + width) for y in range(top, top + height)}
    old, new = (each.representation_data for each in (before, after))
    side, old_names, new_names = old["wfc"]["cells_per_tile"], Squares(old).name, Squares(new).name
    for (x, y), name in old_names.items():
        column, row = x // side, y // side
        if (column, row) not in inside:
            tiles = {each["wfc"]["tiles"][each["wfc"]["grid"][row][column]] for each in (old, new)}
            if new_names[x, y] != name or len(tiles) > 1:
                yield f"the square {x},{y} has changed"
