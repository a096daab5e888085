"""Places the doors between a building's rooms."""

from collections import defaultdict

import numpy as np
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet

from generators.seeds import Stream
from generators.sites.canvas import DOOR, WALL, Canvas, beside, cells_of, neighbours
from generators.sites.legend import Cell, Mask

_SECOND_WAY, _BACK_DOOR = 0.15, 0.65


def place_doors(canvas: Canvas, inside: Mask, front: Cell, random: Stream) -> None:
    """Connects the rooms by a breadth-first spanning tree from the front door, and adds a few more doors."""
    pieces, count = ndimage.label(canvas.walkable & ~canvas.doors())
    north, east, south, west = (each.astype(int) for each in neighbours(pieces))
    low, high = np.minimum(north + east, south + west), np.maximum(north + east, south + west)
    indoors = set(np.unique(pieces[inside]).tolist())
    joined, walls = DisjointSet(range(count + 1)), defaultdict(list)
    fit = (canvas.terrain == WALL) & canvas.editable & ~canvas.pinned
    for x, y in cells_of(canvas.doorways() & (fit | canvas.doors())):
        pair = int(low[y, x]), int(high[y, x])
        if fit[y, x]:
            walls[pair].append((x, y))
        elif indoors.issuperset(pair):
            joined.merge(*pair)

    def place_one(spots: list[Cell]) -> bool:
        free = [(x, y) for x, y in spots if DOOR not in canvas.terrain[y - 1 : y + 2, x - 1 : x + 2]]
        for x, y in [random.choice(free)] if free else ():
            canvas.terrain[y, x] = DOOR
        return bool(free)

    order = [each for each in pieces[beside(canvas.mask_of([front])) & inside].tolist() if each]
    for room in order:
        for pair in [pair for pair in walls if room in pair and indoors.issuperset(pair)]:
            spots, other = walls.pop(pair), sum(pair) - room
            if (not joined.connected(*pair) or random.chance(_SECOND_WAY)) and place_one(spots):
                joined.merge(*pair)
            if other not in order:
                order.append(other)
    back = [spot for pair, spots in walls.items() if set(pair) & set(order[1:]) for spot in spots]
    if back and canvas.editable.all() and random.chance(_BACK_DOOR):
        far = max(abs(x - front[0]) + abs(y - front[1]) for x, y in back)
        place_one([(x, y) for x, y in back if 3 * (abs(x - front[0]) + abs(y - front[1])) >= 2 * far])
