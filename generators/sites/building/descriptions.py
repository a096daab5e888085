"""Describes rooms, floors and whole buildings from what their maps hold, with the catalog's phrases."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from generators.catalog.props import PROPS, Prop
from generators.catalog.uses import BUILDING_STORIES, PHRASES, ROOM_USES, USES, BuildingStory, RoomUse
from generators.compass import STEPS
from generators.contract import Draft
from generators.seeds import Stream
from generators.sites.briefs import RoomBrief
from generators.sites.building.bitboard import Board, shifted
from generators.sites.building.shell import CELLAR, GROUND, Shell
from generators.wording import (
    FEET_PER_SQUARE,
    NUMBERS,
    capitalised,
    direction,
    listed,
    plural,
    with_article,
)

_ORDINALS = "second third fourth fifth sixth seventh eighth".split()  # noqa: SIM905
_TRACE_CHANCE = 0.4
_MOST_LISTED = 3


class RoomFacts(NamedTuple):
    use: RoomUse
    squares: int
    floor: str
    things: Mapping[str, int]
    """The squares of each kind of furniture, the most important first."""
    windows: int
    stairs: Sequence[str]
    open: int
    """The squares with no furniture."""


class _Thing(NamedTuple):
    phrase: str
    amount: int
    squares: int
    prop: Prop


def _counted(count: int, one: str, several: str) -> str:
    return one if count == 1 else f"{NUMBERS[count] if count < len(NUMBERS) else count} {several}"


def _things(board: Board, room: RoomFacts) -> Iterator[_Thing]:
    for name, squares in room.things.items():
        if name not in PHRASES["uncounted"].words:
            prop = PROPS[name]
            count = sum(1 for _ in board.pieces(squares)) if prop.merges else squares.bit_count()
            yield _Thing(_counted(count, *prop.one_and_several), count, squares, prop)


def _place(board: Board, room: RoomFacts, thing: _Thing, shape: str) -> str:
    """Where in the room a thing stands, such as "against the north wall"."""
    beyond = board.all & ~room.squares
    touched = [
        side for side, step in zip(STEPS, board.steps, strict=True) if shifted(thing.squares, step) & beyond
    ]
    x, y, width, height = board.bounds(room.squares)
    left, top, across, down = board.bounds(thing.squares)
    east, south = (2 * left + across - 2 * x - width) / width, (2 * top + down - 2 * y - height) / height
    if thing.amount > 1:
        at_walls = all(piece & board.grown(beyond) for piece in board.pieces(thing.squares))
        if not at_walls:
            return "here and there" if touched else "clear of the walls"
        if shape == "round":
            return "around the wall"
        return f"along the {touched[0]} wall" if len(touched) == 1 else "against the walls"
    if len(touched) == 2 and not {*touched} <= {"north", "south"} and not {*touched} <= {"east", "west"}:
        corner = "-".join(sorted(touched, key=lambda side: side in ("east", "west")))
        return f"on the {corner} side" if shape == "round" else f"in the {corner} corner"
    if len(touched) == 1:
        return f"against the {touched[0]} wall"
    if max(abs(east), abs(south)) < 0.35:
        return "in the middle"
    return f"on the {direction(east, south)} side"


def _shape(board: Board, room: RoomFacts) -> str:
    x, y, width, height = board.bounds(room.squares)
    squares, corners = (
        room.squares.bit_count(),
        board.rects((a, b) for a in (x, x + width - 1) for b in (y, y + height - 1)),
    )
    if width == height and not corners & room.squares and squares > 0.7 * width * height:
        return "round"
    if squares < 0.8 * width * height:
        return "irregular"
    if max(width, height) >= 2.3 * min(width, height):
        return "narrow" if min(width, height) <= 2 else "long"
    if squares <= 16:
        return "cramped" if squares <= 6 else "small"
    return "large" if squares >= 60 else "fair-sized"


def _ways(board: Board, room: RoomFacts) -> str:
    """A sentence on the room's stairs or, if it has none, on its windows."""
    if room.stairs:
        return f"Stairs lead {' and '.join(name.removeprefix('stairs_') for name in room.stairs)}."
    sides = [
        side
        for side, step in zip(STEPS, board.steps, strict=True)
        if shifted(room.squares, step) & room.windows
    ]
    count = room.windows.bit_count()
    if not sides or room.use.outdoors:
        return ""
    return capitalised(f"{_counted(count, 'a window looks', 'windows look')} {listed(sides)}.")


