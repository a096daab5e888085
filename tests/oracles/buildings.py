"""What a building or castle promises, checked on its stored maps with plain Python."""

import random
import re
from collections import Counter
from itertools import pairwise

from generators import Context, generate
from tests.oracles import dungeons
from tests.oracles.dungeons import Squares, cell_of, flood, near

USES = """apothecary bakery barracks bathhouse brewery den hall house hovel inn keep library manor mill
    shop shrine smithy stable tannery tavern temple tower warehouse watchtower
    workshop""".split()  # noqa: SIM905
SLEEPING = ("Bedroom", "Guest Room", "Great Chamber", "Bunk Room", "Servants' Room", "Priest's Cell", "Cell")
COUNTED = {
    "bed": "bed",
    "table": "table",
    "barrel": "barrel",
    "crate": "crate",
    "hearth": "hearth",
    "pew": "pew",
}
JOINED = ("bed", "table", "hearth", "pew")
NUMBERS = "zero a two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def floors(draft):
    """The drafts that have a map, from the cellar upwards."""
    levels = {child.key: child for child in draft.children if child.kind == "level"}
    upper = [levels[f"floor-{number}"] for number in range(2, 2 + len(levels.keys() - {"cellar"}))]
    return [*filter(None, [levels.get("cellar")]), draft, *upper]


def rooms_of(floor):
    """Each room with its squares."""
    areas = Squares(floor.representation_data).areas()
    rooms = [child for child in floor.children if child.kind == "room"]
    return [(room, next((area for area in areas if cell_of(room) in area), set())) for room in rooms]


def title(room):
    return room.name.rstrip("0123456789 ")


def pieces(cells):
    cells = set(cells)
    while cells:
        piece = flood(min(cells), cells)
        cells -= piece
        yield piece


class _Only:
    """A floor with only its rooms and the edges on its own map."""

    def __init__(self, floor):
        self.representation_type, self.representation_data = (
            floor.representation_type,
            floor.representation_data,
        )
        self.children = [child for child in floor.children if child.kind != "level"]
        self.edges = [edge for edge in floor.edges if edge.kind != "stairs"]


def stair_faults(draft):
    """Stairs meet on the maps and in the edges, and every upper floor rests on what is below it."""
    stack = floors(draft)
    maps = [Squares(floor.representation_data) for floor in stack]
    if len({(each.data["width"], each.data["height"]) for each in maps}) != 1:
        yield "the floors differ in size"
    if maps[0].named("stairs_down") or maps[-1].named("stairs_up"):
        yield "stairs lead nowhere"
    for (lower, below), (upper, above) in pairwise(zip(stack, maps, strict=True)):
        if not below.named("stairs_up") or below.named("stairs_up") != above.named("stairs_down"):
            yield f"the stairs below {upper.name} do not meet"
        owner, key = (
            (draft, "cellar") if upper is draft else (lower, "../" * (lower is not draft) + upper.key)
        )
        ways = [
            edge for edge in owner.edges if edge.to_key == key and edge.kind == "stairs" and edge.hours > 0
        ]
        flights = list(pieces(below.named("stairs_up")))
        if not all(any(tuple(edge.geometry[-1]) in flight for edge in ways) for flight in flights):
            yield f"a flight of stairs below {upper.name} has no edge"
        if upper is not draft and "rubble" not in below.name.values():
            held = set().union(*below.areas()) | below.named("wall", "door", "window", "castle_gate")
            if not above.open <= held:
                yield f"{upper.name} hangs in the air"


def plan_faults(floor):
    """No way leads through a room in which somebody sleeps, and a kitchen opens on its taproom."""
    squares, rooms = Squares(floor.representation_data), rooms_of(floor)
    for room, area in rooms[1:]:
        others = {cell_of(each) for each, _ in rooms if each is not room}
        if title(room) in SLEEPING and not others <= flood(cell_of(rooms[0][0]), squares.open - area):
            yield f"a way leads through {room.name}"
    grounds = {room.name: area for room, area in rooms}
    if {"Kitchen", "Taproom"} <= grounds.keys() and not opens_on(
        squares, grounds["Kitchen"], grounds["Taproom"]
    ):
        yield "the kitchen has no door to the taproom"


def opens_on(squares, one, other):
    return any(
        one.intersection(near(door)) and other.intersection(near(door)) for door in squares.named("door")
    )


def opening(text):
    return text.partition(". ")[0].rstrip(".")


def text_faults(draft):
    """No two rooms of a site start alike, and what a description counts is really there."""
    everywhere = [(floor, *each) for floor in floors(draft) for each in rooms_of(floor)]
    for text, count in Counter(opening(room.description) for _, room, _ in everywhere).items():
        if count > 1:
            yield f"{count} rooms start with {text!r}"
    maps = {id(floor): Squares(floor.representation_data) for floor in floors(draft)}
    for floor, room, area in everywhere:
        squares = maps[id(floor)]
        pattern = rf"\b(\d+|{'|'.join(NUMBERS)}) ({'|'.join([*COUNTED, 'window'])})s?\b(?! store)"
        for amount, noun in re.findall(pattern, room.description.lower()):
            cells = squares.named(noun) & (
                area if noun in COUNTED else {n for cell in area for n in near(cell)}
            )
            found = len(list(pieces(cells))) if noun in JOINED else len(cells)
            if found != (int(amount) if amount.isdigit() else NUMBERS.index(amount)):
                yield f"{room.name} has {found} of {noun}, but says {room.description!r}"


