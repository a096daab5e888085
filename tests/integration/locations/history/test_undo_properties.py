"""After a random run of edits, undoing them last first restores every row."""

import json
import random
from contextlib import suppress

import pytest

from generators import GenerationError
from locations import Conflict, InvalidInput, NoRoute, NotFound, Position
from locations.notices import collecting_notices
from tests.oracles.snapshots import differing, snapshot

SEEDS = [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 8))]


class Editor:
    """Makes one random change at a time, through Tree or plain SQL."""

    def __init__(self, tree, raw, seed):
        self.tree, self.raw, self.random = tree, raw, random.Random(seed)
        self.world = tree.generate("world", seed=seed, options={"size": "24x18"})
        tree.generate("dungeon", under=self.world, seed=seed, options={"size": "10x8"})
        tree.add(tree.add(None, "Elsewhere", "plane"), "Gate", "gate")
        tree.add_party("Red Company", at=Position(self.world.id, *self.spot()), knows="geography")
        self.edits = [getattr(self, name) for name in dir(self) if name.startswith("edit_")]
        self.deck = []

    def step(self):
        """Each kind of edit has its turn, in a random order, before any comes again."""
        self.deck = self.deck or self.random.sample(self.edits, len(self.edits))
        with collecting_notices(), suppress(Conflict, InvalidInput, NoRoute, NotFound, GenerationError):
            self.deck.pop()()

    def pick(self, where="parent_id IS NOT NULL", table="locations"):
        ids = [row[0] for row in self.raw.execute(f"SELECT id FROM {table} WHERE {where} ORDER BY id")]
        if not ids:
            raise NotFound("Nothing to pick.")
        return self.random.choice(ids)

    def coin(self):
        return self.random.random() < 0.5

    def spot(self):
        data = self.tree.map(self.world)
        legend, grid = data["terrain"]["legend"], data["terrain"]["grid"]
        land = [(x, y) for y, row in enumerate(grid) for x, i in enumerate(row) if legend[i]["walkable"]]
        return self.random.choice(land)

    def edit_add(self):
        self.tree.add(self.world, "Camp", "camp", xy=self.spot(), secret=self.random.random() < 0.3)

    def edit_add_inside(self):
        self.tree.add(self.pick(), "Camp", "camp")

    def edit_field(self):
        number = self.random.randrange(4)
        column, value = self.random.choice(
            [
                ("name", f"Name {number}"),
                ("slug", f"slug-{number}"),
                ("secret", number > 1),
                ("locked", number > 2),
            ]
        )
        self.tree.update(self.pick(), **{column: value})

    def edit_attributes(self):
        value = self.random.choice([None, 1.5, [1, 2], {}, {"a": {"b": 1}}, {"a": None, "c": "x"}])
        given = {self.random.choice("xy"): value}
        self.tree.update(self.world, attributes=given, merge_attributes=self.random.random() < 0.8)

    def edit_position(self):
        self.tree.update(self.pick(f"parent_id = {self.world.id}"), xy=self.spot())

    def edit_move(self):
        self.tree.move(self.pick(), self.random.choice([None, self.pick("true"), self.pick("true")]))

    def edit_delete(self):
        self.tree.delete(self.pick(f"id <> {self.world.id}"), recursive=True)

    def edit_link(self):
        self.tree.link(self.pick(), self.pick("true"), self.random.randrange(1, 9), kind="portal")

    def edit_edge(self):
        edge = self.pick("true", "location_edges")
        a, b = self.raw.execute(
            "SELECT from_location_id, to_location_id FROM location_edges WHERE id = %s", [edge]
        ).fetchone()
        self.random.choice([self.tree.unlink, self.tree.set_closed])(a, b)

    def edit_edge_by_id(self):
        fields = [{"hours": 2.5}, {"kind": "track"}, {"secret": True}, {"closed": True}, {"requires": "key"}]
        chosen = self.random.choice([*fields, {"attributes": {"toll": self.random.randrange(3)}}])
        self.tree.update_edge(self.pick("true", "location_edges"), both_ways=self.coin(), **chosen)

    def edit_paint_world(self):
        x, y = self.spot()
        terrain = self.random.choice(["forest", "swamp", "water", "grass", "desert"])
        self.tree.paint(self.world, {(x, y): terrain, (max(x - 1, 0), y): terrain})

    def edit_paint_site(self):
        site = self.pick(f"representation_data ? 'terrain' AND id <> {self.world.id}")
        data = self.tree.map(site)
        x, y = self.random.randrange(data["width"] - 3), self.random.randrange(data["height"])
        terrain = self.random.choice(["floor", "wall", "door", "water"])
        self.tree.paint(site, {(x + step, y): terrain for step in range(4)})

    def edit_feature(self):
        if features := self.tree.features(self.world):
            feature, text = self.random.choice(features), f"Aln {self.random.randrange(99)}"
            field = self.random.choice(["name", "description"])
            self.tree.update_feature(self.world, feature.name, type=feature.type, **{field: text})

    def edit_set_map(self):
        site = self.pick(f"representation_data ? 'terrain' AND id <> {self.world.id}")
        self.tree.set_map(self.pick("kind IN ('camp', 'gate', 'hut')"), self.tree.map(site))

    def edit_copy(self):
        self.tree.copy(self.pick(), under=self.random.choice([None, self.world, self.pick()]))

    def edit_party(self):
        party, place = self.pick("true", "location_parties"), self.pick()
        self.random.choice(
            [
                lambda: self.tree.add_party(f"Band {place}", at=place),
                lambda: self.tree.update_party(party, name=f"Crew {place}", keys=["key"]),
                lambda: self.tree.update_party(party, at=place),
                lambda: self.tree.update_party(party, at=Position(self.world.id, *self.spot())),
                lambda: self.tree.delete_party(party),
            ]
        )()

    def edit_knowledge(self):
        party, place = self.pick("true", "location_parties"), self.pick()
        if self.coin():
            self.tree.reveal(party, place, recursive=self.coin(), visited=self.coin())
        else:
            self.tree.forget(party, place)

    def edit_travel(self):
        party, goal = self.pick("true", "location_parties"), self.pick(f"parent_id = {self.world.id}")
        self.tree.reveal(party, goal)
        self.tree.travel(party, goal, hours=self.random.choice([1, 8]), off_road=True)

    def edit_fill(self):
        self.tree.ensure_map(self.pick("filled_at IS NULL AND kind IN ('village', 'ruin', 'bridge', 'ford')"))

    def edit_regenerate(self):
        filled = self.pick("filled_at IS NOT NULL AND kind IN ('world', 'dungeon', 'level')")
        self.tree.regenerate(filled, seed=self.random.randrange(9))

    def edit_by_sql(self):
        """Several statements in one transaction, some of them on the same row."""
        place, edge, (x, y) = self.pick(), self.pick("true", "location_edges"), self.spot()
        statements = [
            ("UPDATE locations SET description = description || 'x', number = 7 WHERE id = %s", [place]),
            ("UPDATE location_edges SET travel_cost = travel_cost / 3 WHERE id = %s", [edge]),
            ("DELETE FROM locations WHERE id = %s", [place]),
            (
                "UPDATE locations SET representation_data = jsonb_set(representation_data, %s, %s)"
                " WHERE id = %s",
                [["moisture", str(y), str(x)], json.dumps(self.random.randrange(100)), self.world.id],
            ),
            (
                "INSERT INTO locations (parent_id, slug, name, kind)"
                " SELECT id, 'hut', 'Hut', 'hut' FROM locations WHERE id = %s ON CONFLICT DO NOTHING",
                [place],
            ),
        ]
        with self.raw.transaction():
            for statement in self.random.sample(statements, 3):
                self.raw.execute(*statement)