def _share(phrases: Sequence[str], shell: Shell, number: int, label: str) -> list[str]:
    """One floor's share of a list. The floors deal it out among them, so that none repeats another."""
    floors = shell.floors
    return Stream(shell.seed, label).shuffled(phrases)[floors.index(number) :: len(floors)]


def _story(shell: Shell) -> BuildingStory:
    stories = [each for each in BUILDING_STORIES.values() if each.ruined == shell.ruined]
    return Stream(shell.seed, "story").choice(stories)


def describe_rooms(
    board: Board, rooms: Sequence[RoomFacts], shell: Shell, number: int, random: Stream
) -> list[str]:
    """For each room: its main piece of furniture and where it stands, what else it holds, and a detail.

    Some rooms also show a trace of the site's story.

    Floors are generated separately. So that no two rooms of a site start alike, each possible first sentence
    belongs to one floor: its checksum modulo the number of floors.
    """
    decks: dict[str, list[str]] = {}
    used: set[str] = set()
    floors, texts = shell.floors, []
    traces = _share(_story(shell).traces, shell, number, "traces")

    def deal(label: str, phrases: Sequence[str]) -> str:
        if label not in decks:
            own = _share(phrases, shell, number, label) if _shared(shell, label) else phrases
            decks[label] = random.shuffled(own)
        return decks[label].pop() if decks[label] else ""

    for room in rooms:
        use, things = room.use, list(_things(board, room))
        openings = _openings(board, room, things, random)
        mine = (each for each in openings if crc32(each[0].encode()) % len(floors) == floors.index(number))
        opening, told = next((each for each in mine if each[0] not in used), ("", None))
        used.add(opening)
        rest = sorted((each for each in things if each is not told), key=lambda each: not each.prop.merges)
        holds = listed([each.phrase for each in rest[:_MOST_LISTED]]) if rest else ""
        holds = holds and capitalised(random.choice(PHRASES["holds"].words).format(things=holds))
        if shell.ruined:
            detail = deal("ruins", PHRASES["ruins"].words)
        else:
            detail = deal(use.name, (use.description, *use.details))
            detail = detail or ("" if use.outdoors else deal("indoors", PHRASES["indoors"].words))
        trace = traces.pop() if traces and not use.outdoors and random.chance(_TRACE_CHANCE) else ""
        sentences = opening, holds, detail, trace, _ways(board, room)
        texts.append(" ".join(filter(None, sentences)) or f"{use.title}.")
    return texts


def _openings(
    board: Board, room: RoomFacts, things: Sequence[_Thing], random: Stream
) -> Iterator[tuple[str, _Thing | None]]:
    """Every first sentence that is true of a room, each with the thing that it names. The best come first."""
    _, _, width, height = board.bounds(room.squares)
    shape, noun = _shape(board, room), room.use.title.lower()
    noun = noun if noun.startswith("great ") else f"{shape} {noun}"
    size = f"{FEET_PER_SQUARE * max(width, height)} by {FEET_PER_SQUARE * min(width, height)} feet"
    size = f"{FEET_PER_SQUARE * width} feet across" if shape == "round" else size
    phrases = PHRASES.get(room.floor)
    grounds = random.shuffled(phrases.words) if phrases else [room.floor.replace("_", " ")]
    for thing in (*things, None):
        words = {"room": noun, "a_room": with_article(noun), "size": size}
        if thing:
            verb = "lie" if thing.prop.name in PHRASES["lying"].words else "stand"
            words["stands"], words["is"] = (f"{verb}s", "is") if thing.amount == 1 else (verb, "are")
            words |= {"things": thing.phrase, "where": _place(board, room, thing, shape)}
        forms = PHRASES["openings" if thing else "bare"].words
        start = random.below(len(forms))
        for ground in grounds:
            for form in (*forms[start:], *forms[:start]):
                yield capitalised(form.format(floor=ground, **words)), thing