def building_faults(draft, ruined=False):
    for floor in floors(draft):
        own = _Only(floor)
        faults = [
            *dungeons.battle_faults(own),
            *dungeons.key_faults(own),
            *(() if ruined else plan_faults(floor)),
        ]
        yield from (f"{floor.name}: {fault}" for fault in faults)
    yield from stair_faults(draft)
    yield from text_faults(draft)


def castle_faults(draft, ruined=False):
    """A whole castle is entered by its gate alone, and has a walk all round its walls."""
    yield from building_faults(draft, ruined)
    squares, rooms = Squares(draft.representation_data), rooms_of(draft)
    titles = Counter(title(room) for room, _ in rooms)
    if not (titles["Gate Passage"] and titles["Bailey"] and titles["Tower Room"] >= 6):
        yield f"it lacks a gate, a bailey or towers: {titles}"
    outside = flood((0, 0), squares.open - squares.named("castle_gate"))
    if not ruined and any(cell_of(room) in outside for room, _ in rooms):
        yield "there is a way in besides the gate"
    for floor in (each for each in floors(draft) if each.key == "floor-2" and not ruined):
        rooms, above = rooms_of(floor), Squares(floor.representation_data)
        ring = [area for room, area in rooms if title(room) in ("Wall Walk", "Tower Room", "Winch Room")]
        way = set().union(*ring) & above.open | above.named("door")
        if not set().union(*ring) & above.open <= flood(min(ring[0] & above.open), way):
            yield "the wall walk is broken"


def furnished_share(draft):
    """The share of the rooms' squares that hold furniture."""
    counts = Counter()
    for floor in floors(draft):
        squares = Squares(floor.representation_data)
        counts.update(squares.name[cell].endswith("floor") for area in squares.areas() for cell in area)
    return counts[False] / counts.total()


def footprint_faults(district, child, draft):
    """The building has about the squares that it has in its district, and its door on the same side."""
    squares, outer = Squares(draft.representation_data), Squares(district.representation_data)
    theirs = next(area for area in outer.areas() if cell_of(child) in area)
    indoors = set().union(*squares.areas())
    xs, ys = zip(*indoors, strict=True)
    if any(
        abs(a - b) > 1
        for a, b in zip([max(xs) - min(xs) + 1, max(ys) - min(ys) + 1], child.brief["size"], strict=True)
    ):
        yield "its floor is not the house's size"
    open_air = flood((0, 0), set(squares.name) - indoors - squares.named("wall", "door", "window"))
    built = set(squares.name) - open_air
    inner = {(x, y) for x, y in built if all((x + a, y + b) in built for a in (-1, 0, 1) for b in (-1, 0, 1))}
    if not 0.75 < len(inner) / len(theirs) < 1.5:
        yield f"it has {len(inner)} squares, and its house {len(theirs)}"
    (x, y), (dx, dy) = squares.data["extra"]["door"], dungeons.SIDES[child.brief["door"]]
    if [squares.name[x, y], squares.name[x + dx, y + dy]] != ["door", "street"] or (
        x - dx,
        y - dy,
    ) not in indoors:
        yield "its door is not on the street on its side"


def sample(generator, seed):
    """A building or castle with seeded options, and its faults."""
    chance = random.Random(f"{generator} {seed}")
    options = {
        "use": USES[seed % len(USES)]
        if generator == "building"
        else chance.choice((None, None, "temple", "manor")),
        "door": chance.choice(list(dungeons.SIDES)),
        "storeys": chance.choice((None, None, 1, 2, 3, 5)),
        "cellar": chance.choice((None, True, False)),
        "wealth": chance.choice((None, "poor", "modest", "rich")),
        "biome": chance.choice((None, "desert", "taiga", "rainforest", "hills")),
        "ruined": chance.random() < 0.15,
    }
    if chance.random() < 0.3:
        least, most = (12, 40) if generator == "building" else (40, 72)
        options["size"] = [chance.randint(least, most), chance.randint(least, most)]
    draft = generate(generator, seed=seed, options=options)
    return draft, list(
        (building_faults if generator == "building" else castle_faults)(draft, options["ruined"])
    )


def district_buildings(seed, *, as_released=False):
    """The faults of each notable building of a seeded district. The release's briefs have fewer keys."""
    ward = ("market", "noble", "temple", "craftsmen", "slum", "docks", "village", "keep")[seed % 8]
    district = generate("district", seed=seed, options={"ward": ward, "size": "8x8"})
    for child in (each for each in district.children if each.kind == "building"):
        keys = ("use", "size", "door", "house") if as_released else child.brief
        context = Context(kind="building", brief={key: child.brief[key] for key in keys})
        draft = generate("building", seed=seed, context=context)
        yield child, draft, [*building_faults(draft), *footprint_faults(district, child, draft)]
