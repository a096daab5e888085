"""Builds a `TileSet` from a definition: makes each tile's orientations, then the adjacency rules."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from generators.wfc.errors import TilesetError
from generators.wfc.tiles.definition import Definition, TerrainDefinition, TileDefinition
from generators.wfc.tiles.symmetry import (
    EAST,
    NORTH,
    SIDES,
    SOUTH,
    WEST,
    Adjacency,
    composed,
    moved_block,
    moved_side,
)
from generators.wfc.tiles.tileset import Grid, Tile, TileIndex, TileSet, check_count, folded

_MIRRORED = {"<": ">", ">": "<"}
_EDGES: dict[int, Any] = {NORTH: np.s_[0], EAST: np.s_[:, -1], SOUTH: np.s_[-1], WEST: np.s_[:, 0]}


@dataclass(frozen=True)
class _OrientedTile:
    """One orientation of a tile, with all the `symmetries` that produce it, and its sockets by side."""

    source: TileDefinition
    symmetries: list[int]
    block: Grid | None
    sockets: tuple[frozenset[str], ...]


def assemble(definition: Definition, portable: str | dict[str, Any]) -> TileSet:
    """Builds the tile set of a definition into which any `extends` has already been merged."""
    check_count(definition.name, len(definition.tiles))
    symbols = _symbols(definition)
    oriented: list[_OrientedTile] = []
    tiles: list[Tile] = []
    for source in definition.tiles:
        variants = _orientations(source, _block(source, symbols))
        oriented += variants
        tiles += [_tile(variant, numbered=len(variants) > 1) for variant in variants]
        check_count(definition.name, len(tiles))
    _check_names(definition.name, tiles)
    adjacency = Adjacency(len(tiles))
    _match_sides(oriented, adjacency)
    _apply_rules(definition.name, oriented, TileIndex(tiles), adjacency)
    return TileSet(
        definition.name,
        tuple(tiles),
        np.array([variant.source.weight for variant in oriented], np.float64),
        adjacency.horizontal,
        adjacency.vertical,
        description=definition.description,
        _portable=portable,
        **_drawings(definition, oriented),
    )


def _tile(variant: _OrientedTile, numbered: bool) -> Tile:
    source, symmetry = variant.source, variant.symmetries[0]
    name = f"{source.name} {symmetry}" if numbered else source.name
    tags = tuple(dict.fromkeys(source.tags))
    traits = source.height, source.moisture, source.color, source.speed
    return Tile(name, source.name, tags, *traits, symmetry, tuple(each.lower() for each in source.climate))


def _check_names(name: str, tiles: list[Tile]) -> None:
    owners = {tile.base: tile.base for tile in tiles}
    for tile in tiles:
        if owners.setdefault(tile.name, tile.base) != tile.base:
            raise TilesetError(
                f"In {name!r}, {tile.name!r} is both a tile and an orientation of {tile.base!r}. Rename one."
            )


def _symbols(definition: Definition) -> dict[str, int]:
    symbols: dict[str, int] = {}
    for index, terrain in enumerate(definition.terrain):
        if terrain.symbol is not None and symbols.setdefault(terrain.symbol, index) != index:
            first = definition.terrain[symbols[terrain.symbol]].name
            raise TilesetError(
                f"Terrains {first!r} and {terrain.name!r} both use {terrain.symbol!r}. Change one symbol."
            )
    return symbols


def _block(tile: TileDefinition, symbols: dict[str, int]) -> Grid | None:
    if tile.draw is None:
        return None
    try:
        return np.array([[symbols[symbol] for symbol in row] for row in tile.draw], np.int32)
    except KeyError as error:
        raise TilesetError(
            f"The drawing of {tile.name!r} uses the symbol {error.args[0]!r}, which no terrain has. "
            f"Add a [terrain.NAME] table with that symbol{', or use one of ' if symbols else ''}"
            f"{' '.join(symbols)}"
        ) from None


def _drawings(definition: Definition, oriented: list[_OrientedTile]) -> dict[str, Any]:
    model = next((tile for tile in definition.tiles if tile.draw), None)
    if model is None or model.draw is None:
        return {}
    side = len(model.draw)
    for tile in definition.tiles:
        if len(tile.draw or ()) != side:
            raise TilesetError(
                f"The tile {tile.name!r} needs a drawing of {side}×{side}, as {model.name!r} has: "
                "all the tiles of a set are drawn at one size, or none is."
            )
    return {
        "blocks": np.array([variant.block for variant in oriented], np.int32),
        "legend": [_legend_entry(terrain) for terrain in definition.terrain],
        "symbols": tuple(terrain.symbol or "?" for terrain in definition.terrain),
    }


def _legend_entry(terrain: TerrainDefinition) -> dict[str, Any]:
    entry = terrain.model_dump(exclude={"symbol"}, exclude_none=True)
    return {"speed": float(terrain.walkable)} | entry


def _mirrored_socket(socket: str) -> str:
    return socket[:-1] + _MIRRORED.get(socket[-1], socket[-1])


def _orientations(tile: TileDefinition, block: Grid | None) -> list[_OrientedTile]:
    """The orientations that differ in their drawing, sockets or rules."""
    turns = (0, 1, 2, 3) if tile.rotate else (0,)
    found: dict[object, _OrientedTile] = {}
    for symmetry in (*turns, *(turn + 4 for turn in turns if tile.mirror)):
        sources = sorted(range(4), key=lambda side: moved_side(side, symmetry))
        sockets = tuple(frozenset(map(folded, tile.sockets.get(SIDES[side], ()))) for side in sources)
        if symmetry >= 4:
            sockets = tuple(frozenset(map(_mirrored_socket, side)) for side in sockets)
        moved = None if block is None else moved_block(block, symmetry)
        rules = tuple(frozenset(getattr(tile, SIDES[side])) for side in sources)
        look = (sockets, rules, None if moved is None else moved.tobytes())
        found.setdefault(look, _OrientedTile(tile, [], moved, sockets)).symmetries.append(symmetry)
    return list(found.values())


def _labels(variant: _OrientedTile, side: int) -> list[str | bytes]:
    """What a side is matched by: its sockets, or else its drawn edge unless the side has an explicit rule."""
    if variant.sockets[side] or variant.block is None:
        return list(variant.sockets[side])
    origin = next(each for each in range(4) if moved_side(each, variant.symmetries[0]) == side)
    ruled = variant.source.next_to or getattr(variant.source, SIDES[origin])
    return [] if ruled else [variant.block[_EDGES[side]].tobytes()]


def _match_sides(oriented: list[_OrientedTile], adjacency: Adjacency) -> None:
    for side, facing in ((EAST, WEST), (SOUTH, NORTH)):
        offers: dict[str | bytes, list[int]] = {}
        for index, variant in enumerate(oriented):
            for label in _labels(variant, facing):
                partner = _mirrored_socket(label) if isinstance(label, str) else label
                offers.setdefault(partner, []).append(index)
        partners = {label: np.array(indices) for label, indices in offers.items()}
        for index, variant in enumerate(oriented):
            for label in _labels(variant, side):
                adjacency.allow(index, side, partners.get(label, []))


def _apply_rules(name: str, oriented: list[_OrientedTile], names: TileIndex, adjacency: Adjacency) -> None:
    _check_rules(name, oriented, names)
    by_symmetry = {
        (variant.source.name, each): index
        for index, variant in enumerate(oriented)
        for each in variant.symmetries
    }

    def moved(index: int, symmetry: int) -> int:
        """The orientation that a symmetry turns a tile into, or the same one if the tile does not turn."""
        variant = oriented[index]
        return by_symmetry.get((variant.source.name, composed(variant.symmetries[0], symmetry)), index)

    images = [np.array([moved(index, each) for index in range(len(oriented))]) for each in range(8)]
    for index, variant in enumerate(oriented):
        all_round = [found for word in variant.source.next_to for found in names.find(word)]
        for side, key in enumerate(SIDES):
            named = all_round + [found for word in getattr(variant.source, key) for found in names.find(word)]
            for symmetry in variant.symmetries if named else ():
                adjacency.allow(index, moved_side(side, symmetry), images[symmetry][named])


def _check_rules(name: str, oriented: list[_OrientedTile], names: TileIndex) -> None:
    unknown = {
        word: f"tiles.{variant.source.name}.{key}"
        for variant in oriented
        for key in ("next_to", *SIDES)
        for word in getattr(variant.source, key)
        if not names.find(word)
    }
    if unknown:
        lines = [
            f"{place} names {word!r}, which is no tile or tag of {name!r}.{names.hint(word)}"
            for word, place in list(unknown.items())[:10]
        ]
        raise TilesetError("\n".join(lines), unknown=list(unknown))
