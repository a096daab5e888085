"""Seeded pins, kept children and regions for site maps, and whether a map honours them."""

from generators import Context, Kept
from tests.oracles.dungeons import Squares, cell_of


def keep(child, **changes):
    """A child as regeneration hands it back."""
    fields = ("key", "name", "kind", "map_x", "map_y", "secret", "number", "options", "brief")
    return Kept(**{field: getattr(child, field) for field in fields} | changes)


def kept_faults(draft, kept):
    children = {child.key: child for child in draft.children}
    for old in kept:
        new = children.get(old.key)
        if new is None or (new.name, new.secret) != (old.name, old.secret):
            yield f"{old.key} is gone or changed"
        elif old.map_x is not None and cell_of(new) != cell_of(old):
            yield f"{old.key} has moved"


def pin_faults(draft, tiles):
    """Each pin holds in the tiles, and a pin of one sort of tile shows on the map as it is drawn."""
    wfc, squares = draft.representation_data["wfc"], Squares(draft.representation_data)
    side = wfc["cells_per_tile"]
    for pin in wfc["pins"]:
        for y in range(pin["y"], pin["y"] + pin.get("height", 1)):
            for x in range(pin["x"], pin["x"] + pin.get("width", 1)):
                number = wfc["grid"][y][x]
                tile = tiles.tiles[number]
                if pin["tile"] not in (tile.name, tile.base, *tile.tags):
                    yield f"{pin['tile']} at {x},{y} became {tile.name}"
                drawn = [tiles.legend[index]["name"] for index in tiles.blocks[number].ravel()]
                shown = [
                    squares.name[side * x + dx, side * y + dy] for dy in range(side) for dx in range(side)
                ]
                if pin["tile"] not in tile.tags and drawn != shown:
                    yield f"{pin['tile']} at {x},{y} is not as it is drawn"


def _inside(cell, region, side):
    x, y, width, height = region
    return x <= cell[0] // side < x + width and y <= cell[1] // side < y + height


def part_of(draft, region, also=(), **context):
    """The context in which regeneration re-rolls a region: the children outside it are kept."""
    side = draft.representation_data["wfc"]["cells_per_tile"]
    kept = [each for each in draft.children if each in also or not _inside(cell_of(each), region, side)]
    return Context(kept=tuple(map(keep, kept)), region=region, previous=draft.representation_data, **context)


def region_faults(before, after, region):
    old, new = before.representation_data, after.representation_data
    side, old_names, new_names = old["wfc"]["cells_per_tile"], Squares(old).name, Squares(new).name
    if any(old_names[cell] != new_names[cell] for cell in old_names if not _inside(cell, region, side)):
        yield "a square outside the region has changed"
    for y, (old_row, new_row) in enumerate(zip(old["wfc"]["grid"], new["wfc"]["grid"], strict=True)):
        if any(
            a != b and not _inside((x, y), region, 1)
            for x, (a, b) in enumerate(zip(old_row, new_row, strict=True))
        ):
            yield "a tile outside the region has changed"


def some_region(chance, draft):
    wfc = draft.representation_data["wfc"]
    width, height = chance.randint(1, wfc["width"]), chance.randint(1, wfc["height"])
    return chance.randint(0, wfc["width"] - width), chance.randint(0, wfc["height"] - height), width, height


def some_pins(chance, tiles, size, most=4):
    words = sorted({word for tile in tiles.tiles for word in (tile.base, *tile.tags) if "stairs" not in word})
    pins = []
    for _ in range(chance.randint(1, most)):
        word = chance.choice(words)
        width, height = (
            (chance.randint(1, 3), chance.randint(1, 3))
            if word in ("rock", "room", "floor", "water")
            else (1, 1)
        )
        x, y = chance.randint(1, size[0] - width - 1), chance.randint(1, size[1] - height - 1)
        pins.append(f"{word}@{x},{y},{width},{height}")
    return pins
