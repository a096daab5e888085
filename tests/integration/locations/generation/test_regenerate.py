import math

import pytest

from generators import GenerationError
from locations import Conflict, InvalidInput, NotFound
from tests.oracles.tree_model import contents, hours_between


def all_joined(raw):
    return all(math.isfinite(hours) for row in hours_between(raw).values() for hours in row.values())


def ids(locations):
    return [each.id for each in locations]


def cells_of(data, name):
    legend, grid = data["terrain"]["legend"], data["terrain"]["grid"]
    return {
        (x, y) for y, row in enumerate(grid) for x, index in enumerate(row) if legend[index]["name"] == name
    }


@pytest.mark.parametrize("seed", range(8, 14))
def test_a_renamed_town_keeps_its_id_name_place_and_interior(tree, raw, town, seed):
    tree.expand(town)
    renamed = tree.update(town, name="Newholm")
    interior = contents(raw, renamed.address)
    untouched = tree.descendants("aldor", kind="village")[0]
    result = tree.regenerate("aldor", seed=seed)
    assert {each.name for each in result.kept} == {"Newholm", "Crypt"}
    assert untouched.id in ids(result.removed) and result.added
    assert contents(raw, renamed.address) == interior and tree.get(renamed.address).id == town.id
    terrain = tree.map("aldor")["terrain"]
    assert terrain["legend"][terrain["grid"][town.cell[1]][town.cell[0]]]["walkable"]
    assert all_joined(raw) and tree.check() == []


def test_each_sort_of_work_keeps_a_child(tree, raw):
    locked, by_sql, holder, linked, *_ = (
        each for each in tree.children("aldor") if each.kind in ("town", "village")
    )
    tree.update(locked, locked=True)
    raw.execute("UPDATE locations SET description = 'Mine' WHERE id = %s", [by_sql.id])
    tree.ensure_map(holder)
    tree.update(tree.children(holder)[0], name="My Quarter")
    tree.link(linked, "aldor/crypt", 1, kind="portal")
    kept = tree.regenerate("aldor", seed=99).kept
    assert set(ids(kept)) == set(ids([locked, by_sql, holder, linked, tree.get("aldor/crypt")]))
    assert tree.route(linked, "aldor/crypt").hours <= 1 and not tree.get(locked).edited
    assert all_joined(raw)


def test_a_replay_keeps_every_id_and_what_was_deleted_stays_so(tree, raw, town):
    tree.update(town, name="Newholm")
    tree.regenerate("aldor", seed=8)
    spur = next(each for each in tree.children("aldor") if each.key and len(tree.edges(each)) == 1)
    tree.delete(spur, recursive=True)
    before, data = tree.descendants("aldor"), tree.map("aldor")
    for seed in (None, 8):
        result = tree.regenerate("aldor", seed=seed)
        assert (result.added, result.changed, result.removed) == ((), (), ())
        assert tree.descendants("aldor") == before and tree.map("aldor") == data
    assert tree.generation("aldor")["deleted"] == [spur.key]


def test_a_replay_mends_a_damaged_map_after_its_tile_set_file_is_gone(tree, raw, tmp_path):
    file = tmp_path / "fen.toml"
    file.write_text(
        'name = "fen"\nextends = "overworld"\n[tiles.swamp]\nnext_to = ["swamp", "forest", "coast"]'
    )
    fen = tree.generate("world", seed=1, options={"tileset": str(file)})
    file.unlink()
    data = tree.map(fen)
    raw.execute("UPDATE locations SET representation_data = '{}' WHERE id = %s", [fen.id])
    assert ids(tree.regenerate(fen).changed) == [fen.id] and tree.map(fen) == data
    tree.regenerate(fen, seed=2)
    assert cells_of(tree.map(fen), "swamp")


def test_a_dry_run_foretells_and_changes_nothing(tree, raw):
    before = contents(raw, "aldor")
    foretold = tree.regenerate("aldor", seed=8, dry_run=True)
    assert contents(raw, "aldor") == before
    done = tree.regenerate("aldor", seed=8)
    for part in ("added", "changed", "removed", "kept"):
        assert [each.address for each in getattr(foretold, part)] == [
            each.address for each in getattr(done, part)
        ]


