"""Posters, measured on the pages as Poppler draws them."""

import re
from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage

from locations.errors import InvalidInput
from locations.export.pdf.options import PrintOptions
from locations.export.pdf.page_grid import page_grid
from locations.export.pdf.poster import poster
from tests.oracles.pdf_reader import Pdf, needs_poppler
from tests.oracles.sheets import CRYPT, crypt, typed

pytestmark = needs_poppler

DPI = 100
PAPERS = {"a4": (8.268, 11.693), "letter": (8.5, 11)}


def printed(*floors, **options):
    return Pdf(poster(floors, PrintOptions.checked(**options, handout=False)))


def hall(width, height):
    return typed(["#" * (width + 2), *[f"#{'.' * width}#"] * height, "#" * (width + 2)])


def greys(pdf, page):
    return pdf.pixels(page, DPI)[..., 0]


def middles(marked):
    """The middle of each run of marked pixels, in inches."""
    return np.array(
        [(run.start + run.stop) / 2 / DPI for (run,) in ndimage.find_objects(ndimage.label(marked)[0])]
    )


def cuts(page):
    """Where the crop marks are, as left and right, and top and bottom. They are the outermost ink."""
    rows, columns = np.nonzero(page < 200)
    return middles(page[rows.max() - 3] < 200), middles(page[:, columns.min() + 3] < 200)


@pytest.mark.parametrize(("paper", "squares"), [("a4", (7, 10)), ("letter", (7, 9))])
def test_a_square_is_one_inch_and_the_cuts_follow_the_grid(paper, squares):
    pdf = printed(hall(3 * squares[0], 3 * squares[1]), paper=paper)
    assert pdf.sizes() == [pytest.approx(PAPERS[paper], abs=0.001)] * 10
    page = greys(pdf, 6)
    for axis, count, (first, last) in zip((0, 1), squares, cuts(page), strict=True):
        lines = middles(np.median(page, axis=axis) < 230)
        assert lines == pytest.approx(first + np.arange(count + 1), abs=0.011)
        assert last - first == pytest.approx(count, abs=0.011)
    rows, columns = np.nonzero(page < 200)
    assert min(rows.min(), columns.min(), len(page) - rows.max(), page.shape[1] - columns.max()) > 0.2 * DPI


def test_pages_overlap_and_show_the_cells_that_they_name():
    pdf, rows = printed(crypt(), paper="letter"), CRYPT.split()
    seen, strips = set(), []
    for number, text in enumerate(pdf.texts()[1:], 2):
        x0, y0 = map(int, re.search(r"from (-?\d+),(-?\d+)", text.replace("−", "-")).groups())
        page = greys(pdf, number)
        (left, right), (top, bottom) = (np.rint(each * DPI).astype(int) for each in cuts(page))
        strips.append([page[top + 9 : bottom - 9, x - 22 : x + 22] for x in (left, right)])
        for y, x in np.ndindex(round((bottom - top) / DPI), round((right - left) / DPI)):
            if 0 <= y0 + y < len(rows) and 0 <= x0 + x < len(rows[0]):
                seen.add((x0 + x, y0 + y))
                square = page[top + y * DPI :, left + x * DPI :][20:80, 20:80]
                symbol = rows[y0 + y][x0 + x]
                assert symbol not in "<>+o" or (square < 128).mean() > 0.03
                assert symbol != "." or (square < 128).mean() < 0.03
    assert seen >= {(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each != "#"}
    assert strips[0][1].min() < 50
    assert abs(strips[0][1] - strips[1][0]).mean() < 6


def test_empty_pages_are_left_out_and_the_index_names_the_rest():
    rows = ["#" * 23, "#" + "." * 21 + "#", *["#." + "#" * 21] * 29, "#" * 23]
    pdf = printed(typed(rows))
    names = ["A1", "A2", "A3", "B1", "C1"]
    assert pdf.bookmarks() == [(1, "Crypt", 1), *((2, name, page) for page, name in enumerate(names, 2))]
    index, corner, *_ = pdf.texts()
    assert re.findall(r"\b[A-Z]\d", index) == names
    assert "5 ft" in index
    assert "joins east A2, south B1" in corner


@pytest.mark.parametrize("seed", range(5))
def test_the_grid_has_the_fewest_pages_that_cover_the_map(seed):
    used = np.random.default_rng(seed).random((23, 31)) < 0.02
    cells, grid = np.argwhere(used).tolist(), page_grid(used, PAPERS["a4"])

    def pages(columns, rows, left, top):
        return {((y - top) // rows, (x - left) // columns) for y, x in cells}

    assert grid.pages == sorted(pages(grid.columns, grid.rows, grid.x, grid.y))
    shapes = ((7, 10), (10, 7))
    assert len(grid.pages) == min(len(pages(*shape, *at)) for shape in shapes for at in np.ndindex(shape))


def test_a_wide_room_turns_the_page():
    assert printed(hall(10, 7)).sizes()[1:] == [pytest.approx(PAPERS["a4"][::-1], abs=0.001)]


def test_a_secret_door_is_a_wall():
    assert printed(typed(CRYPT)).content == printed(typed(CRYPT.replace("S", "#"))).content


def test_the_default_style_has_no_colour_and_takes_little_ink():
    ink, parchment = (printed(crypt(), style=style).pixels(2, 30) for style in (None, "parchment"))
    assert np.ptp(ink, axis=2).max() == 0
    assert 255 - ink.mean() < 0.5 * (255 - parchment.mean())


def test_the_map_is_stored_once_for_all_its_pages():
    pdf = printed(hall(49, 50))
    assert len(pdf.sizes()) == 36
    assert len(pdf.content) < 250_000


@pytest.mark.parametrize(
    ("sheet", "options", "message"),
    [
        (hall(210, 200), {}, "at most 300 pages.*would have 601"),
        (typed("### ###"), {}, "no open ground"),
        (replace(crypt(), data=crypt().data | {"cell_size_m": 1000}), {}, "overview"),
        (crypt(), {"style": "hex"}, "parchment, painted, ink"),
        (crypt(), {"paper": "a3"}, "no paper 'a3'. Use one of a4, letter"),
    ],
)
def test_refusals_name_the_cause(sheet, options, message):
    with pytest.raises(InvalidInput, match=message):
        printed(sheet, **options)
