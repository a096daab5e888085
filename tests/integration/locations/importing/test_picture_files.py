import base64
import io
import json

import pytest
from PIL import Image

from locations import Conflict, Forbidden, InvalidInput, NoRoute, Position
from locations.render import frame
from tests.oracles.import_samples import as_file, picture, saved

RED, BLUE = (200, 30, 30), (30, 30, 200)


def two_colors(right=BLUE, border=200):
    image = Image.new("RGB", (400, 300), RED)
    image.paste(right, (border, 0, 400, 300))
    return saved(image)


def color_at(tree, ref, x, y):
    page = frame(tree.sheet(ref))
    with Image.open(io.BytesIO(tree.render(ref, width=300))) as drawn:
        return pytest.approx(
            drawn.getpixel([each * 300 / page.width for each in page.to_picture(x, y)])[:3], abs=8
        )


def test_places_stand_on_the_picture_and_only_links_join_them(tree):
    world = tree.import_file(as_file(two_colors()), name="Isle", scale="100km")
    a, b = (tree.add(world, name, "village", xy=(x, 9)) for name, x in (("A", 5), ("B", 150)))
    with pytest.raises(NoRoute):
        tree.route(a, b)
    tree.link(a, b, 20)
    assert tree.route(a, b).hours == 20
    assert (color_at(tree, world, 90, 70), color_at(tree.for_players(), world, 110, 70)) == (RED, BLUE)
    with pytest.raises(Conflict, match="isle/b would lie outside"):
        tree.import_file(as_file(picture()), at=world, scale="20px=5ft")


def test_a_tabletop_export_has_the_picture_on_its_squares(tree):
    room = tree.import_file(as_file(two_colors()), scale="100px=5ft")
    (file,) = tree.export(room, "uvtt").values()
    with Image.open(io.BytesIO(base64.b64decode(json.loads(file)["image"]))) as drawn:
        assert [drawn.getpixel((x, 150))[:3] for x in (185, 215)] == [
            pytest.approx(c, abs=8) for c in (RED, BLUE)
        ]


@pytest.mark.parametrize("scale", ["100km", "13.7px=5ft"])
def test_nothing_that_a_party_gets_depends_on_unseen_pixels(tree, scale):
    world = tree.import_file(as_file(two_colors()), scale=scale)
    seen = tree.for_party(tree.add_party("Red", at=Position(world, 2, 2)))
    sheet = seen.sheet(world)
    last = max(x for row in sheet.view.mask("unexplored") for x, unseen in enumerate(row) if not unseen)
    with pytest.raises(Forbidden):
        sheet.image.whole_file()

    def drawn(*colors):
        tree.import_file(as_file(two_colors(*colors)), at=world, scale=scale)
        return seen.render(world, format="svg")

    border = int((last + 1) * sheet.image.pixels_per_cell)
    assert drawn(BLUE, border) == drawn((0, 255, 0), border) != drawn(BLUE, border - 1)


def test_undo_dumps_and_copies_carry_the_picture_and_edits_do_not_copy_it(tree, raw):
    content = saved(Image.effect_noise((400, 300), 60))
    world = tree.import_file(as_file(content), scale="20px=5ft")
    tree.update(world, name="Isle")
    tree.add(world, "A", "village", xy=(1, 1))
    recorded = raw.execute("SELECT sum(length(e::text)) FROM location_change_entries e").fetchone()[0]
    assert recorded < len(content) / 20

    tree.import_file(as_file(picture()), at=world, scale="20px=5ft")
    assert tree.sheet(world).image.whole_file() == picture()
    tree.undo(tree.changes().items[-1].id)
    tree.delete(world, recursive=True)
    assert raw.execute("SELECT count(*) FROM location_images").fetchone() == (0,)
    tree.undo(tree.changes().items[-1].id)
    tree.dump(world, file := io.BytesIO())
    for each in (world, tree.copy(world), tree.load(as_file(file.getvalue()))):
        assert tree.sheet(each).image.whole_file() == content
    damaged = json.loads(file.getvalue())
    damaged["images"][0]["content"] = base64.b64encode(content[:-99]).decode()
    with pytest.raises(InvalidInput, match="damaged"):
        tree.load(as_file(damaged))
