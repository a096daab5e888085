"""Changing what a party does not know must not change one byte that it receives.

Every public method of `Tree` is called with arguments that are chosen by their names. So a new method must
refuse the party, or fails here until `arguments` has values with which it answers.
"""

import inspect
import io
import math
import random
import warnings
from datetime import timedelta
from itertools import product

import pytest
from psycopg.types.json import Jsonb

from locations import ChangePage, Forbidden, LocationsError, Position, Tree
from locations.render import styles
from locations.render.textmap import text_map
from locations.values import Sheet

pytestmark = pytest.mark.filterwarnings("ignore::locations.errors.LocationsWarning")

LEVEL = "aldor/crypt/level-1"
VIEWS = {"acting_as", "close", "for_party", "for_players", "within"}
"""These give a tree or nothing, and no data."""
DRAWN = {"render", "export"}
LOADERS = {"load", "import_file"}
"""These refuse a bad file before they refuse the party."""
METHODS = sorted(name for name in dir(Tree) if not name.startswith("_") and name not in VIEWS)


class Game:
    """A party that has been in a town and a few rooms, and all that it might ask."""

    def __init__(self, tree, raw, seed):
        self.tree, self.raw, self.chance = tree, raw, random.Random(seed)
        self.town = self.chance.choice(tree.descendants("aldor", kind="town"))
        self.party = tree.add_party("Red Company", at=self.town, keys=["iron key"])
        rooms = [each for each in tree.children(LEVEL) if not each.secret]
        for room in (rooms[0], *self.chance.sample(rooms, 2)):
            tree.update_party(self.party, at=room)
        tree.reveal(self.party, self.chance.choice(tree.descendants("aldor", kind="ruin")))
        self.view, self.cursor = tree.for_party(self.party), tree.changes(since="now").cursor
        self.known = [tree.get("aldor"), *self.view.descendants("aldor")]
        self.seen = {tree.get(ref).id: self._seen(ref) for ref in ("aldor", LEVEL, self.town.id)}
        self.here, strangers = tree.get(room), self.chance.sample(self.unknown(), 3)
        self.refs = ["aldor", "aldor/crypt", LEVEL, self.town.id, room.id, tree.children(self.town)[0].id]
        self.refs += [strangers[0].id, strangers[1].address, "aldor/crypt/level-2", "aldor/hideout", "faerie"]
        self.words = ["a", "Hideout", "aldor/hideou", strangers[2].name, self.town.name[:-1]]
        self.cells = [room.cell, self.town.cell, strangers[2].cell or (0, 0), (1, 1)]

    def _seen(self, ref):
        view = self.view.sheet(ref).view
        cells = product(range(view.width), range(view.height))
        return {cell for cell in cells if view.terrain_at(*cell).name != "unexplored"}

    def arguments(self):
        """The values for parameters that have no default. Any other gets the value 1."""
        ends, cells = self.refs[3:8], self.cells
        writes = {"generator": ["battle"], "file": [io.BytesIO(b"{}")], "older_than": [timedelta(0)]}
        return writes | {
            "ref": self.refs,
            "refs": [self.refs[:6], self.refs],
            **dict.fromkeys(("a", "b", "at", "to"), ends),
            **dict.fromkeys(("name", "text", "use"), self.words),
            **dict.fromkeys(("cell", "start", "end", "xy"), cells[:3]),
            "x": [x for x, _ in cells[:2]],
            "y": [y for _, y in cells[:2]],
            "cells": [{(1, 1): "wall"}],
            "hours": [0.001, 500],
            "party": [self.party.id, "Blue Company", "Blue Compan"],
            "route": [self.view.route(self.here, self.here)],
        }

    def calls(self):
        given = self.arguments()
        for name in (each for each in METHODS if each not in DRAWN):
            parameters = list(inspect.signature(getattr(self.view, name)).parameters.values())
            needed = [p.name for p in parameters if p.default is p.empty and p.kind < p.VAR_KEYWORD]
            for values in product(*(given.get(each, [1]) for each in needed)):
                yield name, dict(zip(needed, values, strict=True))
        for ref in self.refs:
            yield from ((name, {"ref": ref}) for name in ("parties", "history"))
            yield "changes", {"ref": ref, "since": self.cursor}
            yield "descendants", {"ref": "aldor", "after": ref, "limit": 3, "depth": 2}
            yield "children", {"ref": "aldor", "after": ref, "limit": 3}
        for feature in self.view.features("aldor"):
            yield "places_in", {"ref": "aldor", "name": feature.name}
        yield "near", {"ref": self.town.id, "hours": 500, "avoid": ["lair", "portal"]}
        yield "sheet", {"ref": LEVEL, "route": (self.here.id, self.refs[6])}
        yield "export", {"ref": "aldor", "format": "markdown"}
        for layout in ("booklet", "poster"):
            yield "export", {"ref": "aldor/crypt", "format": "pdf", "layout": layout}
        yield from (("export", {"ref": ref, "format": "geojson"}) for ref in self.refs)

    def pictures(self):
        for ref in ("aldor", LEVEL):
            for style in styles(self.view.sheet(ref)):
                yield "render", {"ref": ref, "style": style, "format": "svg"}
            yield "export", {"ref": ref, "format": "tiled"}
            yield "export", {"ref": ref, "format": "pdf"}

    def ask(self, calls):
        return {f"{name}({arguments})": self._answer(name, arguments) for name, arguments in calls}

    def _answer(self, name, arguments):
        with warnings.catch_warnings(record=True) as notices:
            warnings.simplefilter("always")
            try:
                answer = getattr(self.view, name)(**arguments)
                answer = list(answer) if inspect.isgenerator(answer) else answer
            except LocationsError as error:
                return type(error), str(error), repr(vars(error))
        if isinstance(answer, Sheet):
            answer = answer, text_map(answer)
        answer = answer.items if isinstance(answer, ChangePage) else answer
        return None, repr(answer), [str(each.message) for each in notices]

    def unknown(self):
        known = {each.id for each in self.known}
        return [each for each in self.tree.descendants("aldor") if each.id not in known]

    def edges(self):
        """The id and the ends of each edge, and whether the party has seen any of it."""
        rows = self.raw.execute(
            """SELECT id, from_location_id, to_location_id, owner_id, geometry,
                EXISTS (SELECT FROM location_discoveries WHERE edge_id = e.id AND party_id = %s)
            FROM location_edges e ORDER BY id""",
            [self.party.id],
        )
        return [
            (edge, {a, b}, found or not self.seen.get(owner, set()).isdisjoint(map(tuple, cells or ())))
            for edge, a, b, owner, cells, found in rows
        ]

    def far(self, count=3):
        """Unknown places that are at least two edges away from any way that the party has seen."""
        edges = self.edges()
        near = {end for _, ends, seen in edges if seen for end in ends}
        near |= {end for _, ends, _ in edges if ends & near for end in ends}
        places = [each for each in self.unknown() if each.id not in near and each.kind != "junction"]
        return self.chance.sample(places, count)


