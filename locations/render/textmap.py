"""A map as characters, with coordinates and a legend, for a terminal or a language model."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase

from generators.catalog.biomes import BIOMES
from generators.catalog.kinds import kind_of
from generators.catalog.props import PROPS
from generators.map_view import MapView
from locations.errors import InvalidInput
from locations.values import JUNCTION, Location, Sheet

MIN_COLUMNS = 8
MAX_COLUMNS = 1024
MAX_LISTED = 60

# Digits and capitals are kept for places.
_LINE_GLYPHS = {"road": "=", "river": "|", "sea route": ":"}
_SIGN_GLYPHS = {"unexplored": "░", "closed": "×", "way into the unexplored": "◊", "party": "@"}
_SPARE = ascii_lowercase + "!%&()/;?@[]{}"
_OTHER_TERRAIN = "?"
_OTHER_PLACE = "*"
_NEVER_HIDDEN = ("stairs_up", "stairs_down", "gate", "secret_door")
_RULER_GAP = 10


@dataclass(frozen=True)
class _Window:
    """The cells shown, and how many of them one character stands for."""

    xs: range
    ys: range

    def spot(self, x: int, y: int) -> tuple[int, int] | None:
        """The column and row that show a cell."""
        if not (self.xs.start <= x < self.xs.stop and self.ys.start <= y < self.ys.stop):
            return None
        return (x - self.xs.start) // self.xs.step, (y - self.ys.start) // self.ys.step


def text_map(sheet: Sheet, *, columns: int = 72, region: Sequence[int] | None = None) -> str:
    """The map, or the region `x, y, width, height` of it in cells, in at most `columns` columns and rows."""
    window = _window(sheet, columns, region)
    names = _terrain_names(sheet, window)
    for name, cells in _lines(sheet.view):
        crossed = Counter(filter(None, (window.spot(x, y) for x, y in cells)))
        # A line shows only where it runs well into a character, or lines would hide the land.
        least = min((3 * window.ys.step + 3) // 4 if name == "river" else window.xs.step, len(cells))
        for column, row in (spot for spot, count in crossed.items() if count >= least):
            names[row][column] = name
    for name, x, y in _signs(sheet):
        if spot := window.spot(x, y):
            names[spot[1]][spot[0]] = name
    symbols = _symbols(sorted({name for row in names for name in row}))
    rows = [[symbols[name] for name in row] for row in names]
    listed = _mark_places(rows, sheet.places, window)
    for party in sheet.markers[:MAX_LISTED]:
        if window.spot(int(party.x), int(party.y)):
            listed.append(f"{symbols['party']} {_printable(party.name)} ({int(party.x)},{int(party.y)})")
    gutter = len(str(window.ys[-1]))
    return "\n".join(
        [
            _heading(sheet.view, window),
            *(f"{'':{gutter}} {line}".rstrip() for line in _ruler(window.xs)),
            *(f"{y:>{gutter}} {''.join(row)}" for y, row in zip(window.ys, rows, strict=True)),
            *_flow([f"{symbol} {_printable(name)}" for name, symbol in symbols.items()], columns),
            *_flow(listed, columns),
        ]
    )


def _window(sheet: Sheet, columns: int, region: Sequence[int] | None) -> _Window:
    across, down = sheet.view.width, sheet.view.height
    if not MIN_COLUMNS <= columns <= MAX_COLUMNS:
        raise InvalidInput(f"A text map has {MIN_COLUMNS} to {MAX_COLUMNS} columns, not {columns}.")
    x, y, width, height = region or (0, 0, across, down)
    xs, ys = range(max(x, 0), min(x + width, across)), range(max(y, 0), min(y + height, down))
    if not xs or not ys:
        raise InvalidInput(
            f"The region {x},{y},{width},{height} holds none of the map, which is {across}×{down} cells."
        )
    step = -(-max(len(xs), len(ys)) // columns)
    # A character is twice as tall as it is wide. Sites keep their rows, or corridors would merge.
    tall = 2 if step > 1 and sheet.location.representation_type == "world_map" else 1
    return _Window(range(xs.start, xs.stop, step), range(ys.start, ys.stop, step * tall))


def _terrain_names(sheet: Sheet, window: _Window) -> list[list[str]]:
    legend, grid = sheet.view.legend, sheet.view.grid
    votes = [_votes(entry.name) for entry in legend]

    def winner(x: int, y: int) -> str:
        right, bottom = min(x + window.xs.step, window.xs.stop), min(y + window.ys.step, window.ys.stop)
        counts = Counter(index for row in grid[y:bottom] for index in row[x:right])
        return legend[max(counts, key=lambda index: counts[index] * votes[index])].name

    return [[winner(x, y) for x in window.xs] for y in window.ys]


def _votes(name: str) -> float:
    """A cell's weight when several share one character. Stairs and doors weigh more, to stay visible."""
    if name in _NEVER_HIDDEN:
        return 1e6
    return {"door": 4, "bridge": 4, "town_wall": 2, "wall": 0.5, "unexplored": 0.1}.get(name, 1)


