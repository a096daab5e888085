"""Booklets, as Poppler reads them."""

from io import BytesIO

import pytest
from fontTools.ttLib import TTFont

from locations.errors import InvalidInput, LocationsWarning
from locations.export.pdf import booklet as module
from locations.export.pdf import options
from locations.export.pdf.booklet_maps import parts
from locations.export.pdf.options import PrintOptions
from locations.render.fonts import installed_fonts
from locations.render.text_shaper import missing_scripts
from locations.values import Edge
from tests.oracles.pdf_reader import Pdf, needs_poppler
from tests.oracles.sheets import crypt, place, typed

pytestmark = needs_poppler

ROOT = place(1, "Crypt", "level", parent_id=None, address="crypt")


def printed(places, edges=(), sheets=None, root=ROOT, **given):
    chosen = PrintOptions.checked(**given, handout=False)
    return Pdf(module.booklet([root, *places], edges, {}, sheets or {}, chosen))


def test_a_map_comes_with_its_keyed_text_and_bookmarks():
    sheet = crypt()
    places = [each._replace(attributes={"trap": {"dc": 12}} if each.secret else {}) for each in sheet.places]
    pdf = printed(places[::-1], [Edge(0, 2, 3, 0.002, kind="door", requires="iron key")], {1: sheet})
    (text,) = pdf.texts()
    assert "1. Porch room, 25 × 15 ft, at 3,2 Cold air. → 2. Hall: east, door (needs iron key) · 7 s" in text
    assert 'trap: {"dc": 12}' in text
    assert "Secret doors: 14,2 (4. Hoard and 2. Hall)" in text
    assert [title for _, title, _ in pdf.bookmarks()] == [
        "Crypt",
        "1. Porch",
        "2. Hall",
        "3. Cellar",
        "4. Hoard",
    ]
    assert (pdf.pixels(1, 40)[50:150] < 100).mean() > 0.02


def test_each_map_is_a_chapter_and_is_referred_to_by_its_page():
    places = [
        place(2, "Zenith", "ruin"),
        place(3, "Barrow", "dungeon"),
        place(4, "Level 1", "level", parent_id=3),
        place(5, "Hall", parent_id=4, number=1),
        place(6, "Éyrie", "ruin"),
    ]
    pdf = printed(places, [Edge(0, 2, 5, 1, kind="portal")], {4: crypt()})
    assert pdf.bookmarks() == [
        (1, "Crypt", 1),
        *((2, name, 1) for name in ("Barrow", "Éyrie", "Zenith")),
        (2, "Barrow: Level 1", 2),
        (3, "1. Hall", 2),
    ]
    assert "Level 1 p. 2" in pdf.texts()[0]
    assert "1. Hall (Level 1) (p. 2): portal" in pdf.texts()[0]


@pytest.mark.parametrize(
    "words",
    [
        '#panic("x") *a* _b_ $c$ <d> @e \\ ] // -- "f"',
        "Zoë's office",
        "Подземелье",
        "Λαβύρινθος",
        "Զնդան",
        "地下城",
    ],
)
def test_text_can_be_selected_as_it_was_typed(words):
    if missing_scripts(words):
        pytest.skip("No font here has this script.")
    pdf = printed([place(2, words, description=words)], root=ROOT._replace(name=words))
    assert pdf.texts()[0].count(words) == 4, "in the title, the heading, the description and the footer"
    assert [title for _, title, _ in pdf.bookmarks()] == [words, words]


def test_a_right_to_left_paragraph_starts_at_the_right():
    if missing_scripts("מערה"):
        pytest.skip("No font here has Hebrew.")
    edges = dict(printed([place(2, "Cave", description="מערה א")]).words())
    first = edges.get("מערה") or edges["מערה"[::-1]]
    assert first > edges["א"] > 3


def test_the_chosen_font_comes_before_the_installed_ones(monkeypatch):
    having = [font for font in installed_fonts() if font.has_outlines and font.covers("Զ")]
    if len(having) < 2:
        pytest.skip("This needs two fonts with Armenian.")
    name = TTFont(BytesIO(having[-1].path.read_bytes()), fontNumber=0)["name"].getDebugName(6)
    assert name not in printed([place(2, "Զնդան")]).fonts()
    monkeypatch.setenv("LOCATIONS_FONT", str(having[-1].path))
    assert name in printed([place(2, "Զնդան")]).fonts()


def test_a_character_that_no_font_has_gives_a_warning():
    with pytest.warns(LocationsWarning, match="No font.*LOCATIONS_FONT"):
        printed([place(2, "Cave", description="\U00018b00 \U00016fe4")])


def test_a_long_word_stays_in_its_column():
    words = printed([place(2, "W" * 200, description="m" * 300)]).words()
    assert sum(word.count("m") for word, _ in words if set(word) == {"m"}) == 300
    assert max(right for word, right in words if set(word) <= set("Wm")) < 4.1


def test_too_much_text_is_refused_before_it_is_set(monkeypatch):
    monkeypatch.setattr(module, "typesetter", None)
    with pytest.raises(InvalidInput, match=r"at most 300 pages.*crypt would have more"):
        printed([place(id, "Cell", description="Dark.\n" * 100) for id in range(2, 1000)])


def test_the_limit_holds_for_the_pages_as_they_are_set(monkeypatch):
    for each in (module, options):
        monkeypatch.setattr(each, "MAX_PAGES", 2)
    places = [place(id, "Cell") for id in range(2, 130)]
    assert len(printed(places[:70]).sizes()) == 2
    with pytest.raises(InvalidInput, match=r"at most 2 pages.*would have 3"):
        printed(places)


def test_a_large_world_is_also_shown_in_the_parts_that_have_places():
    towns = [place(2, "West", "town", 10, 3), place(3, "East", "town", 690, 3)]
    assert parts(typed(["." * 700] * 9, type="world_map", places=towns)) == [(0, 0, 238, 9), (464, 0, 236, 9)]
    assert parts(typed(["." * 240] * 9, type="world_map", places=towns[:1])) == []
