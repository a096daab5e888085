"""Components and distances agree with scipy's, down to the order of labels and the breaking of ties."""

import numpy as np
import pytest
from scipy import ndimage

from generators.grids.components import cells_by_label, pieces, rooted
from generators.grids.distances import distance_to, nearest_cells, steps_to


def random_masks():
    random = np.random.default_rng(1)
    for _ in range(400):
        mask = random.random(random.integers(1, 40, 2)) < random.choice([0.003, 0.03, 0.3, 0.6, 0.97])
        mask[tuple(random.integers(0, mask.shape))] = True
        yield mask.T if random.random() < 0.3 else mask
    yield np.indices((9, 9)).sum(axis=0) % 2 == 0


@pytest.mark.parametrize("corners", [False, True])
def test_components_are_numbered_row_by_row(corners):
    for mask in random_masks():
        expected, _ = ndimage.label(mask, np.ones((3, 3)) if corners else None)
        labels, sizes = pieces(mask, corners=corners)
        assert np.array_equal(labels, expected)
        assert sizes.tolist() == np.bincount(expected[mask]).tolist()
        cells, expected_cells = cells_by_label(labels), ndimage.value_indices(expected, ignore_value=0)
        assert list(cells) == list(expected_cells)
        assert all(np.array_equal(cells[label], expected_cells[label]) for label in cells)


def test_rooted_components_are_those_that_a_flood_from_the_roots_reaches():
    for mask in random_masks():
        roots = np.zeros_like(mask)
        roots[0] = True
        assert np.array_equal(rooted(mask, roots), ndimage.binary_propagation(roots & mask, mask=mask))


def test_distances_are_exact():
    for mask in random_masks():
        distances, (ys, xs) = ndimage.distance_transform_edt(~mask, return_indices=True)
        assert np.array_equal(nearest_cells(mask), (xs, ys))
        assert np.array_equal(distance_to(mask), distances)
        assert np.array_equal(steps_to(mask), ndimage.distance_transform_cdt(~mask, "taxicab"))


def test_an_empty_mask_has_no_component_and_is_farther_than_any_cell():
    empty = np.zeros((3, 4), dtype=bool)
    labels, sizes = pieces(empty)
    assert (cells_by_label(labels), sizes.tolist()) == ({}, [0])
    assert distance_to(empty).min() > np.hypot(3, 4)