def rewrite_unknown_places(game):
    for place in game.chance.sample(game.unknown(), 4):
        game.tree.update(place.id, name="Hideout", description="Gold.", attributes={"gold": 1})
    game.raw.execute(
        "UPDATE locations SET name = name || '!', kind = 'lair', number = 1 WHERE id = ANY (%s)",
        [[each.id for each in game.far()]],
    )


def rewrite_what_is_hidden_of_known_places(game):
    for place in game.chance.sample(game.known, 5):
        game.tree.update(place.id, attributes={"trap": game.chance.random()}, locked=True)
    game.raw.execute(
        """UPDATE locations SET description = 'Rumours are false.' WHERE id IN (
            SELECT location_id FROM location_discoveries
            WHERE party_id = %s AND edge_id IS NULL AND NOT visited)""",
        [game.party.id],
    )
    game.raw.execute("""UPDATE location_edges SET attributes = '{"toll": 3}'""")


def flip_secrets(game):
    for place in game.far():
        game.tree.update(place.id, secret=not place.secret)


def add_places(game):
    game.tree.add("aldor", "Hideout", "lair")
    game.tree.add(game.here, "Hideout", "niche", secret=game.chance.random() < 0.5)
    game.tree.add(None, "Faerie", "world")


def add_a_crowd(game):
    game.raw.execute(
        """INSERT INTO locations (parent_id, slug, name, kind)
        SELECT %s, 'crowd-' || n, %s, 'house' FROM generate_series(1, 1100) n""",
        [game.tree.add("aldor", "Crowd", "region").id, game.town.name],
    )
    game.raw.execute("UPDATE locations SET attributes = '{\"moved\": 1}' WHERE id = %s", [game.town.id])


def move_and_delete(game):
    gone, moved = [each for each in game.far(8) if each.kind != "level"][:2]
    game.tree.move(moved.id, game.tree.add("aldor", "Far Lands", "region"))
    game.tree.delete(gone.id, recursive=True)


def link_places(game):
    one, other, _ = game.far()
    game.tree.link(one.id, other.id, 0.01, kind="portal")
    game.tree.link(game.here, one.id, 0.01, kind="portal", secret=True)
    game.tree.link(game.here, game.town, 0.01, kind="portal", secret=True)