def _lines(view: MapView) -> Iterator[tuple[str, list[list[int]]]]:
    yield from (("river", river.points) for river in view.rivers)
    for road in view.roads:
        yield "sea route" if road.kind == "sea" else "road", road.points


def _signs(sheet: Sheet) -> Iterator[tuple[str, int, int]]:
    """What is marked over the terrain, and where. A closed way is marked at its doors, or in its middle."""
    view = sheet.view
    for way in filter(None, sheet.closed):
        doors = [[x, y] for x, y in way if view.contains(x, y) and view.terrain_at(x, y).name == "door"]
        yield from (("closed", x, y) for x, y in doors or [way[len(way) // 2]])
    yield from (("way into the unexplored", x, y) for _, (x, y) in sheet.ways_out)
    yield from (("party", int(party.x), int(party.y)) for party in sheet.markers)


def _symbols(names: Sequence[str]) -> dict[str, str]:
    """A symbol for each name: its usual one, else one of its own letters, else any that is free."""
    taken: dict[str, str] = {}
    biomes, props = ([(each.name, each.glyph) for each in section.values()] for section in (BIOMES, PROPS))
    for name, symbol in (*_SIGN_GLYPHS.items(), *biomes, *_LINE_GLYPHS.items(), *props):
        if name in names and symbol and len(symbol) == 1 and symbol.isprintable():
            taken.setdefault(symbol, name)
    symbols = {name: symbol for symbol, name in taken.items()}
    for name in names:
        if name not in symbols:
            free = (each for each in name.lower() + _SPARE if each in _SPARE and each not in taken)
            symbols[name] = next(free, _OTHER_TERRAIN)
            taken[symbols[name]] = name
    return symbols


def _mark_places(rows: list[list[str]], places: Sequence[Location], window: _Window) -> list[str]:
    """Write each place's number or letter on the rows, and return the key to them."""
    listed: list[str] = []
    letters, unlisted = iter(ascii_uppercase), 0
    for place in sorted(places, key=_rank):
        if place.kind == JUNCTION or not place.cell or not (spot := window.spot(*place.cell)):
            continue
        mark = next(letters, _OTHER_PLACE) if place.number is None else str(place.number)
        _write(rows, mark, *spot)
        if mark == _OTHER_PLACE or len(listed) == MAX_LISTED:
            unlisted += 1
        else:
            x, y = place.cell
            name = place.name if place.number is not None else f"{place.name}, {place.kind}"
            listed.append(f"{mark} {_printable(name)} ({x},{y}{', secret' if place.secret else ''})")
    return [*listed, f"{_OTHER_PLACE} {unlisted} more"] if unlisted else listed


def _rank(place: Location) -> tuple[bool, int, int]:
    return place.secret, place.number or 0, kind_of(place.kind).text_rank


def _write(rows: list[list[str]], mark: str, column: int, row: int) -> None:
    """Put a mark at its spot, or beside it if stairs or another mark are there."""
    kept = set("<>$@0123456789" + ascii_uppercase)
    for east, south in ((0, 0), (1, 0), (-len(mark), 0), (0, 1), (0, -1)):
        if column + east >= 0 and 0 <= row + south < len(rows):
            line, span = rows[row + south], slice(column + east, column + east + len(mark))
            if len(line[span]) == len(mark) and kept.isdisjoint(line[span]):
                line[span] = mark
                return


def _heading(view: MapView, window: _Window) -> str:
    xs, ys = window.xs, window.ys
    each = "one cell" if xs.step == 1 else f"{xs.step}×{ys.step} cells"
    return (
        f"x {xs.start}–{xs.stop - 1} eastwards, y {ys.start}–{ys.stop - 1} southwards; "
        f"a character is {each} of {view.cell_size_m:g} m"
    )


def _ruler(xs: range) -> tuple[str, str]:
    marked = xs[::_RULER_GAP]
    return "".join(f"{x:<{_RULER_GAP}}" for x in marked), f"{'|':<{_RULER_GAP}}" * len(marked)


def _flow(items: Sequence[str], columns: int) -> list[str]:
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + 2 + len(item) <= columns:
            lines[-1] += f"  {item}"
        else:
            lines.append(item)
    return lines


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)
