"""What a feature's position means on the squares, and the rough shapes that are grown there."""

import numpy as np

from generators.compass import WORDS, compass_word
from generators.grids.distances import distance_to
from generators.grids.masks import Cell, Mask, grow, marked, nearest
from generators.grids.noise import coordinates, noise
from generators.worlds.options import CELLS_PER_TILE

Position = Cell | str


def middle_cell(square: Cell) -> Cell:
    """A cell that always shows the square's own tile."""
    return square[0] * CELLS_PER_TILE + 2, square[1] * CELLS_PER_TILE + 2


def middle_of(squares: Mask) -> Cell:
    """The square of the mask that lies nearest to its centroid."""
    ys, xs = np.nonzero(squares)
    return nearest(squares, (int(xs.sum()) // len(xs), int(ys.sum()) // len(ys))) or (0, 0)


def word_of(position: Position | None) -> str | None:
    """The compass word that a position is, if it is one."""
    return compass_word(position) if isinstance(position, str) else None


def is_name(position: Position | None) -> bool:
    """Whether a position is the name of another feature."""
    return isinstance(position, str) and not compass_word(position)


def in_words(position: Position) -> str:
    if isinstance(position, str):
        return f"the {word}" if (word := word_of(position)) else position
    return f"tile {position[0]},{position[1]}"


def ninth(shape: tuple[int, ...], word: str) -> Mask:
    """The part of the map that a compass word means, when it is cut in three each way."""
    rows, columns = np.indices(shape)
    east, south = WORDS[word]
    return np.asarray((columns * 3 // shape[1] == east + 1) & (rows * 3 // shape[0] == south + 1))


def blob(seed: int, centre: Cell, room: Mask, size: int, roughness: float = 0.7) -> Mask:
    """`size` squares of `room`, grown from `centre` in the order of noisy distance."""
    grown = marked(room.shape, [centre])
    uneven = 1 + roughness * noise(seed, "basin", coordinates(room.shape), 2 + np.sqrt(size), 2)
    costs = np.rint(1000 * distance_to(grown) * uneven)
    for _ in range(size - 1):
        if not (frontier := grow(grown) & room & ~grown).any():
            break
        grown.flat[np.argmin(np.where(frontier, costs, np.inf))] = True
    return grown
