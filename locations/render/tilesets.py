"""A sample of a tile set, as a picture or as text. It needs a solved grid, and no map or database."""

import colorsys
from collections import Counter
from pathlib import Path
from string import ascii_letters, digits
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from generators.wfc.tiles.symmetry import moved_block, moved_side
from generators.wfc.tiles.tileset import Grid, Tile, TileSet
from locations.errors import InvalidInput
from locations.render.frames import Drawing, Frame
from locations.render.output import pixel_size, to_png, to_svg
from locations.render.svg import raster, tag
from locations.render.text import Type

MAX_SAMPLE_SIDE = 512

_Pixels = NDArray[np.uint8]
_WIDTH, _MARGIN, _SWATCH, _COLUMN, _ROW = 1200, 20, 24, 230, 32
_MOST_IN_KEY = 60
_LARGEST_ART = 1024


def check_sample_size(tiles: TileSet, width: int, height: int) -> None:
    most = min(MAX_SAMPLE_SIDE, 8 * MAX_SAMPLE_SIDE // tiles.cells_per_tile)
    if max(width, height) > most:
        raise InvalidInput(
            f"A sample of this set has at most {most} tiles a side, not {width}×{height}.", limit=most
        )


def sample_text(tiles: TileSet, grid: Grid) -> str:
    """A drawn set's own symbols, or else a letter for each tile and a key."""
    if tiles.blocks is not None:
        return "\n".join(map("".join, np.array(tiles.symbols)[tiles.paint(grid)]))
    letters: dict[str, str] = {}
    for base in tile_counts(tiles, grid):
        choices = base[0] + base[0].upper() + base + ascii_letters + digits
        free = (each for each in choices if each in ascii_letters + digits and each not in letters.values())
        letters[base] = next(free, "?")
    rows = np.array([letters.get(tile.base, "?") for tile in tiles.tiles])[grid]
    key = "   ".join(f"{letter} {base}" for base, letter in letters.items())
    return "\n".join([*map(" ".join, rows), "", key])


def tile_counts(tiles: TileSet, grid: Grid) -> dict[str, int]:
    """How often each tile appears in any orientation, the commonest first."""
    counts: Counter[str] = Counter()
    for tile, count in zip(tiles.tiles, np.bincount(grid.ravel()).tolist(), strict=False):
        counts[tile.base] += count
    return dict((+counts).most_common())


def sample_picture(
    tiles: TileSet, grid: Grid, format: Literal["png", "svg"], art: Path | None = None
) -> bytes:
    """The grid over a key of its tiles. `art` is a folder that may hold a picture of each."""
    height, width = grid.shape
    side = -(-min(48, max(6, _WIDTH // max(width, height))) // tiles.cells_per_tile) * tiles.cells_per_tile
    sprites = _sprites(tiles, side, art)
    pixels = sprites[grid].transpose(0, 2, 1, 3, 4).reshape(height * side, width * side, 3)
    columns, top = max(2, width * side // _COLUMN), 3 * _MARGIN + height * side + _MARGIN
    counts = list(tile_counts(tiles, grid).items())[:_MOST_IN_KEY]
    rows = -(-len(counts) // columns)
    frame = Frame.flat(max(width * side, 2 * _COLUMN) + 2 * _MARGIN, top + rows * _ROW + _MARGIN // 2, side)
    title = f"{tiles.name}, {width}×{height}"
    heading = Type(24, bold=True).fitted(title, frame.width - 2 * _MARGIN)
    parts = [
        tag("rect", width=frame.width, height=frame.height, fill="#f7f4ec"),
        heading.draw(title, _MARGIN, 1.6 * _MARGIN, "start"),
        _placed(pixels, _MARGIN, 3 * _MARGIN, width * side, height * side),
    ]
    firsts = {tile.base: index for index, tile in reversed(list(enumerate(tiles.tiles)))}
    for place, (base, count) in enumerate(counts):
        x, y = _MARGIN + place // rows * _COLUMN, top + place % rows * _ROW
        label = f"{base}  {count / grid.size:.1%}" if 1000 * count >= grid.size else f"{base}  <0.1%"
        parts.append(_placed(sprites[firsts[base]], x, y, _SWATCH, _SWATCH))
        parts.append(tag("rect", x=x, y=y, width=_SWATCH, height=_SWATCH, fill="none", stroke="#555555"))
        lettering = Type(16).fitted(label, _COLUMN - 2 * _SWATCH)
        parts.append(lettering.draw(label, x + _SWATCH + 8, y + _SWATCH / 2, "start"))
    drawing, size = Drawing("".join(parts), frame), pixel_size(frame, None)
    return to_png(drawing, size) if format == "png" else to_svg(drawing, size, title).encode()


def _placed(pixels: _Pixels, x: int, y: int, width: int, height: int) -> str:
    image = Image.fromarray(pixels).convert("RGBA")
    return raster(image, x, y, width, height, image_rendering="optimizeSpeed")


def _sprites(tiles: TileSet, side: int, art: Path | None) -> _Pixels:
    """[tile, y, x, colour]: each tile's picture, drawing or colour, or else a diagram of its sides."""
    if tiles.blocks is not None:
        colors = np.array([ImageColor.getrgb(entry["color"]) for entry in tiles.legend], np.uint8)
        zoom = side // tiles.cells_per_tile
        return colors[tiles.blocks].repeat(zoom, 1).repeat(zoom, 2)
    sprites = _diagrams(tiles, side)
    for index, tile in enumerate(tiles.tiles):
        if tile.color:
            sprites[index] = ImageColor.getrgb(tile.color)
        elif art and (picture := _picture(art, tile, side)) is not None:
            sprites[index] = picture
    return sprites


def _picture(folder: Path, tile: Tile, side: int) -> _Pixels | None:
    for name, symmetry in ((tile.name, 0), (tile.base, tile.orientation)):
        file = folder / f"{name}.png"
        try:
            if file.parent == folder and file.is_file():
                with Image.open(file, formats=["PNG"]) as image:
                    if max(image.size) > _LARGEST_ART:
                        raise InvalidInput(
                            f"{file} is too large: a tile may have {_LARGEST_ART} pixels a side."
                        )
                    scaled = image.convert("RGB").resize((side, side), Image.Resampling.BOX)
                return moved_block(np.asarray(scaled), symmetry)
        except (OSError, Image.DecompressionBombError) as error:
            raise InvalidInput(f"{file} cannot be read as a PNG picture: {error}.") from None
    return None


def _diagrams(tiles: TileSet, side: int) -> _Pixels:
    """A tinted square for each tile, with a spoke to each side that is not of the commonest kind."""
    bases = list(dict.fromkeys(tile.base for tile in tiles.tiles))
    kinds = _side_kinds(tiles)
    uniform = (kinds == kinds[:, :1]).all(axis=1)
    plain = np.bincount(kinds.ravel(), np.repeat(tiles.weights * uniform + 1e-9, 4)).argmax()
    lined = (kinds != plain).any()
    low, high = side // 3, side - side // 3
    spokes = (np.s_[:high, low:high], np.s_[low:high, low:], np.s_[low:, low:high], np.s_[low:high, :high])
    sprites = np.empty((len(tiles.tiles), side, side, 3), np.uint8)
    for sprite, tile, own in zip(sprites, tiles.tiles, kinds, strict=True):
        sprite[...] = _hue(bases.index(tile.base), 0.88 if lined else 0.6)
        for spoke, kind in zip(spokes, own, strict=True):
            if kind != plain:
                sprite[spoke] = _hue(kind, 0.33)
    return sprites


def _side_kinds(tiles: TileSet) -> NDArray[np.int64]:
    """[tile, side]: a label shared by sides that can meet, found as connected components."""
    (west, east), (north, south) = np.nonzero(tiles.horizontal), np.nonzero(tiles.vertical)
    firsts = {tile.base: index for index, tile in reversed(list(enumerate(tiles.tiles)))}
    moved = [
        (4 * firsts[tile.base] + each, 4 * index + moved_side(each, tile.orientation))
        for index, tile in enumerate(tiles.tiles)
        for each in range(4)
    ]
    pairs = np.hstack(([4 * west + 1, 4 * east + 3], [4 * north + 2, 4 * south], np.transpose(moved)))
    graph = coo_array((np.ones(pairs.shape[1]), (pairs[0], pairs[1])), shape=(4 * len(tiles.tiles),) * 2)
    return np.asarray(connected_components(graph, directed=False)[1], np.int64).reshape(-1, 4)


def _hue(number: int, lightness: float) -> list[int]:
    return [round(255 * each) for each in colorsys.hls_to_rgb((0.3 + number * 0.382) % 1, lightness, 0.5)]
