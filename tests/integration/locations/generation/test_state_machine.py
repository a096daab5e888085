"""Random edits and regenerations, compared with a simple model of people's work.

The model knows only what the rules below have done. `pytest --operations 20000` makes a long run of it.
"""

import json
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from psycopg.rows import dict_row

from generators import GenerationError
from locations import Conflict, InvalidInput, NotFound
from locations.notices import collecting_notices

STEPS = 50
MAPPED = ("world", "town", "district", "dungeon", "level")
SETTLEMENTS = ("city", "town", "village", "port")
REFUSALS = (Conflict, InvalidInput, NotFound, GenerationError)
number, coin = st.integers(0, 9999), st.booleans()
# Each map is as likely to be worked on as another, however many places stand on it.
spot = st.tuples(st.sampled_from(MAPPED), number, number)


class Campaign(RuleBasedStateMachine):
    def __init__(self, tree, raw, tally):
        super().__init__()
        self.tree, self.raw, self.tally = tree, raw, tally
        self.fields = {}  # By id, the values that people gave a location.
        self.maps = {}  # By id, the digest of a map that people chose.
        self.links = {}  # By its ends, the hours of a link made by hand.
        self.edge_edits = {}  # By its ends, the values that people gave a generated edge.
        self.unlinked = set()

    def rows(self, statement, *values):
        with self.raw.cursor(row_factory=dict_row) as cursor:
            return cursor.execute(statement, values).fetchall()

    def frame(self, at):
        kinds = SETTLEMENTS if at[0] == "town" else (at[0],)
        found = self.rows(
            "SELECT id FROM locations WHERE kind = ANY (%s) AND filled_at IS NOT NULL ORDER BY id",
            list(kinds),
        )
        return found[at[1] % len(found)]["id"] if found else self.world.id

    def place(self, at):
        children = [each for each in self.tree.children(self.frame(at)) if each.kind != "junction"]
        return children[at[2] % len(children)] if children else None

    def edge(self, at):
        edges = self.rows("SELECT * FROM location_edges WHERE owner_id = %s ORDER BY id", self.frame(at))
        edge = edges[at[2] % len(edges)] if edges else None
        return edge and (edge["from_location_id"], edge["to_location_id"])

    def edges(self):
        found = {}
        for edge in self.rows("SELECT to_jsonb(e) - 'geometry' AS e FROM location_edges e"):
            found.setdefault((edge["e"]["from_location_id"], edge["e"]["to_location_id"]), []).append(
                edge["e"]
            )
        return found

    def digest(self, each):
        return self.rows("SELECT md5(representation_data::text) FROM locations WHERE id = %s", each)[0]["md5"]

    def follow_the_network(self):
        """Adding, moving and deleting a place split and hand over the generated edges around it."""
        edges = self.edges()
        self.edge_edits = {
            ends: edits
            for ends, edits in self.edge_edits.items()
            if any(edits.items() <= edge.items() for edge in edges.get(ends, ()))
        }
        self.unlinked = {ends for ends in self.unlinked if ends not in edges}

    @initialize(seed=st.integers(0, 20))
    def begin(self, seed):
        self.raw.execute("DELETE FROM locations")
        asked = [{"type": "place", "name": "Saltmere", "kind": "village"}]
        self.world = self.tree.generate("world", seed=seed, options={"size": "24x18", "features": asked})
        village = self.tree.find("Saltmere")[0]
        crypt = self.tree.generate("dungeon", under=self.world, seed=seed, options={"size": "10x8"})
        self.tree.ensure_map(self.tree.children(self.tree.ensure_map(village))[0])
        self.fields = {village.id: {"name": "Saltmere"}, crypt.id: {}}

    @rule(at=spot, by_sql=coin, column=st.sampled_from(["name", "description", "number", "locked", "secret"]))
    def edit(self, at, by_sql, column):
        if not (place := self.place(at)):
            return
        value = {"number": 100 + at[2], "locked": True, "secret": True}.get(column, f"Mine {at[2]}")
        if getattr(place, column) != value:
            if by_sql:
                self.raw.execute(f"UPDATE locations SET {column} = %s WHERE id = %s", [value, place.id])
            else:
                self.tree.update(place, **{column: value})
            self.fields.setdefault(place.id, {})[column] = value

    @rule(at=spot, adds=coin, x=number, y=number)
    def add_or_move(self, at, adds, x, y):
        frame, place = self.frame(at), self.place(at)
        if not (data := self.tree.map(frame)) or not place or (not adds and place.kind in MAPPED):
            return
        legend, grid = data["terrain"]["legend"], data["terrain"]["grid"]
        taken = {each.cell for each in self.tree.children(frame)}
        free = [
            (column + 0.5, row + 0.5)
            for row, line in enumerate(grid)
            for column, index in enumerate(line)
            if legend[index]["walkable"] and (column, row) not in taken
        ]
        xy = free[(x * 10_000 + y) % len(free)]
        with suppress(InvalidInput):
            done = self.tree.add(frame, "Camp", "camp", xy=xy) if adds else self.tree.update(place, xy=xy)
            self.fields.setdefault(done.id, {}).update(map_x=xy[0], map_y=xy[1])
        self.follow_the_network()

    @rule(at=spot, by_sql=coin)
    def delete(self, at, by_sql):
        if not (place := self.place(at)):
            return
        gone = {place.id, *(each.id for each in self.tree.descendants(place))}
        if by_sql:
            self.raw.execute("DELETE FROM locations WHERE id = %s", [place.id])
        else:
            self.tree.delete(place, recursive=True)
        for known in (self.fields, self.maps):
            for each in gone & known.keys():
                del known[each]
        self.links = {ends: hours for ends, hours in self.links.items() if gone.isdisjoint(ends)}
        self.unlinked = {ends for ends in self.unlinked if gone.isdisjoint(ends)}
        self.follow_the_network()

    @rule(a=spot, b=spot, hours=st.integers(1, 9))
    def link(self, a, b, hours):
        a, b = self.place(a), self.place(b)
        if a and b and a.id != b.id:
            self.tree.link(a, b, hours, kind="portal")
            self.links[a.id, b.id] = self.links[b.id, a.id] = hours

    @rule(at=spot, by_sql=coin)
    def unlink(self, at, by_sql):
        if not (ends := self.edge(at)):
            return
        if by_sql:
            between = "(from_location_id, to_location_id) IN ((%s, %s), (%s, %s))"
            self.raw.execute(f"DELETE FROM location_edges WHERE {between}", [*ends, *ends[::-1]])
        else:
            self.tree.unlink(*ends)
        for each in (ends, ends[::-1]):
            self.unlinked.add(each)
            self.links.pop(each, None)
            self.edge_edits.pop(each, None)

    @rule(at=spot, column=st.sampled_from(["closed", "travel_cost", "attributes"]))
    def edit_edge(self, at, column):
        if not (ends := self.edge(at)):
            return
        value = {"closed": True, "travel_cost": 1000 + at[2], "attributes": {"toll": at[2]}}[column]
        self.raw.execute(
            f"UPDATE location_edges SET {column} = %s"
            " WHERE (from_location_id, to_location_id) = (%s, %s) AND owner_id IS NOT NULL",
            [json.dumps(value) if column == "attributes" else value, *ends],
        )
        self.edge_edits.setdefault(ends, {})[column] = value

    @rule(at=spot)
    def close_place(self, at):
        with suppress(NotFound):
            for edge in self.tree.set_closed(place) if (place := self.place(at)) else ():
                if edge.owner_id:
                    ends = edge.from_location_id, edge.to_location_id
                    self.edge_edits.setdefault(ends, {})["closed"] = True

    @rule(at=spot, by_hand=coin)
    def fill(self, at, by_hand):
        place = self.place(at)
        if not place or place.filled_at or place.kind == "city":
            return
        with suppress(*REFUSALS):
            if by_hand:
                self.tree.generate("battle", at=place, seed=at[2])
                self.maps[place.id] = self.digest(place.id)
            else:
                self.tree.ensure_map(place)

    @rule(at=spot, how=st.sampled_from(["replay", "seed", "seed", "region", "region"]))
    def regenerate(self, at, how):
        frame = self.tree.get(self.frame(at))
        ask = {
            "replay": {},
            "seed": {"seed": 100 + at[2]},
            "region": {"region": (at[2] % 5, at[2] % 4, 3, 3)},
        }[how]
        if how == "seed" and ask["seed"] == self.tree.generation(frame)["seed"]:
            return
        if how == "region" and frame.kind not in ("level", "district"):
            return
        before = self.outside(frame, ask.get("region"))
        names = {each["id"]: each["name"] for each in self.rows("SELECT id, name FROM locations")}
        try:
            result = self.tree.regenerate(frame, **ask)
        except REFUSALS:
            self.tally["refused"] += 1
            assert self.outside(frame, ask.get("region")) == before
            return
        self.tally[f"{how} {'town' if frame.kind in SETTLEMENTS else frame.kind}"] += 1
        if how != "seed":
            after = self.outside(frame, ask.get("region"))
            assert after[0] == before[0]
            for part in (1, 2):  # A new room may reach out of the region, and a way may lead to it.
                assert before[part].items() <= after[part].items()
                assert how == "region" or before[part] == after[part]
        if how != "replay":
            self.maps[frame.id] = self.digest(frame.id)
        self.excuse_losses(result, names)

    def outside(self, frame, region):
        """The cells, places and edges that lie outside a region, or all of them."""
        data = self.tree.map(frame) or {"terrain": {"legend": [], "grid": []}}
        side = data["wfc"]["cells_per_tile"] if region and "wfc" in data else 0
        left, top, width, height = (each * side for each in region or (0, 0, 0, 0))

        def inside(x, y):
            return left <= x < left + width and top <= y < top + height

        legend = [entry["name"] for entry in data["terrain"]["legend"]]
        grid = data["terrain"]["grid"]
        cells = [
            legend[index] for y, row in enumerate(grid) for x, index in enumerate(row) if not inside(x, y)
        ]
        children = self.tree.children(frame)
        within = {each.id for each in children if each.cell and inside(*each.cell)}
        edges = {
            edge["id"]: edge
            for edge in self.rows("SELECT * FROM location_edges WHERE owner_id = %s", frame.id)
            if not region
            or (
                edge["geometry"]
                and not any(inside(*cell) for cell in edge["geometry"])
                and within.isdisjoint((edge["from_location_id"], edge["to_location_id"]))
            )
        }
        return cells, {each.id: each for each in children if each.id not in within}, edges

    def excuse_losses(self, result, names):
        """A change to an edge may only go if the result says so, or if a way from its ends carries it on."""
        edges = self.edges()
        for ends, edits in list(self.edge_edits.items()):
            if ends in edges and any(edge["owner_id"] for edge in edges[ends]):
                continue
            del self.edge_edits[ends]
            reported = " ".join(each for each in result.lost if all(names[end] in each for end in ends))
            around = [
                [edge for pair, group in edges.items() if end in pair for edge in group if edge["owner_id"]]
                for end in ends
            ]
            for column, value in edits.items():
                if f"{column} = {json.dumps(value)}" in reported:
                    self.tally["changes reported lost"] += 1
                elif column == "attributes":
                    assert any(value.items() <= edge[column].items() for group in around for edge in group)
                else:
                    on_this_map = [
                        [e for e in group if e["owner_id"] == result.location.id] for group in around
                    ]
                    assert column == "closed"
                    assert any(group and all(edge["closed"] for edge in group) for group in on_this_map)

    @invariant()
    def peoples_work_is_all_there(self):
        self.tally["operations"] += 1
        columns = "id, name, description, number, locked, secret, map_x, map_y"
        stored = self.rows(f"SELECT {columns} FROM locations WHERE id = ANY (%s)", [*self.fields])
        assert {row["id"]: {key: row[key] for key in self.fields[row["id"]]} for row in stored} == self.fields
        assert {each: self.digest(each) for each in self.maps} == self.maps
        edges = self.edges()
        for ends, hours in self.links.items():
            assert [edge["travel_cost"] for edge in edges[ends] if edge["kind"] == "portal"] == [hours]
        for ends, edits in self.edge_edits.items():
            assert any(edits.items() <= edge.items() for edge in edges[ends])
        assert not any(edge["owner_id"] for ends in self.unlinked for edge in edges.get(ends, ()))


@pytest.fixture
def database_url(new_database):
    with new_database() as url:
        yield url


def test_no_run_of_edits_and_regenerations_loses_work(tree, raw, request):
    tally, wanted = Counter(), request.config.getoption("--operations")
    options = settings(
        max_examples=-(-wanted // STEPS),
        stateful_step_count=STEPS,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    with collecting_notices():
        run_state_machine_as_test(lambda: Campaign(tree, raw, tally), settings=options)
    print(dict(sorted(tally.items())))
    assert tally["operations"] > wanted // 2
