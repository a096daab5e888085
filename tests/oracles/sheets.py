"""Sheets typed as rows of symbols, for the tests of pictures and exports."""

import io
import random

import numpy as np
from PIL import Image

from locations.render import frame, render
from locations.values import Location, Sheet

# symbol: name, walkable, opaque, colour
TERRAIN = {
    "#": ("wall", False, True, "#3b3733"),
    ".": ("floor", True, False, "#cfc4ac"),
    "+": ("door", True, True, "#8a5a2b"),
    "S": ("secret_door", True, True, "#7a3b8f"),
    "<": ("stairs_up", True, False, "#dddddd"),
    ">": ("stairs_down", True, False, "#555555"),
    "=": ("window", False, False, "#aaddee"),
    "o": ("pillar", False, True, "#999999"),
    ":": ("rubble", True, False, "#998877"),
    "~": ("water", False, False, "#3f7fa8"),
    "-": ("shallows", True, False, "#7db3c4"),
    "_": ("pit", False, False, "#221e1c"),
    "h": ("hearth", False, False, "#cc6633"),
    "t": ("table", False, False, "#aa7744"),
    ",": ("grass", True, False, "#84a557"),
    "T": ("tree", False, True, "#4a7a3c"),
    "'": ("street", True, False, "#cdbb98"),
    "B": ("building", False, True, "#a85a42"),
}

CRYPT = """
###################
#.....###.....#...#
#.<...+.+..o..S.h.#
#.....###.....#...#
###+#####.~~..#####
###.#####.~~......#
#.....###..>..###.#
#.:._.=.+.....###.#
#.....#########...#
###################
"""


ROTUNDA = """
######################
####....##############
##........####.....###
##h.......###.......##
#..........##.......##
#....o.....+........##
#..........##.......##
#..........###.....###
##........######.#####
##........######.#####
####....########S#####
#####.##########.#####
#####............#####
######################
"""


def place(id, name, kind="room", x=None, y=None, **fields):
    position = {} if x is None else {"map_x": x + 0.5, "map_y": y + 0.5}
    fields = {"parent_id": 1, "slug": f"p{id}", "address": f"crypt/p{id}"} | position | fields
    return Location(id, name=name, kind=kind, **fields)


def typed(rows, *, theme="crypt", places=(), name="Crypt", type="site_map", terrain=TERRAIN, **parts):
    rows = rows.split() if isinstance(rows, str) else rows
    symbols = list(terrain)
    legend = [
        {"name": name, "walkable": walkable, "opaque": opaque, "color": color, "speed": int(walkable)}
        for name, walkable, opaque, color in terrain.values()
    ]
    data = {
        "format": 1,
        "width": len(rows[0]),
        "height": len(rows),
        "cell_size_m": 1.524,
        "terrain": {"legend": legend, "grid": [[symbols.index(symbol) for symbol in row] for row in rows]},
        "theme": theme,
    }
    location = Location(1, None, "crypt", "crypt", name, "level", representation_type=type)
    return Sheet(location, data | parts, tuple(places))


def crypt(theme="crypt"):
    places = [
        place(2, "Porch", x=3, y=2, number=1, description="Cold air."),
        place(3, "Hall", x=12, y=3, number=2),
        place(4, "Cellar", x=4, y=6, number=3),
        place(5, "Hoard", x=16, y=1, number=4, secret=True),
    ]
    rects = ([1, 1, 5, 3], [9, 1, 5, 7], [1, 6, 5, 3], [15, 1, 3, 3])
    return typed(CRYPT, theme=theme, places=places, areas=[{"kind": "room", "rects": [r]} for r in rects])


def rotunda():
    """A round room and an eight-sided one."""
    round_room = [[4, 1, 4, 10], [2, 2, 8, 8], [1, 4, 10, 4]]
    octagon = [[14, 2, 5, 6], [13, 3, 7, 4]]
    return typed(ROTUNDA, areas=[{"kind": "room", "rects": rects} for rects in (round_room, octagon)])


def noise(seed, symbols="#####......o~T", width=14, height=11, **options):
    """A random grid, with a door, a secret door or a window in some of the gaps between two walls."""
    chance = random.Random(seed)
    rows = [[chance.choice(symbols) for _ in range(width)] for _ in range(height)]
    for y in range(1, height - 1):
        for x in range(1, width - 1):
            sides = rows[y][x - 1] + rows[y][x + 1], rows[y - 1][x] + rows[y + 1][x]
            if rows[y][x] == "." and sorted(sides) == ["##", ".."]:
                rows[y][x] = chance.choice("++S=.")
    return typed(["".join(row) for row in rows], **options)


def names(sheet):
    """The terrain's name for each `(x, y)`."""
    terrain = sheet.data["terrain"]
    return {
        (x, y): terrain["legend"][index]["name"]
        for y, row in enumerate(terrain["grid"])
        for x, index in enumerate(row)
    }


def sampler(sheet, style, width=600):
    """The picture's colour at a point given in cells."""
    pixels = np.asarray(Image.open(io.BytesIO(render(sheet, style=style, width=width))).convert("RGB"), int)
    view = frame(sheet, style)
    return lambda x, y: pixels[tuple(int(v * width / view.width) for v in view.to_picture(x, y)[::-1])]
