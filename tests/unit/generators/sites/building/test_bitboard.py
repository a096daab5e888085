import numpy as np
import pytest
from scipy import ndimage

from generators.sites.building.bitboard import Board


@pytest.mark.parametrize("seed", range(20))
def test_a_bitboard_agrees_with_scipy(seed):
    random = np.random.default_rng(seed)
    width, height = random.integers(2, 20, 2).tolist()
    mask, board = random.random((height, width)) < 0.6, Board(width, height)
    mask[0, -1] = True
    bits = board.from_mask(mask)
    assert (board.to_mask(board.grown(bits)) == ndimage.binary_dilation(mask)).all()
    assert (board.to_mask(board.dilated(bits, 2)) == ndimage.binary_dilation(mask, np.ones((5, 5)))).all()
    assert (board.to_mask(board.opened(bits)) == ndimage.binary_opening(mask, np.ones((2, 2)))).all()
    boxes = [
        (x.start, y.start, x.stop - x.start, y.stop - y.start)
        for y, x in ndimage.find_objects(ndimage.label(mask)[0])
    ]
    assert [board.bounds(piece) for piece in board.pieces(bits)] == boxes
    cover = board.cover(bits)
    assert board.rects(cover) == bits and sum(w * h for _, _, w, h in cover) == mask.sum()
