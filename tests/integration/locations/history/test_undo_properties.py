"""After a random run of edits, undoing them last first restores every row."""

import json
import random
from contextlib import suppress

import pytest

from generators import GenerationError
from locations import Conflict, InvalidInput, NotFound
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
        self.edits = [getattr(self, name) for name in dir(self) if name.startswith("edit_")]

    def step(self):
        with collecting_notices(), suppress(Conflict, InvalidInput, NotFound, GenerationError):
            self.random.choice(self.edits)()

    def pick(self, where="parent_id IS NOT NULL", table="locations"):
        ids = [row[0] for row in self.raw.execute(f"SELECT id FROM {table} WHERE {where} ORDER BY id")]
        if not ids:
            raise NotFound("Nothing to pick.")
        return self.random.choice(ids)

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
