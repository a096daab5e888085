import pytest

from locations import Forbidden, InvalidInput, LocationsWarning
from tests.oracles.import_samples import PLACES, as_file, picture

NESTED = {
    "name": "Vale",
    "kind": "world",
    "children": [
        {
            "name": "Kell",
            "kind": "town",
            "ruler": "Ann",
            "hours": {"Sörby": 2.5, "Old Mill": 0.25},
            "children": [
                {"name": "Old Mill", "kind": "ruin", "secret": True, "description": 'Burnt, and "haunted".'}
            ],
        },
        {"name": "Sörby", "kind": "village", "hours": {"Kell": 3}},
    ],
}


@pytest.mark.parametrize("content", [PLACES, NESTED], ids=["csv", "json"])
def test_a_list_is_stored_as_if_added_by_hand_and_is_one_change(tree, content):
    assert tree.import_file(as_file(content), dry_run=True)[:4] == (0, None, "vale", "vale")
    assert tree.roots() == [] == list(tree.changes().items)
    vale = tree.import_file(as_file(content))
    assert [(e.address, e.kind, e.secret, e.attributes, e.description) for e in tree.descendants(vale)] == [
        ("vale/kell", "town", False, {"ruler": "Ann"}, ""),
        ("vale/kell/old-mill", "ruin", True, {}, 'Burnt, and "haunted".'),
        ("vale/sörby", "village", False, {}, ""),
    ]
    assert tree.route("vale/kell/old-mill", "vale/sörby").hours == 2.75
    assert tree.route("vale/sörby", "vale/kell").hours == 3
    seed = tree.generation("vale/kell/old-mill")
    (change,) = tree.changes().items
    assert change.summary == "imported the world Vale"
    tree.undo(change.id)
    assert (
        tree.generation(tree.add(tree.add(tree.add(None, "Vale", "world"), "Kell", "town"), "Old Mill", "x"))
        == seed
    )


TWINS = "name,parent\nNorth,\nSouth,\nKell,North\nKell,South\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TWINS + "Inn,Kell", "row 6, the parent 'Kell' is ambiguous: it fits row 4 and row 5"),
        (TWINS + "Inn,Nroth", "row 6, the parent 'Nroth' is not in the list.*North"),
        ("name,parent\nTop,\nA,B\nB,A", "row 3, the parents of A lead in a circle"),
        ("name,parent\nA,B\nB,A", "row 2, the parents of A lead in a circle"),
        ("name,parent\n0,\n" + "".join(f"{n + 1},{n}\n" for n in range(70)), "64 levels deep"),
        ("name,hours\nA,A: 1", "row 2, the destination 'A'"),
    ],
    ids=range(6),
)
def test_names_that_fit_no_single_place_are_refused_with_their_row(tree, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        tree.import_file(as_file(text))
    assert tree.roots() == []


def test_paths_tell_namesakes_apart_and_several_tops_get_a_root(tree):
    top = tree.import_file(as_file(TWINS + "Inn,south/kell\nInn,South/Kell"), name="Realm")
    assert [each.slug for each in tree.children("realm/south/kell")] == ["inn", "inn-2"]
    assert (top.kind, top.needs_map) == ("world", False)


def test_a_list_joins_a_stored_world(tree):
    world = tree.generate("world", name="Aldor", seed=7, options={"size": [30, 20]})
    first, second = tree.children(world)[:2]
    (x, y), campaign, steps = second.cell, tree.within(world), []
    text = f"name,parent,x,y,hours\nInn,{first.name},,,{second.address}: 1\nCairn,,{x},{y},\nWell,,,,\n"
    assert (
        campaign.import_file(as_file(text), world, progress=lambda *step: steps.append(step)).id == world.id
    )
    assert (steps, tree.route(f"{first.address}/inn", second).hours) == ([(1, 1)], 1)
    assert tree.route(first, "aldor/cairn").legs
    with pytest.raises(InvalidInput, match=r"row 3, Raft cannot stand there.*ocean"):
        tree.import_file(as_file("name,x,y\nHut,,\nRaft,0,0"), world)
    assert tree.find("Hut") == []
    for view in (campaign, tree.for_players()):
        with pytest.raises(Forbidden):
            view.import_file(as_file(PLACES))


def test_positions_need_a_map(tree):
    text = "name,x,y\nKell,3,4\n"
    with pytest.warns(LocationsWarning, match="Kell in row 2"):
        assert tree.import_file(as_file(text)).attributes == {"position": [3, 4]}
    assert tree.import_file(as_file(text), tree.import_file(as_file(picture()), scale="30km")).cell == (3, 4)


def test_the_command_says_what_it_did_and_left_out(cli, tmp_path):
    file = tmp_path / "north_march.csv"
    file.write_text("name,\nA,x\nB,\n")
    said = cli("import", file, "--dry-run")
    assert said.stdout == "Would import to north-march. Nothing was stored.\n"
    assert (
        said.stderr == "Reading a list of places.\nStoring 2 places.\n"
        "Warning: Column 2 has no heading, and was left out.\n"
    )
    assert cli("import", file).stdout.startswith("Imported to north-march ")
    assert cli("import", tmp_path / "absent.csv").exit_code == 1
