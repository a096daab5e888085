"""The tools that say what can be generated, and from which tiles."""

from typing import Annotated, Any

from generators.registry import describe_generator, describe_generators
from generators.wfc import TileSet, load_tileset
from generators.wfc.tiles.loader import built_in_names
from locations.arguments.signatures import Help
from locations.serve.mcp.answers import Answer, answer, listing, non_empty

_MAX_TILES = 80
_NAMED_PARTS = ("properties", "$defs")


def list_generators(
    name: Annotated[str, Help("Give this generator's options, as JSON Schema.")] | None = None,
) -> Answer:
    """List the generators of worlds and sites. With a name, describe that one's options, such as its size,
    pins and features."""
    if name is None:
        return answer({"generators": [non_empty(each | {"version": None}) for each in describe_generators()]})
    about = describe_generator(name)
    return answer(about | {"options": _compact_schema(about["options"])})


def _compact_schema(schema: Any) -> Any:
    """A JSON Schema without titles, discriminators and false flags, which only cost a model tokens."""
    if isinstance(schema, list):
        return [_compact_schema(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: {name: _compact_schema(part) for name, part in value.items()}
        if key in _NAMED_PARTS
        else value
        if key == "default"
        else _compact_schema(value)
        for key, value in schema.items()
        if key not in ("title", "discriminator") and value is not False
    }


def list_tiles(
    tileset: Annotated[str | dict[str, Any], Help("A built-in set's name, or a definition.")] = "overworld",
) -> Answer:
    """List a tile set's tiles, which pins and weights name, and the rules of which may touch which. Two
    pinned tiles that may not touch need room between them for the tiles that lead from one to the other."""
    tiles = load_tileset(tileset)
    bases = dict.fromkeys(tile.base for tile in tiles.tiles)
    described = [_describe(tiles, base) for base in bases]
    return answer(
        {"tileset": tiles.name, **listing("tiles", described, _MAX_TILES), "built_in": built_in_names()}
    )


def _describe(tiles: TileSet, base: str) -> dict[str, Any]:
    """All orientations of a tile as one, with whatever may touch any of them on any side."""
    own = [index for index, tile in enumerate(tiles.tiles) if tile.base == base]
    touching = (tiles.horizontal | tiles.horizontal.T | tiles.vertical | tiles.vertical.T)[own]
    neighbours = dict.fromkeys(tiles.tiles[index].base for index in sorted(touching.nonzero()[1]))
    return non_empty(
        {
            "name": base,
            "weight": float(tiles.weights[own[0]]),
            "tags": tiles.tiles[own[0]].tags,
            "orientations": len(own) if len(own) > 1 else None,
            **listing("may_touch", list(neighbours)),
        }
    )
