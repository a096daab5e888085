import random
from fractions import Fraction
from itertools import product

import pytest

from generators.map_view import MapView
from locations.travel.sight import visible_cells
from tests.oracles.travel import drawn_map


def centres_see_each_other(rows, a, b):
    """Follows the line between the centres. It may graze opaque cells, but only on one of its sides."""
    (x, y), (dx, dy) = a, (b[0] - a[0], b[1] - a[1])
    steps, grazed = max(abs(dx), abs(dy)), set()
    for step in range(1, steps):
        at = x + Fraction(dx * step, steps), y + Fraction(dy * step, steps)
        low, high = ([int(each + nudge) for each in at] for nudge in (Fraction(499, 1000), Fraction(1, 2)))
        grazed |= {side for side, (cx, cy) in enumerate((low, high)) if rows[cy][cx] in "#+"}
    return len(grazed) < 2


@pytest.mark.parametrize("seed", range(8))
def test_sight_is_symmetric_and_follows_straight_lines(seed):
    dice = random.Random(seed)
    rows = ["".join(dice.choices(".#+", (12, seed % 4 + 1, 1), k=13)) for _ in range(10)]
    view = MapView(drawn_map(rows))
    stands = [(x, y) for x, y in product(range(13), range(10)) if rows[y][x] != "#"]
    seen = {cell: visible_cells(view, cell) for cell in stands}
    for a, b in product(stands, stands):
        assert (b in seen[a]) == (a in seen[b])
        assert b not in seen[a] or centres_see_each_other(rows, a, b)
    assert all(view.contains(*cell) for cells in seen.values() for cell in cells)


def test_a_room_shows_its_walls_and_a_door_hides_what_is_behind():
    view = MapView(drawn_map(["#######", "#...#.#", "#...+.#", "#...#.#", "#######"]))
    assert visible_cells(view, (2, 2)) == set(product(range(5), range(5)))
    assert (5, 2) in visible_cells(view, (2, 2), opaque={(4, 2): False})
    assert (5, 2) not in visible_cells(view, (2, 2))
    assert {(1, 2), (5, 2)} <= visible_cells(view, (4, 2))
    assert visible_cells(view, (2, 2), 1) == {(2, 2), (1, 2), (3, 2), (2, 1), (2, 3)}
    assert visible_cells(view, (2, 2), 0) == {(2, 2)}
    assert visible_cells(view, (7, 2)) == set()


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 9), (30, 2), (17, 17)])
def test_open_ground_is_seen_whole(width, height):
    view, cells = MapView(drawn_map(["." * width] * height)), set(product(range(width), range(height)))
    assert all(visible_cells(view, cell) == cells for cell in cells)
