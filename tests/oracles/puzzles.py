"""Small random solver problems, whose answers are checked against a brute-force list of all grids."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from generators.wfc import Ban, Connected, Count, MaxRun, Pin, Separation, Unsatisfiable, load_tileset, solve
from tests.oracles.tilings import SIDES, all_grids, keeps_rules, least_distance, longest_run, region_count


class Demand(NamedTuple):
    key: str
    value: Any
    holds: Callable[[np.ndarray], bool]


class Puzzle:
    def __init__(self, seed, constrained):
        self.seed, self.random = seed, random.Random(seed)
        draw = self.random
        self.names = list("abcde"[: draw.randint(1, 4 if constrained else 5)])
        density = draw.uniform(0.35, 0.9 if constrained else 0.65)
        self.tiles = load_tileset({"tiles": {name: self._tile(density) for name in self.names}})
        most = 9 if constrained else 16 if density < 0.55 else 12
        self.width = draw.randint(1, 4)
        self.height, self.wrap = draw.randint(1, min(4, most // self.width)), draw.random() < 0.35
        self.demands = [self._placed() for _ in range(draw.randint(0, 3))]
        self.demands += [self._border()] if draw.random() < 0.15 else []
        self.demands += [self._constraint() for _ in range(draw.randint(1, 3) if constrained else 0)]
        self.grids = all_grids(self.tiles, self.width, self.height, self.wrap)

    def _tile(self, density):
        sides = {
            side: [name for name in self.names if self.random.random() < density]
            for side in ("east", "south")
        }
        return sides | {"weight": self.random.choice([0, 0.01, 1, 1, 1, 50])}

    def _some(self):
        return self.random.sample(self.names, self.random.randint(1, max(1, len(self.names) - 1)))

    def _held(self, grid, names):
        return np.array([name in names for name in self.names])[grid]

    def _pin(self, kind, names, x, y, width=1, height=1):
        def holds(grid):
            return (self._held(grid, names)[y : y + height, x : x + width] == (kind is Pin)).all()

        return Demand(f"{kind.kind}s", kind(names, x, y, width=width, height=height), holds)

    def _placed(self):
        x, y = self.random.randrange(self.width), self.random.randrange(self.height)
        width = self.random.choice([1, 1, self.width - x])
        return self._pin(self.random.choice([Pin, Pin, Ban]), self._some(), x, y, width)

    def _border(self):
        names, inside = self._some(), np.zeros((self.height, self.width), bool)
        inside[1:-1, 1:-1] = True
        return Demand("border", names, lambda grid: (self._held(grid, names) | inside).all())

    def _constraint(self):
        names, number, wrap = self._some(), self.random.randint(1, 3), self.wrap
        rest = [name for name in self.names if name not in names]
        along, most = self.random.choice([None, "rows", "columns"]), number + self.random.randint(0, 2)
        exits = {name: self.random.sample(list(SIDES), self.random.randint(0, 4)) for name in names}

        def exits_of(grid):
            return [[exits.get(self.names[tile]) for tile in row] for row in grid]

        choices = [
            (Count(names, number, most), lambda held, _: number <= held.sum() <= most),
            (Count(names, at_most=number - 1), lambda held, _: held.sum() < number),
            (MaxRun(names, number, along), lambda held, _: longest_run(held, wrap, along) <= number),
            (Separation(names, number + 1), lambda held, _: least_distance(held, held, wrap) > number),
            (Connected(names), lambda held, _: region_count(held, wrap) <= 1),
            (Connected(exits=exits), lambda held, grid: region_count(held, wrap, exits_of(grid)) <= 1),
        ]
        if rest:
            apart = Separation(names, number, rest[0])
            choices.append(
                (apart, lambda held, grid: least_distance(held, self._held(grid, rest[:1]), wrap) >= number)
            )
        constraint, judge = self.random.choice(choices)
        return Demand("constraints", constraint, lambda grid: judge(self._held(grid, names), grid))

    def solvable(self, demands, grids=None):
        return any(
            all(each.holds(grid) for each in demands) for grid in (self.grids if grids is None else grids)
        )

    def _values(self, key):
        return [each.value for each in self.demands if each.key == key]

    def _named(self, data):
        if data["kind"] == "constraint":
            return [each for each in self.demands if each.key == "constraints"][data["index"]]
        if data["kind"] == "border":
            return next(each for each in self.demands if each.key == "border")
        return self._pin(
            Pin if data["kind"] == "pin" else Ban, data["tile"], data["x"], data["y"], data.get("width", 1)
        )

    def check(self):
        """Asserts that the solver's grid, or its conflict and remedy, is right. Returns whether it solved."""
        lists = {key: self._values(key) for key in ("pins", "bans", "constraints")}
        border = next(iter(self._values("border")), None)
        try:
            grid = solve(
                self.tiles, self.width, self.height, seed=self.seed, wrap=self.wrap, border=border, **lists
            )
        except Unsatisfiable as error:
            self._check_refusal(error.details)
            return False
        assert keeps_rules(self.tiles, grid, self.wrap), self.seed
        assert all(each.holds(grid) for each in self.demands), self.seed
        return True

    def _check_refusal(self, details):
        conflict = [self._named(each) for each in details["conflict"]]
        assert all(each.value in self._values(each.key) for each in conflict), self.seed
        assert not self.solvable(conflict), self.seed
        assert details["minimal"], self.seed
        for spared in range(len(conflict)):
            assert self.solvable(conflict[:spared] + conflict[spared + 1 :]), self.seed
        way_out = details["way_out"]
        assert way_out or not conflict, self.seed
        if way_out and way_out["action"] != "unwrap":
            old = self._named(way_out["from"]).value
            rest = [
                each for each in (self.demands if way_out["sufficient"] else conflict) if each.value != old
            ]
            assert self.solvable(rest + ([self._named(way_out["to"])] if way_out["to"] else [])), self.seed