def change_unknown_edges(game):
    unseen = [edge for edge, _, seen in game.edges() if not seen]
    for change in ("closed = true", "travel_cost = travel_cost / 9", "requires = 'bone key'"):
        some = game.chance.sample(unseen, len(unseen) // 3)
        game.raw.execute(f"UPDATE location_edges SET {change} WHERE id = ANY (%s)", [some])


def repaint_unseen_cells(game):
    for location, seen in game.seen.items():
        data = game.tree.map(location)
        scramble(data, seen, game.chance)
        game.raw.execute(
            "UPDATE locations SET representation_data = %s WHERE id = %s", [Jsonb(data), location]
        )


def scramble(data, seen, chance):
    """Change the map's grids outside the seen cells, and the features that lie wholly outside them."""
    grids = [(data[key], 101) for key in ("heightfield", "moisture") if data.get(key)]
    grids += [
        (data[key]["grid"], len(data[key]["legend"]))
        for key in ("terrain", "biomes", "realms")
        if data.get(key)
    ]
    unseen = sorted(set(product(range(data["width"]), range(data["height"]))) - seen)
    for (grid, bound), (x, y) in product(grids, chance.sample(unseen, len(unseen) // 4)):
        grid[y][x] = chance.randrange(bound)
    for feature in (each for key in ("rivers", "lakes", "ranges") for each in data.get(key, ())):
        if seen.isdisjoint(map(tuple, feature.get("points") or feature["cells"])):
            feature["name"] = f"Lethe {chance.random()}"
    data.setdefault("extra", {})["plot"] = chance.random()


def edit_maps(game):
    tree, world = game.tree, game.tree.sheet("aldor")
    taken = [*game.seen[world.location.id], *(each.cell for each in world.places)]
    cells = product(range(world.view.width), range(world.view.height))
    plains = [cell for cell in cells if world.view.terrain_at(*cell).name == "plains"]
    far = [cell for cell in game.chance.sample(plains, 60) if min(math.dist(cell, e) for e in taken) > 2]
    tree.paint("aldor", dict.fromkeys(far, "forest"))
    seen = {each.name for each in game.view.features("aldor")}
    feature = game.chance.choice([each for each in tree.features("aldor") if each.name not in seen])
    tree.update_feature("aldor", feature.name, type=feature.type, name="Lethe", description="Cold.")
    for edge in game.chance.sample([edge for edge, _, seen in game.edges() if not seen], 3):
        tree.update_edge(edge, hours=0.5, closed=True)


def reroll_and_copy(game):
    game.tree.regenerate("aldor/crypt/level-2", seed=5)
    game.tree.copy("aldor/crypt")


def fill_maps(game):
    ruins = [each for each in game.tree.descendants("aldor", kind="ruin") if not each.filled_at]
    heard_of = [each for each in ruins if each.id in {known.id for known in game.known}]
    game.tree.generate("battle", at=heard_of[0], seed=1, options={"size": "12x12"})


def let_another_party_play(game):
    other = game.tree.add_party("Blue Company", at=game.here)
    game.tree.reveal(other, "aldor/crypt", recursive=True)
    for place in game.tree.descendants("aldor/crypt"):
        for edge in (each for each in game.tree.edges(place) if each.secret and each.owner_id):
            game.tree.reveal(other, edge)
    game.tree.update_party(other, at=Position("aldor", *game.town.cell))


def undo_and_redo(game):
    game.tree.update(game.far()[0].id, name="Mistake")
    game.tree.undo(game.tree.undo(game.tree.history(limit=1)[0].id).id)


CHANGES = [
    *(rewrite_unknown_places, rewrite_what_is_hidden_of_known_places, flip_secrets, add_places, link_places),
    *(change_unknown_edges, let_another_party_play, undo_and_redo, move_and_delete),
]
FIRST, LAST = [fill_maps, edit_maps], [reroll_and_copy, repaint_unseen_cells, add_a_crowd]
"""No place can be added to a scrambled map, and in a crowd the random choices would find nothing else."""


def differences(before, after):
    return {call: (before[call], after[call]) for call in before if before[call] != after[call]}


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_nothing_that_a_party_does_not_know_changes_what_it_receives(tree, raw, seed):
    game = Game(tree, raw, seed)
    calls = [*game.calls(), *(game.pictures() if seed > 1 else ())]
    before = game.ask(calls)
    for name in METHODS:
        outcomes = {error for call, (error, *_) in before.items() if call.startswith(f"{name}(")}
        assert name in DRAWN | LOADERS or outcomes & {None, Forbidden}, f"Give {name} its `arguments`."
    for change in (*FIRST, *game.chance.sample(CHANGES, len(CHANGES)), *LAST):
        change(game)
    assert not differences(before, game.ask(calls))
    tree.update(game.here, name="Known Hall")
    assert differences(before, before | game.ask([("get", {"ref": game.here.id})]))