@pytest.mark.parametrize("seed", range(4))
def test_a_level_keeps_its_stairs_and_an_edited_room(tree, raw, levels, seed):
    before = tree.map(levels[1])
    room = tree.update([each for each in tree.children(levels[1]) if not each.secret][3], name="My Room")
    tree.regenerate(levels[1], seed=seed)
    after = tree.map(levels[1])
    assert after["terrain"] != before["terrain"]
    assert all(
        cells_of(after, name) == cells_of(before, name) != set() for name in ("stairs_up", "stairs_down")
    )
    assert tree.at(levels[1], *room.cell).id == room.id
    assert all_joined(raw) and tree.check() == []


def test_a_dungeon_keeps_a_level_that_was_worked_on(tree, raw, levels):
    tree.update(tree.children(levels[1])[0], name="My Room")
    kept = tree.map(levels[1])
    tree.regenerate("aldor/crypt", seed=5)
    now = sorted(tree.children("aldor/crypt"), key=lambda each: each.number)
    assert [each.id in ids(levels) for each in now] == [False, True, False] and tree.map(now[1]) == kept
    assert cells_of(tree.map(now[0]), "stairs_down") == cells_of(kept, "stairs_up")
    assert cells_of(tree.map(now[2]), "stairs_up") == cells_of(kept, "stairs_down")
    assert all_joined(raw)


@pytest.mark.parametrize("kind", ["level", "district"])
def test_a_region_leaves_the_tiles_outside_it(tree, raw, town, kind):
    tree.expand(town)
    site = tree.descendants("aldor", kind=kind)[0]
    before = tree.map(site)["wfc"]
    x, y, width, height = 2, 2, before["width"] // 2, before["height"] // 2
    tree.regenerate(site, region=(x, y, width, height))
    after = tree.map(site)["wfc"]
    changed = {
        (column, row)
        for row in range(before["height"])
        for column in range(before["width"])
        if before["tiles"][before["grid"][row][column]] != after["tiles"][after["grid"][row][column]]
    }
    assert changed and all(x <= column < x + width and y <= row < y + height for column, row in changed)
    assert all_joined(raw) and tree.regenerate(site).changed == ()


def test_a_district_stays_joined_to_its_neighbours(tree, raw, town):
    tree.expand(town)
    for district in tree.descendants(town, kind="district"):
        tree.regenerate(district, seed=1)
    assert all_joined(raw)
    tavern = tree.update(tree.descendants(town, kind="building")[0], name="The Gull")
    tree.regenerate(town, seed=2)
    tree.expand(town)
    assert tree.get(tavern).cell == tavern.cell and all_joined(raw)


def test_refusals_name_their_cause_and_change_nothing(tree, raw, town, levels):
    raw.execute("CREATE TABLE parties (place bigint REFERENCES locations ON DELETE CASCADE)")
    raw.execute("INSERT INTO parties VALUES (%s)", [town.id])
    tree.update(levels[0], locked=True)
    before = contents(raw, "aldor")
    for ref, arguments, error, cause in (
        ("aldor", {"seed": 8}, Conflict, f"parties points at {town.address}"),
        ("aldor", {"seed": 8, "dry_run": True}, Conflict, "parties"),
        ("aldor", {"options": {"size": (12, 12)}}, GenerationError, "Crypt"),
        ("aldor", {"region": (0, 0, 2, 2)}, InvalidInput, "Only a site"),
        (levels[1], {"region": (0, 0, 999, 2)}, InvalidInput, "does not lie on the map"),
        (levels[0], {"seed": 1}, Conflict, "locked"),
        (town, {"seed": 1}, Conflict, "No generator has filled"),
        ("aldor/nowhere", {}, NotFound, "no location"),
    ):
        with pytest.raises(error, match=cause):
            tree.regenerate(ref, **arguments)
    assert contents(raw, "aldor") == before