def changes_since(tree, cursor):
    page = tree.changes(since=cursor)
    return list(page.items), page.cursor


@pytest.mark.parametrize("seed", SEEDS)
def test_undoing_last_first_restores_every_row_and_redoing_brings_it_back(tree, raw, seed):
    editor = Editor(tree, raw, seed)
    made, cursor = changes_since(tree, None)
    steps = [({}, made)]
    for _ in range(40):
        before = snapshot(raw)
        editor.step()
        made, cursor = changes_since(tree, cursor)
        assert made or before == snapshot(raw), "a write left no change in the history"
        steps.append((before, made))
    assert sum(bool(made) for _, made in steps) > 25
    actions = {change.action for _, made in steps for change in made}
    assert actions >= {"paint", "update_edge", "update_feature", "copy", "add_party", "move", "delete"}
    final, undos = snapshot(raw), []
    for before, made in reversed(steps):
        undos += [tree.undo(change.id) for change in reversed(made)]
        assert not differing(before, snapshot(raw)), made
    for undo in reversed(undos):
        tree.undo(undo.id)
    assert not differing(final, snapshot(raw))


@pytest.mark.parametrize("seed", SEEDS)
def test_an_undo_out_of_order_works_or_names_what_is_in_the_way(tree, raw, seed):
    editor = Editor(tree, raw, seed)
    first, outcomes = tree.changes(since="now").cursor, set()
    for _ in range(40):
        editor.step()
        changes = tree.changes(since=first).items
        if not changes:
            continue
        chosen, before = editor.random.choice(changes), snapshot(raw)
        try:
            undo = tree.undo(chosen.id)
        except Conflict as refusal:
            outcomes.add("refused")
            assert refusal.details["change_id"] > chosen.id, refusal
            assert f"change {refusal.details['change_id']}" in str(refusal)
            assert not differing(before, snapshot(raw))
            continue
        outcomes.add("undone")
        if editor.random.random() < 0.5:
            tree.undo(undo.id)
            assert not differing(before, snapshot(raw)), chosen
    assert outcomes == {"refused", "undone"}
    assert not [fault for fault in tree.check() if "no edge" not in fault]


@pytest.mark.parametrize("also", ["", ", name = 'Brill'"])
def test_undoing_an_edit_of_a_map_by_sql_clears_the_edited_flag(tree, raw, also):
    world = tree.generate("wfc-world", seed=1, options={"size": "10x10"})
    before = snapshot(raw)
    edit = """representation_data = representation_data || '{"note": 1}'"""
    raw.execute(f"UPDATE locations SET {edit}{also} WHERE id = %s", [world.id])
    after = snapshot(raw)
    assert tree.get(world).edited
    tree.undo()
    assert not differing(before, snapshot(raw))
    tree.redo()
    assert not differing(after, snapshot(raw))
