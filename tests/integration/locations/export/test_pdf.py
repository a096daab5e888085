"""PDFs of generated places, from the command and from the views of players."""

from pathlib import Path

import numpy as np
import pytest

from locations import InvalidInput
from tests.oracles.pdf_reader import Pdf, needs_poppler

pytestmark = needs_poppler


def printed(view, ref, **options):
    (content,) = view.export(ref, "pdf", **options).values()
    return Pdf(content)


def test_a_worlds_booklet_has_every_place_and_no_colour(export, tree, tmp_path):
    (file,) = export("aldor", "pdf", tmp_path / "aldor.pdf", "--paper", "Letter")
    pdf = Pdf(Path(file).read_bytes())
    assert {tuple(sorted(size)) for size in pdf.sizes()} == {(8.5, 11)}
    texts, marks = pdf.texts(), pdf.bookmarks()
    for each in tree.descendants("aldor"):
        pages = [page for _, title, page in marks if title.endswith(each.name)]
        assert each.kind == "junction" or any(each.name in texts[page - 1] for page in pages)
    page = pdf.pixels(1, 50)
    assert np.ptp(page, axis=2).max() == 0
    assert 0.01 < 1 - page.mean() / 255 < 0.15
    assert pdf.content == printed(tree, "aldor", paper="letter").content


def test_a_level_is_a_poster_and_a_dungeon_a_booklet_unless_asked(tree, levels):
    assert "one inch" in printed(tree, levels[0]).texts()[0]
    assert "one inch" not in "".join(printed(tree, levels[0], layout="booklet").texts())
    assert "one inch" not in "".join(printed(tree, "aldor/crypt").texts())
    marks = printed(tree, "aldor/crypt", layout="poster").bookmarks()
    assert [title for depth, title, _ in marks if depth == 1] == [f"Crypt: {each.name}" for each in levels]


def test_a_building_has_a_map_of_each_floor(tree):
    inn = tree.generate("building", name="Eel", seed=3, options={"storeys": 2, "cellar": True})
    floors = {"Eel", *(f"Eel: {each.name}" for each in tree.children(inn) if each.kind == "level")}
    assert len(floors) == 3
    for layout in (None, "poster"):
        assert floors <= {title for _, title, _ in printed(tree, inn, layout=layout).bookmarks()}


def test_a_handout_does_not_change_with_what_players_may_not_know(tree, levels):
    room = next(each for each in tree.children(levels[0]) if not each.secret)
    before = printed(tree.for_players(), "aldor/crypt")
    assert "Players’ handout" in before.texts()[0]
    tree.add(room, "Hoard", "niche", secret=True)
    tree.update(room, attributes={"trap": "scythe"})
    assert printed(tree.for_players(), "aldor/crypt").content == before.content
    whole = " ".join(printed(tree, "aldor/crypt").texts())
    assert all(words in whole for words in ("Hoard secret niche", "trap: scythe", "Game master’s copy"))


def test_a_partys_handout_has_only_the_rooms_that_it_knows(export, tree, levels, tmp_path):
    rooms = [each for each in tree.children(levels[0]) if each.kind == "room"]
    party = tree.add_party("Red Company", at=rooms[0])
    (file,) = export("aldor/crypt", "pdf", tmp_path, "--party", "Red Company")
    text = " ".join(Pdf(Path(file).read_bytes()).texts())
    known = {each.name for each in tree.for_party(party).children(levels[0])}
    assert {each.name for each in rooms if each.name in text} == known < {each.name for each in rooms}
    assert levels[1].name not in text


@pytest.mark.parametrize(
    ("format", "options", "message"),
    [
        ("geojson", {"paper": "a4"}, "Only pdf has a paper"),
        ("pdf", {"layout": "scroll"}, "booklet, poster"),
        ("pdf", {"layout": "poster"}, "overview"),
        ("pdf", {"style": "oil"}, "no style 'oil'"),
        ("pdf", {"square": True}, "Only uvtt"),
    ],
)
def test_wrong_options_are_refused(tree, format, options, message):
    with pytest.raises(InvalidInput, match=message):
        tree.export("aldor", format, **options)
