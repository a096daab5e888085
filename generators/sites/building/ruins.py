"""Decides where a ruin's walls have fallen, and where grass has grown over its floors."""

from generators.seeds import Stream
from generators.sites.building.bitboard import Board, indices

_FALLEN, _OVERGROWN = 0.3, 0.35


def decay(board: Board, walls: int, walkable: int, random: Stream) -> tuple[int, int]:
    """The walls that are rubble now, all of which can be reached, and the overgrown squares."""
    fallen = _patches(board, walls, _FALLEN, random)
    fallen &= board.flood(walkable, walkable | fallen)
    standing = walls & ~fallen
    stumps = standing & ~(standing << 1 | standing >> 1 | standing << board.stride | standing >> board.stride)
    fallen |= stumps & board.grown(fallen)
    return fallen, _patches(board, walkable, _OVERGROWN, random) | board.grown(fallen)


def _patches(board: Board, ground: int, share: float, random: Stream) -> int:
    """Round patches that together cover about this share of the ground."""
    found, spots = 0, indices(ground)
    while (found & ground).bit_count() < share * len(spots):
        patch = board.dilated(1 << random.choice(spots))
        for _ in range(random.below(3)):
            patch = board.grown(patch)
        found |= patch
    return found & ground