def _shared(shell: Shell, label: str) -> bool:
    """Whether several floors may draw on the phrases of this kind of room."""
    if label in PHRASES:
        return True
    floors = (
        any(label in USES[block.use].rooms_on(number) for block in shell.blocks)
        for number in shell.floors
        if number <= shell.blocks[0].storeys
    )
    return sum(floors) > 1


def floor_name(shell: Shell, number: int) -> str:
    if number == CELLAR or number > shell.blocks[0].storeys:
        return "Cellar" if number == CELLAR else "Roof"
    return f"{_ORDINALS[number - GROUND - 1].capitalize()} Floor"


def _rooms(floor: Draft, most: int) -> str:
    """The floor's rooms by purpose, such as "a landing and four guest rooms".

    Players read this, so it leaves out secret rooms, and the names that people gave to kept ones.
    """
    purposes = (RoomBrief.read(room.brief).purpose for room in floor.children if not room.secret)
    titles = Counter(ROOM_USES[purpose].title.lower() for purpose in purposes if purpose)
    items = [_counted(count, with_article(title), plural(title)) for title, count in titles.items()]
    return listed([*items[:most], "other rooms"] if len(items) > most + 1 else items or ["no rooms"])


def describe_floor(shell: Shell, number: int, floor: Draft) -> str:
    if number > shell.blocks[0].storeys:
        return f"A flat roof behind battlements, {_counted(number - 1, 'one storey', 'storeys')} up."
    return f"The {floor_name(shell, number).lower()} has {_rooms(floor, 5)}."


def describe_site(shell: Shell, ground: Draft) -> str:
    return f"{_exterior(shell, ground)} {_story(shell).summary}"


def _exterior(shell: Shell, ground: Draft) -> str:
    """What a visitor sees of the whole: its walls, its height, its door, and what the ground floor holds."""
    assert ground.representation_data
    main, look = shell.blocks[0], PHRASES.get(ground.representation_data["theme"])
    walls = Stream(shell.seed, "walls").choice(look.words) if look else "stone"
    height = _counted(main.storeys, "one storey", "storeys") + " over a cellar" * shell.cellar
    state, title = "ruined " * shell.ruined, USES[main.use].title.lower()
    if shell.curtain:
        towers = [block for block in shell.blocks[1:-1] if block.use == shell.blocks[-2].use]
        shape = "round" if towers[0].wings[0].round else "square"
        others = [with_article(USES[block.use].title.lower()) for block in shell.blocks[1 : -1 - len(towers)]]
        return (
            f"A {state}castle of {walls}, with {_counted(len(towers), '', f'{shape} towers')}"
            f"{' and a moat' * shell.moat}. Its gate faces {shell.door}. The bailey holds "
            f"{listed([*others, f'{with_article(title)} of {height}'])}."
        )
    turrets = sum(wing.round for wing in main.wings[1:])
    wings = len(main.wings) - 1 - turrets
    parts = [_counted(wings, "a wing", "wings")] * bool(wings)
    parts += [_counted(turrets, "a round tower", "round towers")] * bool(turrets)
    noun = with_article(f"{state}{'round ' * main.wings[0].round}{title}")
    return capitalised(
        f"{noun} of {walls}, {height}{f', with {listed(parts)}' if parts else ''}. "
        f"Its door faces {shell.door}, and the ground floor has {_rooms(ground, 4)}."
    )
